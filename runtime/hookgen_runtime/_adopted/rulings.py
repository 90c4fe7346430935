"""What a host makes of a hook's exit status and output."""

from __future__ import annotations

import json
import re

from .answers import HostReading

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Literal

    from .._wire.tables import Json
    from .tables import AnswerTable

    Trouble = Literal["", "timeout", "no reason", "status", "text first", "bom", "noise"]

_BOM = "\ufeff"


class Ruling:
    """`obeyed` is in neutral fields. `trouble` says why the host passes over some output."""

    def __init__(
        self, obeyed: Json, trouble: Trouble = "", reading: HostReading | None = None
    ) -> None:
        self.obeyed = obeyed
        self.trouble = trouble
        self.reading = reading  # only where the JSON decided


def rule_on(table: AnswerTable, status: int | None, stdout: str, stderr: str) -> Ruling:
    """`status` is None for a hook that timed out."""
    if status is None:
        return Ruling({}, "timeout")
    text = stdout if stdout.strip() or not table.get("reads_stderr") else stderr
    if skipped := table.get("skipped_lines"):
        text = "\n".join(line for line in text.split("\n") if not re.match(skipped, line))
    if "text" in table and status == 0:
        return Ruling({table["text"]: text.strip()} if text.strip() else {})
    body = _parsed(text if table.get("bom") == "void" else text.lstrip(_BOM))
    reading = HostReading(table, body) if isinstance(body, dict) else None
    if status and not (table.get("json_first") and body is not None):
        # Only a host that reads stdout whatever the status takes its complaint from there.
        complaint = (
            text if table.get("reads_stderr") and table.get("json_first") else stderr
        ).strip()
        if _blocks(table, status, complaint):
            if not complaint and table.get("needs_text"):
                return Ruling({}, "no reason")
            said = reading.obeyed.items() if reading else ()
            reasons = {name: value for name, value in said if name in table.get("reasons", ())}
            return Ruling(refusal(table, complaint) | reasons)
        if reading is None or not _is_among(status, table.get("json_exits", [])):
            return Ruling({}, "status")
    if reading:
        return Ruling(refusal(table, "") if reading.fails_the_call else reading.obeyed, "", reading)
    return _rule_on_noise(table, text)


def _blocks(table: AnswerTable, status: int, complaint: str) -> bool:
    is_harmless = "harmless_text" in table and table["harmless_text"] in complaint
    is_blocking = _is_among(status, table.get("blocking_exits", []))
    return "refusal" in table and is_blocking and not is_harmless


def _rule_on_noise(table: AnswerTable, text: str) -> Ruling:
    if text.strip() in ("", "null"):
        return Ruling({})
    if table.get("noise") == "context" and not text.lstrip().startswith(("{", "[")):
        return Ruling({"additional_context": text.strip()}, "text first" if "\n{" in text else "")
    obeyed = refusal(table, "") if table.get("noise") == "blocks" else {}
    return Ruling(obeyed, "bom" if text.startswith(_BOM) else "noise")


def _parsed(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def _is_among(status: int, statuses: list[int] | str) -> bool:
    if isinstance(statuses, str):
        return statuses == "all" or status != 1
    return status in statuses


def refusal(table: AnswerTable, reason: str) -> Json:
    """What a blocking exit status means on this event."""
    why = {table["refusal_reason"]: reason} if reason and "refusal_reason" in table else {}
    return {**table.get("refusal", {}), **why}
