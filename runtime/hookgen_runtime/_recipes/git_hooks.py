"""Recognises the ways to keep git from running its own hooks."""

from __future__ import annotations

import re

from .git_calls import COMMITS, GitCall, git_calls

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._wire.tool import Tool

_TURNS_HOOKS_OFF = r"\b(?:(?:HUSKY|LEFTHOOK) ?= ?[\"']?(?:0|false)\b|SKIP ?= ?[\"']?\w)"


def skips_git_hooks(tool: Tool) -> bool:
    """Whether a call would keep git's hooks from running: `--no-verify`, `HUSKY=0` and the like."""
    calls = (call for command in tool.commands for call in git_calls(command))
    return any(_skips_hooks(call, tool.command) for call in calls)


def _skips_hooks(call: GitCall, line: str) -> bool:
    action = call.action
    if action.program == "config":
        key_and_value = " ".join(action.arguments[-2:]).lower()
        return key_and_value in ("core.hookspath /dev/null", "core.hookspath nul")
    if action.program not in (*COMMITS, "push", "pull", "rebase"):
        return False
    if action.program == "commit" and action.has_option("-n"):
        return True
    # A message may mention such a variable, which sets nothing.
    mentions = re.findall(_TURNS_HOOKS_OFF, " ".join(action.arguments))
    return (
        len(re.findall(_TURNS_HOOKS_OFF, line)) > len(mentions)
        or "core.hookspath" in " ".join(call.own.arguments).lower()
        or action.has_option("--no-verify")
    )
