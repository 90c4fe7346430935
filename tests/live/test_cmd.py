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
done = subprocess.run(["cmd.exe", "/d", "/s", "/c", call["line"]], capture_output=True)
print(json.dumps([done.returncode, done.stdout.decode(), done.stderr.decode(errors="replace")]))
"""
# Git for Windows does not run under Wine, so this stands in for it and prints its arguments.
GIT = b"@echo %*\r\n@exit /b 1\r\n"


@pytest.fixture(scope="module")
def windows_python():
    folder = Path(os.environ["HOOKGEN_HOSTS"]).with_name("hookgen-ci-tools-windows")
    if not (folder / "python").exists():
        subprocess.run([CHECKOUT / ".ci/windows-python", folder], check=True)
    return folder / "python"


def test_git_gets_the_words_that_bash_would_give_it(repo, windows_python, tmp_path):
    """Wine's cmd runs what follows `||` even after a success, so the statuses can't be tested."""
    repo.install("--host", "qwen", guard=GUARD)
    line = repo.entry("qwen")["command"]
    (tmp_path / "git.bat").write_bytes(GIT)
    (tmp_path / "call.json").write_text(json.dumps({"line": line}))
    words = [windows_python, "-c", SPAWN, tmp_path / "call.json"]
    quiet = {"stdin": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    done = Done(*json.loads(subprocess.check_output(words, **quiet)))
    test, call, _ = (part.split()[1:] for part in line.split("||"))
    assert [one.split() for one in done.out.splitlines()] == [test, call]
