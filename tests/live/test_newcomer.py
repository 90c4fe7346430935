"""From an installed wheel or a git URL to real hosts that refuse a command."""

import re
import subprocess
import sys

import pytest

from support.live import drive, shell
from support.repository import CHECKOUT

README_GUARD = re.search(r"```python\n(.*?)```", (CHECKOUT / "README.md").read_text(), re.DOTALL)[1]


@pytest.fixture(params=["wheel", "git"])
def installed(request, tmp_path):
    """Before `home`, so that pip still finds its own settings."""
    source = f"git+{CHECKOUT.as_uri()}"
    if request.param == "wheel":
        subprocess.run(
            [sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", tmp_path, CHECKOUT],
            check=True,
        )
        (source,) = tmp_path.glob("*.whl")
    subprocess.run([sys.executable, "-m", "venv", tmp_path / "venv"], check=True)
    subprocess.run([tmp_path / "venv/bin/pip", "install", "-q", "--no-compile", source], check=True)
    assert not list(tmp_path.glob("venv/lib/*/site-packages/reference"))
    return tmp_path / "venv/bin/hookgen"


def test_a_scaffolded_guard_is_obeyed(installed, repo):
    subprocess.run([installed, "new", "PreToolUse"], cwd=repo.root, check=True)
    (repo.hooks / "pre_tool_use.py").write_text(README_GUARD)
    for host in ("copilot", "claude", "vscode"):
        steps = [shell(f"touch {host}-denied; echo terraform destroy"), shell(f"touch {host}-ran")]
        run = drive(host, repo.root, steps)
        assert run.made(f"{host}-ran") and not run.made(f"{host}-denied"), run
        assert "Ask the platform team." in run.told
