"""An adopted hook gets the payload that its original host would have sent, on every host."""

import pytest
from hookgen.runtime._adopted.translation import NoPlace
from hookgen.runtime._emulation.commands import process_arguments, start_folder
from jsonschema import Draft202012Validator

from hookgen.runtime import Translator, decode
from hookgen.schema import load_schema
from hookgen.schema.host_profile import host_profile
from hookgen.schema.tables import catalog_table, event_table
from hookgen.simulator.calls import Call, payload_for
from support.payloads import CAPTURES, HOST_OF, event_of, label, payload

SCHEMA = load_schema()
CATALOG = catalog_table(SCHEMA)
PROFILES = {name: host_profile(SCHEMA, host) for name, host in SCHEMA.hosts.items()}
EVENTS = {name: event_table(SCHEMA, event) for name, event in SCHEMA.events.items()}
PATCH = """*** Begin Patch
*** Add File: new.txt
+fresh
*** Update File: old.txt
@@
-one
+two
*** Update File: longer.txt
@@
+more
*** Delete File: gone.txt
*** End Patch"""


def translator(caller, sent, original="claude", form="PreToolUse"):
    table = PROFILES[original]["forms"][form]
    values = decode(CATALOG, EVENTS[table["event"]], caller, sent)
    return Translator(CATALOG, caller, values, original, PROFILES[original], table)


def made_up(caller, call, tmp_path, event="PreToolUse"):
    host = SCHEMA.hosts[caller]
    return payload_for(
        SCHEMA, host, SCHEMA.events[event], host.wires[event].forms[0], call, tmp_path
    )


def payloads(caller, sent, original="claude", form="PreToolUse", matcher=""):
    one = translator(caller, sent, original, form)
    return [one.payload(call) for call in one.calls() if one.is_wanted(call, matcher)]


@pytest.mark.parametrize("original", SCHEMA.hosts)
def test_every_real_payload_becomes_one_that_the_original_host_could_send(original):
    count = 0
    for path in CAPTURES:
        wire = SCHEMA.hosts[original].wires.get(event_of(path))
        for form in wire.forms if wire and wire.name in PROFILES[original]["forms"] else ():
            for sent in payloads(
                HOST_OF[path.parent.name], payload(label(path)), original, form.name
            ):
                keys = {key.dotted: key for key in form.payload.keys}
                assert {k for k, key in keys.items() if key.required} <= sent.keys(), label(path)
                for name, value in sent.items():
                    rule = (
                        {"type": keys[name].schema["type"]} if "type" in keys[name].schema else {}
                    )
                    assert Draft202012Validator(rule).is_valid(value), (label(path), name)
                count += 1
    assert count > 50


@pytest.mark.parametrize("caller", SCHEMA.hosts)
def test_each_hosts_tools_become_claudes(caller, tmp_path):
    def seen(call, matcher):
        (sent,) = payloads(caller, made_up(caller, call, tmp_path), matcher=matcher)
        return sent["tool_input"]

    assert seen(Call(kind="shell", subject="ls -l"), "Bash")["command"] == "ls -l"
    written = seen(Call(kind="edit", subject="a.py", new_text="x\n"), "Write")
    assert written == {"file_path": str(tmp_path / "a.py"), "content": "x\n"}
    if caller != "cursor":  # its one tool for files is made up as a write
        edited = seen(Call(kind="edit", subject="a.py", new_text="y\n", old_text="x\n"), "Edit")
        assert (edited["old_string"], edited["new_string"]) == ("x\n", "y\n")
    shell = made_up(caller, Call(kind="shell", subject="ls"), tmp_path)
    assert payloads(caller, shell, matcher="Write|Edit") == []


