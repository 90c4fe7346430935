"""Reads the public names of hookgen's own modules, with their signatures and docstrings.

It reads source text and imports nothing, because an attribute's docstring exists only there.
Annotations and defaults are quoted as written, so every version of Python prints the same page.
"""

import ast
import inspect
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from importlib.util import resolve_name
from pathlib import Path

import hookgen
from hookgen.resources import RUNTIME_SOURCES

API_PAGES = {"runtime-api": "hookgen_runtime", "testing-api": "hookgen.testing"}

_PACKAGES = {"hookgen": Path(hookgen.__file__).parent, "hookgen_runtime": RUNTIME_SOURCES}
_LONGEST_LINE = 80


@dataclass(frozen=True)
class ApiEntry:
    """A function, a class, a constant, or a member of a class."""

    name: str
    signature: str
    docstring: str
    members: list["ApiEntry"] = field(default_factory=list)
    constructor: str = ""  # the signature with which a class is called

    @property
    def paragraphs(self) -> list[str]:
        return self.docstring.split("\n\n")

    @property
    def is_plain_word(self) -> bool:
        """A member such as `path` is too common a word to lead a search."""
        return "_" not in self.name


@cache
def public_entries(module_name: str) -> dict[str, ApiEntry]:
    """An entry for each name in the module's `__all__`."""
    module = _module(module_name)
    return {name: _entry(*module.find(name)) for name in _public_names(module_name)}


def _public_names(module_name: str) -> list[str]:
    _, listing = _module(module_name).find("__all__")
    assert isinstance(listing, ast.Assign)
    return list(ast.literal_eval(listing.value))


class _Module:
    def __init__(self, name: str) -> None:
        package, *inner = name.split(".")
        path = _PACKAGES[package].joinpath(*inner)
        self.package = name if path.is_dir() else name.rpartition(".")[0]
        file = path / "__init__.py" if path.is_dir() else path.with_suffix(".py")
        source = file.read_bytes()
        self.lines, self.body = source.splitlines(), ast.parse(source).body

    def find(self, name: str) -> tuple["_Module", ast.stmt | None]:
        """Where a name is defined, following imports. A name from Python itself has no node."""
        for node, _ in _statements(self.body):
            if _name_of(node) == name:
                return self, node
            if isinstance(node, ast.ImportFrom) and name in (one.name for one in node.names):
                origin = resolve_name("." * node.level + (node.module or ""), self.package)
                if origin.partition(".")[0] in _PACKAGES:
                    return _module(origin).find(name)
        return self, None

    def quote(self, node: ast.expr) -> str:
        """The node's source on one line."""
        lines = self.lines[node.lineno - 1 : node.end_lineno]
        lines[-1] = lines[-1][: node.end_col_offset]
        lines[0] = lines[0][node.col_offset :]
        return " ".join(line.strip().decode() for line in lines)


_module = cache(_Module)


def _statements(body: list[ast.stmt]) -> Iterator[tuple[ast.stmt, str]]:
    """Each statement with its docstring, also those under `if TYPE_CHECKING`."""
    for node, following in zip(body, [*body[1:], None], strict=True):
        if isinstance(node, ast.If):
            yield from _statements(node.body)
        elif isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield node, ast.get_docstring(node) or ""
        else:
            match following:
                case ast.Expr(value=ast.Constant(value=str(text))):
                    yield node, inspect.cleandoc(text)
                case _:
                    yield node, ""


def _name_of(node: ast.stmt) -> str:
    match node:
        case (
            ast.FunctionDef(name=name)
            | ast.ClassDef(name=name)
            | ast.AnnAssign(target=ast.Name(id=name))
            | ast.Assign(targets=[ast.Name(id=name)])
        ):
            return name
    return ""


def _entry(module: _Module, node: ast.stmt | None) -> ApiEntry:
    assert node, "a name in __all__ is not defined"
    name, docstring = _name_of(node), dict(_statements(module.body))[node]
    if isinstance(node, ast.FunctionDef):
        return ApiEntry(name, _wrapped(name, module, node, _returns(module, node)), docstring)
    if not isinstance(node, ast.ClassDef):
        return ApiEntry(name, name, docstring)
    members, constructor = {}, ""
    for owner, member, text in _class_body(module, node):
        own_name = _name_of(member)
        if own_name == "__init__" and isinstance(member, ast.FunctionDef):
            constructor = _wrapped(name, owner, member)
        elif own_name and not own_name.startswith("_"):
            members[own_name] = ApiEntry(own_name, _member_signature(owner, member), text)
    bases = ", ".join(base for base in map(module.quote, node.bases) if not base.startswith("_"))
    signature = f"class {name}({bases})" if bases else f"class {name}"
    return ApiEntry(name, signature, docstring, list(members.values()), constructor)


def _class_body(module: _Module, node: ast.ClassDef) -> Iterator[tuple[_Module, ast.stmt, str]]:
    """The statements of a class, after those of its bases that have no entry of their own."""
    public = {name for one in API_PAGES.values() for name in _public_names(one)}
    for name in map(module.quote, node.bases):
        owner, base = module.find(name)
        if isinstance(base, ast.ClassDef) and name not in public:
            yield from _class_body(owner, base)
    for member, docstring in _statements(node.body):
        yield module, member, docstring


def _member_signature(module: _Module, node: ast.stmt) -> str:
    name = _name_of(node)
    if isinstance(node, ast.AnnAssign):
        return f"{name}: {module.quote(node.annotation)}"
    if not isinstance(node, ast.FunctionDef):
        return name
    decorators = list(map(module.quote, node.decorator_list))
    if node.returns and any(one.endswith("property") for one in decorators):
        return f"{name}: {module.quote(node.returns)}"
    kind = "@classmethod\n" * ("classmethod" in decorators)
    return kind + _wrapped(name, module, node, _returns(module, node))


def _wrapped(name: str, module: _Module, node: ast.FunctionDef, returns: str = "") -> str:
    """A signature on one line, or with a line for each parameter if that is too long."""
    parameters = _parameters(module, node)
    line = f"{name}({', '.join(parameters)}){returns}"
    if len(line) <= _LONGEST_LINE:
        return line
    return "\n".join([f"{name}(", *(f"    {one}," for one in parameters), f"){returns}"])


def _returns(module: _Module, node: ast.FunctionDef) -> str:
    return f" -> {module.quote(node.returns)}" if node.returns else ""


def _parameters(module: _Module, node: ast.FunctionDef) -> list[str]:
    def spelt(one: ast.arg, default: ast.expr | None = None) -> str:
        annotation = f": {module.quote(one.annotation)}" if one.annotation else ""
        return one.arg + annotation + (f" = {value_of(default)}" if default else "")

    def value_of(default: ast.expr) -> str:
        """A constant's name would tell the reader nothing, so its value is shown."""
        owner, constant = module.find(module.quote(default))
        if isinstance(constant, ast.Assign):
            return owner.quote(constant.value)
        return module.quote(default)

    given = node.args
    positional = [*given.posonlyargs, *given.args]
    defaults = [None] * (len(positional) - len(given.defaults)) + list(given.defaults)
    pairs = zip(positional, defaults, strict=True)
    listed = [spelt(one, default) for one, default in pairs if one.arg not in ("self", "cls")]
    if given.vararg or given.kwonlyargs:
        listed.append("*" + (spelt(given.vararg) if given.vararg else ""))
    listed += map(spelt, given.kwonlyargs, given.kw_defaults)
    return listed + ([f"**{spelt(given.kwarg)}"] if given.kwarg else [])
