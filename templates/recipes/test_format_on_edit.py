import sys
from pathlib import Path

import pytest
from hookgen.testing import Hook, event, write

SHOUTING_FORMATTER = f"""#!{sys.executable}
import pathlib, sys
file = pathlib.Path(sys.argv[-1])
file.write_text(file.read_text().upper())
"""


@pytest.mark.parametrize("host", ["claude", "vscode"])
@pytest.mark.parametrize(("name", "after"), [("a b.py", "X=1"), ("notes.txt", "x=1")])
def test_it_formats_by_type(tmp_path: Path, host: str, name: str, after: str) -> None:
    formatter = tmp_path / ".venv/bin/ruff"
    formatter.parent.mkdir(parents=True)
    formatter.write_text(SHOUTING_FORMATTER)
    formatter.chmod(0o755)
    hook = Hook.beside(__file__, cwd=tmp_path)

    hook.run_on(host, write(name))
    (tmp_path / name).write_text("x=1")
    hook.run_on(host, write(name, result="done"))
    hook.run_on(host, event("Stop"))

    assert (tmp_path / name).read_text() == after
