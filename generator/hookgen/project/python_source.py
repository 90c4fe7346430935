"""Reads a Python module's syntax for its handlers, their options and the outputs that it makes."""

import ast
import operator
import warnings
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from hookgen.errors import FileError, HookgenError, did_you_mean
from hookgen.project.imported_names import ImportedNames
from hookgen.project.inputs.sources import Function, assigned_once
from hookgen.project.scripts import DeclaredHandler, OutputUse, Script, handler_with
from hookgen.project.settings import SETTING, setting_arguments, value_in
from hookgen.schema.model import Event, Schema

RUN = "hookgen_runtime.run"
_ARITHMETIC = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}


class Module:
    def __init__(self, schema: Schema, path: Path, source: bytes) -> None:
        self._schema = schema
        self._path = path
        self._events = {event.decorator: event for event in schema.events.values()}
        self.tree = self._parse(source)
        self._nodes = list(ast.walk(self.tree))
        self._calls = {id(node.func): node for node in self._nodes if isinstance(node, ast.Call)}
        self._imports = ImportedNames(self._nodes)
        self._origin = self._imports.origin
        self._constants = assigned_once(self.tree, self.tree.body)

    def as_script(self) -> Script | None:
        """None for a module that only holds shared code."""
        handlers = [*self.handlers(), *self.wrapped_handlers()]
        if self.mentions(RUN) and not handlers and not any(self._shared_decorators()):
            raise self._error(
                self._given_to_run[0].lineno if self._given_to_run else 1,
                "it calls run(), but no function in it has an on_<event> decorator, "
                "so it would never fire. Decorate its handlers in this file.",
            )
        if not handlers:
            return None
        self._refuse_handlers_out_of_reach()
        keeps_state = any(isinstance(n, ast.Attribute) and n.attr == "state" for n in self._nodes)
        return Script(self._path, handlers, list(self._uses()), keeps_state, self._left_out())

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
        return FileError(self._path, cause, line)

    def mentions(self, origin: str, within: ast.AST | None = None) -> bool:
        nodes = ast.walk(within) if within else self._nodes
        return any(self._origin(node) == origin for node in nodes)

    def _decorator_name(self, node: ast.AST) -> str:
        """By its last name alone, so that one passed on by shared code or by `import *` counts."""
        if not isinstance(node, ast.Name | ast.Attribute) or not isinstance(node.ctx, ast.Load):
            return ""
        origin = self._origin(node)
        name = origin.rpartition(".")[2]
        is_known = name in self._events or name == "on_event"
        is_imported = origin in self._imports.values() or "*" in self._imports
        is_ours = origin.startswith("hookgen_events.") or (is_known and is_imported)
        return name if is_ours and name.startswith("on_") else ""

    def handlers(self, within: ast.AST | None = None) -> Iterator[DeclaredHandler]:
        for node in ast.walk(within) if within else self._nodes:
            name = self._decorator_name(node)
            if not name or not isinstance(node, ast.expr):
                continue
            if name in self._events:
                yield handler_with(self._events[name], self._path, node.lineno, self._options(node))
            elif name == "on_event":
                yield self._unlisted_handler(node)
            else:
                hint = did_you_mean(name, self._events)
                raise self._error(node.lineno, f"there is no {name}.{hint}")

    def _shared_decorators(self) -> Iterator[tuple[Path, str, int]]:
        """The file, name and line of each decorator that comes from a module beside this one."""
        for function in (node for node in self._nodes if isinstance(node, Function)):
            for decorator in function.decorator_list:
                module, _, name = self._origin(_callee(decorator)).partition(".")
                path = self._path.parent / f"{module}.py"
                if name and path.is_file():
                    yield path, name, decorator.lineno

    def wrapped_handlers(self) -> Iterator[DeclaredHandler]:
        """Those whose `on_<event>` is inside a shared module's own decorator."""
        for path, name, line in self._shared_decorators():
            shared = Module(self._schema, path, path.read_bytes())
            functions = (node for node in shared.tree.body if isinstance(node, Function))
            definition = next((one for one in functions if one.name == name), None)
            body = definition or shared._constants.get(name)
            for handler in shared.handlers(body) if body else ():
                yield replace(handler, line=line, wrapped_at=(path, handler.line))

    def is_handler(self, function: Function) -> bool:
        return any(self._decorator_name(_callee(one)) for one in function.decorator_list)

    @property
    def _given_to_run(self) -> list[ast.expr]:
        calls = (call for call in self._calls.values() if self._origin(call.func) == RUN)
        return [argument for call in calls for argument in call.args]

    def _refuse_handlers_out_of_reach(self) -> None:
        """The launcher imports a script and calls what was decorated. It never sees `run`."""
        for owner in (node for node in self._nodes if isinstance(node, ast.ClassDef)):
            for method in (node for node in owner.body if isinstance(node, Function)):
                if self.is_handler(method) and len(method.args.args) > 1:
                    cause = "a method can't be registered. Decorate a function that calls it."
                    raise self._error(method.lineno, cause)
        for node in self._given_to_run:
            module, _, name = self._origin(node).rpartition(".")
            is_imported = module.partition(".")[0] in self._imported_packages
            if is_imported and not (self._path.parent / f"{module}.py").is_file():
                cause = f"{name} is decorated outside this folder's scripts, so its event and "
                raise self._error(node.lineno, cause + "options are unknown. Decorate it here.")

    @property
    def _imported_packages(self) -> set[str]:
        return {origin.partition(".")[0] for origin in self._imports.values()}

    def _left_out(self) -> dict[str, int]:
        given = self._given_to_run
        if not given or not all(isinstance(node, ast.Name) for node in given):
            return {}
        return {
            node.name: node.lineno
            for node in self.tree.body
            if isinstance(node, Function)
            and self.is_handler(node)
            and node.name not in map(self._origin, given)
        }

    def _options(self, decorator: ast.expr) -> dict[Any, Any]:
        call = self._calls.get(id(decorator))
        return {item.arg: self._option(item) for item in call.keywords} if call else {}

    def _option(self, option: ast.keyword) -> Any:
        """`on_error` can't be a setting: the launcher needs it when the settings fail to load."""
        node = option.value
        node = self._constants.get(node.id, node) if isinstance(node, ast.Name) else node
        is_tunable = option.arg in ("timeout", "tools")
        if is_tunable and isinstance(node, ast.Call) and self._origin(node.func) == SETTING:
            name, default = setting_arguments(node, self._constants)
            is_known = name is not None and default is not ...
            return value_in(self._path.parent, str(name), default) if is_known else ...
        return self._value(node)

    def _unlisted_handler(self, node: ast.expr) -> DeclaredHandler:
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
        for host in () if known else map(self._schema.host, hosts):
            if host.drops_file_for_unknown_event:
                cause = f"{host.title} is reported to drop all its hooks for one unknown event. "
                raise self._error(node.lineno, cause + f"If it has {name}, add it to the schema.")
        handler = handler_with(known or Event.unlisted(name), self._path, node.lineno, options)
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

    def _uses(self) -> Iterator[OutputUse]:
        for call in self._calls.values():
            *_, owner, name = ["", *self._origin(call.func).split(".")]
            model, verb = (name, "") if name.endswith("Output") else (owner, name)
            event = self._schema.events.get(model.removesuffix("Output"))
            if event is None or not model.endswith("Output"):
                continue
            names = {output.attribute: key for key, output in event.outputs.items()}
            values = {names[k.arg]: self._value(k.value) for k in call.keywords if k.arg in names}
            values |= event.verbs[verb].sets if verb in event.verbs else {}
            yield OutputUse(event, call.lineno, {k: v for k, v in values.items() if v is not None})


def _callee(node: ast.expr) -> ast.expr:
    return node.func if isinstance(node, ast.Call) else node
