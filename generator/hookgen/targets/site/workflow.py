"""The GitHub Pages workflow."""

from pathlib import Path

from hookgen.errors import HookgenError, shown
from hookgen.files.changes import Change, apply
from hookgen.targets.rendering import render

WORKFLOW = ".github/workflows/hook-docs.yml"
SOURCE_VARIABLE = "HOOKGEN_SOURCE"


def workflow_text(*, from_checkout: bool = False) -> str:
    return render("site/workflow.yml", from_checkout=from_checkout, variable=SOURCE_VARIABLE)


def write_workflow(root: Path) -> Path:
    path = root / WORKFLOW
    if path.exists():
        raise HookgenError(
            f"{shown(path)} is already there. To replace it, remove it and run the command again."
        )
    apply([Change(path, None, workflow_text())])
    return path
