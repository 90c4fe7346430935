"""Decides whether a rule's conditions hold for one command of a line, or for a tool.

The conditions are tried from the cheapest to the dearest, so that on an everyday line no regular
expression is compiled and no file is read.
"""

from __future__ import annotations

import re

from .._wire.paths import matches_any

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from .._shell import ShellCommand
    from .calls import Actor, JudgedCall
    from .reading import Conditions, Rule


def holds_for(rule: Rule, call: JudgedCall, actor: Actor) -> bool:
    """Whether all the rule's conditions hold for one command, or for the tool."""
    when, unless = rule["when"], rule["unless"]
    if ("prompt" in when) != (call.prompt is not None):
        return False
    for key, test in _TESTS.items():
        if key in when and not test(when[key], call, actor):
            return False
    if any(_TESTS[key](unless[key], call, actor) for key in unless if key in _TESTS):
        return False
    for key, find in _FINDERS.items():
        if key in when and not find(when, unless, call, actor):
            return False
    return not any(_leaves_out(key, rule, call, actor) for key in unless if key in _FINDERS)


def _leaves_out(key: str, rule: Rule, call: JudgedCall, actor: Actor) -> bool:
    """Whether `unless.KEY` excuses the actor as a whole."""
    when = rule["when"]
    if key in when or (key == "write" and "adds" in when):
        return False  # its finder has left out the single items
    # With no condition of the same key, the actor must have such items, and only excused ones.
    everything, find = {key: [_EVERYTHING[key]]}, _FINDERS[key]
    if key == "adds":
        everything |= {other: when[other] for other in when if other == "write"}
    return find(everything, {}, call, actor) and not find(everything, rule["unless"], call, actor)


def _is_found(patterns: Iterable[str], text: str, flags: int = 0) -> bool:
    return any(re.search(pattern, text, flags) for pattern in patterns)


def _command(patterns: list[str], call: JudgedCall, actor: Actor) -> bool:
    return actor is not None and actor.matches(*patterns)


def _under(patterns: list[str], call: JudgedCall, actor: Actor) -> bool:
    return any(one.matches(*patterns) for one in starters_of(actor))


def starters_of(command: Actor) -> Iterator[ShellCommand]:
    while command and (command := command.parent):
        yield command


def _fed_by(patterns: list[str], call: JudgedCall, actor: Actor) -> bool:
    return actor is not None and any(one.matches(*patterns) for one in actor._fed_by)


def _argument(patterns: list[str], call: JudgedCall, actor: Actor) -> bool:
    commands = actor._expanded if actor else []
    texts = (text for one in commands for text in (*one.arguments, one.stdin))
    return any(_is_found(patterns, text) for text in texts if text)


def _mcp(patterns: list[str], call: JudgedCall, actor: Actor) -> bool:
    if not call.tool or call.tool.kind != "mcp":
        return False
    name = f"{call.tool.mcp_server}/{call.tool.mcp_tool}".lower()
    return matches_any(name, [(one if "/" in one else f"{one}/*").lower() for one in patterns])


def _prompt(patterns: list[str], call: JudgedCall, actor: Actor) -> bool:
    return _is_found(patterns, call.prompt or "")


def _sql(when: Conditions, unless: Conditions, call: JudgedCall, actor: Actor) -> bool:
    from .sql import statements

    if actor is None:
        return False
    if actor not in call.statements:
        call.statements[actor] = statements(actor)
    return any(
        _is_found(when["sql"], one, re.I) and not _is_found(unless.get("sql", ()), one, re.I)
        for one in call.statements[actor]
    )


def _is_meant(path: str, key: str, when: Conditions, unless: Conditions, call: JudgedCall) -> bool:
    if key in when and not call.paths(when[key]).matches(path):
        return False
    return key not in unless or not call.paths(unless[key]).matches(path)


def _read(when: Conditions, unless: Conditions, call: JudgedCall, actor: Actor) -> bool:
    def is_meant(path: str) -> bool:
        return _is_meant(path, "read", when, unless, call)

    places = (place for one in call.uses(actor, "read") for place in one.places)
    if any(map(is_meant, places)):
        return True
    reached = call.files_in_reach(actor)
    wanted = set(filter(is_meant, reached and call.paths(when["read"]).candidates(reached)))
    return bool(wanted) and any(call.files_searched(actor, wanted.__contains__))


def _write(when: Conditions, unless: Conditions, call: JudgedCall, actor: Actor) -> bool:
    if "adds" in when:
        return True  # `_adds` looks for both in one file
    paths = call.files_changed(actor)
    if paths and "write" in when:
        paths = call.paths(when["write"]).candidates(paths)
    return any(_is_meant(path, "write", when, unless, call) for path in paths)


def _adds(when: Conditions, unless: Conditions, call: JudgedCall, actor: Actor) -> bool:
    for places, added in call.lines_added(actor):
        is_meant = any(_is_meant(place, "write", when, unless, call) for place in places)
        if is_meant or not (places or "write" in when):
            lines = (one for one in added if _is_found(when["adds"], one))
            if any(not _is_found(unless.get("adds", ()), line) for line in lines):
                return True
    return False


def is_in_domains(host: str, domains: Iterable[str]) -> bool:
    """A host that the call does not show is empty, and matches only `*`."""
    return any(matches_any(host, [one.lower(), f"*.{one.lower()}"]) for one in domains)


def _fetch(when: Conditions, unless: Conditions, call: JudgedCall, actor: Actor) -> bool:
    return any(
        is_in_domains(host, when["fetch"]) and not is_in_domains(host, unless.get("fetch", ()))
        for host in call.domains(actor)
    )


# These keys are about the actor as a whole.
_TESTS = {
    "command": _command,
    "mcp": _mcp,
    "under": _under,
    "fed_by": _fed_by,
    "argument": _argument,
    "prompt": _prompt,
}
# These look for one item, such as a path or a line, that matches and that `unless` leaves in.
_FINDERS = {"sql": _sql, "write": _write, "read": _read, "adds": _adds, "fetch": _fetch}
_EVERYTHING = {"sql": "", "write": "*", "read": "*", "adds": "", "fetch": "*"}
