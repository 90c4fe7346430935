import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from support.learning import GATHERING, learned_report

RIG = Path(__file__).parent / "rig"


def pytest_configure(config):
    """Install the hosts once, and before any test moves HOME. One that can't be had is an error."""
    latest = config.getoption("--latest")
    folder = Path.home() / ".cache" / ("hookgen-hosts-latest" if latest else "hookgen-hosts")
    os.environ.setdefault("HOOKGEN_HOSTS", str(folder))
    if latest and not hasattr(config, "workerinput"):
        os.environ[GATHERING] = recordings = tempfile.mkdtemp(prefix="hookgen-recordings-")
        config.add_cleanup(lambda: shutil.rmtree(recordings))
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
            "kilo",
            "pi",
            "vscode",
            "schema-tools",
            "typescript",
        ]
        subprocess.run(
            [RIG / "install", *hosts], env=os.environ | {"HOOKGEN_LATEST": "1" * latest}, check=True
        )


def pytest_terminal_summary(terminalreporter, config):
    """Print what the latest hosts sent that the stock schema lacks."""
    if not config.getoption("--latest") or hasattr(config, "workerinput"):
        return
    report = learned_report(os.environ[GATHERING])
    terminalreporter.section("hookgen schema --learn")
    terminalreporter.write(report)
    if summary := os.environ.get("GITHUB_STEP_SUMMARY"):
        with open(summary, "a", encoding="utf-8") as file:
            file.write(f"## What the latest hosts add to the schema\n\n{report}")
