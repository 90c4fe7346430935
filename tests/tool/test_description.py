"""The typed description loses nothing of the schema, and the models lose nothing of it."""

import json
import os
import shutil
import subprocess
import sys
from typing import get_type_hints

import pytest

import hookgen_events
from hookgen import runtime
from hookgen.schema import load_schema
from hookgen.schema.model import configs, hosts, wires
from hookgen.schema.tables import event_table
from support.payloads import shell_call
from support.repository import CHECKOUT, GUARD, denial
from support.schemas import small_schema, with_fields

META = json.loads((CHECKOUT / "schema/meta/host.schema.json").read_bytes())
PARTS, DEFS = META["properties"], META["$defs"]
CONFIG = DEFS["config"]["properties"]


@pytest.mark.parametrize(
    ("meta", "kinds"),
    [
        (DEFS["config"], [configs.Config]),
        (CONFIG["commands"]["additionalProperties"], [configs.CommandKey]),
        (CONFIG["no_shell"], [configs.NoShell]),
        (CONFIG["timeout"], [configs.Timeout]),
        (DEFS["loading"], [configs.Loading]),
        (DEFS["setting"], [configs.Switch]),
        (DEFS["matcher"], [configs.MatcherStyle]),
        (DEFS["fault"], [configs.ShapeFault]),
        (DEFS["process"], [wires.ExitHandling]),
        (DEFS["process"]["properties"]["discards"]["items"], [wires.Discard]),
        (DEFS["derive"], [runtime.Derive]),
        (DEFS["view"], [hosts.ToolEntry, runtime.ToolTable]),
        (PARTS["tools"], [hosts.Tools, runtime.ToolConventions]),
        (PARTS["recognition"], [hosts.Recognition]),
        (PARTS["recognition"]["properties"]["marks"]["items"], [runtime.Mark]),
        (PARTS["answers"], [hosts.Answers, wires.Wire]),
    ],
    ids=lambda value: value[0].__name__ if isinstance(value, list) else "",
)
def test_every_key_that_a_host_file_may_hold_is_declared(meta, kinds):
    declared = {name for kind in kinds for name in get_type_hints(kind)}
    assert set(meta["properties"]) <= declared


def test_each_model_holds_its_whole_table_in_order():
    def spelt(table):
        """Order counts everywhere but among the fixed keys of an event and of a wire."""
        wires = {host: sorted(wire.items()) for host, wire in table["wires"].items()}
        return json.dumps(sorted({**table, "wires": wires}.items()))

    schema = load_schema()
    for event in schema.events.values():
        table = getattr(hookgen_events, event.input.name)._event
        assert spelt(table) == spelt(event_table(schema, event))


def test_a_new_key_of_a_tool_needs_only_its_declaration(repo, tmp_path):
    tool = tmp_path / "tool"
    for folder in ("generator", "runtime", "generated/hookgen_events", "schema", "templates"):
        shutil.copytree(CHECKOUT / folder, tool / folder)
    meta = json.loads((tool / "schema/meta/host.schema.json").read_bytes())
    meta["$defs"]["view"]["properties"]["colour"] = {"type": "string"}
    (tool / "schema/meta/host.schema.json").write_text(json.dumps(meta))
    tables = tool / "runtime/hookgen_runtime/_wire/tables.py"
    declared = "    aliases: list[str]\n"
    tables.write_text(tables.read_text().replace(declared, declared + "    colour: str\n"))
    added = {"tools": {"names": {"Bash": {"colour": "red"}}}}
    repo.write("new.json", {"x-extends": "hookgen", "x-hosts": {"claude": added}})

    def run(*arguments):
        command = [sys.executable, "-m", "hookgen", *arguments]
        environment = os.environ | {"PYTHONPATH": str(tool / "generator")}
        return subprocess.run(
            command, cwd=repo.root, env=environment, capture_output=True, text=True, check=False
        )

    assert "#/x-hosts/claude/tools/names/Bash (colour)" in run("diff", "stock", "new.json").stdout
    (tool / "generated/hookgen_events/__init__.py").write_text("broken (")
    run("generate", "--schema", "new.json", "--out", "out")
    assert '"colour": "red"' in (repo.root / "out/hookgen_events/_catalog.py").read_text()


