"""What a host makes of a hook's exit status and output."""

from __future__ import annotations

import json
import re

from .answers import ParsedAnswer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Literal

    from .._wire.tables import Json
    from .tables import AnswerTable

    OutputProblem = Literal["", "timeout", "no reason", "status", "text first", "bom", "noise"]

_BOM = "\ufeff"


class Interpretation:
    """`obeyed` is in neutral fields. `problem` says why the host ignores some output."""

    def __init__(
        self, obeyed: Json, problem: OutputProblem = "", parsed: ParsedAnswer | None = None
    ) -> None:
        self.obeyed = obeyed
        self.problem = problem
        self.parsed = parsed  # only where the JSON decided


def interpret_output(
    table: AnswerTable, status: int | None, stdout: str, stderr: str
) -> Interpretation:
    """`status` is None for a hook that timed out."""
    if status is None:
        return Interpretation({}, "timeout")
    text = stdout if stdout.strip() or not table.get("reads_stderr") else stderr
    if skipped := table.get("skipped_lines"):
        text = "\n".join(line for line in text.split("\n") if not re.match(skipped, line))
    if "text" in table and status == 0:
        return Interpretation({table["text"]: text.strip()} if text.strip() else {})
    body = _parsed(text if table.get("bom") == "void" else text.lstrip(_BOM))
    parsed = ParsedAnswer(table, body) if isinstance(body, dict) else None
    if status and not (table.get("json_first") and body is not None):
        # Only a host that reads stdout whatever the status takes its complaint from there.
        complaint = (
            text if table.get("reads_stderr") and table.get("json_first") else stderr
        ).strip()
        if _blocks(table, status, complaint):
            if not complaint and table.get("needs_text"):
                return Interpretation({}, "no reason")
            said = parsed.obeyed.items() if parsed else ()
            reasons = {name: value for name, value in said if name in table.get("reasons", ())}
            return Interpretation(refusal(table, complaint) | reasons)
        if parsed is None or not _is_among(status, table.get("json_exits", [])):
            return Interpretation({}, "status")
    if parsed:
        return Interpretation(
            refusal(table, "") if parsed.fails_the_call else parsed.obeyed, "", parsed
        )
    return _interpret_other_text(table, text)


def _blocks(table: AnswerTable, status: int, complaint: str) -> bool:
    is_harmless = "harmless_text" in table and table["harmless_text"] in complaint
    is_blocking = _is_among(status, table.get("blocking_exits", []))
    return "refusal" in table and is_blocking and not is_harmless


def _interpret_other_text(table: AnswerTable, text: str) -> Interpretation:
    if text.strip() in ("", "null"):
        return Interpretation({})
    if table.get("noise") == "context" and not text.lstrip().startswith(("{", "[")):
        return Interpretation(
            {"additional_context": text.strip()}, "text first" if "\n{" in text else ""
        )
    obeyed = refusal(table, "") if table.get("noise") == "blocks" else {}
    return Interpretation(obeyed, "bom" if text.startswith(_BOM) else "noise")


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
