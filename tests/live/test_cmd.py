"""The entry for a host that starts cmd.exe on Windows, under Wine's cmd. This is not Windows."""

import json
import os
import subprocess
from pathlib import Path

import pytest

from support.packs import plugin_entry
from support.payloads import shell_call
from support.repository import CHECKOUT, GUARD, Done, denial

# A list of arguments is quoted for Windows as Node quotes it.
SPAWN = """
import json, os, subprocess, sys
call = json.load(open(sys.argv[1], encoding="utf-8"))
os.environ["PATH"] += ";" + os.path.dirname(sys.executable)
os.environ["USERPROFILE"] = os.path.join(os.path.dirname(os.path.abspath(sys.argv[1])), "Ada L")
words = ["cmd.exe", "/d", "/s", "/c", call["line"]]
done = subprocess.run(words, input=call["stdin"].encode(), capture_output=True)
print(json.dumps([done.returncode, done.stdout.decode(), done.stderr.decode(errors="replace")]))
"""
REASON = "Ask the platform team."


@pytest.fixture(scope="module")
def windows_python():
    folder = Path(os.environ["HOOKGEN_HOSTS"]).with_name("hookgen-ci-tools-windows")
    if not (folder / "python").exists():
        subprocess.run([CHECKOUT / ".ci/windows-python", folder], check=True)
    return folder / "python"


@pytest.fixture
def in_cmd(windows_python, tmp_path):
    def run(line, cwd, command):
        stdin = json.dumps(shell_call("qwen", command))
        file = tmp_path / "call.json"
        file.write_text(json.dumps({"line": line, "stdin": stdin}))
        words = [windows_python, "-c", SPAWN, file]
        quiet = {"stdin": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        return Done(*json.loads(subprocess.check_output(words, cwd=cwd, **quiet)))

    return run


def test_it_guards_fails_closed_and_lets_a_branch_without_hooks_work(repo, in_cmd):
    inner = repo.write("packages/web/file", "").parent
    repo.install("--host", "qwen", "--subfolder", inner, guard=GUARD)
    line = repo.entry("qwen")["command"]
    (group,) = repo.read_json("packages/web/.qwen/settings.json")["hooks"]["PreToolUse"]

    assert denial("qwen", in_cmd(line, repo.root, "forbidden")) == REASON
    assert denial("qwen", in_cmd(group["hooks"][0]["command"], inner, "forbidden")) == REASON
    harmless = in_cmd(line, repo.root, "ls")
    assert (harmless.status, harmless.out) == (0, "{}")

    repo.run("install", "--python", "windows=no-python")
    broken = in_cmd(repo.entry("qwen")["command"], repo.root, "ls")
    assert broken.status == 2 and "hookgen could not run" in broken.err

    repo.hooks.rename(repo.root / "elsewhere")
    assert in_cmd(line, repo.root, "ls").status == 0


def test_a_plugins_entry_guards_and_fails_closed(repo, in_cmd, tmp_path):
    repo.script("guard", GUARD)
    out = tmp_path / "Ada L/.qwen/extensions/guards"
    repo.run("pack", "--name", "guards", "--out", out)
    line = plugin_entry(out, "qwen")[0]["command"]
    assert denial("qwen", in_cmd(line, repo.root, "forbidden")) == REASON
    (out / "guards/code/hookgen_launcher.py").unlink()
    assert in_cmd(line, repo.root, "ls").status == 2
