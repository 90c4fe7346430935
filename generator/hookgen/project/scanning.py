"""Finds the handlers in people's scripts, and their options, without running the scripts."""

import ast
import operator
import re
import sys
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from hookgen.errors import HookgenError, did_you_mean
from hookgen.project.locating import LAUNCHER
from hookgen.reading import shown
from hookgen.schema.model import Event, Schema
from hookgen_runtime._handlers import DEFAULT_TIMEOUT, check_options
from hookgen_runtime._programs import declarations

_NOT_SOURCE = re.compile(r"(?i)^[.#]|~$|\.(bak|orig|rej|swp|tmp|md|txt|json|jsonl|log)$")
_LARGEST_SCRIPT = 16 << 20
_ARITHMETIC = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}


@dataclass(frozen=True)
class Handler:
    event: Event
    line: int
    tools: list[str] = field(default_factory=list)  # as far as they can be read
    timeout: float = DEFAULT_TIMEOUT
    on_error: str | None = None
    hosts: list[str] = field(default_factory=list)  # only for an event that the schema lacks


@dataclass(frozen=True)
class Use:
    """A place where a script makes an output."""

    event: Event
    line: int
    values: dict[str, Any]  # by field; `...` where the value is only known at run time


@dataclass(frozen=True)
class Script:
    path: Path
    handlers: list[Handler]
    uses: list[Use] = field(default_factory=list)
    keeps_state: bool = False

    def handlers_of(self, event: Event) -> list[Handler]:
        return [handler for handler in self.handlers if handler.event.name == event.name]


def is_test(name: str) -> bool:
    return name.startswith("test_") or name.endswith("_test.py") or name == "conftest.py"


def scan(schema: Schema, folder: Path, unwritten: dict[Path, str] | None = None) -> list[Script]:
    """The folder's hook scripts in name order, as if the `unwritten` files were there too."""
    sources = {path: text.encode() for path, text in (unwritten or {}).items()}
    for path in folder.iterdir() if folder.is_dir() else ():
        if (
            path.is_file()
            and not _NOT_SOURCE.search(path.name)
            and path.stat().st_size <= _LARGEST_SCRIPT
        ):
            sources[path] = path.read_bytes()
    scripts = [
        read_script(schema, path, source)
        for path, source in sorted(sources.items())
        if path.name != LAUNCHER and not is_test(path.name)
    ]
    found = [script for script in scripts if script is not None]
    for path in sources if found else ():
        if path.suffix == ".py" and path.stem in sys.stdlib_module_names:
            raise HookgenError(f"{shown(path)} hides Python's own module {path.stem}. Rename it.")
    return found


def read_script(schema: Schema, path: Path, source: bytes) -> Script | None:
    """None for a module that only holds shared code, or callbacks for the Copilot SDK."""
    if path.suffix.lower() != ".py":
        return _read_program(schema, path, source)
    if not re.search(rb"hookgen_|@on_", source.replace(b"\0", b"")):
        return None
    module = _Module(schema, path, source)
    handlers = list(module.handlers())
    runs = module.mentions("hookgen_runtime.run")
    if runs and not handlers:
        raise HookgenError(
            f"{shown(path)} calls run(), but no function in it has an on_<event> decorator, "
            "so it would never fire. Decorate its handlers in this file."
        )
    if not handlers or (module.mentions("hookgen_runtime.copilot_hooks") and not runs):
        return None
    keeps_state = any(
        isinstance(node, ast.Attribute) and node.attr == "state" for node in module.nodes
    )
    return Script(path, handlers, list(module.uses()), keeps_state)


def _read_program(schema: Schema, path: Path, source: bytes) -> Script | None:
    handlers = []
    for line, name, options in declarations(source):
        if name not in schema.events:
            raise _error(
                path, line, f"there is no event named {name}.{did_you_mean(name, schema.events)}"
            )
        if not source.startswith(b"#!") or b"\r" in source.partition(b"\n")[0]:
            raise _error(
                path,
                1,
                "it must start with a #! line, and be saved with no BOM and LF line endings.",
            )
        handlers.append(_handler(schema.events[name], path, line, options))
    return Script(path, handlers) if handlers else None


def _error(path: Path, line: int, cause: str) -> HookgenError:
    return HookgenError(f"{shown(path)}:{line}: {cause}")


def _handler(event: Event, path: Path, line: int, options: dict[Any, Any]) -> Handler:
    allowed = ["timeout", "on_error", *(["tools"] if event.has_tool else [])]
    for name, value in options.items():
        if name is None or (value is ... and name in ("timeout", "on_error")):
            cause = "must be a literal or a constant of this file, since hookgen does not run it"
            raise _error(path, line, f"{name or 'each option'} {cause}.")
        if name not in allowed:
            raise _error(
                path, line, f"{event.name} has the options {', '.join(allowed)}; not {name}."
            )
    tools = None if options.get("tools") is ... else options.get("tools")
    try:
        check_options(tools, options.get("timeout"), options.get("on_error"))
    except ValueError as error:
        raise _error(path, line, f"{error}.") from None
    names = [tools] if isinstance(tools, str) else sorted(tools or ())
    return Handler(
        event, line, names, options.get("timeout") or DEFAULT_TIMEOUT, options.get("on_error")
    )