def test_the_loss_of_a_tools_folder_is_a_break(repo):
    lost = {"tools": {"names": {"run_shell_command": {"cwd": None}}}}
    repo.write("new.json", {"x-extends": "hookgen", "x-hosts": {"gemini": lost}})
    assert "TOOL_CHANGED" in repo.run("diff", "stock", "new.json", status=1).out


def with_equivalents(equivalents):
    document = small_schema()
    document["x-hosts"]["claude"]["events"]["PreToolUse"]["equivalents"] = equivalents
    return document


RULE = {"when": {"permission_decision": "deny"}, "set": {"permission_decision_reason": "whole"}}


@pytest.mark.parametrize(
    ("equivalent", "reason"),
    [
        ("mine", "whole"),
        (RULE, "whole"),
        ({"like": "mine", "set": {"permission_decision_reason": "alike"}}, "alike"),
    ],
)
def test_an_equivalent_is_a_name_a_likeness_or_a_whole_rule(repo, equivalent, reason):
    document = with_equivalents([equivalent])
    document["x-rewrites"]["mine"] = RULE
    repo.install("--schema", repo.write("schema.json", document), guard=GUARD)
    assert denial("claude", repo.call("claude", shell_call("claude", "forbidden"))) == reason


def test_a_misspelt_rule_names_its_place(repo):
    repo.write("schema.json", with_equivalents(["deny_for_aks"]))
    message = repo.run("events", "--schema", "schema.json", status=1).err
    assert "PreToolUse/equivalents/0: " in message and "Did you mean deny_for_ask" in message


def test_definitions_that_python_could_not_inherit_still_give_sound_models(repo):
    document = with_fields("StopInput", {"model": {"type": "integer"}})
    one, two = ({"$ref": f"#/$defs/{name}"} for name in ("One", "Two"))
    document["$defs"] |= {
        "One": {"properties": {"a": {"type": "string"}, "shared": {"type": "string"}}},
        "Two": {"properties": {"b": {"type": "integer"}, "shared": {"type": "integer"}}},
        "Forth": {"allOf": [one, two]},
        "Callable": {"allOf": [two, one], "required": ["a"]},
        "MoreInput": {"$ref": "#/$defs/StopInput"},
        "MoreOutput": {"allOf": [one]},
    }
    document["$defs"]["StopInput"]["allOf"] += [
        {"$ref": "#/$defs/Forth"},
        {"$ref": "#/$defs/Callable"},
    ]
    repo.run("generate", "--schema", repo.write("schema.json", document), "--out", "out")
    use = "from hookgen_events import *\n"
    use += "assert MoreInput(a='x', b=1, model=2, shared=3).shared == 3\n"
    use += "assert MoreOutput(shared='x').to_dict() == {'shared': 'x'}\n"
    repo.write("out/use.py", use)
    shutil.copytree(CHECKOUT / "runtime/hookgen_runtime", repo.root / "out/hookgen_runtime")
    for command in (["use.py"], ["-m", "mypy", "--strict", "use.py"]):
        subprocess.run([sys.executable, *command], cwd=repo.root / "out", check=True)


def test_a_config_in_another_format_is_refused(repo):
    config = {"config": {"file": ".codex/config.toml"}}
    repo.write("overlay.json", {"x-extends": "hookgen", "x-hosts": {"codex": config}})
    before = repo.snapshot()
    done = repo.run("new", "Stop", "--host", "codex", "--schema", "overlay.json", status=1)
    assert "config.toml" in done.err and "only JSON" in done.err
    assert repo.snapshot() == before


def test_check_knows_that_it_started_a_hook_of_a_host_with_no_trust_step(repo):
    host = {"config": {"trust": None}}
    repo.write("overlay.json", {"x-extends": "hookgen", "x-hosts": {"codex": host}})
    repo.run("new", "Stop", "--host", "codex", "--schema", "overlay.json")
    said = repo.run("check").out
    assert "1 command started" in said and "No hooks were found" not in said
