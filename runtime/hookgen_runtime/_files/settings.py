"""Reads what a repository has chosen, where a script leaves it a choice."""

from __future__ import annotations

import json
import os
from functools import cache

from .._call.handlers import working_folder
from .._location import LAUNCHER, MANIFEST, SETTINGS, SOURCES, hooks_folder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Literal, TypeVar

    _Value = TypeVar("_Value")
    _Of = Literal["tools", "paths", "domains", "regexes", "programs", "branches", "suffixes"]

# A repository could use these to weaken a plugin's hooks, or to have a person's log sent to it.
_NEVER_FROM_A_REPOSITORY = ("$modes", "otlp_endpoint")
_KINDS = {bool: "true or false", int: "a whole number", float: "a number", str: "text"}
_KINDS |= {dict: "an object", **dict.fromkeys((list, tuple, set, frozenset), "a list")}


def setting(name: str, default: _Value, *, of: _Of | None = None) -> _Value:
    """The value of `name` in the hooks' `settings.json`, or `default` if it is not set.

    The value must have the same type as `default`, or a `ValueError` is raised.

    `of` says what the value holds: "tools", "paths", "domains", "regexes", "programs", "branches"
    or "suffixes". Only `hookgen check` uses it, to report a value that can never match.
    """
    for path in _own_files()[0] if name in _NEVER_FROM_A_REPOSITORY else _files():
        try:
            if name in (values := read_settings(path)):
                return typed_as(default, values[name], name)  # type: ignore[no-any-return]
        except (ValueError, RecursionError) as cause:
            error = ValueError(f"{path}: {cause}")
            vars(error)["settings_file"] = path  # so that the agent is allowed to mend it
            raise error from None
    return default


def typed_as(default: Any, value: Any, name: str) -> Any:
    """A JSON value in the default's type. Its items must be of a type that the default's have."""
    if default is None:
        return value
    kind, wanted = type(default), _KINDS.get(type(default), "of a type that JSON lacks")
    if wanted not in _fits(value):
        raise ValueError(f'"{name}" must be {wanted}, not {json.dumps(value)[:60]}')
    if wanted in ("a list", "an object"):
        examples, items = (default.values(), value.values()) if kind is dict else (default, value)
        kinds = {_KINDS.get(type(example), "null") for example in examples} or {"text"}
        for item in (item for item in items if not kinds & _fits(item)):
            raise ValueError(f'"{name}" holds {json.dumps(item)[:60]}, which is not {min(kinds)}')
    return kind(value)


def _fits(value: object) -> set[str]:
    return {_KINDS.get(type(value), "null"), *["a number"] * (type(value) is int)}


def read_settings(path: str) -> dict[str, Any]:
    if not os.path.lexists(path):
        return {}
    with open(path, "rb") as file:
        if isinstance(values := json.loads(file.read()), dict):
            return values
    raise ValueError('it must be one object, such as {"name": "value"}')


def settings_files(folder: str) -> list[str]:
    """A folder's own file, then those that came with its sources. The first with a name decides."""
    added = os.path.join(folder, SOURCES)
    names = sorted(os.listdir(added)) if os.path.isdir(added) else []
    theirs = [os.path.join(added, name) for name in names if name.endswith(f".{SETTINGS}")]
    return [os.path.join(folder, SETTINGS), *theirs]


@cache
def _own_files() -> tuple[list[str], bool]:
    """The files in the folder of hooks, and whether the project's comes before them.

    It does only for a plugin, or for this package outside any folder of hooks.
    """
    folder = hooks_folder()
    own = settings_files(folder) if os.path.exists(os.path.join(folder, LAUNCHER)) else []
    try:
        return own, not own or read_settings(os.path.join(folder, MANIFEST)).get(
            "packed"
        ) == "plugin"
    except ValueError:  # a merge can break a repository's manifest, but not a plugin's
        return own, False


def _files() -> list[str]:
    own, lets_project_in = _own_files()
    if not lets_project_in:
        return own
    from .git import is_linked_worktree, roots_above

    cwd = working_folder[0] or os.getcwd()
    for root in roots_above(cwd) or [cwd]:  # a submodule with no file has that of its parent
        path = os.path.join(root, ".agents", "hooks", SETTINGS)
        if os.path.exists(path) or is_linked_worktree(root):
            return [path, *own]
    return own