def test_a_patch_is_one_call_for_each_file():
    sent = payload("codex/PreToolUse.apply_patch", tool_input={"command": PATCH}, cwd="/p")
    calls = [(one["tool_name"], one["tool_input"]) for one in payloads("codex", sent)]
    assert calls[0] == ("Write", {"file_path": "/p/new.txt", "content": "fresh\n"})
    edits = [(name, a["file_path"], a["old_string"], a["new_string"]) for name, a in calls[1:]]
    assert edits == [
        ("Edit", "/p/old.txt", "one\n", "two\n"),
        ("Edit", "/p/longer.txt", "", "more\n"),
        ("Edit", "/p/gone.txt", "", ""),
    ]


@pytest.mark.parametrize(
    ("original", "form", "matcher", "wanted"),
    [
        ("gemini", "BeforeTool", "shell", {"tool_name": "run_shell_command"}),
        ("copilot", "preToolUse", "bash", {"toolName": "bash"}),
        ("copilot", "PreToolUse", "bash", {"tool_name": "Bash"}),
        ("vscode", "PreToolUse", "ignored here", {"tool_name": "run_in_terminal"}),
        ("cursor", "beforeShellExecution", "^git push", {"command": "git push"}),
        ("cursor", "beforeShellExecution", "rm", None),
        ("cursor", "beforeReadFile", "", None),
        ("cursor", "beforeMCPExecution", "", None),
        ("codex", "PreToolUse", "Edit|Write", None),
    ],
)
def test_the_matcher_and_the_event_hold_as_on_the_original_host(original, form, matcher, wanted):
    sent = payload("claude/PreToolUse.Bash", tool_input={"command": "git push"})
    found = payloads("claude", sent, original, form, matcher)
    assert [{key: one[key] for key in wanted} for one in found] == ([wanted] if wanted else [])


def test_mcp_tools_results_and_other_events(tmp_path):
    echo = made_up("gemini", Call(kind="mcp", subject="demo/echo"), tmp_path)
    assert payloads("gemini", echo, matcher="mcp__demo__.*")[0]["tool_name"] == "mcp__demo__echo"
    done = made_up(
        "gemini", Call(kind="shell", subject="ls", result="a b"), tmp_path, "PostToolUse"
    )
    assert payloads("gemini", done, form="PostToolUse")[0]["tool_response"]["stdout"] == "a b"
    start = payload("codex/SessionStart.resume")
    assert payloads("codex", start, form="SessionStart", matcher="startup|resume")
    assert not payloads("codex", start, form="SessionStart", matcher="startup")


def test_an_agent_that_poses_as_the_original_host_is_translated_too():
    sent = payload("claude/PreToolUse.Bash", tool_name="run_terminal_command")
    assert payloads("claude", sent, matcher="Bash")


def test_a_change_goes_back_in_the_callers_keys(tmp_path):
    def changed(caller, call, **changes):
        one = translator(caller, made_up(caller, call, tmp_path))
        made = one.calls()[0]
        return one.changed_input(made, {**made["tool_input"], **changes})

    write = Call(kind="edit", subject="a", new_text="x")
    assert changed("copilot", write, content="y") == {"path": f"{tmp_path}/a", "file_text": "y"}
    assert (
        changed("vscode", Call(kind="shell", subject="ls"), command="ls -a")["command"] == "ls -a"
    )
    assert changed("codex", write) is None
    with pytest.raises(NoPlace):
        changed("codex", write, content="y")


def test_the_command_for_each_system():
    def line(host, entry, system):
        return process_arguments(PROFILES[host]["starting"], entry, "/my root", system)

    entry = {"command": "any", "linux": "l", "osx": "m", "windows": "w"}
    assert [line("vscode", entry, os)[-1] for os in ("linux", "darwin", "win32")] == [*"lmw"]
    bare = {"command": "node", "args": ["${CLAUDE_PROJECT_DIR}/a.js", "$HOME"]}
    assert line("claude", bare, "linux") == ["node", "/my root/a.js", "$HOME"]
    mixed = {"command": """$GEMINI_CWD/a "$GEMINI_CWD/b" '$GEMINI_CWD'"""}
    assert line("gemini", mixed, "linux")[-1] == '"$GEMINI_CWD"' + mixed["command"][11:]


