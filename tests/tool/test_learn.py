"""`schema --learn` writes an overlay that loads, types what is new, and repeats nothing private."""

import copy
import itertools
import json
import random
import string

import pytest

from hookgen.learn.names import is_key_name, is_tool_name, is_top_level_name, is_value_name
from hookgen.schema import load_schema
from hookgen_events import read_input
from hookgen_runtime._call.models import ToolInput
from support.payloads import CAPTURES, HOST_OF, event_of, payload, shell_call
from support.schemas import small_schema, with_fields

NUMBERS = itertools.count(1000)
TEXT = {"type": "string"}
TOKEN = "ghp_" + "".join(random.Random(1).choices(string.ascii_letters + string.digits, k=36))
SMALL = small_schema(("PreToolUse", "SessionEnd", "Stop", "SubagentStop"))
SMALL["x-hosts"] = {name: SMALL["x-hosts"][name] for name in ("claude", "copilot", "gemini")}
SMALL["x-default-hosts"] = ["claude"]
for _host in SMALL["x-hosts"].values():
    _host["config"].pop("borrows", None)


def record(repo, sent, host="claude", event="PreToolUse"):
    call = {"format": 1, "event": event, "host": host, "payload": sent}
    return repo.write(f"recorded/{next(NUMBERS)}.json", call)


def record_calls(repo, *changes, host="claude"):
    for change in changes:
        record(repo, {**shell_call(host), **change}, host)


def learn(repo, source=SMALL):
    """What was printed, and the schema that it loads as. It breaks nothing, and is complete."""
    name = "stock" if source is None else repo.write("source.json", source)
    done = repo.run("schema", "--learn", "recorded", "--schema", name)
    path = repo.write("learned.json", done.out)
    repo.run("diff", name, path)
    again = repo.run("schema", "--learn", "recorded", "--schema", path)
    assert "Nothing new" in again.err and again.json == done.json
    return done, load_schema(path)


def typing_of(schema, name, event="PreToolUse"):
    return {k: v for k, v in schema.events[event].inputs[name].schema.items() if k != "description"}


def keys_of(schema, host, event="PreToolUse", form=0):
    return {key.dotted: key for key in schema.hosts[host].wires[event].forms[form].payload.keys}


def with_members(**members):
    return {"type": "object", "properties": members}


def test_types_hold_every_recorded_value(repo):
    record_calls(
        repo,
        {"score": 1, "count": 1, "either": "a", "maybe": None, "never": None, "notes": []},
        {"score": 0.5, "count": 2, "either": True, "maybe": "a", "notes": ["a"]},
        {"sandbox": {"mode": "a", "quota": {"used": 1, "hard": True}}, "origin": "a"},
        {"sandbox": {"mode": None}, "origin": {"kind": "a"}, "steps": [{"name": "a", "ok": True}]},
    )
    done, schema = learn(repo)
    expected = {
        "score": {"type": "number"},
        "count": {"type": "integer"},
        "either": {"type": ["string", "boolean"]},
        "maybe": TEXT,
        "never": {},
        "notes": {"type": "array", "items": TEXT},
        "sandbox": with_members(
            mode={"type": ["string", "null"]},
            quota=with_members(hard={"type": "boolean"}, used={"type": "integer"}),
        ),
        "origin": {"anyOf": [TEXT, with_members(kind=TEXT)]},
        "steps": {"type": "array", "items": with_members(name=TEXT, ok={"type": "boolean"})},
    }
    assert {name: typing_of(schema, name) for name in expected} == expected
    key = keys_of(schema, "claude")["maybe"]
    assert (key.schema["type"], key.evidence) == (["string", "null"], "observed")
    assert not key.required
    assert "new: key maybe of PreToolUse on claude, in 2 of 4 recorded" in done.err
    assert "never was always null" in done.err


def test_hosts_share_a_field_and_each_claims_only_what_it_sent(repo):
    record_calls(repo, {"risk_score": 1})
    record(repo, payload("copilot-camel/preToolUse.bash", riskScore=0.5), "copilot")
    stop = {"hook_event_name": "Stop", "session_id": "1", "risk_score": "high"}
    record(repo, stop, event="Stop")
    _, schema = learn(repo)
    assert typing_of(schema, "risk_score") == {"type": "number"}
    assert typing_of(schema, "risk_score", "Stop") == TEXT
    assert "risk_score" not in schema.events["SessionEnd"].inputs
    assert keys_of(schema, "copilot", form=1)["riskScore"].field == "risk_score"
    for host in ("copilot", "gemini"):
        assert not {"riskScore", "risk_score"} & keys_of(schema, host).keys()


