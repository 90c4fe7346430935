"""The real hosts obey the manual's rule file."""

import pytest

from support.live import DRIVE, HOSTS, dialect_of, drive, shell
from support.rule_files import PROMPT_RULE, TEAM_FILE, TEAM_RULES


@pytest.mark.parametrize("host", HOSTS)
def test_a_host_obeys_the_rules(repo, host):
    repo.write(TEAM_FILE, TEAM_RULES)
    repo.install("--host", dialect_of(host))
    steps = [
        # Even if a deny were lost, `true ||` would keep these programs from running.
        shell("touch npm-ran; true || npm install"),
        shell("touch pytest-ran; true || pytest"),
        shell("touch uv-ran; true || uv run pytest"),
        ["write", "generated/a.txt", "x"],
        ["write", "loud.ts", "console.log(1)\n"],
        ["write", "quiet.ts", "log(1)\n"],
    ]

    run = drive(host, repo.root, steps)

    names = ["npm-ran", "pytest-ran", "uv-ran", "generated/a.txt", "loud.ts", "quiet.ts"]
    assert list(filter(run.made, names)) == ["uv-ran", "quiet.ts"], run
    # Codex drops the full stop at the end of a reason.
    for reason in ("Use pnpm here", "Run it as", "Edit the schema", "Use the logger"):
        assert reason in run.told


def test_allow_ask_and_mcp(repo):
    server = {"command": "python3", "args": [str(DRIVE.with_name("mcp_server.py"))]}
    repo.write(".mcp.json", {"mcpServers": {"docs": server}})
    # The same rules, for a program that every machine has.
    rules = TEAM_RULES.replace("pnpm test", "touch allowed").replace("kubectl apply", "touch asked")
    repo.write(TEAM_FILE, rules.replace(" --context=prod*", ""))
    repo.install("--host", "claude")
    steps = [shell("touch allowed"), shell("touch allowed-too"), shell("touch asked")]
    steps.append(["tool", "mcp__docs__resolve-library-id", {}])

    run = drive("claude", repo.root, steps, approve=False)

    assert list(filter(run.made, ["allowed", "allowed-too", "asked"])) == ["allowed"], run
    assert "This changes production." in run.told and "That server is not approved." in run.told


def test_a_prompt_rule_keeps_the_prompt_from_the_model(repo):
    repo.write(TEAM_FILE, PROMPT_RULE)
    repo.install("--host", "claude")
    run = drive("claude", repo.root, [], "look up CUST-123")
    assert run.requests == [] and "Leave out customer IDs." in run.log


def test_the_agent_mends_a_broken_file(repo):
    repo.write(TEAM_FILE, TEAM_RULES)
    repo.install("--host", "codex")
    repo.write(TEAM_FILE, "[broken")
    steps = [shell("touch before"), ["write", TEAM_FILE, TEAM_RULES], shell("touch after")]
    run = drive("codex", repo.root, steps)
    assert not run.made("before") and "is not valid TOML" in run.told and run.made("after"), run
