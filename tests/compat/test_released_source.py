"""A project that the first release wrote can be a source, and can take one."""

import json
import shutil

import pytest

from compat.release import AGENT, shell_payload
from support.policies import STOP, refusal
from support.repository import Repository, denial


@pytest.fixture
def released(release, tmp_path, home):
    project = Repository(tmp_path / "policy")
    shutil.copytree(release / "team", project.root, dirs_exist_ok=True)
    return project


def test_its_scripts_are_added_and_obeyed_but_not_its_agents(repo, released):
    assert "schema of its own" in refusal(repo, "add", released.root)
    manifest = released.hooks / "hookgen.json"
    manifest.write_text(json.dumps({**json.loads(manifest.read_text()), "schema": ""}))
    repo.run("add", released.root, "--only", "block_dangerous", "--only", "screen")
    for command, reason in [("git push --force", "forced push"), ("screened", "by bash")]:
        assert reason in denial("codex", repo.call("codex", shell_payload("codex", command)))
    repo.run("remove", "policy")
    assert "reviewer_only.py belongs to a custom agent" in repo.run("add", released.root).err
    copies = repo.read_json(".agents/hooks/hookgen_sources/policy.json")["files"]
    assert list(copies) == ["block_dangerous.py", "guard.py", "screen.sh"]


def test_adding_to_it_upgrades_it_and_keeps_its_agents_script_apart(released, repo):
    repo.script("later", STOP)
    released.run("add", repo.root)
    released.run("install", "--check")
    assert AGENT in (released.hooks / "reviewer_only.py").read_text()
