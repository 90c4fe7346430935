"""Describes a rule file as a script, and writes a new one."""

import re
from pathlib import Path

from hookgen.errors import HookgenError
from hookgen.project.location import Project
from hookgen.project.scripts import DeclaredHandler, OutputUse, Script
from hookgen.rules.files import parse_rule_file
from hookgen.rules.format import SCHEMA_COPY
from hookgen.runtime import (
    PROMPT_EVENT,
    RULES_SECONDS,
    RULES_SUFFIX,
    TOOL_EVENT,
    ScriptText,
    may_be_source,
)
from hookgen.schema.model import Schema
from hookgen.targets.rendering import render

DEFAULT_NAME = "team"


def rule_file_script(schema: Schema, path: Path, text: ScriptText) -> Script:
    """Its first mistake is raised."""
    file = parse_rule_file(path, text.source)
    file.require_valid()
    handlers = [
        DeclaredHandler(schema.events[one.event], 1, timeout=RULES_SECONDS) for one in text.declared
    ]
    # What a host can't do is reported once for each decision, at its first rule.
    uses: dict[tuple[str, str], OutputUse] = {}
    for name, table in file.tables.items():
        event = schema.events.get(PROMPT_EVENT if "prompt" in table else TOOL_EVENT)
        decision = file.decision_of(name)
        verb = event and event.verbs.get("block" if "prompt" in table else decision)
        if event and verb and "mode" not in table and (event.name, decision) not in uses:
            values = {**verb.sets, **({verb.reason: table[decision]} if verb.reason else {})}
            uses[event.name, decision] = OutputUse(event, file.line_of(name, decision), values)
    return Script(path, handlers, list(uses.values()))


def new_rule_file(project: Project, typed: str | None) -> dict[Path, str]:
    name = re.sub(r"(?i)(\.rules?)?(\.toml)?$", "", DEFAULT_NAME if typed is None else typed)
    if not re.fullmatch(r"[A-Za-z0-9_-]{1,100}", name) or not may_be_source(name + RULES_SUFFIX):
        cause = "use up to 100 ASCII letters, digits, - and _. To choose a folder, use --dir"
        raise HookgenError(f"A rule file can't be named {typed!r}: {cause}.")
    text = render("scaffold/rules.toml", name=name, schema_copy=SCHEMA_COPY)
    return {project.folder / f"{name}{RULES_SUFFIX}": text}
