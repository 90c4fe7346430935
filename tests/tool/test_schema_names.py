"""No name in a team's schema collides with one that the generated modules use."""

import ast
import subprocess
import sys

import pytest

from hookgen.schema import load_schema
from hookgen.schema.naming import attribute, snake
from support.repository import CHECKOUT
from support.schemas import small_schema, with_fields

TEXT = {"type": "string"}
# Release 0.1.0 gave an object of one of these names the suffix Value, and no other.
SUFFIXED = {"Any", "Awaitable", "Callable", "Host", "Input", "Literal", "Output", "Sequence"}
SUFFIXED |= {"ToolInput", "TypeVar", "TypedDict", "None", "True", "False"}

pytestmark = pytest.mark.all_stubs


def names_in_use():
    """Each class-like name in the stock modules that the schema did not give."""
    stems = ("_common", "pre_tool_use")
    modules = [CHECKOUT / f"generated/hookgen_events/{stem}.py" for stem in stems]
    nodes = [node for path in modules for node in ast.walk(ast.parse(path.read_bytes()))]
    names = {node.id for node in nodes if isinstance(node, ast.Name)}
    names -= set(load_schema().document["$defs"])
    return sorted(name for name in names if name[0].isupper() and not name.isupper())


def check(repo, document, lines):
    repo.write("schema.json", document)
    repo.run("new", "Stop", "--schema", "schema.json")
    header = ["from typing_extensions import assert_type", "import hookgen_events as events"]
    repo.write(".agents/hooks/use.py", "\n".join([*header, "event = events.StopInput()", *lines]))
    for command in (["-m", "mypy", "--strict", "use.py"], ["use.py"]):
        done = subprocess.run(
            [sys.executable, *command], cwd=repo.hooks, capture_output=True, text=True, check=False
        )
        assert done.returncode == 0, done.stdout + done.stderr


def test_a_field_named_like_a_type(repo):
    fields = {"Any": TEXT, "Literal": TEXT, "anything": {}, "choice": {"enum": ["a"]}}
    document = with_fields("StopInput", {**fields, "inner": {"properties": fields}})
    check(repo, document, ["assert_type(event.any, 'str | None')"])


def test_an_object_keeps_its_released_name(repo):
    names = [*names_in_use(), "Envelope"]
    shapes = {snake(name): {"properties": {name: TEXT}} for name in names}
    document = with_fields("StopOutput", shapes, with_fields("Envelope", shapes))
    public = {name: f"{name}Value" if name in SUFFIXED else name for name in names}
    lines = [f"assert_type(event.{attribute(n)}, 'events.{public[n]} | None')" for n in names]
    check(repo, document, lines)


def test_a_base_of_any_name(repo):
    document, names = small_schema(), names_in_use()
    for name in names:
        document["$defs"][name] = {"properties": {f"my_{snake(name)}": TEXT}}
        document["$defs"]["StopInput"]["allOf"].append({"$ref": f"#/$defs/{name}"})
    check(repo, document, [f"assert_type(event.my_{snake(n)}, 'str | None')" for n in names])
