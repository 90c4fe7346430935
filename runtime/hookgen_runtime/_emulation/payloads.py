"""Writes neutral fields as the payload that a host sends."""

from __future__ import annotations

import json
import os

from .._wire.json_rules import replaced, select

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from .._wire.tables import Derive, Json
    from .tables import SentKey

_LONGEST_FILE = 128 << 20


def payload_of(keys: list[SentKey], values: Json) -> Json:
    payload: Json = {}
    for key in keys:
        if "const" in key:
            value = key["const"]
        elif key.get("field") in values:
            value = values[key.get("field", "")]
        elif "filler" in key:
            value = key["filler"]
        else:
            continue
        payload = replaced(payload, ".".join(key["path"]), _as_sent(key, value))
    return payload


def _as_sent(key: SentKey, value: Any) -> Any:
    if key.get("sent_as") == "json_text":
        return _json_text(value)
    if key.get("sent_as") == "milliseconds" and isinstance(value, str):
        from datetime import datetime

        try:
            return round(datetime.fromisoformat(value.replace("Z", "+00:00")).timestamp() * 1000)
        except ValueError:
            return value
    return next((own for neutral, own in key.get("values", ()) if neutral == value), value)


def _json_text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value)


def implied_keys(derives: Sequence[Derive], values: Json) -> Json:
    """The keys from which these values would be derived: a host's derives, run backwards."""
    keys: Json = {}
    for derive in derives:
        given, convert = next(iter(select(values, derive["field"])), None), derive.get("convert")
        if given is None or "from" not in derive:
            continue
        if convert == "json_text":
            keys[derive["from"]] = _json_text(given)
        elif convert == "is_positive":
            keys[derive["from"]] = values.get(derive["from"], int(given))
        elif convert is None:
            keys[derive["from"]] = given
    return keys


def file_text(path: str) -> str:
    """Empty for what the agent could not read as a file either."""
    if not (os.path.isfile(path) and os.access(path, os.R_OK)):
        return ""
    with open(path, "rb") as file:
        return file.read(_LONGEST_FILE).decode(errors="replace")
