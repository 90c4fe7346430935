"""On the real hosts a warning lets a call run, and `allow` lets a denied call run once."""

import pytest

from support.live import dialect_of, drive, shell

RULES = """
[frozen]
deny = "That file is frozen."
write = "frozen.txt"

[new]
deny = "This rule is new."
write = "warned.txt"
"""
APPEND = "echo ran >> frozen.txt"
PATCH = "apply_patch <<'EOF'\n*** Begin Patch\n*** Add File: frozen.txt\n+ran\n*** End Patch\nEOF"


@pytest.mark.parametrize(
    ("host", "command"), [("copilot", APPEND), ("codex", PATCH)], ids=["copilot", "codex"]
)
def test_the_user_allows_a_call_once_and_the_agent_cannot(repo, host, command, monkeypatch):
    state = repo.root / "state"  # each run of a host has a new home folder
    monkeypatch.setenv("HOOKGEN_STATE_DIR", str(state))
    repo.write(".agents/hooks/team.rules.toml", RULES)
    repo.write(".agents/hooks/settings.json", {"$modes": {"team/new": "warn"}})
    repo.install("--host", dialect_of(host), "--env", f"HOOKGEN_STATE_DIR={state}")
    by_itself = shell("sh .agents/hooks/hookgen.sh allow --reason mine")

    run = drive(host, repo.root, [shell("touch warned.txt"), shell(command), by_itself])
    assert run.made("warned.txt") and not run.made("frozen.txt"), run
    assert "can allow this call once" in run.told and "terminal of their own" in run.told

    repo.run("allow", "--reason", "approved")
    run = drive(host, repo.root, [shell(command), shell(command)])
    assert (repo.root / "frozen.txt").read_text() == "ran\n", run
    assert "That file is frozen" in run.told