def test_a_key_never_takes_over_a_field_that_hooks_already_read(repo):
    record_calls(repo, {"model": {"id": "a"}, "prompt_id": "1", "Tool-Input": "x"}, host="gemini")
    done, schema = learn(repo)
    keys = keys_of(schema, "gemini")
    assert (keys["model"].field, typing_of(schema, "model")["type"]) == (None, "string")
    assert "PreToolUse.model was sent with a type" in done.err
    assert keys["prompt_id"].field == "turn_id"
    assert keys["Tool-Input"].field == "tool_input_2"


@pytest.mark.all_stubs
def test_a_hook_gets_the_new_fields_typed(repo):
    own = [name for name in dir(ToolInput) if not name.startswith("_")]
    odd = ["class", "2fa", "x-trace-id", "otel.span", "my key", "größe", "$ref", "raw", *own]
    nested = {"kind": "a", "from": 1, "max-age": 2}
    sent = shell_call("claude", riskScore=0.5, none=nested, **dict.fromkeys(odd, "sent"))
    repo.install(
        "--host",
        "claude",
        guard="""
        @on_pre_tool_use()
        def guard(event):
            names = "risk_score none class_ field_2fa x_trace_id otel_span größe changed_files_2"
            found = [getattr(event, name, None) for name in names.split()]
            return PreToolUseOutput.deny(f"{found} {event.host} {event.tool.command}")
        """,
    )
    assert "hookgen record" in repo.run("schema", "--learn", status=1).err
    repo.run("record")
    repo.call("claude", sent)
    done = repo.run("schema", "--learn")
    repo.write("overlay.json", done.out)
    assert "0 breaking" in repo.run("diff", "stock", "overlay.json").out
    repo.run("generate", "--schema", "overlay.json")
    stub = (repo.hooks / "hookgen_events/pre_tool_use.pyi").read_text()
    compile(stub, "stub", "exec")
    assert "risk_score: float | None" in stub and "class_: str | None" in stub
    answer = repo.call("claude", sent).json["hookSpecificOutput"]["permissionDecisionReason"]
    assert answer.startswith(f"{[0.5, nested, *['sent'] * 6]} claude ls")
    again = repo.run("schema", "--learn")
    assert "Nothing new" in again.err and again.out == done.out
    # A key is added to its form, and the rest of the form goes on following the stock schema.
    assert "session_id" not in done.out and "hook_event_name" not in done.out


def test_an_enum_gains_names_and_nothing_else(repo):
    private = ["I left for the dentist", TOKEN, "hunter2", "/home/ann", "ann@example.com", "ann"]
    private.append("correct-horse-battery")
    for reason in ["idle_timeout", "clear", *private]:
        sent = {"hook_event_name": "SessionEnd", "cwd": "C:\\Users\\ann", "reason": reason}
        record(repo, sent, event="SessionEnd")
    for event, status in (("Stop", "paused"), ("SubagentStop", "evicted")):
        record(repo, {"hook_event_name": event, "status": status}, event=event)
    done, schema = learn(repo, None)
    stock = typing_of(load_schema(), "reason", "SessionEnd")["enum"]
    assert typing_of(schema, "reason", "SessionEnd")["enum"] == [*stock, "idle_timeout"]
    assert typing_of(schema, "status", "Stop")["enum"][-2:] == ["evicted", "paused"]
    assert [value for value in private if value in done.text] == []
    assert "left out of its enum" in done.err
    assert "compatible: INPUT_VALUE_ADDED" in repo.run("diff", "stock", "learned.json").out


def test_a_hook_gets_a_value_that_the_enum_lacks():
    """This is why `diff` calls a new value compatible."""
    sent = {"hook_event_name": "SessionEnd", "session_id": "1", "reason": "idle_timeout"}
    assert read_input(sent).reason == "idle_timeout"


