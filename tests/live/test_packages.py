"""The manual's ways to a third-party package, with the real pip and uv."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from support.policies import commit
from support.repository import CHECKOUT, Repository

ENVIRONMENT = dict(os.environ)  # before the tests move HOME, for pip's config
GUARD = """
import tomli_w

@on_pre_tool_use()
def guard(event):
    return PreToolUseOutput.deny(tomli_w.dumps({"no": 1}))
"""


def pip(*arguments):
    subprocess.run([sys.executable, "-m", "pip", "-q", *arguments], env=ENVIRONMENT, check=True)


@pytest.fixture
def uv(repo, tmp_path, monkeypatch):
    """It is on the PATH, and finds its packages in a folder."""
    pip("download", "--dest", tmp_path / "wheels", "pyyaml", "tomli-w")
    repo.write(tmp_path / "bin/.keep", "")
    (tmp_path / "bin/uv").symlink_to(Path(sys.executable).with_name("uv"))
    monkeypatch.setenv("PATH", f"{tmp_path / 'bin'}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("UV_FIND_LINKS", str(tmp_path / "wheels"))
    monkeypatch.setenv("UV_OFFLINE", "1")
    monkeypatch.setenv("UV_PYTHON", os.path.realpath(sys.executable))


def test_a_package_in_the_folder_comes_along_with_the_hooks(repo, tmp_path):
    policy = Repository(tmp_path / "policy")
    pip("install", "--target", policy.hooks, "--no-compile", "tomli-w")
    policy.install("--host", "claude", guard=GUARD)
    commit(policy)
    repo.run("add", policy.root)
    repo.run("check")
    assert "no = 1" in repo.run("try", repo.hooks / "guard.py", "--shell", "ls").out


def test_uv_run_gives_the_projects_packages_but_ignores_a_scripts_header(repo, uv):
    script = repo.script("guard", GUARD)
    script.write_text('# /// script\n# dependencies = ["tomli-w"]\n# ///\n' + script.read_text())
    project = '[project]\nname = "app"\nversion = "1"\ndependencies = [{}]\n'
    repo.write("pyproject.toml", project.format(""))
    repo.run("install", "--host", "claude", "--python", "uv run")
    assert "uv run lacks tomli-w" in repo.run("check", status=1).out
    repo.write("pyproject.toml", project.format('"tomli-w"'))
    repo.run("check")
    assert "no = 1" in repo.run("try", script, "--shell", "ls").out


def test_the_manuals_program_gets_the_packages_of_its_header(repo, uv):
    page = (CHECKOUT / "docs/packages.md").read_text()
    script = repo.write(*re.search(r"`(\S+)`:\n\n```python\n(.*?)```", page, re.DOTALL).groups())
    repo.run("install", "--host", "claude")
    assert repo.run("check", "--json").json["findings"] == []
    assert "not YAML" in repo.run("try", script, "--write", "a.yaml", "--text", "a: [").out
    repo.run("try", script, "--write", "a.yaml", "--text", "a: 1", "--expect", "run")
