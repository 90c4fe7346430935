"""Finds tests that take a shell command for a string, as `"npm" in event.tool.commands` does."""

import ast
import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from hookgen.project.inputs.reads import Read
from hookgen.project.inputs.sources import ParsedScript

_COLLECTIONS = ("list", "tuple", "set", "frozenset", "reversed")
_COMPREHENSIONS = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp


@dataclass(frozen=True)
class CommandTests:
    """The functions are those of a `Scope`: what a name was assigned, and a constant's value."""

    source: ParsedScript
    meant: Callable[[ast.AST], ast.AST]
    known: Callable[[ast.AST], Any]
    is_the_tool: Callable[[ast.AST], bool]

    def with_text(self, nodes: list[ast.AST]) -> Iterator[Read]:
        """Each such test. Its name is the code to write instead."""
        for node in nodes:
            if isinstance(node, ast.expr) and (fix := next(self._fixes(node), None)):
                yield Read(self.source.path, node.lineno, "command as text", fix)

    def _fixes(self, node: ast.expr) -> Iterator[str]:
        match node:
            case ast.Compare(
                left, [ast.In() | ast.NotIn() | ast.Eq() | ast.NotEq() as sign], [right]
            ):
                pairs = [(left, right), (right, left)]
                start = "not " if isinstance(sign, ast.NotIn | ast.NotEq) else ""
            case ast.BinOp(left, ast.BitAnd(), right):
                pairs, start = [(left, right), (right, left)], ""
            case ast.Call(ast.Attribute(left, "count" | "index" | "intersection"), [right]):
                pairs, start = [(left, right), (right, left)], ""
            case _:
                return
        for subject, other in pairs:
            is_list = self._is_the_list(subject)
            if (is_list or self._is_a_command(subject)) and (patterns := self._patterns(other)):
                if is_list:
                    each = f"command.matches({patterns}) for command in {ast.unparse(subject)}"
                    yield f"{start}any({each})"
                else:
                    yield f"{start}{ast.unparse(subject)}.matches({patterns})"

    def _is_the_list(self, node: ast.AST, depth: int = 0) -> bool:
        match self.meant(node):
            case ast.Attribute(owner, "commands"):
                return self.is_the_tool(owner)
            case ast.Call(ast.Name(name), [inner]) if name in _COLLECTIONS:
                return depth < len(_COLLECTIONS) and self._is_the_list(inner, depth + 1)
            case ast.Call(called):
                return self.source.origin(called) == "hookgen_runtime.shell_commands"
        return False

    def _is_a_command(self, node: ast.AST) -> bool:
        meant = self.meant(node)
        if isinstance(meant, ast.Subscript) and not isinstance(meant.slice, ast.Slice):
            return self._is_the_list(meant.value)
        items = self._looped_over(node)
        return items is not None and self._is_the_list(items)

    def _looped_over(self, node: ast.AST) -> ast.expr | None:
        """What the loop around a name takes that name's values from."""
        if not isinstance(node, ast.Name):
            return None
        outer: ast.AST = node
        while outer in self.source.parents:
            outer = self.source.parents[outer]
            loops: list[ast.For | ast.comprehension] = [outer] if isinstance(outer, ast.For) else []
            loops += outer.generators if isinstance(outer, _COMPREHENSIONS) else []
            for loop in loops:
                if isinstance(loop.target, ast.Name) and loop.target.id == node.id:
                    names = (one for one in ast.walk(loop) if isinstance(one, ast.Name))
                    stores = [n for n in names if n.id == node.id and isinstance(n.ctx, ast.Store)]
                    return loop.iter if len(stores) == 1 else None
        return None

    def _patterns(self, node: ast.expr) -> str:
        """The arguments for `matches`, if the expression is a string or holds only strings."""
        items = self._looped_over(node)
        value = self.known(items or node)
        texts = list(value) if isinstance(value, list | tuple | set | dict) else [value]
        if not texts or not all(isinstance(text, str) for text in texts):
            return ""
        if isinstance(node, ast.Name):
            return node.id if items or isinstance(value, str) else f"*{node.id}"
        return ", ".join(json.dumps(text, ensure_ascii=False) for text in sorted(texts))
