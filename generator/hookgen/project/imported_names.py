"""What the names in a Python module refer to, by its imports."""

import ast
from collections.abc import Iterable


class ImportedNames(dict[str, str]):
    """The dotted name behind each name that these nodes import."""

    def __init__(self, nodes: Iterable[ast.AST]) -> None:
        for node in nodes:
            if isinstance(node, ast.Import):
                self.update((alias.asname or alias.name, alias.name) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                self.update((a.asname or a.name, f"{node.module}.{a.name}") for a in node.names)

    def origin(self, node: ast.AST) -> str:
        """The dotted name of what an expression refers to."""
        if isinstance(node, ast.Attribute):
            return f"{self.origin(node.value)}.{node.attr}"
        return self.get(node.id, node.id) if isinstance(node, ast.Name) else ""
