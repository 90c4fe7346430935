"""The layers hold, counting imports inside functions and imports for typing."""

import ast
import graphlib
import re
import sys
from collections import Counter

from support.repository import CHECKOUT

TOOL, RUNTIME = CHECKOUT / "generator/hookgen", CHECKOUT / "runtime/hookgen_runtime"
TOOL_LAYERS = "errors resources runtime files rules schema targets diff configs adopt project"
TOOL_LAYERS += " own_files install sources simulator learn history pack check listing testing"
TOOL_LAYERS += " cli __main__"
RUNTIME_LAYERS = (
    "_location _wire _shell _secrets _call _personal _files _rules _launch _emulation _adopted"
)
RUNTIME_LAYERS += " _typescript _recipes _export _dangers _sdk _start _for_the_tool"
# Each of these is imported inside a function, when a handler or a kind of hook asks for it.
LATE_IMPORTS = {
    "_rules.calls": {"_recipes.fetches", "_recipes.secret_files"},
    "_files.cleaning": {"_recipes.git_calls"},
    "_wire.paths": {"_files.attachments"},
    "_wire.tool": {"_files.mcp_servers", "_shell"},
    "_call.models": {"_files.git", "_files.changed_files", "_personal.state"},
    "_personal.files": {"_files.git"},
    "_launch.kinds": {"_adopted.hooks", "_typescript"},
    "_launch.selection": {"_adopted.hooks"},
}
# These start with an underscore, but Python's manual documents them for general use.
DOCUMENTED = {"_thread", "os._exit"}


def modules(package):
    found = {}
    for path in package.rglob("*.py"):
        parts = path.relative_to(package.parent).with_suffix("").parts
        found[".".join(parts).removesuffix(".__init__")] = path
    return found


MODULES = modules(TOOL) | modules(RUNTIME)


def imports(name):
    path = MODULES[name]
    package = name.split(".") if path.stem == "__init__" else name.split(".")[:-1]
    found = set()
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            found |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            base = package[: len(package) + 1 - node.level] if node.level else []
            source = ".".join([*base, *filter(None, [node.module])])
            for alias in node.names:
                inner = f"{source}.{alias.name}"
                found.add(inner if inner in MODULES else source)
    return {one for one in found if one.startswith("hookgen")}


GRAPH = {name: imports(name) for name in MODULES}


def test_there_is_no_import_circle():
    graphlib.TopologicalSorter(GRAPH).prepare()


def test_a_package_of_the_tool_imports_only_those_below_it():
    package, layers = "hookgen", TOOL_LAYERS
    rank = {f"{package}.{layer}": index for index, layer in enumerate(layers.split())}

    def layer_of(name):
        return ".".join(name.split(".")[:2])

    present = {layer_of(name) for name in MODULES if name.startswith(f"{package}.")}
    assert present == set(rank)
    upward = [
        (name, other)
        for name in MODULES
        for other in GRAPH[name]
        if rank.get(layer_of(other), -1) > rank.get(layer_of(name), len(rank))
    ]
    assert upward == []


def test_a_package_of_the_runtime_imports_only_those_below_it():
    rank = {layer: index for index, layer in enumerate(RUNTIME_LAYERS.split())}
    upward = {}
    for name in modules(RUNTIME).keys() - {"hookgen_runtime", "hookgen_runtime._recognise"}:
        own, *others = (one.removeprefix("hookgen_runtime.") for one in (name, *GRAPH[name]))
        for other in others:
            if rank[other.partition(".")[0]] > rank[own.partition(".")[0]]:
                upward.setdefault(own, set()).add(other)
    assert upward == LATE_IMPORTS


def private_names(source):
    """The private modules of Python's library that the code imports, and their private members."""
    nodes, bound, used = list(ast.walk(ast.parse(source))), {}, set()
    for node in nodes:
        if isinstance(node, ast.Import):
            bound |= {alias.asname or alias.name: alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom) and not node.level:
            bound |= {one.asname or one.name: f"{node.module}.{one.name}" for one in node.names}
    for node in nodes:
        if isinstance(node, ast.Attribute) and re.fullmatch(r"[\w.]+", ast.unparse(node)):
            first, _, rest = ast.unparse(node).partition(".")
            used.add(f"{bound.get(first)}.{rest}")
    private = set()
    for parts in (name.split(".") for name in (*bound.values(), *used)):
        for end, part in enumerate(parts, 1) if parts[0] in sys.stdlib_module_names else ():
            if part.startswith("_") and not part.endswith("__"):
                private.add(".".join(parts[:end]))
    return private - DOCUMENTED


def test_the_runtime_uses_no_private_name_of_pythons():
    sample = "import _imp, sys as s, _thread\nfrom re import _parser\ns._getframe, _thread._count"
    assert private_names(sample) == {"_imp", "sys._getframe", "re._parser", "_thread._count"}
    paths = [*modules(RUNTIME).values(), *(CHECKOUT / "generated/hookgen_events").glob("*.py")]
    found = {path.name: names for path in paths if (names := private_names(path.read_bytes()))}
    assert found == {}


def test_the_tool_has_one_way_into_the_runtime():
    crossings = {
        (name, other)
        for name in modules(TOOL)
        for other in GRAPH[name]
        if other.partition(".")[0] != "hookgen"
    }
    assert crossings == {
        ("hookgen.runtime", "hookgen_runtime._for_the_tool"),
        ("hookgen.testing", "hookgen_runtime"),  # only the type of what a user passes in
    }


def test_the_runtime_imports_neither_the_tool_nor_the_models():
    used = {other.partition(".")[0] for name in modules(RUNTIME) for other in GRAPH[name]}
    assert used == {"hookgen_runtime"}


def test_the_runtime_does_not_need_what_copies_leave_out():
    left_out = {f"hookgen_runtime.{name}" for name in ("_for_the_tool", "_recognise")}
    assert [name for name in modules(RUNTIME) if GRAPH[name] & left_out] == []


def test_no_class_name_means_two_things():
    names = Counter(
        node.name
        for path in MODULES.values()
        for node in ast.parse(path.read_bytes()).body
        if isinstance(node, ast.ClassDef) and not node.name.startswith("_")
    )
    assert [name for name, count in names.items() if count > 1] == []