class _Module:
    def __init__(self, schema: Schema, path: Path, source: bytes) -> None:
        self._schema = schema
        self._path = path
        tree = self._parse(source)
        self.nodes = list(ast.walk(tree))
        self._calls = {id(node.func): node for node in self.nodes if isinstance(node, ast.Call)}
        self._imports = dict(self._imported())
        self._constants = _constants(tree)

    def _parse(self, source: bytes) -> ast.Module:
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                return ast.parse(source)
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            cause = (
                "it is not UTF-8"
                if b"\0" in source
                else getattr(error, "msg", "it is too deeply nested")
            )
            raise self._error(
                getattr(error, "lineno", 1) or 1, f"{cause}. Fix the script first."
            ) from None

    def _error(self, line: int, cause: str) -> HookgenError:
        return _error(self._path, line, cause)

    def _imported(self) -> Iterator[tuple[str, str]]:
        for node in self.nodes:
            if isinstance(node, ast.Import):
                yield from ((alias.asname or alias.name, alias.name) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield from ((a.asname or a.name, f"{node.module}.{a.name}") for a in node.names)

    def _origin(self, node: ast.AST) -> str:
        """The dotted name of what an expression refers to, through the script's imports."""
        if isinstance(node, ast.Attribute):
            return f"{self._origin(node.value)}.{node.attr}"
        return self._imports.get(node.id, node.id) if isinstance(node, ast.Name) else ""

    def mentions(self, origin: str) -> bool:
        return any(self._origin(node) == origin for node in self.nodes)

    def handlers(self) -> Iterator[Handler]:
        # By its last name alone, so that one passed on by shared code or by `import *` counts.
        events = {event.decorator: event for event in self._schema.events.values()}
        for node in self.nodes:
            if not isinstance(node, ast.Name | ast.Attribute) or not isinstance(node.ctx, ast.Load):
                continue
            origin = self._origin(node)
            name = origin.rpartition(".")[2]
            imported = origin.startswith("hookgen_events.") or origin in self._imports.values()
            if name in events and (imported or "*" in self._imports):
                yield _handler(events[name], self._path, node.lineno, self._options(node))
            elif origin == "hookgen_events.on_event":
                yield self._unlisted_handler(node)
            elif name.startswith("on_") and origin.startswith("hookgen_events."):
                raise self._error(node.lineno, f"there is no {name}.{did_you_mean(name, events)}")

    def _options(self, decorator: ast.expr) -> dict[Any, Any]:
        call = self._calls.get(id(decorator))
        return {item.arg: self._value(item.value) for item in call.keywords} if call else {}

    def _unlisted_handler(self, node: ast.expr) -> Handler:
        call, options = self._calls.get(id(node)), self._options(node)
        name = self._value(call.args[0]) if call and call.args else options.pop("name", None)
        hosts = options.pop("hosts", None)
        are_hosts = (
            isinstance(hosts, list | tuple)
            and hosts
            and all(h in list(self._schema.hosts) for h in hosts)
        )
        if not (isinstance(name, str) and name.isidentifier() and are_hosts):
            choices = ", ".join(self._schema.hosts)
            raise self._error(
                node.lineno, f'write on_event("Name", hosts=[...]), with hosts out of {choices}.'
            )
        known = self._schema.events.get(self._schema.wire_names().get(name, name))
        handler = _handler(known or Event(name), self._path, node.lineno, options)
        return handler if known else replace(handler, hosts=list(hosts))

    def _value(self, node: ast.expr, depth: int = 0) -> Any:
        if (
            isinstance(node, ast.Name)
            and node.id in self._constants
            and depth < len(self._constants)
        ):
            return self._value(self._constants[node.id], depth + 1)
        if isinstance(node, ast.BinOp) and type(node.op) in _ARITHMETIC:
            left, right = self._value(node.left, depth), self._value(node.right, depth)
            are_numbers = isinstance(left, int | float) and isinstance(right, int | float) and right
            return _ARITHMETIC[type(node.op)](left, right) if are_numbers else ...
        try:
            return ast.literal_eval(node)
        except (ValueError, TypeError):
            return ...

    def uses(self) -> Iterator[Use]:
        for call in self._calls.values():
            *_, owner, name = ["", *self._origin(call.func).split(".")]
            model, verb = (name, "") if name.endswith("Output") else (owner, name)
            event = self._schema.events.get(model.removesuffix("Output"))
            if event is None or not model.endswith("Output"):
                continue
            names = {output.attribute: key for key, output in event.outputs.items()}
            values = {names[k.arg]: self._value(k.value) for k in call.keywords if k.arg in names}
            values |= event.verbs[verb].sets if verb in event.verbs else {}
            yield Use(event, call.lineno, {k: v for k, v in values.items() if v is not None})


def _constants(tree: ast.Module) -> dict[str, ast.expr]:
    """The names that the module assigns exactly once, at its top level."""
    stores = [
        n.id for n in ast.walk(tree) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)
    ]
    constants = {}
    for node in tree.body:
        if isinstance(node, ast.Assign | ast.AnnAssign) and node.value is not None:
            for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                if isinstance(target, ast.Name) and stores.count(target.id) == 1:
                    constants[target.id] = node.value
    return constants
