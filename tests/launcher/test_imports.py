"""A hook pays for every import on every call, so the set is fixed here."""

import re
import subprocess
import sys

from support.payloads import shell_call
from support.repository import GUARD

BUILT_IN = {"__future__", "atexit", "faulthandler", "gc", "signal"}
BUILT_IN |= {"importlib", "importlib.machinery", "warnings"}
TO_RECORD_A_DENIAL = {"hashlib", "_hashlib", "_blake2", "contextlib", "fcntl", "shlex"}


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

    passed, loaded = (
        imported(repo.call("claude", shell_call("claude", command), env=env).err)
        for command in ("ls", "forbidden")
    )

    ours = {name for name in loaded if name.startswith("hookgen")}
    assert passed - ours - imported(baseline.stderr) <= BUILT_IN
    assert loaded - ours - imported(baseline.stderr) <= BUILT_IN | TO_RECORD_A_DENIAL
    assert not any(re.search("modes|verdicts|allow|exceptions|own_commands", one) for one in passed)
    assert {name for name in ours if name.startswith("hookgen_events.")} == {
        "hookgen_events._catalog",
        "hookgen_events._common",
        "hookgen_events.pre_tool_use",
    }
    assert ours.isdisjoint(
        f"hookgen_runtime.{name}" for name in ("_shell", "_files", "_wire.tables", "_for_the_tool")
    )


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
