"""Knows the folder of hooks that this process serves."""

import os

PACKAGE = os.path.dirname(__file__)
_folder = ""


def hooks_folder() -> str:
    """Its real path. Until one is set, it is the folder that holds this package."""
    return _folder or os.path.dirname(os.path.realpath(PACKAGE))


def set_hooks_folder(path: str) -> None:
    global _folder
    _folder = path
