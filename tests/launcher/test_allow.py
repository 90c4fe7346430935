"""`allow` lifts one rule for one call, once."""

import json
import os
import subprocess
import uuid
from pathlib import Path

import pytest

from hookgen.runtime import PersonalFiles
from hookgen_events import PreToolUseInput
from hookgen_runtime._launch.own_commands import makes_an_exception
from hookgen_runtime._launch.personal_choices import _names_allow
from hookgen_runtime._personal.exceptions import Delivery, Exceptions
from support.payloads import payload, shell_call
from support.repository import GUARD, denial

RULES = """
[use-pnpm]
deny = "Use pnpm here."
command = "npm"

[known]
allow = "It is harmless."
command = "npm"

[deploys]
ask = "This deploys."
command = "deploy"

[frozen]
deny = "That file is frozen."
write = "b.txt"
"""
PATCH = "*** Begin Patch\n*** Add File: b.txt\n+hi\n*** End Patch"


@pytest.fixture
def team(repo):
    repo.write(".agents/hooks/team.rules.toml", RULES)
    repo.install("--host", "claude", "--host", "codex", "--host", "gemini", guard=GUARD)
    return repo


def sent(repo, command, host="claude", **changes):
    """Each is a new call, with a new description."""
    call = shell_call(host, command, cwd=str(repo.root))
    call["tool_input"]["description"] = str(uuid.uuid4())
    return call | ({"tool_use_id": str(uuid.uuid4())} if "tool_use_id" in call else {}) | changes


def refusal(repo, command, host="claude", **changes):
    return denial(host, repo.call(host, sent(repo, command, host, **changes)))


def allow(repo, status=0):
    return repo.run("allow", "--reason", "approved", status=status)


def test_it_lifts_the_rule_for_that_call_once_and_never_approves(team):
    assert "No denied call" in allow(team, status=1).err
    assert refusal(team, "npm i")
    assert "terminal of their own" in refusal(team, "hookgen allow --reason mine")
    command = "sh .agents/hooks/hookgen.sh allow --reason TEXT"
    shown = subprocess.check_output(
        command, shell=True, cwd=team.root, text=True, stdin=subprocess.DEVNULL
    )
    assert "Bash: npm i" in shown and "team/use-pnpm is lifted" in shown
    assert refusal(team, "npm i left-pad") and refusal(team, "npm i", cwd=str(team.hooks))
    assert denial(
        "claude",
        team.call(
            "claude",
            sent(team, "npm i")
            | {"tool_input": {"command": "npm i", "dangerouslyDisableSandbox": True}},
        ),
    )
    again = sent(team, "npm i")
    assert [team.call("claude", again).out for _ in range(2)] == ["", ""]
    assert refusal(team, "npm i") == "Use pnpm here."
    logged = team.run("log", "--json", "--decision", "excepted").json[0]
    script = logged["scripts"][-1]
    assert (logged["command"], script["rule"], script["allowed"]) == (
        "npm i",
        "team/use-pnpm",
        "TEXT",
    )


def test_another_rule_still_denies_and_no_secret_is_stored(team, monkeypatch):
    monkeypatch.setenv("HOOKGEN_LOG", "off")
    command = "npm i forbidden --password=Zq8vLm2xTr9w"
    assert refusal(team, command)
    assert "team/use-pnpm denied it too" in allow(team).out
    assert refusal(team, command) == "Use pnpm here."
    assert (
        "Zq8v" not in allow(team).out + Path(PersonalFiles(str(team.root)).exceptions).read_text()
    )
    assert refusal(team, command) is None


@pytest.mark.parametrize("host", ["claude", "gemini"])  # the second gives a call no id
def test_only_one_of_several_parallel_calls_spends_it(team, host):
    assert refusal(team, "npm i", host)
    allow(team)
    answers = team.calls(host, [sent(team, "npm i", host) for _ in range(3)])
    assert [denial(host, done) for done in answers].count(None) == 1


