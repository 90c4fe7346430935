"""Follows the input from a Python handler into the functions that it is passed to."""

import ast
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from hookgen.project.inputs.reads import Read
from hookgen.project.inputs.scope import Scope
from hookgen.project.inputs.sources import Function, ParsedScript, parameters
from hookgen.project.scripts import DeclaredHandler

_Start = tuple[ParsedScript, Function, str]  # the last is the parameter that holds the input


class PythonReads:
    def __init__(self, path: Path, handlers: list[DeclaredHandler]) -> None:
        self._source = ParsedScript(path, {})
        self._own = {handler.line: list(self._decorated(handler.line)) for handler in handlers}
        every = (self._scopes(h, self._own[h.line], None) for h in handlers)
        followed = {function for scopes in every for function, _, _ in scopes}
        self._unfollowed = [one for one in self._functions() if one[1] not in followed]

    def of(self, handler: DeclaredHandler, host: str) -> list[Read]:
        annotated = [
            (source, function, parameter.arg)
            for source, function in self._unfollowed
            for parameter in parameters(function)
            if handler.event.input.name in source.classes_in(parameter.annotation)
        ]
        scopes = list(self._scopes(handler, [*self._own[handler.line], *annotated], host))
        tested = {name for _, scope, _ in scopes for name in scope.tested()}
        return [
            replace(read, needs_value=False) if is_caught or tested & {read.name, "host"} else read
            for _, scope, is_caught in scopes
            for read in scope.reads()
        ]

    def _functions(self) -> list[tuple[ParsedScript, Function]]:
        """The script's own, and those that it names in shared modules."""
        source = self._source
        named = filter(None, (source.function(n) for n in source.nodes if source.origin(n)))
        return list(dict.fromkeys([*((source, function) for function in source.functions), *named]))

    def _decorated(self, line: int) -> Iterator[_Start]:
        """The functions behind the decorator on this line, be it named first or called by hand."""
        source = self._source

        def is_it(node: ast.expr) -> bool:
            node = node.func if isinstance(node, ast.Call) else node
            return line in (node.lineno, source.constants.get(source.origin(node), node).lineno)

        found = [(source, f) for f in source.functions if any(map(is_it, f.decorator_list))]
        calls = [n for n in source.nodes if isinstance(n, ast.Call) and n.args and is_it(n)]
        found += filter(None, (source.function(call.args[0]) for call in calls))
        return ((s, f, parameters(f)[0].arg) for s, f in found if parameters(f))

    def _scopes(
        self, handler: DeclaredHandler, starts: list[_Start], host: str | None
    ) -> Iterator[tuple[Function, Scope, bool]]:
        """Each function that the input reaches, and whether a caller catches its errors."""
        waiting = [(*start, False) for start in starts]
        seen = set(waiting)
        while waiting:
            source, function, parameter, is_caught = waiting.pop()
            scope = Scope(source, function, parameter, handler.event, host)
            yield function, scope, is_caught
            called = {(s, f, p, is_caught or caught) for s, f, p, caught in scope.calls()} - seen
            seen |= called
            waiting += called
