"""A rule file is a hook like a script, through the registered command."""

import os

import pytest

from support.payloads import shell_call
from support.repository import denial
from support.rule_files import PROMPT_RULE, TEAM_FILE, TEAM_RULES


@pytest.fixture
def team(repo):
    repo.write(TEAM_FILE, TEAM_RULES + PROMPT_RULE)
    repo.install("--host", "claude")
    return repo


def call(repo, command, **options):
    return repo.call("claude", shell_call("claude", command, cwd=str(repo.root)), **options)


def reason(repo, command, **options):
    return denial("claude", call(repo, command, **options))


def prompt(repo, text):
    sent = {"hook_event_name": "UserPromptSubmit", "session_id": "s", "prompt": text}
    done = repo.call("claude", sent | {"cwd": str(repo.root)}, "UserPromptSubmit")
    return done.json if done.out else {}


def test_it_decides_is_logged_follows_an_edit_and_can_be_disabled(team):
    assert reason(team, "pnpm test; kubectl apply --context prod; npm i") == "Use pnpm here."
    assert call(team, "pnpm test").json["hookSpecificOutput"]["permissionDecision"] == "allow"
    assert prompt(team, "see CUST-1")["reason"] == "Leave out customer IDs."
    team.write(TEAM_FILE, TEAM_RULES.replace("[use-pnpm]", '[use-pnpm]\nmode = "off"'))
    team.script("guard", "@on_pre_tool_use\ndef f(event):\n    return PreToolUseOutput.ask('?')")
    assert reason(team, "npm i") is None
    scripts = [one for logged in team.run("log", "--json").json for one in logged["scripts"]]
    assert [(one["rule"], one["would"]) for one in scripts] == [
        *(("team/use-pnpm", None), ("team/tests-need-no-prompt", None)),
        *(("team/customer-ids", None), ("guard", None), (None, None)),
    ]
    assert "deny by team/use-pnpm: Use pnpm here." in team.run("log").out
    team.run("disable", "team")
    assert reason(team, "pytest") is None


def test_a_path_is_guarded_after_the_agent_has_left_the_repository(team, tmp_path):
    team.write(TEAM_FILE, '[api]\nwrite = "src/api/"\ndeny = "No."')
    sent = shell_call("claude", f"touch '{team.root}/src/api/a'", cwd=str(tmp_path))
    assert denial("claude", team.call("claude", sent)) == "No."


def test_a_skills_inline_command_is_judged(team):
    event = "PreSkillShellCommand"
    sent = shell_call("claude", "npm i", cwd=str(team.root), hook_event_name=event)
    answer = team.call("claude", sent, event).json["hookSpecificOutput"]
    assert (answer["hookEventName"], answer["permissionDecision"]) == (event, "deny")


def test_a_mistake_denies_all_but_the_mending_and_the_prompts(team):
    team.write(TEAM_FILE, TEAM_RULES.replace("unless.under", "unless.undr") + PROMPT_RULE)
    said = reason(team, "ls")
    assert "team.rules.toml, line 9" in said and "[pytest-through-uv]" in said
    assert "Did you mean `unless.under`?" in said
    team.write(".agents/hooks/second.rules.toml", "[also broken")
    edit = {"file_path": str(team.root / TEAM_FILE), "content": TEAM_RULES}
    sent = shell_call("claude", cwd=str(team.root)) | {"tool_name": "Write", "tool_input": edit}
    assert denial("claude", team.call("claude", sent)) is None
    assert reason(team, f"cat {TEAM_FILE}") is None
    answer = prompt(team, "fix the rules")
    assert "decision" not in answer and "unless.undr" in answer["systemMessage"]


@pytest.mark.posix_hook
def test_a_pattern_that_never_ends_denies_and_names_its_rule(team):
    team.write(TEAM_FILE, "[slow]\nargument = '(a+)+$'\ndeny = 'No.'")
    assert "the rule [slow] did not finish" in reason(team, f"echo {'a' * 60}b")


def test_the_user_is_told_of_rules_that_do_not_run(repo):
    repo.write(TEAM_FILE, TEAM_RULES)
    repo.install("--host", "claude")
    repo.write(TEAM_FILE, PROMPT_RULE)
    names = ("a.rule.toml", "rules.toml", "policy/b.rules.toml")
    for name in names:
        repo.write(f".agents/hooks/{name}", TEAM_RULES)
    repo.write(".agents/hooks/data.toml", 'deny = ["a"]\ncommand = "b"')
    repo.write(".agents/hooks/empty.rules.toml", "")
    said = call(repo, "npm i").json["systemMessage"]
    assert "empty.rules.toml has no rule" in said
    assert all(f"{name} does not run as a hook" in said for name in names)
    assert "handles UserPromptSubmit, which has no entry" in said and "data.toml" not in said


@pytest.mark.posix_hook
def test_a_warm_call_parses_no_toml_and_no_cache_changes_a_verdict(team, tmp_path):
    variables = {"HOOKGEN_CACHE_DIR": str(tmp_path / "cache"), "PYTHONPROFILEIMPORTTIME": "1"}

    def parses():
        done = call(team, "npm i", env=variables)
        assert denial("claude", done) == "Use pnpm here."
        return "tomllib" in done.err or "tomli" in done.err

    assert parses() and not parses()
    (entry,) = (tmp_path / "cache/rules").iterdir()
    entry.write_bytes(entry.read_bytes().replace(b'"npm i"]}', b'"npm x"]}'))
    assert parses() and not parses()
    entry.unlink()
    os.mkdir(entry)  # which no user can write as a file
    assert parses()
