"""What the tool knows of settings: `check`, the registered timeout, tests, and the recipes."""

import subprocess
import sys
from collections import Counter

import pytest

from hookgen.check.settings import setting_findings
from hookgen.project.recipes import recipe_names
from hookgen.project.settings import settings_read_in
from hookgen.resources import TEMPLATES
from support.repository import CHECKOUT

SETTINGS = ".agents/hooks/settings.json"
TUNABLE = """
from hookgen_runtime import setting
BRANCHES = setting("branches", ["main"])
SECONDS = setting("seconds", 5)

@on_stop(timeout=SECONDS)
def stop(event): ...
"""


def found(repo):
    return [(f.kind, f.place, f.problem, f.is_note) for f in setting_findings(repo.hooks)]


def test_check_reports_a_key_that_nothing_reads(repo):
    repo.install("--host", "claude", stop=TUNABLE)
    repo.write(SETTINGS, {"seconds": 6, "branchs": []})
    out = repo.run("check", status=1).out
    assert "settings.json: line 3" in out
    assert 'read "branchs". Did you mean branches?' in out
    repo.write(SETTINGS, {"seconds": 6, "branches": []})
    repo.run("check")


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ('{"branches": "main"}', '"branches" must be a list, not "main", so stop.py fails'),
        ('{"seconds": 1, "seconds": 2}', '"seconds" is given 2 times'),
        ('{"seconds": 1,}', "remove the trailing comma"),
        ("{\n<<<<<<< HEAD\n}", "merge conflict"),
        ("[]", "one object"),
    ],
)
def test_a_bad_file_is_a_fault(repo, text, problem):
    repo.script("stop", TUNABLE)
    repo.write(SETTINGS, text)
    ((kind, _, said, is_note),) = found(repo)
    assert (kind, is_note) == ("bad-setting", False)
    assert problem in said


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("lib/limits.py", "import hookgen_runtime as h\nKEY = 'most'\nh.setting(KEY, default=1)"),
        ("limits.py", "from hookgen_runtime import setting as s\ndef f(): return s('most', 1)"),
        ("limits.py", "from hookgen_runtime import *\nsetting('most', 1)"),
        ("limit.sh", 'jq .most "$(dirname "$0")/settings.json"'),
    ],
)
def test_every_way_to_read_a_key_counts(repo, name, text):
    repo.write(f".agents/hooks/{name}", text)
    repo.write(SETTINGS, {"most": 2, "//": "why", "plugins": 1, "$read_elsewhere": ["plugins"]})
    assert found(repo) == []


def test_an_unread_key_is_only_a_note_where_something_unseen_may_read_it(repo):
    repo.write(SETTINGS, {"for_a_plugin": 2})
    assert [is_note for *_, is_note in found(repo)] == [True]
    repo.script("stop", TUNABLE)
    assert [is_note for *_, is_note in found(repo)] == [False]
    repo.script("stop", TUNABLE + 'setting(f"{SECONDS}_more", 1)')
    assert [is_note for *_, is_note in found(repo)] == [True]


def test_the_entry_has_time_for_the_timeout_that_the_repository_chose(repo):
    repo.install("--host", "claude", stop=TUNABLE)
    repo.write(SETTINGS, {"seconds": 5000})
    repo.run("install", "--check", status=1)
    repo.run("install")
    assert repo.entry("claude", "Stop")["timeout"] > 5000


def test_a_failure_policy_cannot_be_a_setting(repo):
    repo.script("stop", TUNABLE.replace("timeout=SECONDS", 'on_error=setting("policy", "deny")'))
    assert "on_error must be a literal" in repo.run("install", status=1).err


@pytest.mark.parametrize("is_installed", [True, False])
def test_a_script_that_a_test_imports_reads_the_file(repo, is_installed):
    repo.script("stop", TUNABLE)
    repo.write(SETTINGS, {"branches": ["trunk"]})
    if is_installed:
        repo.run("install")
    code = "import stop; print(stop.BRANCHES)"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=repo.hooks) == b"['trunk']\n"


def test_the_recipes_settings_are_distinct_plain_and_in_the_manual():
    settings = settings_read_in(TEMPLATES / "recipes")
    page = (CHECKOUT / "docs/recipes.md").read_text()
    names = Counter(one.name for one in settings)
    assert [name for name, count in names.items() if count > 1] == ["files_with_secrets"]
    assert len(names) > len(recipe_names()) // 2
    assert [one for one in settings if one.default is ... or f"`{one.name}`" not in page] == []


def test_a_recipe_obeys_its_setting_and_keeps_the_agent_from_changing_it(repo):
    repo.run("new", "--recipe", "protect-files", "--host", "claude", "--dir", "policy")
    path = repo.write("policy/settings.json", {"more_read_only": ["Migrations/"]})
    for file in ("db/migrations/1.sql", path, SETTINGS):
        repo.run("try", "policy/protect_files.py", "--write", file, "--expect", "deny")
