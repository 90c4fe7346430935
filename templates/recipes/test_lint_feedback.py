import sys
from pathlib import Path

import pytest
from hookgen.testing import Hook, event, write

FUSSY_LINTER = f"""#!{sys.executable}
import sys
if "TODO" in open(sys.argv[-1]).read():
    print("There is a TODO")
    sys.exit(1)
"""


@pytest.fixture
def hook(tmp_path: Path) -> Hook:
    linter = tmp_path / ".venv/bin/ruff"
    linter.parent.mkdir(parents=True)
    linter.write_text(FUSSY_LINTER)
    linter.chmod(0o755)
    (tmp_path / "bad.py").write_text("# TODO")
    (tmp_path / "good.py").write_text("x = 1")
    return Hook.beside(__file__, cwd=tmp_path)


def test_it_tells_the_model_only_of_findings(hook: Hook) -> None:
    hook.run_on("claude", write("bad.py", result="done")).expect("run", context="TODO")
    assert not hook.run_on("claude", write("good.py", result="done")).obeyed


def test_it_leaves_out_an_old_finding(hook: Hook, tmp_path: Path) -> None:
    hook.run_on("claude", write("bad.py"))
    (tmp_path / "bad.py").write_text("# TODO\nx = 1")
    assert not hook.run_on("claude", write("bad.py", result="done")).obeyed


def test_it_waits_for_the_end_of_the_turn_in_vscode(hook: Hook, tmp_path: Path) -> None:
    hook.run_on("vscode", write("good.py"))
    hook.run_on("vscode", write("good.py", result="done"))
    (tmp_path / "good.py").write_text("# TODO")
    hook.run_on("vscode", event("Stop")).expect("block", reason="TODO")
    hook.run_on("vscode", event("Stop")).expect("run")
