"""Knows the folder of hooks that this process serves, and the user's cache."""

import os

WRAPPER = "hookgen.sh"
LAUNCHER = "hookgen_launcher.py"
ARCHIVE = "hookgen.pyz"
MANIFEST = "hookgen.json"
PACKAGE = os.path.dirname(__file__)
_folder = ""


def hooks_folder() -> str:
    """Its real path. Until one is set, it is the folder that holds this package."""
    return _folder or os.path.dirname(os.path.realpath(PACKAGE))


def set_hooks_folder(path: str) -> None:
    global _folder
    _folder = path


def cache_folder() -> str:
    """Its files may be deleted at any time. The launcher finds it by the same rule."""
    base = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA")
    usual = os.path.join(base or os.path.expanduser("~/.cache"), "hookgen")
    return os.environ.get("HOOKGEN_CACHE_DIR") or usual
