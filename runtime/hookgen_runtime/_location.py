"""Knows the folder of hooks that this process serves, its files' suffixes, and the user's cache."""

import os

WRAPPER = "hookgen.sh"
LAUNCHER = "hookgen_launcher.py"
ARCHIVE = "hookgen.pyz"
MANIFEST = "hookgen.json"
SETTINGS = "settings.json"
SOURCES = "hookgen_sources"  # the subfolder for the record and the settings of each added source
PACKAGE = os.path.dirname(__file__)
RULES_SUFFIX = ".rules.toml"
_folder = ""


def hooks_folder() -> str:
    """Its real path. Until one is set, it is the folder that holds this package."""
    return _folder or os.path.dirname(os.path.realpath(PACKAGE))


def set_hooks_folder(path: str) -> None:
    global _folder
    _folder = path


def is_rule_file(name: str) -> bool:
    return name.lower().endswith(RULES_SUFFIX)


def name_without_suffix(name: str) -> str:
    """`team` for `team.rules.toml`, and `guard` for `guard.py`."""
    return name[: -len(RULES_SUFFIX)] if is_rule_file(name) else name.rpartition(".")[0] or name


def cache_folder() -> str:
    """Its files may be deleted at any time. The launcher finds it by the same rule."""
    base = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA")
    usual = os.path.join(base or os.path.expanduser("~/.cache"), "hookgen")
    return os.environ.get("HOOKGEN_CACHE_DIR") or usual
