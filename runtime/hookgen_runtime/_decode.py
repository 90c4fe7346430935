"""Reads a host's payload into neutral fields.

Reading is lenient: an unknown key or value passes, and an optional field that is null or of the
wrong type is left unset. Only a field that no handler can do without is an error.
"""

from __future__ import annotations

import json
import time

from ._rules import fault

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from ._tables import EventTable, Json

MAX_DEPTH = 200
_LAST_EPOCH_SECOND = 10**11  # a larger number counts milliseconds


class PayloadError(ValueError):
    """The data is not a hook input or output that can be read."""


def camel(name: str) -> str:
    first, *rest = name.split("_")
    return first + "".join(word[:1].upper() + word[1:] for word in rest)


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


CONVERTERS: dict[str, Callable[[Any], Any]] = {
    "iso_time": _iso_time,
    "json_text": json_text,
    "error_message": _error_message,
}


def spellings(event: EventTable, host: str) -> dict[str, str]:
    """Every key under which this host may send a field, to that field's name."""
    keys = {camel(name): name for name in event["input"]}
    keys.update({name: name for name in event["input"]})
    # A payload that was taken for the wrong host must not lose its arguments.
    for wire in (*event["wires"].values(), event["wires"].get(host, {})):
        keys.update(wire.get("reads", {}))
    return keys


def decode(event: EventTable, host: str, payload: Json) -> Json:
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
    if derives := event["wires"].get(host, {}).get("derives"):
        from ._derived import derived

        values = derived(derives, payload, values)
    for name, field in event["input"].items():
        if field.get("required") and name not in values:
            raise PayloadError(f"{name} {faults.get(name, 'is missing')}")
    values["hook_event_name"] = event["name"]
    return values
