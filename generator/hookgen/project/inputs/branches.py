"""Follows the branches that Python code can take for one event on one host."""

import ast
import operator
from collections.abc import Callable, Iterator, Sequence
from typing import Any

Known = Callable[[ast.expr], Any]
"""An expression's value, or `...` where only a run would tell."""

_DEEPEST = 30  # each `elif` is a level; a deeper branch is taken to go on
_COMPARISONS: dict[type, Callable[[Any, Any], bool]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.In: lambda item, whole: item in whole,
    ast.NotIn: lambda item, whole: item not in whole,
}


class Branches:
    def __init__(self, known: Known) -> None:
        self._known = known

    def reached(self, body: Sequence[ast.AST]) -> Iterator[ast.AST]:
        waiting = list(self._up_to_an_exit(body))
        while waiting:
            node = waiting.pop()
            yield node
            for block in self._parts(node):
                waiting += self._up_to_an_exit(block)

    def _truth(self, test: ast.expr) -> bool | None:
        if isinstance(test, ast.UnaryOp) and isinstance(test.op, ast.Not):
            inner = self._truth(test.operand)
            return None if inner is None else not inner
        if isinstance(test, ast.BoolOp):
            deciding, parts = isinstance(test.op, ast.Or), [self._truth(v) for v in test.values]
            return deciding if deciding in parts else None if None in parts else not deciding
        if isinstance(test, ast.Compare) and len(test.ops) == 1:
            compare = _COMPARISONS.get(type(test.ops[0]))
            left, right = self._known(test.left), self._known(test.comparators[0])
            is_known = isinstance(left, str) and isinstance(right, str | list | tuple | set | dict)
            return compare(left, right) if compare and is_known else None
        value = self._known(test)
        return value if isinstance(value, bool) else None

    def _parts(self, node: ast.AST) -> list[Sequence[ast.AST]]:
        """What can run inside a node, as blocks."""
        if isinstance(node, ast.If | ast.IfExp):
            return [[node.test], *self._sides(node)]
        if isinstance(node, ast.Match):
            return [[node.subject], *self._cases(node)]
        if isinstance(node, ast.BoolOp):
            deciding = isinstance(node.op, ast.Or)
            ends = [n for n, value in enumerate(node.values, 1) if self._truth(value) is deciding]
            return [node.values[: min(ends, default=None)]]
        values = (
            value if isinstance(value, list) else [value] for _, value in ast.iter_fields(node)
        )
        return [[item for item in block if isinstance(item, ast.AST)] for block in values]

    def _sides(self, node: ast.If | ast.IfExp) -> list[Sequence[ast.AST]]:
        truth = self._truth(node.test)
        taken = [
            side for side, on in ((node.body, True), (node.orelse, False)) if truth in (None, on)
        ]
        return [side if isinstance(side, list) else [side] for side in taken]

    def _cases(self, node: ast.Match) -> Iterator[Sequence[ast.AST]]:
        subject = self._known(node.subject)
        for case in node.cases:
            options = (
                case.pattern.patterns if isinstance(case.pattern, ast.MatchOr) else [case.pattern]
            )
            values = [
                self._known(p.value) if isinstance(p, ast.MatchValue) else ... for p in options
            ]
            if subject is ... or ... in values or subject in values:
                yield [*filter(None, [case.guard]), *case.body]
            if subject is not ... and subject in values and not case.guard:
                return

    def _up_to_an_exit(self, block: Sequence[ast.AST]) -> Iterator[ast.AST]:
        for node in block:
            yield node
            if self._exits(node):
                return

    def _exits(self, node: ast.AST, depth: int = 0) -> bool:
        if isinstance(node, ast.If) and depth < _DEEPEST:
            return all(any(self._exits(n, depth + 1) for n in side) for side in self._sides(node))
        return isinstance(node, ast.Return | ast.Raise | ast.Continue | ast.Break)
