"""Tells from a payload which host sent it, and which event it is.

No single key names a host, and payloads gain and lose keys between releases. So each host has
weighted marks, and the heaviest total wins. The hosts that the registered command names start
ahead, which settles a payload that can't tell. Environment variables are inherited by whatever a
host starts, so they only break a tie or confirm what the payload says.
"""

from __future__ import annotations

import os

from ._rules import holds

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from ._tables import Catalog, HostTable, Json, Mark

_PROOF = 10  # the weight of a mark that only one host writes
_HEAD_START = 3.5
_OWN_TOOL = 3
_CLEAR_LEAD = 3


class Caller:
    """The likeliest host, and the `rivals` that it may be instead."""

    __slots__ = ("confirmed", "host", "rivals")

    def __init__(self, host: str, rivals: Sequence[str] = (), *, confirmed: bool = True) -> None:
        self.host = host
        self.rivals = rivals
        self.confirmed = confirmed


def _shows(mark: Mark, payload: Json) -> bool:
    for key, text in mark.get("contains", {}).items():
        value = payload.get(key)
        if not isinstance(value, str) or text not in value.replace("\\", "/").lower():
            return False
    if "first_key" in mark and next(iter(payload), None) != mark["first_key"]:
        return False
    return holds(mark.get("when", {}), payload)


def _weight(host: HostTable, payload: Json) -> int:
    name = payload.get("tool_name")
    own_tool = isinstance(name, str) and name in host["tools"]
    marks = sum(mark["weight"] for mark in host["marks"] if _shows(mark, payload))
    return marks + _OWN_TOOL * own_tool


def recognise(
    catalog: Catalog, candidates: Iterable[str], payload: Json, named: Sequence[str] = ()
) -> Caller:
    """Choose among `candidates`. `named` are the hosts whose config holds the command."""
    hosts = catalog["hosts"]
    weights = {name: _weight(hosts[name], payload) for name in candidates or hosts}
    running = {name for name in weights if any(map(os.environ.get, hosts[name]["environment"]))}
    totals = {name: weight + _HEAD_START * (name in named) for name, weight in weights.items()}
    best, *others = sorted(totals, key=lambda name: (-totals[name], name not in running))
    runner_up = max((weights[name] for name in others), default=0)
    is_clear = weights[best] - runner_up >= _CLEAR_LEAD
    is_confirmed = is_clear and best in running
    if (is_clear and weights[best] >= _PROOF > runner_up) or (is_confirmed and best in named):
        return Caller(best)
    rivals = [name for name in others if name in named or totals[best] - totals[name] < _CLEAR_LEAD]
    return Caller(best, rivals, confirmed=is_confirmed)


def spelt_event(payload: Json) -> str | None:
    """The event's name as the payload spells it, if it does."""
    name = payload.get("hook_event_name") or payload.get("hookEventName") or payload.get("hookName")
    return name if isinstance(name, str) else None


def event_of(catalog: Catalog, payload: Json) -> str | None:
    """The neutral name of the payload's event, from its own word or else from its keys."""
    name = spelt_event(payload)
    if name:
        return catalog["names"].get(name, name)
    fitting = (event for event, keys in catalog["signatures"] if all(k in payload for k in keys))
    return next(fitting, None)
