"""Other spellings that a rule must still match, and options that an approval must not cover."""

import pytest

from hookgen_events import PreToolUseInput
from hookgen_runtime import shell_commands
from hookgen_runtime._rules.calls import JudgedCall
from hookgen_runtime._rules.matching import matches_of
from hookgen_runtime._rules.reading import rule_from
from hookgen_runtime._shell.patterns import check_pattern


@pytest.mark.parametrize(
    ("pattern", "line", "is_matched"),
    [
        ("./scripts/deploy.sh prod", "bash -x scripts/deploy.sh prod", True),
        ("./scripts/deploy.sh prod", "bash scripts/deploy.sh dev", False),
        ("./scripts/deploy.sh", "bash -n scripts/deploy.sh", False),
        ("manage.py migrate", "python3 manage.py migrate", True),
        ("manage.py", "python3 -m ruff check manage.py", False),
        ("docker compose down", "docker-compose -f a.yml down", True),
        ("docker-compose down", "docker compose down", True),
        ("docker compose down", "docker-compose up", False),
    ],
)
def test_another_spelling_of_a_command(pattern, line, is_matched):
    assert shell_commands(line)[0].matches(pattern) == is_matched


def test_a_hosts_permission_is_no_pattern():
    with pytest.raises(ValueError, match="Write only the command"):
        check_pattern("Bash(npm install:*)")


@pytest.mark.parametrize(
    ("pattern", "line", "is_allowed"),
    [
        ("git diff", "git diff --stat --output-indicator-new=a", True),
        ("git diff", "git diff --output=src/a.py", False),
        ("git diff --output", "git diff --output=a.patch", True),
        ("find", "find . -name a -print", True),
        ("find", "find . -delete", False),
        ("rg", "rg --pre sh a", False),
        ("make test", "make test -f /tmp/other", False),
        ("make -f ci.mk test", "make -f ci.mk test", True),
    ],
)
def test_an_option_that_writes_or_runs_must_be_named(tmp_path, pattern, line, is_allowed):
    event = PreToolUseInput(
        host="claude", tool_name="Bash", tool_input={"command": line}, cwd=str(tmp_path)
    )
    rule = rule_from("rule", {"command": pattern, "allow": "Safe."})
    assert bool(matches_of([rule], JudgedCall.of(event), "team")) == is_allowed
