import os
import subprocess
from pathlib import Path

RIG = Path(__file__).parent / "rig"


def pytest_configure(config):
    """Install the hosts once, and before any test moves HOME. One that can't be had is an error."""
    latest = config.getoption("--latest")
    folder = Path.home() / ".cache" / ("hookgen-hosts-latest" if latest else "hookgen-hosts")
    os.environ.setdefault("HOOKGEN_HOSTS", str(folder))
    if not hasattr(config, "workerinput") and not os.environ.get("RIG_INSTALLED"):
        hosts = [
            "claude",
            "copilot",
            "codex",
            "gemini",
            "qwen",
            "claude_sdk",
            "opencode",
            "opencode2",
            "pi",
            "vscode",
            "schema-tools",
            "typescript",
        ]
        subprocess.run(
            [RIG / "install", *hosts], env=os.environ | {"HOOKGEN_LATEST": "1" * latest}, check=True
        )
