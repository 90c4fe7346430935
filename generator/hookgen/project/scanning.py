"""Finds the hooks among a folder's files, without running any."""

import contextlib
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from hookgen.errors import HookgenError, did_you_mean
from hookgen.generation.package import PACKAGE
from hookgen.project.copies import RUNTIME
from hookgen.project.locating import LAUNCHER
from hookgen.project.manifest import MANIFEST
from hookgen.project.python_source import RUN, Module
from hookgen.project.scripts import Script, error_at, handler_with
from hookgen.reading import shown
from hookgen.schema.model import Schema
from hookgen_runtime._programs import declarations

_NOT_SOURCE = re.compile(r"(?i)^[.#]|~$|\.(bak|orig|rej|swp|tmp|md|txt|json|jsonl|log)$")
_NOT_PEOPLES = (PACKAGE, RUNTIME, LAUNCHER, "__pycache__", "node_modules")
_LARGEST_SCRIPT = 16 << 20


@dataclass(frozen=True)
class PassedOver:
    """A file that has handlers, but is not registered."""

    path: Path
    line: int
    reason: str
    fix: str
    calls_run: bool


def is_test(name: str) -> bool:
    return name.startswith("test_") or name.endswith("_test.py") or name == "conftest.py"


def _contents(folder: Path) -> list[Path]:
    paths = folder.iterdir() if folder.is_dir() else ()
    return sorted(p for p in paths if not _NOT_SOURCE.search(p.name) and p.name not in _NOT_PEOPLES)


def _sources(folder: Path) -> dict[Path, bytes]:
    files = (path for path in _contents(folder) if path.is_file())
    return {path: path.read_bytes() for path in files if path.stat().st_size <= _LARGEST_SCRIPT}


def scan(schema: Schema, folder: Path, unwritten: dict[Path, str] | None = None) -> list[Script]:
    """The folder's hook scripts in name order, as if the `unwritten` files were there too."""
    sources = _sources(folder) | {path: text.encode() for path, text in (unwritten or {}).items()}
    sources = {path: source for path, source in sorted(sources.items()) if not is_test(path.name)}
    _refuse_shared_decorators(schema, sources)
    found = [script for item in sources.items() if (script := read_script(schema, *item))]
    for path in sources if found else ():
        if path.suffix == ".py" and path.stem in sys.stdlib_module_names:
            raise HookgenError(f"{shown(path)} hides Python's own module {path.stem}. Rename it.")
    return found


def read_script(schema: Schema, path: Path, source: bytes) -> Script | None:
    """None for a file that is no hook."""
    if path.suffix.lower() != ".py":
        return _read_program(schema, path, source)
    module = _module(schema, path, source)
    return module.as_script() if module else None


def _module(schema: Schema, path: Path, source: bytes) -> Module | None:
    """Code that has nothing to do with hookgen need not even parse."""
    is_relevant = re.search(rb"hookgen_|@on_", source.replace(b"\0", b""))
    return Module(schema, path, source) if is_relevant and path.suffix.lower() == ".py" else None


def _refuse_shared_decorators(schema: Schema, sources: dict[Path, bytes]) -> None:
    for path, source in sources.items():
        module = _module(schema, path, source)
        shared = {f"{path.stem}.{name}" for name in module.own_decorators()} if module else set()
        for other, text in sources.items() if shared else ():
            if other.suffix == ".py" and path.stem.encode() in text:
                Module(schema, other, text).refuse_use_of(shared)


def _read_program(schema: Schema, path: Path, source: bytes) -> Script | None:
    handlers = []
    for line, name, options in declarations(source):
        if name not in schema.events:
            hint = did_you_mean(name, schema.events)
            raise error_at(path, line, f"there is no event named {name}.{hint}")
        if not source.startswith(b"#!") or b"\r" in source.partition(b"\n")[0]:
            cause = "it must start with a #! line, and be saved with no BOM and LF line endings."
            raise error_at(path, 1, cause)
        handlers.append(handler_with(schema.events[name], path, line, options))
    return Script(path, handlers) if handlers else None


def passed_over(schema: Schema, folder: Path) -> Iterator[PassedOver]:
    """What `scan` leaves out although it may be meant as a hook."""
    for path, source in _nested_sources(folder):
        is_a_test = is_test(path.name) and (b"def test" in source or path.stem == "conftest")
        with contextlib.suppress(HookgenError):  # a broken file that is no hook is not ours to mend
            module = _module(schema, path, source)
            lines = [h.line for h in module.handlers()] if module else []
            lines += [] if path.suffix == ".py" else [line for line, _, _ in declarations(source)]
            why = None if is_a_test or not lines else _why_passed_over(folder, path, module)
            if why:
                yield PassedOver(path, lines[0], *why, module is None or module.mentions(RUN))


def _why_passed_over(folder: Path, path: Path, module: Module | None) -> tuple[str, str] | None:
    if module and module.is_for_the_sdk:
        return "it serves the SDK", "To make it a file hook too, call run() in it"
    if path.parent != folder:
        return "it is in a subfolder", f"Move it to {shown(folder)}"
    return ("its name is a test's", "Rename it") if is_test(path.name) else None


def _nested_sources(folder: Path) -> Iterator[tuple[Path, bytes]]:
    yield from _sources(folder).items()
    for inner in _contents(folder):
        is_apart = any((inner / name).exists() for name in (MANIFEST, "pyvenv.cfg"))
        if inner.is_dir() and not inner.is_symlink() and not is_apart:
            yield from _nested_sources(inner)
