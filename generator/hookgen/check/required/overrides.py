"""Finds where a repository's settings take the place of a required source's."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from hookgen.check.findings import Finding
from hookgen.errors import FileError
from hookgen.files.json_text import Json, read_json
from hookgen.project.location import Project
from hookgen.project.scripts import Script
from hookgen.project.settings import settings_read_in, stored_values
from hookgen.rules.files import parse_rule_file
from hookgen.runtime import (
    MODES_KEY,
    SETTINGS,
    Modes,
    is_rule_file,
    name_without_suffix,
    read_modes,
)
from hookgen.sources.pins import Pin
from hookgen.targets.reference.built_in_rules import built_in_rules

_WEAKEST_FIRST = ("off", "warn", "ask", "deny")
_BUILT_IN_PREFIX = "block_dangerous"


@dataclass(frozen=True)
class Override:
    name: str
    value: Any
    source_value: Any  # from the source's settings, or a script's default. None if it is computed
    file: Path


def overridden_settings(project: Project, pin: Pin) -> list[Override]:
    folder = project.folder
    try:
        stored = stored_values(folder)
    except FileError:  # it has a finding of its own
        return []
    read = (one for one in settings_read_in(folder) if _is_copy(one.path, folder, pin))
    theirs = {one.name: _as_json(one.default) for one in read if one.name}
    theirs |= _source_settings(folder, pin)
    found = [
        Override(name, stored[name].value, value, stored[name].file)
        for name, value in sorted(theirs.items())
        if name in stored and stored[name].value != value and not name.startswith(("$", "//"))
    ]
    own = read_modes(str(folder)).own
    return found + [
        Override(f"{MODES_KEY}.{name}", own[name], mode, folder / SETTINGS)
        for name, mode in _source_modes(folder, pin).items()
        if own.get(name, mode) != mode
    ]


def weakened_rules(project: Project, pin: Pin, scripts: list[Script]) -> Iterator[Finding]:
    """One finding for each name in `$modes` that leaves a rule weaker than its source has it."""
    folder = project.folder
    modes, intended = read_modes(str(folder)), Modes(_source_modes(folder, pin), {})
    weakened: dict[tuple[str, str], list[str]] = {}
    for script, rule, as_written in _rules(folder, pin, scripts, modes):
        mode, wanted = (_mode_of(one, script, rule, as_written) for one in (modes, intended))
        if _WEAKEST_FIRST.index(mode) < _WEAKEST_FIRST.index(wanted):
            weakened.setdefault((modes.name_for(script, rule), mode), []).append(rule or script)
    for (name, mode), rules in weakened.items():
        which = rules[0] + f" and {len(rules) - 1} more" * bool(rules[1:])
        problem = f'"{name or rules[0]}" is "{mode}", which weakens {which} of {pin.name}'
        fix = f'Remove it from "{MODES_KEY}", or change the mode in the source'
        yield Finding("weakened-rule", folder / SETTINGS, MODES_KEY, problem, fix)


def _mode_of(modes: Modes, script: str, rule: str, as_written: str) -> str:
    """Only its own ID switches on a rule that is off by default."""
    if as_written == "off" and modes.name_for(script, rule) != rule:
        return as_written
    return modes.of(script, rule) or as_written


def _rules(
    folder: Path, pin: Pin, scripts: list[Script], modes: Modes
) -> Iterator[tuple[str, str, str]]:
    """Each script's name, a rule of it, and that rule's mode as written. A script may deny."""
    ours = [script.path for script in scripts if script.path.name in pin.files]
    script_named = {script.path.name: script.path for script in scripts}
    script_named |= {name_without_suffix(name): path for name, path in script_named.items()}
    modules = (folder / name for name in pin.files if name.endswith(".py"))
    shared = b"".join(path.read_bytes() for path in modules if path not in ours and path.is_file())
    for path in ours:
        if is_rule_file(path.name):
            file = parse_rule_file(path, path.read_bytes())
            for name, table in file.tables.items() if not file.mistakes else ():
                if (decision := file.decision_of(name)) != "allow":
                    rule = f"{name_without_suffix(path.name)}/{name}"
                    yield path.name, rule, table.get("mode", decision)
            continue
        yield path.name, "", "deny"
        code = path.read_bytes() + shared if path.suffix == ".py" else b""
        known = _built_in_modes() if b"find_dangers" in code else {}
        yield from ((path.name, rule, mode) for rule, mode in known.items())
        # Only a run tells which rules a script makes itself, so any name may be one of them.
        for name in modes.own.keys() - known.keys() if b"RuleMatch" in code else ():
            prefix = name.partition("/")[0]
            is_elsewhere = prefix == _BUILT_IN_PREFIX or script_named.get(prefix, path) != path
            if not is_elsewhere or f"{prefix}/".encode() in code:
                yield path.name, name, "deny"


def _built_in_modes() -> dict[str, str]:
    rules = (rule for family in built_in_rules().values() for rule in family)
    return {f"{_BUILT_IN_PREFIX}/{rule.name}": "off" if rule.is_off else "deny" for rule in rules}


def _source_modes(folder: Path, pin: Pin) -> dict[str, str]:
    """As in a call, a mistyped mode leaves its rule as written."""
    given = _source_settings(folder, pin).get(MODES_KEY)
    pairs = given.items() if isinstance(given, dict) else ()
    return {name: mode if mode in _WEAKEST_FIRST else "" for name, mode in pairs}


def _source_settings(folder: Path, pin: Pin) -> Json:
    try:
        values = read_json(folder / pin.settings) if (folder / pin.settings).is_file() else {}
    except FileError:  # it has a finding of its own
        return {}
    return values if isinstance(values, dict) else {}


def _is_copy(path: Path, folder: Path, pin: Pin) -> bool:
    return path.relative_to(folder).as_posix() in pin.files


def _as_json(default: Any) -> Any:
    """A default as a file of settings would hold it."""

    def plain(value: Any) -> Any:
        return sorted(value, key=repr) if isinstance(value, set | frozenset) else None

    return json.loads(json.dumps(default, default=plain, skipkeys=True))
