"""What one Python function reads of the input that it is given, for one event on one host."""

import ast
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from hookgen.project.inputs.branches import Branches
from hookgen.project.inputs.command_tests import CommandTests
from hookgen.project.inputs.reads import Part, Read
from hookgen.project.inputs.sources import Function, ParsedScript, assigned_once, parameters
from hookgen.schema.model import Event

_KEYED: dict[str, Part] = {"raw": "raw key", "tool_input": "argument"}
_REFUSE_NONE = ("len", "open", "int", "float", "re.", "os.path.", "pathlib.", "json.loads")
_STRICT_COMPARISONS = ast.Lt | ast.LtE | ast.Gt | ast.GtE


class Scope:
    """`parameter` holds the input. With no `host`, every host's branches are taken."""

    def __init__(
        self,
        source: ParsedScript,
        function: Function,
        parameter: str,
        event: Event,
        host: str | None,
    ) -> None:
        self._source, self._function, self._parameter = source, function, parameter
        self._event, self._host = event, host
        self._nodes = list(ast.walk(function))
        self._locals = assigned_once(function, self._nodes)
        self._fields = {field.attribute: name for name, field in event.inputs.items()}

    @cached_property
    def _reached(self) -> list[ast.AST]:
        inner = (n for n in self._nodes[1:] if isinstance(n, Function | ast.Lambda))
        hiding = [f for f in inner if any(p.arg == self._parameter for p in parameters(f))]
        hidden = {node for function in hiding for node in ast.walk(function)}
        return [n for n in Branches(self._known).reached(self._function.body) if n not in hidden]

    def _meant(self, node: ast.AST) -> ast.AST:
        """What a name was assigned."""
        for _ in range(len(self._locals) + 1):
            if not isinstance(node, ast.Name) or node.id == self._parameter:
                break
            node = self._locals.get(node.id) or self._source.constants.get(node.id, node)
        return node.value if isinstance(node, ast.NamedExpr) else node

    def _is_input(self, node: ast.AST) -> bool:
        node = self._meant(node)
        return isinstance(node, ast.Name) and node.id == self._parameter

    def _attribute(self, node: ast.AST) -> str:
        """The attribute of the input that an expression holds, if it holds one."""
        match self._meant(node):
            case ast.Attribute(value=owner, attr=name) if self._is_input(owner):
                return name
            case ast.Attribute(value=owner, attr="name") if self._is_the_tool(owner):
                return "tool_name"
            case ast.Call(ast.Name("getattr"), [owner, ast.Constant(str(name)), *_]):
                return name if self._is_input(owner) else ""
        return ""

    def _is_the_tool(self, node: ast.AST) -> bool:
        node = self._meant(node)
        return (
            isinstance(node, ast.Attribute) and node.attr == "tool" and self._is_input(node.value)
        )

    def _known(self, node: ast.AST) -> Any:
        if attribute := self._attribute(node):
            return {"host": self._host, "hook_event_name": self._event.name}.get(attribute) or ...
        match self._meant(node):
            case ast.Call(ast.Name("isinstance"), [owner, classes]) if self._is_input(owner):
                names = self._source.classes_in(classes)
                if self._event.input.name in names:
                    return True
                events = {n for n in names if n.endswith("Input")} - {"Input", "ToolInput"}
                return False if names == events else ...
            case ast.Call(ast.Name("frozenset"), [ast.expr() as literal]) | (ast.expr() as literal):
                try:
                    return ast.literal_eval(literal)
                except (ValueError, TypeError):
                    pass
        return ...

    def calls(self) -> Iterator[tuple[ParsedScript, Function, str, bool]]:
        """Each function that gets the input, its parameter, and whether the call is in a `try`."""
        for call in (node for node in self._reached if isinstance(node, ast.Call)):
            if found := self._source.function(call.func):
                names = [parameter.arg for parameter in parameters(found[1])]
                given = [*zip(names, call.args, strict=False)]
                given += [(k.arg, k.value) for k in call.keywords if k.arg and k.arg in names]
                is_caught = self._is_caught(call)
                yield from ((*found, name, is_caught) for name, v in given if self._is_input(v))

    def reads(self) -> Iterator[Read]:
        for node in self._reached:
            if isinstance(node, ast.expr):
                yield from self._reads_at(node)
        tests = CommandTests(self._source, self._meant, self._known, self._is_the_tool)
        yield from tests.with_text(self._reached)

    def _reads_at(self, node: ast.expr) -> Iterator[Read]:
        place = self._source.path, node.lineno
        is_written_out = isinstance(node, ast.Call) or (
            isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Load)
        )
        if is_written_out and (attribute := self._attribute(node)) in self._fields:
            yield Read(*place, "field", self._fields[attribute], self._would_raise(node))
        match node:
            case ast.Attribute(owner, "exit_code") if self._is_the_tool(owner):
                yield Read(*place, "exit code", "tool.exit_code")
            case ast.Subscript(owner, key, ast.Load()) | ast.Call(
                ast.Attribute(owner, "get"), [key, *_]
            ):
                part, name = _KEYED.get(self._attribute(owner)), self._known(key)
                if part and isinstance(name, str):
                    yield Read(*place, part, name)
            case ast.Compare(left, [_], [right]) if self._attribute(left) == "tool_name":
                value = self._known(right)
                names = value if isinstance(value, list | tuple | set | dict) else [value]
                yield from (Read(*place, "tool name", n) for n in names if isinstance(n, str))

    def _would_raise(self, read: ast.expr) -> bool:
        """Whether None fails there, or in the variable that it is given to."""
        uses = (n for n in self._reached if isinstance(n, ast.expr) and self._meant(n) is read)
        return any(self._refuses_none(use) and not self._is_caught(use) for use in uses)

    def _is_caught(self, node: ast.AST) -> bool:
        while (parent := self._source.parents[node]) is not self._function:
            if isinstance(parent, ast.Try) and parent.handlers and node in parent.body:
                return True
            if isinstance(parent, ast.With) and "suppress" in ast.unparse(parent.items[0]):
                return True
            node = parent
        return False

    def _refuses_none(self, node: ast.expr) -> bool:
        match self._source.parents[node]:
            case ast.Attribute() | ast.For() | ast.Starred():
                return True
            case ast.BinOp(op=operation):
                return not isinstance(operation, ast.Mod)  # which formats None as text
            case ast.Subscript(value=whole) | ast.comprehension(iter=whole):
                return whole is node
            case ast.Compare(ops=[ast.In() | ast.NotIn()], comparators=[whole]):
                return whole is node
            case ast.Compare(ops=[operation]):
                return isinstance(operation, _STRICT_COMPARISONS)
            case ast.Call(func=called):
                name = self._source.origin(called)
                by_module = name.startswith(tuple(n for n in _REFUSE_NONE if n.endswith(".")))
                return by_module or name in _REFUSE_NONE
        return False

    def tested(self) -> set[str]:
        """The fields whose absence the function looks for, and `host` if it asks which that is."""
        attributes = {self._attribute(node) for node in self._nodes if self._is_tested(node)}
        return {self._fields.get(attribute, attribute) for attribute in attributes}

    def _is_tested(self, node: ast.AST) -> bool:
        if not isinstance(node, ast.expr) or node not in self._source.parents:
            return False
        match self._source.parents[node]:
            case ast.If(test) | ast.IfExp(test) | ast.While(test) | ast.Match(test):
                return test is node
            case ast.BoolOp() | ast.UnaryOp(ast.Not()):
                return True
            case ast.Call(ast.Name("isinstance" | "bool")):
                return True
            case ast.Compare(ops=[ast.Is() | ast.IsNot() | ast.Eq() | ast.NotEq()]):
                return True
            case ast.Compare(left=left, ops=[ast.In() | ast.NotIn()]):
                return left is node
            case ast.Attribute() | ast.Subscript():
                return self._attribute(node) == "host"
        return False