def test_keys_that_are_data_stay_out(repo):
    private = {
        "touched": {"/srv/zebra.py": {"size": 1}, "C:\\zebra": {"size": 2}},
        "seen": {"zebra@example.com": True},
        "pending": {"toolu_01ZebraQ8xk3": 1, "3f2b8c1e-aaaa-4bbb-8ccc-0123456789ab": "a"},
        "reviewers": {"zebra": 1},
        "cost_by_user": {"zebra": 1, "zebra_two": "a"},
        "health": {"zebracorp": "up", "checked": 1},
        "mcp_state": {"zebra": 1, "other": "a"},
        "original_input": {"zebra": 1, "other": "a"},
        "env": {"ZEBRA_URL": "a"},
        "server_status": {"zebra": "up"},
        "ahead": {"zebra-launch": 1},
        "exported": {"ZEBRA_URL": "a"},
        "copy": {"zebra_argument": 1},
        "team": {"zebra": {"role": "a"}, "zebra_two": {"role": "b"}},
        "wrapped": [{"inner": {"zebra.txt": 1}, "text": "zebra"}],
        "tool_input": {"zebra_argument": 1},
        "mcp_server": {"zebra": 1},
        "tool_name": "mcp__zebracorp__query",
        "/home/zebra": 1,
        "zebra@example.com": 1,
        TOKEN: 1,
    }
    record_calls(repo, private, {"vote": {"zebra": 1}}, {"vote": {"zebra_two": 1}})
    record_calls(repo, {"tool_name": "zebracorp_query"}, {"tool_name": "zebra-db/query"})
    record_calls(repo, {"tool_name": "mcp__zebra__query"}, host="copilot")
    record(repo, {}, event="/home/zebra")
    done, schema = learn(repo)
    assert "zebra" not in done.text.lower() and TOKEN not in done.text
    sizes = with_members(size={"type": "integer"})
    assert typing_of(schema, "touched") == {"type": "object", "additionalProperties": sizes}
    assert typing_of(schema, "original_input") == {"type": "object"}
    assert "a key that may be private data was left out" in done.err


def test_generated_words_are_no_names():
    chance = random.Random(7)
    alphabets = [string.ascii_letters + string.digits, string.ascii_letters, "0123456789abcdef"]
    words = ["".join(chance.choices(one, k=24)) for one in alphabets for _ in range(200)]
    checks = (is_key_name, is_value_name, is_top_level_name)
    assert [word for word in words if any(check(word) for check in checks)] == []


def test_the_stock_schemas_own_names_are_names():
    schema = load_schema()
    wires = [wire for host in schema.hosts.values() for wire in host.wires.values()]
    keys = {key.dotted for wire in wires for form in wire.forms for key in form.payload.keys}
    tools = {name for host in schema.hosts.values() for name in host.tools.names}
    fields = [field for event in schema.events.values() for field in event.inputs.values()]
    values = {value for field in fields for value in field.schema.get("enum", [])}
    for check, names in ((is_key_name, keys), (is_tool_name, tools), (is_value_name, values)):
        assert [name for name in names if not check(name)] == []


def test_a_new_tool_keeps_the_view_that_hooks_have_of_it(repo):
    record_calls(
        repo,
        {"tool_name": "Teleport", "tool_input": {"zebra": 1}},
        {"tool_name": "run_shell_command"},
        {"tool_name": "write_file", "tool_input": {"zebra": 1}},
    )
    record_calls(repo, {}, host="copilot")  # under an alias
    done, schema = learn(repo)
    tools = schema.hosts["claude"].tools.names
    assert (tools["Teleport"].view, tools["Teleport"].evidence) == ({"kind": "other"}, "observed")
    assert tools["run_shell_command"].kind == "shell"
    assert "write_file" not in tools and "write_file on claude was left out" in done.err
    assert "Bash" not in schema.hosts["copilot"].tools.names
    assert "zebra" not in done.text


def test_the_projects_own_fields_gain_keys_and_keep_their_types(repo):
    own = {"score": {"type": "integer", "description": "Ours."}, "box": with_members(mode=TEXT)}
    source = with_fields("PreToolUseInput", own, copy.deepcopy(SMALL))
    record_calls(repo, {"score": 0.5, "box": {"mode": "a", "depth": 1}}, {"box": "a"})
    done, schema = learn(repo, source)
    assert schema.events["PreToolUse"].inputs["score"].schema == own["score"]
    assert typing_of(schema, "box") == with_members(mode=TEXT, depth={"type": "integer"})
    assert "score was sent with a type that the schema does not give it (number)" in done.err


def test_the_existing_overlay_is_kept_and_what_it_removed_comes_back(repo):
    source = {
        "x-extends": "hookgen",
        "$defs": {"StopInput": {"properties": {"ours": TEXT}}},
        "x-hosts": {"cursor": None, "claude": {"tools": {"names": {"Bash": None}}}},
    }
    record_calls(repo, {"fresh": True})
    done, schema = learn(repo, source)
    assert done.json["$defs"]["StopInput"] == source["$defs"]["StopInput"]
    assert "cursor" not in schema.hosts
    assert schema.hosts["claude"].tools == load_schema().hosts["claude"].tools


