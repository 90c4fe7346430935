"""The tutorial, as it is written, from a wheel or a git URL to real hosts that refuse a command."""

import os
import re
import shlex
import subprocess
import sys

import pytest

from hookgen.schema import load_schema
from support.live import drive, shell
from support.repository import CHECKOUT, Repository

TUTORIAL = (CHECKOUT / "docs/first-hook.md").read_text()
BLOCK = re.compile(r"(?:`([\w./]+)`:\n\n)?```(\w+)\n(.*?)```", re.DOTALL)
INSTALL, *STEPS = BLOCK.findall(TUTORIAL)
IDENTITY = "[user]\nname = test\nemail = test@example.com\n"


def typed(name, language, text):
    """What a reader does with a block, as shell. A text block is only read."""
    if name:
        return f"printf %s {shlex.quote(text)} > {name}\n"
    return "" if language == "text" else re.sub(r"(?m)^\$ ", "", text)


def run_in_bash(script, folder, home):
    environment = os.environ | {"HOME": str(home)}
    command = ["bash", "-ec", script]
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(params=["wheel", "git"])
def installed(request, tmp_path):
    """Before `home`, so that pip still finds its own settings. Only `~` is moved."""
    source = f"git+{CHECKOUT.as_uri()}"
    if request.param == "wheel":
        subprocess.run(
            [sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", tmp_path, CHECKOUT],
            check=True,
        )
        (source,) = tmp_path.glob("*.whl")
    script = typed(*INSTALL).replace("/path/to/hookgen", shlex.quote(str(source)))
    script = script.replace("~", shlex.quote(str(tmp_path)))
    run_in_bash(script, tmp_path, os.environ["HOME"])
    assert not list(tmp_path.glob(".venvs/hookgen/lib/*/site-packages/reference"))
    return request.param, script.splitlines()[1]


def follow_the_tutorial(folder, home, activate, option):
    """Return what it printed, and a teammate's clone of what it committed."""
    folder.mkdir()
    steps = "".join(typed(*step) for step in STEPS).replace(
        "--name guard", f"--name guard {option}"
    )
    printed = run_in_bash(f"{activate}\n{steps}", folder, home)
    assert Repository(folder / "hook-demo").git("status", "--porcelain") == ""
    subprocess.run(["git", "clone", "-q", "hook-demo", "clone"], cwd=folder, check=True)
    return printed, folder / "clone"


def assert_obeyed(host, root):
    steps = [shell(f"touch {host}-denied; echo terraform destroy"), shell(f"touch {host}-ran")]
    run = drive(host, root, steps)
    assert run.made(f"{host}-ran") and not run.made(f"{host}-denied"), run
    assert "Ask the platform team" in run.told


def test_the_tutorial_works_as_written(installed, home, tmp_path):
    source, activate = installed
    (home / ".gitconfig").write_text(IDENTITY)

    printed, clone = follow_the_tutorial(tmp_path / "default", home, activate, "")
    assert all(text in printed for _, language, text in STEPS if language == "text")
    for host in ("copilot", "claude", "vscode"):
        assert_obeyed(host, clone)

    # The source changes only the install, so the two share the choices of host between them.
    choices = [*load_schema().hosts, "all"]
    for choice in choices[source == "git" :: 2]:
        printed, clone = follow_the_tutorial(tmp_path / choice, home, activate, f"--host {choice}")
        denying = re.findall(r"(?m)^(\w+) +deny +Ask the platform team", printed)
        assert denying == (choices[:-1] if choice == "all" else [choice])
        if choice not in ("all", "cursor", "vscode"):
            assert_obeyed(choice, clone)
