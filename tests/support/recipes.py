"""A recipe's functions and constants, loaded afresh, and stand-ins for what it runs."""

import runpy
from pathlib import Path
from types import SimpleNamespace

# Not from `hookgen.resources`, since the runtime's tests also run where the tool is not installed.
TEMPLATES = Path(__file__).parents[2] / "templates"


def recipe(name):
    return SimpleNamespace(**runpy.run_path(str(TEMPLATES / f"recipes/{name}.py")))


def program(path, body):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)
    return path
