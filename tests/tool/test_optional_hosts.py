"""Only a project that chooses an optional host copies it, and only its own calls load it."""

import json
import subprocess
import sys

import pytest

from support.payloads import shell_call
from support.repository import GUARD, denial
from support.schemas import small_schema

LOADED = """
import sys

@on_pre_tool_use
def tell(event):
    loaded = [name for name in sys.modules if "._host_" in name]
    return PreToolUseOutput.deny(f"{event.host} {loaded}")

if __name__ == "__main__":
    from hookgen_runtime import run
    run(tell)
"""


@pytest.fixture
def team(repo):
    """Gemini is optional in this project's schema, and alone has BeforeModel."""
    document = small_schema(("PreToolUse", "BeforeModel"))
    document["x-hosts"]["gemini"]["optional"] = True
    repo.write("schema.json", document)
    repo.install("--schema", "schema.json", "--host", "claude", tell=LOADED)
    return repo


def models(repo):
    return {path.name: path.read_text() for path in (repo.hooks / "hookgen_events").glob("*.py")}


def test_its_tables_and_its_own_events_come_and_go_with_the_host(team):
    before = models(team)
    assert not [name for name, text in before.items() if "run_shell_command" in text]
    assert "BeforeModel" not in before["__init__.py"]
    team.run("install", "--host", "gemini")
    assert models(team).keys() - before.keys() == {"_host_gemini.py", "before_model.py"}
    subprocess.run(
        [sys.executable, "-m", "mypy", "--strict", "hookgen_events"], cwd=team.hooks, check=True
    )
    team.run("install", "--drop-host", "gemini")
    assert models(team) == before


def test_a_call_loads_it_only_if_the_entry_names_it(team):
    team.run("install", "--host", "gemini")
    assert denial("claude", team.call("claude", shell_call("claude"))) == "claude []"
    own = denial("gemini", team.call("gemini", shell_call("gemini")))
    assert own == "gemini ['hookgen_events._host_gemini']"

    payload = json.dumps(shell_call("gemini")).encode()
    alone = subprocess.check_output([sys.executable, team.hooks / "tell.py"], input=payload)
    assert json.loads(alone)["reason"] == own


def test_a_guard_denies_if_the_chosen_hosts_tables_are_lost(team):
    team.install("--host", "gemini", tell=GUARD)
    (team.hooks / "hookgen_events/_host_gemini.py").unlink()
    assert team.call("gemini", shell_call("gemini")).status == 2


def test_try_says_how_to_get_a_host_that_the_projects_own_models_lack(team):
    command = ("try", team.hooks / "tell.py", "--shell", "ls", "--host")
    assert "hookgen install --host gemini" in team.run(*command, "gemini", status=1).err
    assert "gemini" not in team.run(*command, "all").out


def test_try_serves_a_stock_host_that_was_not_chosen(repo):
    repo.install(guard=GUARD)
    assert "qwen" not in repo.read_json(".agents/hooks/hookgen.json")["hosts"]
    assert not {"_host_qwen.py", "session_delete.py"} & models(repo).keys()
    command = ("try", repo.hooks / "guard.py", "--shell", "forbidden", "--host", "qwen")
    assert '"continue": false' in repo.run(*command, "--expect", "deny", "-v").out