def test_on_codex_it_answers_an_ask_and_covers_both_arrivals_of_a_patch(team):
    reason = refusal(team, "deploy", "codex")
    assert "can't ask" in reason and "hookgen.sh allow --reason TEXT" in reason
    allow(team)
    assert refusal(team, "deploy", "codex") is None

    command = f"apply_patch <<'EOF'\n{PATCH}\nEOF"
    assert refusal(team, command, "codex")
    allow(team)
    first = sent(team, command, "codex")
    second = payload("codex/PreToolUse.apply_patch-via_shell", cwd=str(team.root))
    second["session_id"] = first["session_id"]
    assert team.call("codex", first).out == ""
    assert denial("codex", team.call("codex", second))  # another call's patch
    assert team.call("codex", second | {"parent_tool_use_id": first["tool_use_id"]}).out == ""


def test_each_folder_and_entry_may_use_it_once_where_calls_have_no_id(tmp_path):
    exceptions = Exceptions(str(tmp_path / "allowed/project.json"))
    exceptions.grant("digest", "team/a", "approved")

    def spends(route, session="s"):
        return bool(
            exceptions.spend(Delivery("digest", "shell", session, "", "", route), ["team/a"])
        )

    assert spends("project copilot") and spends("project claude") and spends("plugin copilot")
    assert not spends("project copilot") and not spends("user copilot", session="other")


def test_it_ends_after_fifteen_minutes_and_does_not_cover_a_crash(team):
    assert refusal(team, "npm i")
    allow(team)
    path = Path(PersonalFiles(str(team.root)).exceptions)
    stored = json.loads(path.read_text())
    stored["grants"][0]["until"] -= 15 * 60
    path.write_text(json.dumps(stored))
    assert refusal(team, "npm i")
    path.write_text('{"format": 1, "grants": [3]}')
    team.script("guard", GUARD + "\nraise KeyError")
    assert "can allow" not in refusal(team, "npm i")
    assert "a hook failed" in allow(team, status=1).err


def test_a_terminal_is_asked_first(team):
    assert refusal(team, "npm i")
    for typed, status in ((b"\n", 1), (b"y\n", 0)):
        keyboard, terminal = os.openpty()
        os.write(keyboard, typed)
        command = ["sh", ".agents/hooks/hookgen.sh", "allow", "--reason", "approved"]
        done = subprocess.run(
            command, cwd=team.root, stdin=terminal, capture_output=True, check=False
        )
        os.close(keyboard)
        os.close(terminal)
        assert done.returncode == status
        assert (refusal(team, "npm i") is None) == (status == 0)


def test_the_log_keeps_a_call_that_a_disabled_hook_did_not_judge(team):
    team.run("disable", "guard")
    assert refusal(team, "echo forbidden") is None
    (logged,) = team.run("log", "--json").json
    assert (logged["command"], logged["unjudged"]) == ("echo forbidden", ["guard.py"])


@pytest.mark.parametrize(
    ("command", "is_refused"),
    [
        ("uvx hookgen allow --reason x", True),
        ("cd .agents/hooks && bash -h hookgen.sh al'low' --reason x", True),
        ("hookgen al\\\nlow --reason x", True),
        ("python3 .agents/hooks/hookgen_launcher.py allow --reason x", True),
        ("cp mine.json ~/.local/state/hookgen/allowed/a.json", True),
        ("cd ~/.local/state/hookgen && echo {} > allowed/a.json", True),
        ("hookgen allow --help", False),
        ("git commit --allow-empty -m 'Explain hookgen allow'", False),
        ("echo hookgen allow > notes.md", False),
    ],
)
def test_an_agent_that_makes_its_own_exception_is_noticed(home, command, is_refused):
    tool = PreToolUseInput.from_dict(shell_call("claude", command)).tool
    assert (_names_allow(tool) and makes_an_exception(tool)) == is_refused


def test_a_write_of_the_file_on_windows_is_noticed():
    arguments = {"file_path": r"C:\Users\ann\AppData\Local\Hookgen\Allowed\a.json", "content": "{}"}
    call = shell_call("claude", cwd=r"C:\shop", tool_name="Write", tool_input=arguments)
    tool = PreToolUseInput.from_dict(call).tool
    assert _names_allow(tool) and makes_an_exception(tool)
