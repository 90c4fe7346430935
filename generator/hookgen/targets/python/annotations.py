"""Reads and lays out type annotations, which datamodel-code-generator gives as text."""

import ast
from collections.abc import Mapping

from hookgen.targets.python.literals import WIDTH, literal


def names_in(annotation: str) -> set[str]:
    return {node.id for node in ast.walk(ast.parse(annotation)) if isinstance(node, ast.Name)}


def renamed(annotation: str, names: Mapping[str, str]) -> str:
    tree = ast.parse(annotation)
    for node in ast.walk(tree):
        if isinstance(node, ast.Name):
            node.id = names.get(node.id, node.id)
    return printed(ast.unparse(tree))


def printed(annotation: str, indent: int | None = None, used: int = 0) -> str:
    """The annotation in double quotes, with its choices on lines of their own if it is too long."""
    node = ast.parse(annotation, mode="eval").body
    line = _source(node, None)
    return line if indent is None or indent + used + len(line) <= WIDTH else _source(node, indent)


def _source(node: ast.expr, indent: int | None) -> str:
    if isinstance(node, ast.BinOp):
        return f"{_source(node.left, indent)} | {_source(node.right, indent)}"
    if isinstance(node, ast.Subscript):
        parts = node.slice.elts if isinstance(node.slice, ast.Tuple) else [node.slice]
        inner = [_source(part, indent) for part in parts]
        if indent is None or ast.unparse(node.value) != "Literal":
            return f"{ast.unparse(node.value)}[{', '.join(inner)}]"
        rows = "".join(f"{' ' * (indent + 4)}{choice},\n" for choice in inner)
        return f"Literal[\n{rows}{' ' * indent}]"
    return literal(node.value) if isinstance(node, ast.Constant) else ast.unparse(node)
