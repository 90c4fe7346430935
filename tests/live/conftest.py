import os
import subprocess
from pathlib import Path

RIG = Path(__file__).parent / "rig"

# Before any test moves HOME.
os.environ.setdefault("HOOKGEN_HOSTS", str(Path.home() / ".cache/hookgen-hosts"))


def pytest_configure(config):
    if not hasattr(config, "workerinput") and not os.environ.get("HOOKGEN_SKIP_INSTALL"):
        subprocess.run(
            [RIG / "install", "claude", "copilot", "codex", "gemini", "vscode"], check=True
        )
