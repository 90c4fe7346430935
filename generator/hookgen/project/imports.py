"""Finds what a Python file imports, without running it."""

import ast
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

_CATCH_ALL = ("ImportError", "ModuleNotFoundError", "Exception")


@dataclass(frozen=True)
class Import:
    module: str  # the name before the first dot
    line: int
    is_optional: bool  # the file catches its failure, or only a type checker reads it
    is_conditional: bool  # it depends on the platform, or on the version of Python

    def files_in(self, folder: Path) -> list[Path]:
        """The module's file or its package's files, if it is one of this folder's own."""
        return [*folder.glob(f"{self.module}.py"), *sorted(folder.glob(f"{self.module}/**/*.py"))]


def imports_in(source: bytes) -> list[Import]:
    try:
        return list(_imports(parsed_or_empty(source), is_optional=False, is_conditional=False))
    except RecursionError:
        return []


def parsed_or_empty(source: bytes) -> ast.Module:
    """A file that does not parse counts as empty. The scanner and the launcher report it."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return ast.Module([], [])


def _imports(node: ast.AST, *, is_optional: bool, is_conditional: bool) -> Iterator[Import]:
    names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
    names += [str(node.module)] if isinstance(node, ast.ImportFrom) and not node.level else []
    for name in names:
        yield Import(
            name.partition(".")[0], getattr(node, "lineno", 1), is_optional, is_conditional
        )
    test = ast.unparse(node.test) if isinstance(node, ast.If) else ""
    is_conditional |= any(word in test for word in ("platform", "os.name", "version_info"))
    is_shielded = "TYPE_CHECKING" in test or "__main__" in test or _catches_it(node)
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.expr):
            is_inside = is_shielded and (
                isinstance(node, ast.Try) or child in getattr(node, "body", ())
            )
            yield from _imports(
                child, is_optional=is_optional or is_inside, is_conditional=is_conditional
            )


def _catches_it(node: ast.AST) -> bool:
    caught: list[ast.expr | None] = []
    if isinstance(node, ast.Try):
        caught = [handler.type for handler in node.handlers]
    elif isinstance(node, ast.With):  # contextlib.suppress
        caught = [item.context_expr for item in node.items]
    return any(
        one is None or any(name in ast.unparse(one) for name in _CATCH_ALL) for one in caught
    )


def modules_named_in(source: bytes, package: tuple[str, ...]) -> set[tuple[str, ...]]:
    """The parts of each dotted name that a file in this package may import, and of its parents."""
    names: list[list[str]] = []
    for node in ast.walk(parsed_or_empty(source)):
        if isinstance(node, ast.Import):
            names += [alias.name.split(".") for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            start = package[: len(package) - node.level + 1] if node.level else ()
            module = node.module.split(".") if node.module else []
            names += [[*start, *module, alias.name] for alias in node.names]
        elif isinstance(node, ast.Call) and ast.unparse(node.func).endswith("import_module"):
            given = (one.value for one in node.args[:1] if isinstance(one, ast.Constant))
            names += [str(name).split(".") for name in given]
    return {tuple(parts[: end + 1]) for parts in names for end in range(len(parts))}
