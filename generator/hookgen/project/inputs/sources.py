"""A script's syntax, and that of the shared modules beside it."""

import ast
import os
from collections import Counter
from pathlib import Path

from hookgen.project.imported_names import ImportedNames
from hookgen.project.imports import parsed_or_empty

Function = ast.FunctionDef | ast.AsyncFunctionDef


class ParsedScript:
    def __init__(self, path: Path, others: dict[Path, "ParsedScript"]) -> None:
        self.path = path
        self._others = others
        others[path] = self
        tree = _parsed(path)
        self.nodes = list(ast.walk(tree))
        self.parents = {child: node for node in self.nodes for child in ast.iter_child_nodes(node)}
        self.functions = [node for node in self.nodes if isinstance(node, Function)]
        self.constants = assigned_once(tree, tree.body)
        self._imports = ImportedNames(self.nodes)
        self.origin = self._imports.origin

    def function(self, node: ast.AST) -> tuple["ParsedScript", Function] | None:
        """The function that an expression names, in this file or in one beside it."""
        module, dot, name = self.origin(node).rpartition(".")
        path = self.path.with_name(f"{module}.py") if dot else self.path
        if not name or not os.path.isfile(path):
            return None
        source = self._others.get(path) or ParsedScript(path, self._others)
        plain = (f for f in source.functions if not isinstance(source.parents[f], ast.ClassDef))
        found = [function for function in plain if function.name == name]
        return (source, found[0]) if len(found) == 1 else None

    def classes_in(self, node: ast.expr | None) -> set[str]:
        """The classes in an annotation or an `isinstance`, through unions, quotes and aliases."""
        if isinstance(node, ast.Name):
            node = self.constants.get(node.id, node)
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            words = (word.strip() for word in node.value.split("|"))
            return {self._imports.get(word, word).rpartition(".")[2] for word in words}
        if isinstance(node, ast.Subscript):
            is_union = self.origin(node.value).endswith(("Union", "Optional"))
            node = node.slice if is_union else None
        return {self.origin(n).rpartition(".")[2] for n in ast.walk(node)} - {""} if node else set()


def assigned_once(scope: ast.AST, nodes: list[ast.stmt] | list[ast.AST]) -> dict[str, ast.expr]:
    """The names that one of `nodes` assigns, and nothing else in the scope does."""
    names = (node for node in ast.walk(scope) if isinstance(node, ast.Name))
    stores = Counter(name.id for name in names if isinstance(name.ctx, ast.Store))
    return {
        target.id: node.value
        for node in nodes
        if isinstance(node, ast.Assign | ast.AnnAssign | ast.NamedExpr) and node.value
        for target in (node.targets if isinstance(node, ast.Assign) else [node.target])
        if isinstance(target, ast.Name) and stores[target.id] == 1
    }


def parameters(function: Function | ast.Lambda) -> list[ast.arg]:
    return [*function.args.posonlyargs, *function.args.args, *function.args.kwonlyargs]


def _parsed(path: Path) -> ast.Module:
    try:
        return parsed_or_empty(path.read_bytes())
    except OSError:  # the scanner and the launcher report it
        return ast.Module([], [])
