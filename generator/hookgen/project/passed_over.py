"""Finds the files that have handlers, but that the launcher does not take for hooks."""

import ast
import contextlib
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from hookgen.errors import HookgenError, shown
from hookgen.project.imports import modules_named_in
from hookgen.project.inputs.sources import Function
from hookgen.project.python_source import RUN, Module
from hookgen.project.scanner import launchers_view, module_of, nested_sources
from hookgen.project.scripts import Script
from hookgen.runtime import ScriptText, declarations, is_test
from hookgen.schema.model import Schema

_HERE_DOCUMENT = re.compile(r"""(?<!<)<<[-~]?\s*["'\\]?([A-Za-z_]\w*)""")


@dataclass(frozen=True)
class PassedOver:
    path: Path
    line: int
    reason: str
    fix: str
    is_lost: bool  # it seems meant as a hook, and nothing runs it


def passed_over(schema: Schema, folder: Path, scripts: list[Script]) -> Iterator[PassedOver]:
    sources = dict(nested_sources(folder))
    registered = {script.path for script in scripts}
    for path, source in sources.items():
        if path in registered:
            continue
        text = launchers_view(schema, path, source)
        if text.is_for_an_sdk:
            reason, fix = "it serves the SDK", "To make it a file hook too, call run() in it"
        elif path.parent != folder:
            reason = "it is in a subfolder"
            fix = (
                f"Move it to {shown(folder)}. If it should not run, start its folder's name with "
                "a dot"
            )
        elif is_test(path.name):
            reason = "it is named like a test"
            fix = "Rename it, so that it neither starts nor ends with the word test or spec"
        else:
            continue
        with contextlib.suppress(HookgenError):  # a broken file that is no hook is not ours to mend
            if (
                lines := _declared_lines(text)
                if text.is_program
                else _handlers(schema, folder, text)
            ):
                is_lost = not text.is_for_an_sdk and path not in _used(folder, registered, sources)
                yield PassedOver(path, min(lines), reason, fix, is_lost)


def _declared_lines(text: ScriptText) -> list[int]:
    """Of the `hookgen:` comments, without those in a script that the file only quotes."""
    if text.is_rules:
        return [1]
    lines = text.source.decode(errors="replace").splitlines()
    numbers = [number for number, _, _ in declarations(text.source)] if text.declared else []
    return [number for number in numbers if not _ends_in_a_string(lines[: number - 1])]


def _ends_in_a_string(lines: list[str]) -> bool:
    code = "\n".join(line for line in lines if not line.lstrip().startswith(("#", "//")))
    return any(code.count(quote) % 2 for quote in ('"""', "'''", "`")) or any(
        opener[1] not in code[opener.end() :].split() for opener in _HERE_DOCUMENT.finditer(code)
    )


def _handlers(schema: Schema, folder: Path, text: ScriptText) -> list[int]:
    """The lines of the handlers that importing the file would make, unless it is a real test."""
    path = Path(text.path)
    module = module_of(schema, path, text.source)
    if module is None or (is_test(path.name) and _is_a_real_test(module, path)):
        return []
    # A shared decorator may lie beside the file, or at the top of the folder.
    from_the_top = Module(schema, folder / path.name, text.source)
    in_functions = {
        getattr(node, "lineno", 0)
        for function in ast.walk(module.tree)
        if isinstance(function, Function)
        for statement in function.body
        for node in ast.walk(statement)
    }
    found = [*module.handlers(), *module.wrapped_handlers(), *from_the_top.wrapped_handlers()]
    return [handler.line for handler in found if handler.line not in in_functions]


def _is_a_real_test(module: Module, path: Path) -> bool:
    """Whether pytest has a use for it. A function that the file itself calls is no test."""
    outside = [node for node in module.tree.body if not isinstance(node, Function | ast.ClassDef)]
    if any(module.mentions(RUN, within=node) for node in outside):
        return False
    used = {node.id for node in ast.walk(module.tree) if isinstance(node, ast.Name)}
    return path.stem == "conftest" or any(
        isinstance(node, Function)
        and node.name.startswith("test")
        and node.name not in used
        and not module.is_handler(node)
        for node in ast.walk(module.tree)
    )


def _used(folder: Path, scripts: set[Path], sources: dict[Path, bytes]) -> set[Path]:
    """The scripts, and every file that they import or start, directly or through another."""
    used, waiting = set(scripts), [path for path in scripts if path in sources]
    while waiting:
        user = waiting.pop()
        source = sources[user]
        modules = modules_named_in(source, user.parent.relative_to(folder).parts)
        code = re.sub(r"(?m)^\s*(#|//).*", "", source.decode(errors="replace"))
        for path in sources.keys() - used:
            parts = path.relative_to(folder).with_suffix("").parts
            parts = parts[:-1] if path.stem == "__init__" else parts
            # With a change of `sys.path`, any folder may be the top.
            tops = range(len(parts)) if "sys.path" in code else [0]
            is_imported = path.suffix == ".py" and any(parts[top:] in modules for top in tops)
            if is_imported or re.search(rf"""[/"']{re.escape(path.name)}(?![\w.])""", code):
                used.add(path)
                waiting.append(path)
    return used
