"""Gathers the recordings of live runs, so that a run with --latest can print what they teach."""

import contextlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

from hookgen.runtime import RECORDING_SWITCH

GATHERING = "RIG_RECORDINGS"  # names the folder that gets them
RECORDED_MODULES = ("test_conformance.py", "test_learn.py")  # others check the folder of hooks


@contextlib.contextmanager
def gathered_recordings(root):
    """Record the calls of a host that runs in `root`, if this run gathers them."""
    test_file = os.environ.get("PYTEST_CURRENT_TEST", "").partition("::")[0]
    if not os.environ.get(GATHERING) or Path(test_file).name not in RECORDED_MODULES:
        yield
        return
    from support.repository import hookgen

    hookgen("record", cwd=root)
    try:
        yield
    finally:
        for path in (root / ".agents/hooks" / RECORDING_SWITCH).parent.glob("*.json"):
            shutil.copy(path, os.environ[GATHERING])


def learned_report(folder):
    """Markdown, with what `schema --learn` says and the overlay that it prints."""
    command = [sys.executable, "-m", "hookgen", "schema", "--learn", ".", "--schema", "stock"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    return f"```text\n{done.stderr}```\n\n```json\n{done.stdout}```\n"