def test_a_host_that_extends_another_learns_for_itself(repo):
    repo.write("acme.json", {"extends": "claude", "title": "Acme", "version": "1"})
    record(repo, shell_call("claude", ticket="a", tool_name="Deploy"), "acme")
    record_calls(repo, {"budget": 1})
    done, schema = learn(repo, {"x-extends": "hookgen", "x-hosts": {"acme": {"$ref": "acme.json"}}})
    assert done.json["x-hosts"]["acme"]["extends"] == "claude"
    acme, claude = keys_of(schema, "acme"), keys_of(schema, "claude")
    assert (acme["ticket"].evidence, acme["budget"].evidence) == ("observed", "inherited")
    assert "ticket" not in claude and "Deploy" not in schema.hosts["claude"].tools.names
    assert schema.hosts["acme"].tools.names["Deploy"].evidence == "observed"


@pytest.mark.parametrize("host", ["pi", "kilo"])
def test_a_stock_host_and_its_parent_learn_apart(repo, host):
    call = payload("opencode/PreToolUse.bash")
    record(repo, {**call, "lane": 1, "both": 1}, host)
    record(repo, {**call, "both": "a"}, "opencode")
    _, schema = learn(repo, None)
    child, parent = keys_of(schema, host), keys_of(schema, "opencode")
    assert "lane" in child and "lane" not in parent
    assert (child["both"].schema["type"], parent["both"].schema["type"]) == ("integer", "string")
    assert child["both"].evidence == parent["both"].evidence == "observed"
    assert typing_of(schema, "both") == {"type": ["string", "integer"]}
    assert child["tool_name"] == keys_of(load_schema(), host)["tool_name"]


def test_the_captured_payloads_teach_nothing(repo):
    for path in CAPTURES:
        record(repo, json.loads(path.read_bytes()), HOST_OF[path.parent.name], event_of(path))
    done = repo.run("schema", "--learn", "recorded")
    assert done.json == {"x-extends": "hookgen"}, done.err
    assert done.err.splitlines() == [
        "warning: copilot: a tool that only failed was left out. It may not exist.",
        f"Nothing new was learned from {len(CAPTURES)} recordings.",
    ]


def test_a_deep_or_wide_payload_gives_a_schema_that_loads(repo):
    deep = 1
    for _ in range(150):
        deep = {"inner": deep}
    names = [f"{a}_{b}" for a in ("red", "green", "blue") for b in string.ascii_lowercase]
    wide = {"flag": True}
    for _ in range(3):
        wide = {"text": "a", **dict.fromkeys(names[:15], wide)}
    record_calls(repo, {"deep": deep, "wide": wide})
    _, schema = learn(repo)
    assert json.dumps(typing_of(schema, "deep")).count("inner") == 5
    assert typing_of(schema, "wide")["properties"]["red_a"] == {"type": "object"}


def test_what_cannot_be_learned_is_named_and_the_rest_is_learned(repo):
    damaged = [
        repo.write("recorded/1.json", '{"format": 1, "pay'),
        repo.write("recorded/2.json", []),
    ]
    refusal = repo.run("schema", "--learn", "recorded", status=1)
    assert refusal.out == "" and "No recording could be read" in refusal.err
    record(repo, {"hook_event_name": "Teleported"}, event="Teleported")
    record(repo, {}, host="acme")
    record_calls(repo, {"fresh": True})
    done, schema = learn(repo)
    assert all(path.name in done.err for path in damaged)
    assert "no event Teleported on claude" in done.err and "no host acme" in done.err
    assert "Teleported" not in done.out and "fresh" in schema.events["PreToolUse"].inputs


@pytest.mark.parametrize(
    ("arguments", "status", "said"),
    [
        (["--learn", "--host", "claude"], 2, "Leave out --host"),
        (["overlay.json"], 2, "need --learn"),
        (["--learn", "nowhere"], 2, "nowhere does not exist"),
        (["--learn", "--schema", "overlay.json"], 1, "send the output to another file"),
    ],
)
def test_a_wrong_command_line(repo, arguments, status, said):
    repo.write("overlay.json", "")
    done = repo.run("schema", *arguments, status=status)
    assert said in done.err and done.out == ""


def test_an_overlay_changes_one_form_by_its_name(repo):
    forms = {"preTooluse": {"spelling": "other"}}
    overlay = {"x-hosts": {"copilot": {"events": {"PreToolUse": {"forms": forms}}}}}
    repo.write("overlay.json", {"x-extends": "hookgen", **overlay})
    refusal = repo.run("diff", "stock", "overlay.json", status=1).err
    assert "forms/preTooluse" in refusal and "Did you mean" in refusal
