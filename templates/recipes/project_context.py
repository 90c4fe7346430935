#!/usr/bin/env python3
"""Tell the model the project's name, version, branch and conventions at the start."""

from __future__ import annotations

from hookgen_events import SessionStartInput, SessionStartOutput, on_session_start
from hookgen_runtime import project_facts, run, setting

CONVENTIONS = setting(
    "conventions",
    [
        "Follow the style of the code around a change.",
        "Run the tests before you stop.",
    ],
)


@on_session_start(timeout=10)
def describe(event: SessionStartInput) -> SessionStartOutput:
    project = project_facts(event.project_dir)
    facts = {
        "Project": project["name"],
        "Version": project["version"],
        "Branch": project["branch"],
        "Conventions": " ".join(CONVENTIONS),
    }
    lines = [f"{name}: {value}" for name, value in facts.items() if value]
    return SessionStartOutput(additional_context="\n".join(lines))


if __name__ == "__main__":
    run(describe)
