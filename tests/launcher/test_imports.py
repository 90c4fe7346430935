"""A hook pays for every import on every call, so the set is fixed here."""

import os
import re
import subprocess
import sys

from support.payloads import shell_call
from support.repository import GUARD, Repository, denial

BUILT_IN = {"__future__", "atexit", "faulthandler", "gc"}


def imported(report):
    return set(re.findall(r"(?m)^import time:\s+\d+ \|\s+\d+ \| +(\S+)$", report))


def test_a_hook_loads_nothing_heavier_than_json(repo):
    repo.install(guard="from hookgen_events import PreToolUseOutput, on_pre_tool_use\n" + GUARD)
    script = repo.hooks / "guard.py"
    script.write_text(script.read_text().replace("from hookgen_events import *\n", ""))
    repo.settle()
    env = {"PYTHONPROFILEIMPORTTIME": "1"}
    baseline = subprocess.run(
        ["python3", "-X", "importtime", "-c", "import json"],
        capture_output=True,
        text=True,
        check=True,
    )

    loaded = imported(repo.call("claude", shell_call("claude", "forbidden"), env=env).err)

    ours = {name for name in loaded if name.startswith("hookgen")}
    assert loaded - ours - imported(baseline.stderr) <= BUILT_IN
    assert {name for name in ours if name.startswith("hookgen_events.")} == {
        "hookgen_events._catalog",
        "hookgen_events._common",
        "hookgen_events.pre_tool_use",
    }
    assert ours.isdisjoint(
        f"hookgen_runtime.{name}" for name in ("_shell", "_files", "_wire.tables", "_for_the_tool")
    )


def compiled(repo):
    """The copies that a call leaves to Python's own loader."""
    done = repo.call("claude", shell_call("claude", "forbidden"), env={"PYTHONVERBOSE": "1"})
    assert denial("claude", done)
    return set(re.findall(r"# code object from .*hookgen_(?:runtime|events).*?/(\w+)\.", done.err))


def test_bytecode_of_a_copy_is_used_only_while_it_fits_its_file(repo):
    repo.install(guard=GUARD)
    repo.settle()
    first = {"__init__", "_start"}
    assert compiled(repo) == first

    longer, later = (
        repo.hooks / f"hookgen_runtime/_wire/{name}.py" for name in ("json_rules", "tool")
    )
    before = longer.stat()
    longer.write_text(longer.read_text() + "\n")
    os.utime(longer, ns=(before.st_atime_ns, before.st_mtime_ns))
    os.utime(later, (0, 0))
    next(repo.hooks.glob("hookgen_runtime/_personal/__pycache__/log.*")).write_bytes(b"")
    assert compiled(repo) == first | {"json_rules", "tool", "log"}
    assert compiled(repo) == first


ORDINARY = """
import importlib, inspect, json, runpy, hookgen_runtime

@on_pre_tool_use()
def where(event):
    assert "def loads" in inspect.getsource(importlib.reload(json))
    assert "main" in runpy.run_module("json.tool")
    return PreToolUseOutput.deny(hookgen_runtime.run.__code__.co_filename)
"""


def test_modules_that_came_by_the_short_way_are_ordinary_even_after_a_move(repo):
    repo.install(where=ORDINARY)
    repo.settle()
    moved = Repository(repo.root.rename(repo.root.with_name("moved")))
    reason = denial("claude", moved.call("claude", shell_call("claude")))
    assert reason == str(moved.hooks / "hookgen_runtime/_launch/launcher.py")


def test_help_and_new_do_not_import_the_code_generator(repo):
    for arguments in (["--help"], ["new", "Stop"]):
        command = [sys.executable, "-X", "importtime", "-m", "hookgen", *arguments]
        loaded = imported(
            subprocess.run(
                command, cwd=repo.root, capture_output=True, text=True, check=True
            ).stderr
        )
        assert "typer" in loaded and "datamodel_code_generator" not in loaded


def test_generating_imports_neither_package_that_it_may_have_to_rebuild(tmp_path):
    command = [sys.executable, "-X", "importtime", "-m", "hookgen", "generate", "--out", tmp_path]
    loaded = imported(subprocess.run(command, capture_output=True, text=True, check=True).stderr)
    assert "datamodel_code_generator" in loaded and loaded.isdisjoint(
        {"hookgen_events", "hookgen_runtime"}
    )
