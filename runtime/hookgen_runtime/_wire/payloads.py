"""Reads a host's JSON into the neutral fields, in two steps.

Recognising. No single key names a host, and payloads gain and lose keys between releases. So each
host has weighted marks, and the heaviest total wins. The hosts that the registered command names
start ahead. Environment variables are inherited by whatever a host starts, so they only break a
tie or confirm what the payload says.

Decoding is lenient. An unknown key or value passes, and an optional field that is null or of the
wrong type is left unset. Only a missing required field is an error.
"""

from __future__ import annotations

import json
import os
import time

from .json_rules import fault, holds, replaced, select

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Sequence
    from typing import Any

    from .tables import Catalog, Derive, EventTable, HostTable, Json, Mark

MAX_DEPTH = 200
_LAST_EPOCH_SECOND = 10**11  # a larger number counts milliseconds

# Weights for recognising a host, on the scale of the host files' marks.
_PROOF = 10  # a mark that only one host writes
_HEAD_START = 3.5
_OWN_TOOL = 3
_CLEAR_LEAD = 3


class PayloadError(ValueError):
    """Raised for data that can't be read as a hook's input or output."""

    missing_field: str | None = None
    """The required field that is missing, if that is the cause."""


class Caller:
    """The likeliest host, and the `rivals` that it may be instead.

    It is `confirmed` when the payload proves it, or when the environment agrees with a clear lead.
    """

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


def spelt_event(catalog: Catalog, payload: Json) -> str | None:
    """The event's name as the payload spells it, if it does."""
    name = next(filter(None, map(payload.get, catalog["event_keys"])), None)
    return name if isinstance(name, str) else None


def event_of(catalog: Catalog, payload: Json) -> str | None:
    """The neutral name of the payload's event, from its own word or else from its keys."""
    name = spelt_event(catalog, payload)
    if name:
        return catalog["names"].get(name, name)
    fitting = (event for event, keys in catalog["signatures"] if all(k in payload for k in keys))
    return next(fitting, None)


def camel(name: str) -> str:
    text, *rest = name.split("_")
    for word in rest:
        text += word[:1].upper() + word[1:]
    return text


def parse(text: str) -> Any:
    """Parse JSON that is nested no deeper than `MAX_DEPTH`."""
    too_deep = PayloadError(f"it is nested more than {MAX_DEPTH} levels deep")
    try:
        value = json.loads(text.lstrip("\ufeff"), strict=False)
    except RecursionError:
        raise too_deep from None
    level = [value] if isinstance(value, (dict, list)) else []
    for _ in range(MAX_DEPTH):
        if not level:
            break
        level = [
            item
            for parent in level
            for item in (parent.values() if isinstance(parent, dict) else parent)
            if isinstance(item, (dict, list))
        ]
    if level:
        raise too_deep
    return value


def _iso_time(value: Any) -> Any:
    if hasattr(value, "timestamp"):  # the Copilot SDK passes a datetime
        milliseconds = value.timestamp() * 1000
    elif fault({"type": "number", "minimum": 0, "maximum": _LAST_EPOCH_SECOND * 100}, value):
        return value
    else:
        milliseconds = value if value > _LAST_EPOCH_SECOND else value * 1000
    seconds, rest = divmod(round(milliseconds), 1000)
    return time.strftime("%Y-%m-%dT%H:%M:%S", time.gmtime(seconds)) + f".{rest:03}Z"


def json_text(value: Any) -> Any:
    if isinstance(value, str) and value.lstrip()[:1] in ("{", "["):
        try:
            return parse(value)
        except json.JSONDecodeError:
            pass
    return value


def _error_message(value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    message = value.get("message")
    return message if isinstance(message, str) else json.dumps(value, ensure_ascii=False)


def _first_folder(roots: Any) -> str | None:
    from .paths import local

    is_listed = isinstance(roots, list) and roots and isinstance(roots[0], str)
    return local(roots[0]) if is_listed else None


CONVERTERS: dict[str, Callable[[Any], Any]] = {
    "iso_time": _iso_time,
    "json_text": json_text,
    "error_message": _error_message,
    "first_folder": _first_folder,
    "is_positive": lambda count: isinstance(count, (int, float)) and count > 0,
}


def spellings(event: EventTable, host: str) -> dict[str, str]:
    """Every key under which this host may send a field, to that field's name."""
    keys = {camel(name): name for name in event["input"]}
    keys.update({name: name for name in event["input"]})
    # A payload that was taken for the wrong host must not lose its arguments.
    for wire in (*event["wires"].values(), event["wires"].get(host, {})):
        keys.update(wire.get("reads", {}))
    return keys


def decode(catalog: Catalog, event: EventTable, host: str, payload: Json) -> Json:
    """The neutral fields that the payload holds."""
    values: Json = {}
    faults: dict[str, str] = {}
    keys = spellings(event, host)
    for key, value in payload.items():
        name = keys.get(key)
        if name is None or value is None or values.get(name):
            continue
        field = event["input"][name]
        converted = CONVERTERS[field["convert"]](value) if "convert" in field else value
        found = fault(field.get("rule", {}), converted)
        if found:
            faults[name] = found
        else:
            values[name] = converted
    for derive in event["wires"].get(host, {}).get("derives", ()):
        values = _derived(derive, payload, values, spelt_event(catalog, payload))
    for name, field in event["input"].items():
        if field.get("required") and name not in values:
            error = PayloadError(f"{name} {faults.get(name, 'is missing')}")
            error.missing_field = None if name in faults else name
            raise error
    values["hook_event_name"] = event["name"]
    return values


def _derived(derive: Derive, payload: Json, values: Json, form: str | None) -> Json:
    """Fill in a field that the host implies but does not send, such as a shell event's tool."""
    if derive.get("form", form) != form or any(select(values, derive["field"])):
        return values
    value = payload.get(derive["from"]) if "from" in derive else derive.get("value")
    if value is not None and "convert" in derive:
        value = CONVERTERS[derive["convert"]](value)
    return values if value is None else replaced(values, derive["field"], value)
