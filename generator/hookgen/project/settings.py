"""The settings that a folder's scripts read, and the values that its files give them."""

import ast
import contextlib
import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from hookgen.errors import FileError, HookgenError
from hookgen.files.json_text import Json, parse_json, read_json
from hookgen.project.inputs.sources import ParsedScript
from hookgen.runtime import is_test, may_be_source, settings_files, typed_as

SETTING = "hookgen_runtime.setting"
_EMPTY = {"set": set, "frozenset": frozenset, "list": list, "dict": dict, "tuple": tuple}


@dataclass(frozen=True)
class Setting:
    """One call of `setting`. Its name is None, and its default `...`, if only a run could tell."""

    path: Path
    line: int
    name: str | None
    default: Any
    of: Any = None  # what its values are, such as "tools"


@dataclass(frozen=True)
class StoredValue:
    value: Any
    file: Path


def parse_settings(text: str, path: Path) -> Json:
    return _as_object(parse_json(text, path), path)


def _as_object(values: Any, path: Path) -> Json:
    if not isinstance(values, dict):
        raise FileError(path, 'it must be one object, such as {"name": "value"}.', 1)
    return values


def stored_values(folder: Path) -> dict[str, StoredValue]:
    """By name, from the file that decides."""
    paths = [Path(name) for name in settings_files(str(folder)) if os.path.lexists(name)]
    return {
        name: StoredValue(value, path)
        for path in reversed(paths)
        for name, value in _as_object(read_json(path), path).items()
    }


def value_in(folder: Path, name: str, default: Any) -> Any:
    """What `setting` returns. Where it would fail, which `check` reports, this is the default."""
    with contextlib.suppress(HookgenError, KeyError, ValueError):
        return typed_as(default, stored_values(folder)[name].value, name)
    return default


def peoples_files(folder: Path) -> Iterator[Path]:
    """Scripts, and the shared code at any depth."""
    for path in sorted(folder.iterdir()) if folder.is_dir() else ():
        is_ours = path.name.startswith("hookgen_") or path.name in ("__pycache__", "node_modules")
        if is_ours or is_test(path.name) or not may_be_source(path.name):
            continue
        if path.is_file():
            yield path
        elif not path.is_symlink() and not (path / "pyvenv.cfg").exists():
            yield from peoples_files(path)


def settings_read_in(folder: Path) -> list[Setting]:
    modules = (path for path in peoples_files(folder) if path.suffix.lower() == ".py")
    return [one for path in modules if b"setting" in path.read_bytes() for one in _read_by(path)]


def unset_settings(script: Path) -> list[str]:
    """The names of its settings that are still an empty text, which a person has to fill in."""
    empty = (one.name for one in _read_by(script) if one.name and one.default == "")
    return [name for name in empty if not value_in(script.parent, name, "")]


def _read_by(path: Path) -> list[Setting]:
    source, found = ParsedScript(path, {}), []
    has_all = source.origin(ast.Name("*")) != "*"
    for call in (node for node in source.nodes if isinstance(node, ast.Call)):
        origin = source.origin(call.func)
        # By its last name alone, so that one passed on by shared code or by `import *` counts.
        if origin.endswith(".setting") or (has_all and origin == "setting"):
            name, default = setting_arguments(call, source.constants)
            of = [_literal(k.value, source.constants) for k in call.keywords if k.arg == "of"]
            if origin == SETTING or len(call.args) + len(call.keywords) - len(of) == 2:
                found.append(Setting(path, call.lineno, name, default, *of))
    return sorted(found, key=lambda setting: setting.line)


def setting_arguments(call: ast.Call, constants: dict[str, ast.expr]) -> tuple[str | None, Any]:
    given = dict(zip(("name", "default"), call.args, strict=False))
    given |= {str(keyword.arg): keyword.value for keyword in call.keywords}
    name, default = (_literal(given.get(key), constants) for key in ("name", "default"))
    return name if isinstance(name, str) else None, default


def _literal(node: ast.expr | None, constants: dict[str, ast.expr]) -> Any:
    if isinstance(node, ast.Name):
        node = constants.get(node.id)
    if isinstance(node, ast.Call) and not node.args and not node.keywords:
        return _EMPTY.get(ast.unparse(node.func), lambda: ...)()
    if isinstance(node, ast.List):  # `[*("a", "b")]` keeps a formatter from spreading a long list
        groups = (
            item.value.elts
            if isinstance(item, ast.Starred) and isinstance(item.value, ast.Tuple)
            else [item]
            for item in node.elts
        )
        node = ast.List([item for group in groups for item in group], ast.Load())
    try:
        return ... if node is None else ast.literal_eval(node)
    except (ValueError, TypeError):
        return ...
