"""Tells from a rule file's text which events it is for. It runs often, so it parses nothing."""

from __future__ import annotations

from .._location import is_rule_file

TOOL_EVENT, PROMPT_EVENT = "PreToolUse", "UserPromptSubmit"
RULES_SECONDS = 5.0  # for all the rules of one file


def _values_of(key: str, text: str) -> list[str]:
    """What follows each `key =` outside a comment line. It may be in a string or an example."""
    lines = (line for line in text.split("\n") if key in line and not line.lstrip().startswith("#"))
    rests = (rest.lstrip("\"' \t") for line in lines for rest in line.split(key)[1:])
    return [rest[1:].lstrip() for rest in rests if rest.startswith("=")]


def events_of_rules(text: str) -> list[str]:
    """A file with no rule about prompts is never loaded for one."""
    return [TOOL_EVENT, *([PROMPT_EVENT] if _values_of("prompt", text) else [])]


def is_misnamed_rule_file(name: str, text: str) -> bool:
    """Whether it seems meant as a rule file. Other TOML files may be a script's own data."""
    suffixes = name.lower().split(".")[1:]
    if is_rule_file(name) or not {"toml", "rule", "rules"}.intersection(suffixes):
        return False
    if suffixes[-2:] == ["rule", "toml"]:
        return True
    reasons = [value for key in ("deny", "ask", "allow") for value in _values_of(key, text)]
    conditions = ("command", "read", "write", "adds", "fetch", "mcp", "prompt")
    has_reason = any(value.startswith(('"', "'")) for value in reasons)
    return has_reason and any(_values_of(key, text) for key in conditions)
