"""A verdict as `try --json` and `replay --json` print it."""

from typing import TYPE_CHECKING

from hookgen.files.json_text import Json

if TYPE_CHECKING:
    from hookgen.simulator.verdicts import Verdict


def as_json_object(verdict: "Verdict") -> Json:
    names = ("host", "event", "action", "reason", "effects", "ignored", "warnings", "payload")
    process = {name: getattr(verdict.outcome, name) for name in ("status", "stdout", "stderr")}
    return {name: getattr(verdict, name) for name in (*names, "notes")} | process
