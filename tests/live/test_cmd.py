"""The entry for a host that starts cmd.exe on Windows, under Wine's cmd. This is not Windows."""

import json
import os
import subprocess
from pathlib import Path

import pytest

from support.repository import CHECKOUT, GUARD, Done

# A list of arguments is quoted for Windows as Node quotes it.
SPAWN = """
import json, os, subprocess, sys
call = json.load(open(sys.argv[1], encoding="utf-8"))
os.environ["PATH"] = os.path.dirname(os.path.abspath(sys.argv[1])) + ";" + os.environ["PATH"]
os.environ.update(call["variables"])
done = subprocess.run(["cmd.exe", "/d", "/s", "/c", call["line"]], capture_output=True)
print(json.dumps([done.returncode, done.stdout.decode(), done.stderr.decode(errors="replace")]))
"""
# Git for Windows does not run under Wine. This prints its arguments, and exits as it is told to.
GIT = "@echo %*\r\n@if %4==if exit /b %TEST%\r\n@exit /b %HOOKS%\r\n"


@pytest.fixture(scope="module")
def windows_python():
    folder = Path(os.environ["HOOKGEN_HOSTS"]).with_name("hookgen-ci-tools-windows")
    if not (folder / "python").exists():
        subprocess.run([CHECKOUT / ".ci/windows-python", folder], check=True)
    return folder / "python"


@pytest.fixture
def in_cmd(windows_python, tmp_path):
    (tmp_path / "git.bat").write_bytes(GIT.encode())

    def run(line, test, hooks):
        file = tmp_path / "call.json"
        file.write_text(json.dumps({"line": line, "variables": {"TEST": test, "HOOKS": hooks}}))
        words = [windows_python, "-c", SPAWN, file]
        quiet = {"stdin": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        return Done(*json.loads(subprocess.check_output(words, **quiet)))

    return run


def test_git_gets_the_words_that_bash_would_give_it_and_a_failure_denies(repo, in_cmd):
    repo.install("--host", "qwen", guard=GUARD)
    line = repo.entry("qwen")["command"]
    test, call, _ = (part.split()[1:] for part in line.split("||"))
    answered, failed, no_hooks = (in_cmd(line, *how) for how in ("10", "11", "01"))
    assert [one.split() for one in answered.out.splitlines()] == [test, call]
    assert (answered.status, failed.status, no_hooks.status) == (0, 2, 0)