@pytest.mark.posix
@pytest.mark.parametrize("git", ["cmd/git", "mingw64/bin/git"])
def test_on_windows_it_finds_git_bash_and_not_the_one_on_path(tmp_path, monkeypatch, git):
    for name in (f"Git/{git}", "Git/bin/bash", "System32/bash", "System32/cmd"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}/System32:{(tmp_path / 'Git' / git).parent}")

    def process(host):
        entry = {"command": "py $CLAUDE_PROJECT_DIR/a.py $OTHER"}
        words = process_arguments(PROFILES[host]["starting"], entry, "C:/r", "win32")
        return words[0].removeprefix(f"{tmp_path}/"), words[-1].partition(";")[0]

    in_bash = ("Git/bin/bash", "py $CLAUDE_PROJECT_DIR/a.py $OTHER")
    assert process("claude") == in_bash
    assert process("gemini") == ("powershell", "py ${env:CLAUDE_PROJECT_DIR}/a.py $OTHER")
    assert process("qwen") == ("System32/cmd", "py %CLAUDE_PROJECT_DIR%/a.py $OTHER")
    monkeypatch.setenv("MSYSTEM", "MINGW64")
    assert process("qwen") == in_bash


def test_the_start_folder(tmp_path):
    def folder(host, **entry):
        return start_folder(PROFILES[host]["starting"], entry, str(tmp_path), str(tmp_path / "sub"))

    (tmp_path / "sub").mkdir()
    (tmp_path / "a.py").touch()
    assert folder("claude", command="make") == str(tmp_path / "sub")
    assert folder("claude", command="python3 a.py") == str(tmp_path)
    assert folder("copilot", bash="make", cwd="web") == f"{tmp_path}/web"


@pytest.mark.parametrize(
    ("form", "matcher", "names"),
    [
        ("preToolUse", "apply_patch", ["apply_patch"]),
        ("preToolUse", "edit", []),
        ("PreToolUse", "Edit", ["Edit"]),
    ],
)
def test_copilots_patch_has_the_name_that_each_spelling_of_the_event_gives_it(form, matcher, names):
    sent = payload("copilot-pascal/PreToolUse.Edit.apply_patch")
    given = payloads("copilot", sent, "copilot", form, matcher)
    assert [one.get("toolName") or one["tool_name"] for one in given] == names


@pytest.mark.parametrize("matcher", ["grep", "rg"])
def test_either_name_of_copilots_search_selects_it(matcher):
    sent = payload("copilot-pascal/PreToolUse.Bash", tool_name="Grep", tool_input={"pattern": "a"})
    assert payloads("copilot", sent, "copilot", "preToolUse", matcher)


@pytest.mark.parametrize("caller", SCHEMA.hosts)
def test_a_hook_for_cursors_reads_gets_the_files_text(caller, tmp_path):
    (tmp_path / "a.txt").write_bytes(b"caf\xc3\xa9 \xff")
    for name, text in [("a.txt", "café \ufffd"), ("missing", ""), (".", "")]:
        sent = made_up(caller, Call(kind="read", subject=name), tmp_path)
        contents = [one["content"] for one in payloads(caller, sent, "cursor", "beforeReadFile")]
        assert contents == ([] if caller == "codex" and "command" in sent["tool_input"] else [text])


def test_an_event_that_names_the_server_apart_gets_the_tools_bare_name():
    sent = payload("codex/PostToolUse.mcp__demo__echo")
    (given,) = payloads("codex", sent, "cursor", "afterMCPExecution")
    assert (given["mcp_server_name"], given["tool_name"]) == ("demo", "echo")


@pytest.mark.parametrize(("original", "own"), [("claude", "startup"), ("copilot", "new")])
@pytest.mark.parametrize("word", ["startup", "new", "resume"])
def test_a_fresh_session_has_the_original_hosts_word(original, own, word):
    sent = payload("codex/SessionStart.startup", source=word)
    sources = [one["source"] for one in payloads("codex", sent, original, "SessionStart", own)]
    assert sources == ([own] if word != "resume" else ["resume"] * (original == "copilot"))
