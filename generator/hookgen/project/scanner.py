"""Finds the hooks among a folder's files, without running any."""

import re
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from hookgen.errors import FileError, HookgenError, did_you_mean, shown
from hookgen.project.agents import agents_named_in
from hookgen.project.python_source import Module
from hookgen.project.rule_files import rule_file_script
from hookgen.project.scripts import DeclaredHandler, Script, handler_with
from hookgen.project.typescript_source import uses_in
from hookgen.resources import RUNTIME_SOURCES
from hookgen.runtime import (
    MANIFEST,
    MAX_SCRIPT_BYTES,
    ScriptText,
    declarations,
    hook_names,
    interpreter_named_in,
    is_test,
    may_be_source,
    names_changed_files,
    read_folder,
)
from hookgen.schema.model import Schema
from hookgen.targets.python.package import PACKAGE

_NOT_PEOPLES = (PACKAGE.folder, RUNTIME_SOURCES.name, "__pycache__", "node_modules")


def _contents(folder: Path) -> list[Path]:
    paths = folder.iterdir() if folder.is_dir() else ()
    return sorted(p for p in paths if may_be_source(p.name) and p.name not in _NOT_PEOPLES)


def _sources(folder: Path) -> dict[Path, bytes]:
    files = (path for path in _contents(folder) if path.is_file())
    return {path: path.read_bytes() for path in files if path.stat().st_size <= MAX_SCRIPT_BYTES}


def scan(schema: Schema, folder: Path, unwritten: dict[Path, str] | None = None) -> list[Script]:
    """The folder's hook scripts in name order, as if the `unwritten` files were there too."""
    sources = _sources(folder) | {path: text.encode() for path, text in (unwritten or {}).items()}
    sources = {path: source for path, source in sorted(sources.items()) if not is_test(path.name)}
    found = [script for item in sources.items() if (script := read_script(schema, *item))]
    for path in sources if found else ():
        if path.suffix == ".py" and path.stem in sys.stdlib_module_names:
            raise HookgenError(f"{shown(path)} hides Python's own module {path.stem}. Rename it.")
    if any(map(names_changed_files, sources.values())):
        found = [replace(script, needs_file_baselines=True) for script in found]
    return _without_wrappers(found)


def _without_wrappers(scripts: list[Script]) -> list[Script]:
    """A shared module's decorator makes handlers of other scripts, and none of its own."""
    wrappers = {handler.wrapped_at for script in scripts for handler in script.handlers}
    kept = (
        replace(one, handlers=[h for h in one.handlers if (one.path, h.line) not in wrappers])
        for one in scripts
    )
    return [script for script in kept if script.handlers]


def read_script(schema: Schema, path: Path, source: bytes) -> Script | None:
    """None for a file that is no hook."""
    text = launchers_view(schema, path, source)
    script: Script | None
    if text.is_rules:
        script = rule_file_script(schema, path, text)
    elif text.is_program:
        script = _read_program(schema, path, text)
    else:
        module = None if text.is_for_an_sdk else module_of(schema, path, source)
        script = module.as_script() if module else None
    return script and replace(script, agents=agents_named_in(path, source))


def _decorators(schema: Schema) -> dict[str, str]:
    return {event.decorator: event.name for event in schema.events.values()}


def launchers_view(schema: Schema, path: Path, source: bytes) -> ScriptText:
    """What the launcher makes of the file."""
    return ScriptText(str(path), source, _decorators(schema))


def flawed_files(schema: Schema, folder: Path) -> dict[Path, str]:
    """The files that seem meant as hooks and can't be, each with the cause."""
    texts = read_folder(str(folder), _decorators(schema)) if folder.is_dir() else []
    return {Path(text.path): text.flaw for text in texts if text.flaw}


def require_no_flawed_file(schema: Schema, folder: Path) -> None:
    for path, flaw in flawed_files(schema, folder).items():
        raise FileError(
            path,
            f"does not run as a hook, because {flaw}. Fix it, or move it out of the hooks folder.",
        )


def possible_hooks(schema: Schema, folder: Path) -> list[str]:
    """The names of the files that the launcher may import or complain of."""
    return hook_names(str(folder), _decorators(schema))


def scan_leniently(schema: Schema, folder: Path) -> Iterator[tuple[Script, str]]:
    """Each script and its problem, if any. A broken one has the handlers that the launcher sees."""
    for text in read_folder(str(folder), _decorators(schema)) if folder.is_dir() else ():
        path, problem = Path(text.path), text.flaw
        try:
            script = None if problem else read_script(schema, path, text.source)
        except HookgenError as error:
            script, problem = None, str(error)
        handlers = [
            DeclaredHandler(schema.events[one.event], 1, one.tools or []) for one in text.declared
        ]
        if script or problem:
            yield script or Script(path, handlers), problem


def module_of(schema: Schema, path: Path, source: bytes) -> Module | None:
    """Code that has nothing to do with hookgen need not even parse."""
    names_hookgen = re.search(rb"hookgen_|@on_", source.replace(b"\0", b""))
    is_relevant = names_hookgen or launchers_view(schema, path, source).is_in_doubt
    return Module(schema, path, source) if is_relevant and path.suffix.lower() == ".py" else None


def _read_program(schema: Schema, path: Path, text: ScriptText) -> Script | None:
    source, handlers = text.source, []
    for line, name, options in declarations(source):
        if name not in schema.events:
            hint = did_you_mean(name, schema.events)
            raise FileError(path, f"there is no event named {name}.{hint}", line)
        is_startable = source.startswith(b"#!") and b"\r" not in source.partition(b"\n")[0]
        if not is_startable and path.suffix.lower() != ".py" and path.suffix != ".mts":
            cause = "it must start with a #! line, and be saved with no BOM and LF line endings."
            if text.is_typescript:
                cause = f"rename it to {path.stem}.mts, which Node runs whatever package.json says."
            raise FileError(path, cause, 1)
        handlers.append(handler_with(schema.events[name], path, line, options))
    if handlers and text.is_typescript:
        uses = list(uses_in(source, [handler.event for handler in handlers]))
        try:
            return Script(path, handlers, uses, node_line=interpreter_named_in(str(path), source))
        except ValueError:
            raise FileError(
                path, "the #! line has an unclosed quote, or ends in a backslash.", 1
            ) from None
    return Script(path, handlers) if handlers else None


def nested_sources(folder: Path) -> Iterator[tuple[Path, bytes]]:
    yield from _sources(folder).items()
    for inner in _contents(folder):
        is_apart = any((inner / name).exists() for name in (MANIFEST, "pyvenv.cfg"))
        if inner.is_dir() and not inner.is_symlink() and not is_apart:
            yield from nested_sources(inner)
