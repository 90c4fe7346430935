"""`try` and the test kit pass only what a real host would."""

import os
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from hookgen.simulator.interpreter import chosen_python, hosts_path
from hookgen.testing import Hook, edit, event, fetch, mcp, shell, tool, write
from support.payloads import shell_call
from support.repository import GUARD

SHOWING = """
@on_pre_tool_use()
def show(event):
    return PreToolUseOutput.deny(repr(%s))
"""
TEXTS = "[(one.old_text.strip(), one.new_text.strip()) for one in event.tool.edits]"
SCRIPT = ".agents/hooks/show.py"


def showing(repo, expression):
    repo.install("--host", "all", show=SHOWING % expression)
    return Hook(repo.root / SCRIPT)


def tried(repo, *options, key="reason"):
    return {row["host"]: row[key] for row in repo.run("try", SCRIPT, *options, "--json").json}


def test_a_write_and_an_edit_have_each_hosts_own_arguments(repo):
    hook = showing(repo, TEXTS)
    written = hook.run(write("a.py", text="+a\n\n*** End Patch"))
    written.expect("deny", reason=repr([("", "+a\n\n*** End Patch")]))
    assert "file_text" in written["copilot"].payload["tool_input"]
    edited = {host: verdict.reason for host, verdict in hook.run(edit("a.py", "o", "n")).items()}
    assert edited == {**dict.fromkeys(edited, "[('o', 'n')]"), "cursor": "[('', 'n')]"}
    assert hook.run_on("copilot", edit("a.py", "o", "n")).payload["tool_name"] == "Edit"
    assert tried(repo, "--write", "a.py", "--replacing", "o", "--text", "n") == edited
    assert "need --write" in repo.run("try", SCRIPT, "--text", "n", status=2).err


def test_a_fetch_is_a_command_where_there_is_no_web_tool(repo):
    hook = showing(repo, "event.tool.urls or event.tool.command")
    seen = {host: verdict.reason for host, verdict in hook.run(fetch("https://a.test")).items()}
    by_shell = dict.fromkeys(["codex", "pi"], "'curl https://a.test'")
    assert seen == dict.fromkeys(seen, "['https://a.test']") | by_shell
    assert tried(repo, "--fetch", "https://a.test") == seen


def test_a_made_up_mcp_call_is_split_as_a_configured_one_is(repo):
    hook = showing(repo, "(event.tool.mcp_server, event.tool.mcp_tool)")
    hosts = ["claude", "codex", "copilot", "gemini", "vscode"]
    verdicts = hook.run(mcp("My_docs-search-engine", "find-page", {"a": 1}), hosts=hosts)
    verdicts.expect("deny", reason="('My_docs-search-engine', 'find-page')")
    assert not verdicts["claude"].warnings


def test_one_tool_input_for_several_hosts_warns(repo):
    hook = showing(repo, "1")
    options = ["--write", "a", "--field", 'tool_input={"content": "a"}']
    assert all(tried(repo, *options, key="warnings").values())
    assert repo.run("try", SCRIPT, *options).out.count("warning:") == 1
    assert tried(repo, *options, "--host", "claude", key="warnings") == {"claude": []}
    for call in (tool("Write", {"content": "a"}), event("PreToolUse", tool_input={"a": 1})):
        with pytest.warns(UserWarning, match="tool_input"):
            hook.run(call, hosts=["claude", "copilot"])
    assert not hook.run(tool("our_own", {"a": 1}), hosts=["claude", "codex"])["codex"].warnings


def test_a_recording_is_a_payload(repo):
    showing(repo, TEXTS)
    repo.run("record")
    arguments = {"file_path": "a", "content": "secret"}
    repo.call("claude", shell_call("claude", tool_name="Write", tool_input=arguments))
    (recording,) = (repo.hooks / ".recordings").glob("*.json")
    assert set(tried(repo, "--payload", recording).values()) == {"[('', 'secret')]"}
    later = repo.write("later.json", {**repo.read_json(recording), "format": 2})
    assert "upgrade hookgen" in repo.run("try", SCRIPT, "--payload", later, status=1).err


def test_a_payload_that_other_hosts_cannot_spell_warns(repo):
    showing(repo, "1")
    sample = repo.write("a.json", shell_call("claude", tool_name="Grep", tool_input={"glob": "a"}))
    warned = tried(repo, "--payload", sample, key="warnings")
    assert [host for host, warnings in warned.items() if not warnings] == ["claude"]


