"""Helpers for the tests of what a guard refuses, and of the ordinary work that looks like it.

The commands are only judged, never run. PowerShell's start with `PS> `, and ⏎ breaks a line.
"""

import pytest

from hookgen_events import PreToolUseInput
from support.recipes import recipe

TOKEN = "ghp_" + "Zq9Xk7" * 6


def call(tool, root="/p", **arguments):
    return PreToolUseInput(host="claude", tool_name=tool, tool_input=arguments, cwd=str(root))


def refuses(name, line, root="/p"):
    tool = "PowerShell" if line.startswith("PS> ") else "Bash"
    command = line.removeprefix("PS> ").replace("⏎", "\n").replace("«token»", TOKEN)
    return recipe(name).guard(call(tool, root, command=command)) is not None


def verdicts(refused, let_through):
    rows = [(line, True) for line in refused.strip().splitlines()]
    rows += [(line, False) for line in let_through.strip().splitlines()]
    return pytest.mark.parametrize(("line", "is_refused"), rows)
