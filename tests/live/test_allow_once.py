"""On the real hosts a warning lets a call run, and `allow` lets a denied call run once."""

import shutil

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
STATE = ".local/state/hookgen"
APPEND = "echo ran >> frozen.txt"
PATCH = "apply_patch <<'EOF'\n*** Begin Patch\n*** Add File: frozen.txt\n+ran\n*** End Patch\nEOF"


@pytest.mark.parametrize(
    ("host", "command"), [("copilot", APPEND), ("codex", PATCH)], ids=["copilot", "codex"]
)
def test_the_user_allows_a_call_once_and_the_agent_cannot(repo, host, command, monkeypatch):
    first_home, next_home = repo.root.parent / "first", repo.root.parent / "next"
    repo.write(".agents/hooks/team.rules.toml", RULES)
    repo.write(".agents/hooks/settings.json", {"$modes": {"team/new": "warn"}})
    repo.install("--host", dialect_of(host))
    by_itself = shell("sh .agents/hooks/hookgen.sh allow --reason mine")

    run = drive(
        host,
        repo.root,
        [shell("touch warned.txt"), shell(command), by_itself],
        keep_home=first_home,
    )
    assert run.made("warned.txt") and not run.made("frozen.txt"), run
    assert "terminal of their own" in run.told

    # Each run has a new home folder, so hookgen's files are carried over.
    shutil.copytree(first_home / STATE, next_home / STATE)
    monkeypatch.setenv("HOOKGEN_STATE_DIR", str(next_home / STATE))
    repo.run("allow", "--reason", "approved")
    run = drive(host, repo.root, [shell(command), shell(command)], home=next_home)
    assert (repo.root / "frozen.txt").read_text() == "ran\n", run
    assert "That file is frozen" in run.told