@pytest.mark.parametrize("is_installed", [True, False])
def test_a_package_that_only_hookgen_has_is_missing(repo, monkeypatch, is_installed):
    monkeypatch.delenv("VIRTUAL_ENV", raising=False)
    working = repo.script("working", GUARD)
    path = repo.script("show", "import msgspec\n" + GUARD)
    if is_installed:
        repo.run("install")
    assert "msgspec" in tried(repo, "--shell", "ls", "--host", "claude")["claude"]
    with pytest.warns(UserWarning, match="install --python"):
        assert Hook(path).run_on("claude", shell("ls")).has_failed
    Hook(working).run_on("claude", shell("ls")).expect("run")
    repo.run("install", "--python", sys.executable)
    Hook(path).run_on("claude", shell("ls")).expect("run")


@pytest.mark.parametrize(
    ("platform", "file"),
    [("linux", ".venv/bin/python"), ("darwin", "mac/python"), ("win32", ".venv/Scripts/python")],
)
def test_each_system_has_the_python_of_its_own_entry(repo, monkeypatch, platform, file):
    chosen = {"default": ".venv/bin/python", "macos": "mac/python"}
    project = SimpleNamespace(root=repo.root, manifest=SimpleNamespace(python=chosen))
    with monkeypatch.context() as elsewhere:
        elsewhere.setattr(sys, "platform", platform)
        found = chosen_python(project)
    assert found == [str(repo.root / file)]


def test_a_missing_python_is_an_error(repo, monkeypatch):
    showing(repo, "1")
    monkeypatch.setenv("PATH", str(repo.root))
    assert "--python" in repo.run("try", SCRIPT, "--shell", "ls", status=1).err


@pytest.mark.parametrize(
    ("variables", "stays"),
    [
        ([], False),
        (["VIRTUAL_ENV"], False),  # as under `uv run` and `poetry run`
        (["VIRTUAL_ENV_PROMPT"], False),
        (["VIRTUAL_ENV", "VIRTUAL_ENV_PROMPT"], True),
        (["VIRTUAL_ENV", "DIRENV_DIR"], True),
    ],
)
def test_hookgens_environment_counts_only_if_a_shell_activated_it(
    monkeypatch, tmp_path, variables, stays
):
    own = tmp_path / "linked"
    own.symlink_to(Path(sys.executable).parent)
    monkeypatch.setattr(sys, "base_prefix", "elsewhere")
    for name in ("VIRTUAL_ENV", "VIRTUAL_ENV_PROMPT", "DIRENV_DIR", "MISE_SHELL"):
        monkeypatch.setenv(name, sys.prefix if name in variables else "")
    monkeypatch.setenv("PATH", os.pathsep.join([str(own), "other"]))
    assert hosts_path().split(os.pathsep) == [str(own)] * stays + ["other"]


def test_an_expected_deny_that_comes_of_a_fault_says_so_and_names_the_python(repo):
    repo.install("--host", "claude", show="import no_such_package\n" + GUARD)
    done = repo.run("try", SCRIPT, "--shell", "ls", "--expect", "deny")
    assert "not the hook's answer" in done.err
    assert "python3, as a host would run it" in done.out


def test_options_that_a_payload_ignores_are_told(repo):
    showing(repo, "1")
    options = ["--payload", repo.write("a.json", shell_call("claude")), "--host", "claude"]
    assert (
        "can't be used with --payload" in repo.run("try", SCRIPT, *options, "--field", "cwd=/a").err
    )


def test_each_rehearsal_has_its_name(repo):
    log = repo.root / "log"
    hook = showing(repo, f"print(event.rehearsal, file=open({str(log)!r}, 'a'), flush=True)")
    repo.run("record")
    repo.call("claude", shell_call("claude"))
    tried(repo, "--shell", "ls", "--host", "claude")
    repo.run("replay")
    hook.run_on("claude", shell("ls"))
    repo.run("check", status=None)
    assert list(dict.fromkeys(log.read_text().split())) == [
        "None",
        "try",
        "replay",
        "test",
        "check",
    ]


def test_a_teams_own_field_may_be_called_rehearsal(repo):
    added = {"properties": {"rehearsal": {"type": "boolean"}}}
    overlay = {"x-extends": "hookgen", "$defs": {"PreToolUseInput": added}}
    repo.run("new", "Stop")
    repo.run("generate", "--schema", repo.write("hooks.overlay.json", overlay))
    showing(repo, "event.rehearsal")
    assert tried(repo, "--field", "rehearsal=true", "--host", "claude") == {"claude": "True"}
    assert tried(repo, "--shell", "ls", "--host", "claude") == {"claude": "None"}


@pytest.mark.parametrize(("host", "verdict"), [("claude", "deny"), ("codex", "run")])
def test_a_hook_that_reads_lines_gets_one_only_where_the_host_ends_it(repo, host, verdict):
    script = repo.write(
        "lines.sh", "#!/bin/sh\nwhile read -r line; do echo No. >&2; exit 2; done\n"
    )
    script.chmod(0o755)
    repo.run("try", script, "--shell", "ls", "--host", host, "--expect", verdict)
