#!/usr/bin/env python3
"""Tell the model the project's name, version, branch and conventions at the start."""

from __future__ import annotations

import json
import re
import subprocess
from pathlib import Path

from hookgen_events import SessionStartInput, SessionStartOutput, on_session_start
from hookgen_runtime import run, setting

CONVENTIONS = setting(
    "conventions",
    [
        "Follow the style of the code around a change.",
        "Run the tests before you stop.",
    ],
)
MANIFESTS = ["package.json", "pyproject.toml", "Cargo.toml", "composer.json"]


@on_session_start(timeout=10)
def describe(event: SessionStartInput) -> SessionStartOutput:
    root = Path(event.project_dir)
    facts = {
        "Project": declared(root, "name") or root.name,
        "Version": declared(root, "version"),
        "Branch": branch(root),
        "Conventions": " ".join(CONVENTIONS),
    }
    lines = [f"{name}: {value}" for name, value in facts.items() if value]
    return SessionStartOutput(additional_context="\n".join(lines))


def declared(root: Path, key: str) -> str:
    for path in (root / name for name in MANIFESTS if (root / name).is_file()):
        text = path.read_text("utf-8-sig", "replace")
        facts = json.loads(text) if path.suffix == ".json" else toml_facts(text)
        if facts.get(key):
            return str(facts[key])
    return ""


def toml_facts(text: str) -> dict[str, str]:
    """The strings in the project's own table, since Python 3.9 can't parse TOML."""
    table = r"(?ms)^\[(?:project|package|tool\.poetry)\](.*?)(?=^\[|\Z)"
    lines = "".join(re.findall(table, text))
    return dict(re.findall(r"""(?m)^\s*(\w+)\s*=\s*["']([^"']+)""", lines))


def branch(root: Path) -> str:
    command = ["git", "-C", str(root), "branch", "--show-current"]
    try:
        done = subprocess.run(command, capture_output=True, check=False)
    except FileNotFoundError:
        return ""
    return done.stdout.decode(errors="replace").strip()


if __name__ == "__main__":
    run(describe)
