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
        ("git push origin main", "git push origin HEAD:main", True),
        ("git push origin main", "git -C web push -o a origin topic +refs/heads/main", True),
        ("git push ** main|master", "git push up @:heads/master", True),
        ("git push origin main", "git push origin main:topic", False),
        ("git push origin main", "git push origin HEAD:fix/main", False),
        ("git push ** main", "git fetch push origin a:main", False),
        ("git push origin v*", "git push origin refs/tags/v1", True),
        ("git push --force", "git push origin +topic", True),
        ("git push --force ** main", "git push origin +topic main", False),
        ("git push --delete", "git push origin :topic", True),
        ("git push --delete", "git push origin HEAD:topic", False),
        pytest.param(
            "git push ** main", f"git push {'-v ' * 2000}up {'a:b ' * 2000}a:main", True, id="long"
        ),
        ("git am --no-verify", "git am -n a.patch", True),
        ("git pull origin", "git pull -j origin", True),
        ("psql shop", "psql -h shop -U me other", False),
        ("psql --host=live*", "psql -hlive-1 shop", True),
        ("mysqladmin drop", "mysqladmin -u drop status", False),
        ("docker run --volume", "docker run -itv a:/a alpine", True),
    ],
)
def test_another_spelling_of_a_command(pattern, line, is_matched):
    assert shell_commands(line)[0].matches(pattern) == is_matched


@pytest.mark.parametrize(
    ("line", "is_matched"),
    [
        ("corepack npm@10 install", True),
        ("volta run --node 20 npm install", True),
        ("fnm exec --using 20 npm install", True),
        ("nvm exec 20 npm install", True),
        ("asdf exec npm install", True),
        ("nix develop .#web -c npm install", True),
        ("devbox run 'npm install'", True),
        ("watchexec -e js -- npm install", True),
        ("concurrently -n a,b make 'npm install'", True),
        ("hyperfine -p 'npm install' make", True),
        ("ls | entr -s 'npm install'", True),
        ("sg docker -c 'npm install'", True),
        ("sg run -p 'npm install' -l bash", False),
        ("volta install npm install", False),
        ("corepack enable npm install", False),
    ],
)
def test_a_command_behind_a_launcher(line, is_matched):
    assert any(one.matches("npm install") for one in shell_commands(line)) == is_matched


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
        ("make test", "make test -C ../other", False),
        ("make test", "make test -j 4 -k", True),
        ("make test", "make test deploy", False),
        ("make test|lint", "make lint test", True),
        ("make test **", "make test deploy", True),
        ("make", "make test deploy", True),
        ("uv run just test", "uv run just test deploy", False),
        ("gradle test", "gradle test --tests Cart", True),
        ("pytest", "pytest tests/a.py tests/b.py", True),
        ("git push origin topic*", "git push origin topic-1", True),
        ("git push origin topic*", "git push origin topic-1 main", False),
        ("git push origin topic*", "git push origin topic-1 -u", True),
        ("git push origin topic*", "git push origin topic-1 --tags", False),
        ("git push origin topic*", "git push origin topic-1 -f", False),
        ("git push origin topic* --tags", "git push origin topic-1 --tags", True),
        ("git push origin topic*", "git push origin topic:main", False),
    ],
)
def test_a_further_task_or_an_option_that_writes_or_runs_must_be_named(
    tmp_path, pattern, line, is_allowed
):
    event = PreToolUseInput(
        host="claude", tool_name="Bash", tool_input={"command": line}, cwd=str(tmp_path)
    )
    rule = rule_from("rule", {"command": pattern, "allow": "Safe."})
    assert bool(matches_of([rule], JudgedCall.of(event), "team")) == is_allowed
