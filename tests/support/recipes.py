"""A recipe's functions and constants, loaded afresh, and stand-ins for what it runs."""

import runpy
from types import SimpleNamespace

from hookgen.resources import TEMPLATES


def recipe(name):
    return SimpleNamespace(**runpy.run_path(str(TEMPLATES / f"recipes/{name}.py")))


def program(path, body):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)
    return path
