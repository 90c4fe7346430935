"""What `install` does with an old recipe. The old one is made up, so no real text matters here."""

import json
import re
import shlex

import pytest

from hookgen.project import recipe_history
from hookgen.project.recipes import recipe_texts
from hookgen.resources import version
from support.policies import STOP, Policy
from support.repository import GUARD, hookgen

NEW, NEW_TEST = recipe_texts("allow-list")
OLD = '''"""An allow list that listens to the wrong event."""

from hookgen_events import StopInput, on_stop

FORMER_LIST = ["read"]
FORMER_LIMIT = 3
FORMER_REASON = "No."


@on_stop()
def wrong_event(event: StopInput) -> None:
    print(FORMER_LIST, FORMER_LIMIT, FORMER_REASON)
'''
OLD_TEST = "def test_the_old_one() -> None: ...\n"
SENTENCE = "It now judges tool calls."
SCRIPT, TEST = ".agents/hooks/my guard.py", ".agents/hooks/test_my guard.py"
CLAUDE = ".claude/settings.json"


def forget_history():
    recipe_history.editions.cache_clear()
    recipe_history._common_lines.cache_clear()


@pytest.fixture
def publish(tmp_path, monkeypatch):
    """Makes OLD a released recipe, as an upgrade of hookgen does."""

    def publish():
        history = {
            "RELEASED": {"0.0.1": {"allow-list": recipe_history.fingerprint(OLD, OLD_TEST)}},
            "CHANGES": {"0.0.1": {"allow-list": "Stale."}, version(): {"allow-list": SENTENCE}},
        }
        for name, data in history.items():
            (tmp_path / name).write_text(json.dumps(data))
            monkeypatch.setattr(recipe_history, name, tmp_path / name)
        forget_history()

    yield publish
    forget_history()


@pytest.fixture
def old(repo, publish):
    repo.write(SCRIPT, OLD)
    repo.write(TEST, OLD_TEST)
    repo.run("install", "--host", "claude")
    publish()
    return repo


def texts(repo):
    return tuple((repo.root / name).read_bytes().decode() for name in (SCRIPT, TEST))


def test_it_is_replaced_and_the_entries_follow(old):
    before = old.snapshot()
    assert SENTENCE in old.run("install", "--check", status=1).out
    assert "-FORMER_LIMIT = 3" in old.run("install", "--dry-run").out
    assert SENTENCE in old.run("check", status=1).out
    assert old.snapshot() == before
    said = old.run("install").out
    assert SENTENCE in said and "Stale." not in said
    assert texts(old) == (NEW, NEW_TEST)
    assert list(old.read_json(CLAUDE)["hooks"]) == ["PreToolUse", "PreSkillShellCommand"]
    assert SENTENCE not in old.run("install", "--check").text


def test_a_bom_line_endings_and_an_agents_mark_are_kept(old):
    def saved(text):
        return "\ufeff" + text.replace("\n", "\r\n")

    mark = "# hookgen-agent: a.agent.md\n"
    old.write("a.agent.md", "---\nname: a\n---\n")
    old.write(SCRIPT, saved(mark + OLD).encode())
    old.write(TEST, saved(OLD_TEST).encode())
    old.run("install")
    script, test = texts(old)
    assert (script.replace(mark.strip() + "\r\n", ""), test) == (saved(NEW), saved(NEW_TEST))
    assert mark.strip() in script
    assert "PreToolUse" in (old.root / "a.agent.md").read_text()


@pytest.mark.parametrize("place", ["--user", "--dir=tools/hooks"])
def test_in_another_folder(repo, home, publish, place):
    script = home / SCRIPT if place == "--user" else repo.root / "tools/hooks/guard.py"
    script.parent.mkdir(parents=True)
    script.write_text(OLD)
    publish()
    repo.run("install", place, "--host", "claude")
    assert script.read_text() == NEW
    assert not list(script.parent.glob("test_*"))  # a deleted test is not brought back


def test_an_edited_one_stays_and_the_named_command_shows_the_difference(old):
    edited = OLD.replace("= 3", "= 4")
    old.write(SCRIPT, edited)
    said = old.run("install", "--force").err
    assert SENTENCE in said and "it was edited" in said
    assert texts(old) == (edited, OLD_TEST)
    old.run("install", "--check")
    assert "recipes --diff" in old.run("check").out
    difference = old.run(*shlex.split(re.search(r"`hookgen (.*?)`", said)[1])).out
    assert "-FORMER_LIMIT = 4" in difference and "+from __future__" in difference
    assert "-def test_the_old_one" in difference


def test_an_edit_of_todays_recipe_and_a_script_of_ones_own_are_not_mentioned(repo, publish):
    publish()
    repo.write(SCRIPT, NEW + "OURS = 1\n")
    assert "recipe" not in repo.install("--host", "claude", allow_list=GUARD).text
    refused = hookgen("recipes", "--diff", "allow_list.py", cwd=repo.hooks, status=1)
    assert "not resemble any recipe" in refused.err


def test_an_edited_test_stays(old):
    old.write(TEST, OLD_TEST + "# ours\n")
    assert "test_my guard.py was edited" in old.run("install").err
    assert texts(old) == (NEW, OLD_TEST + "# ours\n")


def test_an_old_test_follows_a_script_that_a_killed_run_replaced(old):
    old.write(SCRIPT, NEW)
    old.run("install")
    assert texts(old) == (NEW, NEW_TEST)


def test_it_stays_while_another_script_needs_a_name_that_would_go(repo, publish):
    script = repo.write(".agents/hooks/listed.py", OLD)
    publish()
    said = repo.install("--host", "claude", mine=f"from listed import FORMER_LIST\n{STOP}").err
    assert "uses FORMER_LIST" in said and script.read_text() == OLD


def test_a_link_out_of_the_project_stays(old, tmp_path):
    shared = (old.root / SCRIPT).rename(tmp_path / "shared.py")
    (old.root / SCRIPT).symlink_to(shared)
    assert "link out of the project" in old.run("install").err
    assert shared.read_text() == OLD


def test_an_added_copy_changes_only_with_update(old, tmp_path):
    policy = Policy(tmp_path / "policy")
    policy.change("listed.py", OLD)
    assert SENTENCE in old.run("add", policy.url).out
    assert texts(old) == (NEW, NEW_TEST)  # the project's own, as with any command that installs
    assert "listed.py: The recipe" not in old.run("install").text
    assert (old.hooks / "listed.py").read_text() == OLD
    policy.change("listed.py", NEW)
    old.run("update")
    assert (old.hooks / "listed.py").read_text() == NEW
