"""Tries a rule on its own examples and counterexamples. No command is run.

The calls are made in a project that does not exist, so that the result is the same in every
checkout.
"""

from __future__ import annotations

import json

from .._wire.tool import Tool
from .calls import JudgedCall
from .matching import matches_of
from .reading import as_list, rule_from

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

    from .._wire.tables import Json
    from .matches import RuleMatch
    from .reading import Rule

    Matcher = Callable[[list[Rule], JudgedCall, str], list[RuleMatch]]

_ROOT = "/example-project"
_TOOLS: Json = {
    "posix": {"kind": "shell", "command": "command", "shell": "posix"},
    "powershell": {"kind": "shell", "command": "command", "shell": "powershell"},
    "cmd": {"kind": "shell", "command": "command", "shell": "cmd"},
    "write": {"kind": "edit", "paths": ["write"], "edits": [{"new": "adds"}]},
    "read": {"kind": "read", "paths": ["read"]},
    "fetch": {"kind": "web", "urls": ["fetch"]},
    "mcp": {"kind": "mcp"},
}
_CATALOG: Any = {"hosts": {"example": {"tools": _TOOLS}}}


def example_call(example: str | Json, root: str = _ROOT) -> JudgedCall:
    """The call that a shell line or an example's table stands for."""
    given = {"command": example} if isinstance(example, str) else example
    if "prompt" in given:
        return JudgedCall(None, given["prompt"], lambda: root)
    if "command" in given:
        name = given.get("shell", "posix")
    else:
        name = next(key for key in ("mcp", "write", "read", "fetch") if key in given)
    arguments = given
    if name == "mcp":
        arguments = {"path": given.get("write", given.get("read")), "text": given.get("adds")}
    tool = Tool(_CATALOG, "example", {"tool_name": name, "tool_input": arguments, "cwd": root})
    if name == "mcp":
        server, _, own = given["mcp"].partition("/")
        tool._mcp = server, own
    return JudgedCall(tool, None, lambda: root)


def failed_examples(
    tables: Json, match: Matcher = matches_of, only: str | None = None
) -> Iterator[tuple[str, str, str]]:
    """For each example that a valid file gets wrong: the rule, the key, and a sentence."""
    rules = {name: rule_from(name, {**table, "mode": None}) for name, table in tables.items()}
    for name, rule in rules.items():
        if only not in (None, name):
            continue
        # A line of several commands may need several rules to allow it.
        others = [one for one in rules.values() if one["decision"] == rule["decision"] == "allow"]
        together = [rule, *(one for one in others if "mode" not in tables[one["name"]])]
        for key, is_wanted in (("examples", True), ("counterexamples", False)):
            for example in as_list(tables[name].get(key, [])):
                is_prompt = isinstance(example, str) and "prompt" in rule["when"]
                call = example_call({"prompt": example} if is_prompt else example)
                if any(one.rule == f"/{name}" for one in match(together, call, "")) != is_wanted:
                    verb = "matches" if not is_wanted else "does not match"
                    shown = json.dumps(example, ensure_ascii=False)
                    yield name, key, f"the rule [{name}] {verb} its {key[:-1]} {shown}."
