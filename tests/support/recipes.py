"""A recipe's functions and constants, loaded afresh."""

import runpy
from types import SimpleNamespace

from hookgen.resources import TEMPLATES


def recipe(name):
    return SimpleNamespace(**runpy.run_path(str(TEMPLATES / f"recipes/{name}.py")))
