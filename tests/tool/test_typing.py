"""In a user's repository, with only the stubs, checkers catch the usual mistakes."""

import importlib.util
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

HOOK = """from __future__ import annotations

from hookgen_events import PreToolUseInput, PreToolUseOutput, StopInput, StopOutput
from hookgen_events import on_pre_tool_use, on_stop
from hookgen_runtime import run


@on_pre_tool_use(tools=["shell"])
def right(event: PreToolUseInput) -> PreToolUseOutput | None:
    print(event.tool.comand)  # wrong
    print(event.sesion_id)  # wrong
    print(event.host == "cluade")  # wrong
    print(PreToolUseOutput(permission_decision="refuse"))  # wrong
    print(PreToolUseOutput(additonal_context="x"))  # wrong
    print(PreToolUseOutput.block("x"))  # wrong
    return PreToolUseOutput.deny(event.tool.paths[0], system_message=event.cwd)


@on_stop
async def also_right(event: StopInput) -> StopOutput:
    return StopOutput.block("x")


@on_pre_tool_use()  # wrong
def another_events_output(event: PreToolUseInput) -> StopOutput:
    return StopOutput()


run(right, also_right)
"""
WRONG = {number for number, line in enumerate(HOOK.splitlines(), 1) if line.endswith("# wrong")}
HAS_PYRIGHT = importlib.util.find_spec("pyright") or os.environ.get("CI")


@pytest.mark.parametrize(
    "checker",
    [
        ["mypy", "--strict", "--no-site-packages"],
        pytest.param(
            ["pyright", "--pythonversion", "3.9"],
            marks=pytest.mark.skipif(not HAS_PYRIGHT, reason="in the dev extra"),
        ),
    ],
    ids=lambda checker: checker[0],
)
@pytest.mark.all_stubs
def test_exactly_the_wrong_lines_are_rejected(repo, checker):
    repo.run("new", "Stop")
    repo.write(".agents/hooks/pyrightconfig.json", {"reportUnnecessaryComparison": True})
    repo.write(".agents/hooks/hook.py", HOOK)
    done = subprocess.run(
        [sys.executable, "-m", *checker, "hook.py"],
        cwd=repo.hooks,
        capture_output=True,
        text=True,
        check=False,
    )
    errors = re.findall(r"(\w+)\.py:(\d+):.*error", done.stdout)
    assert {(name, int(line)) for name, line in errors} == {("hook", line) for line in WRONG}, (
        done.stdout
    )


@pytest.mark.skipif(not HAS_PYRIGHT, reason="in the dev extra")
@pytest.mark.all_stubs
def test_pyright_finds_nothing_in_hookgens_files(repo, tmp_path):
    repo.run("new", "PreToolUse")
    folder = tmp_path / "hooks"  # pyright skips what is under a folder such as .agents
    shutil.copytree(repo.hooks, folder, ignore=shutil.ignore_patterns("test_*"))
    command = [sys.executable, "-m", "pyright", "--pythonversion", "3.9", "--outputjson"]
    report = json.loads(
        subprocess.run(command, cwd=folder, capture_output=True, check=False).stdout
    )
    assert report["summary"]["filesAnalyzed"] == len(list(folder.rglob("*.py*"))) - 1  # the archive
    found = [(Path(one["file"]).name, one["message"]) for one in report["generalDiagnostics"]]
    assert found == []
