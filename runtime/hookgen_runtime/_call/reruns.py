"""After a rewrite, decides which handlers run again, and which of their answers still count.

All of it is read from the dispatch's history, so the launcher and its workers agree. A handler
that rewrote the input never runs again, so the rounds come to an end.
"""

from __future__ import annotations

from .._wire.json_rules import merge

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .._wire.tables import EventTable, FieldTable, Json

    History = list[tuple[str, Any]]

# These can still be refused. Anything else, such as a result, reports what has already happened.
_REQUESTS = ("tool_input", "prompt")
_GRANTS = ("updated_permissions",)  # what an `allow` brings with it


class _Run:
    """One call of a handler. `began` and the keys of `answers` are positions in the history."""

    def __init__(self, began: int, key: str, on_error: str | None) -> None:
        self.began, self.key, self.on_error = began, key, on_error
        self.answers: dict[int, Json] = {}
        self.has_failed = False


def _runs(history: History) -> list[_Run]:
    runs: list[_Run] = []
    run = None
    for position, (kind, value) in enumerate(history):
        if kind == "handler":
            run = _Run(position, *value)
            runs.append(run)
        elif kind == "script":
            run = None
        elif run and kind == "answer":
            run.answers[position] = value
        elif run and kind == "failure":
            run.has_failed = True
        elif run and kind == "saw the first input":
            run.began = -1
    return runs


def handlers_to_repeat(event: EventTable, history: History, rewrites: list[int]) -> list[str]:
    """The keys of the handlers that have yet to judge the input as it is now."""
    fields, runs = event["output"], _runs(history)
    is_request = any(field.get("replaces") in _REQUESTS for field in fields.values())
    if is_request and _is_refused(event, [value for kind, value in history if kind == "answer"]):
        return []
    policies = ("deny", None) if is_request else ("deny",)
    done = {key for kind, keys in history[rewrites[-1] :] if kind == "again" for key in keys}
    for run in runs:
        has_rewritten = not run.answers.keys().isdisjoint(rewrites)
        if has_rewritten or run.has_failed or run.began > rewrites[-1]:
            done.add(run.key)
    due = (run.key for run in runs if run.on_error in policies and run.key not in done)
    return list(dict.fromkeys(due))


def _is_refused(event: EventTable, answers: list[Json]) -> bool:
    fields = event["output"]
    merged, denial = merge(fields, answers), event.get("denial", {}).get("answer", {})
    decisions = [name for name in denial if "explains" not in fields[name]]
    return any(merged.get(name) == denial[name] for name in decisions)


def withdraw_outdated(event: EventTable, history: History, rewrites: list[int]) -> None:
    """Take out of the answers, in place, what was said of an input that has since changed.

    An objection always stands. An `allow` never does. The rest gives way to a second answer.
    """
    fields, runs = event["output"], _runs(history)
    latest = {run.key: run for run in runs}
    for run in runs:
        for position, answer in run.answers.items():
            if run is not latest[run.key]:
                newer = merge(fields, list(latest[run.key].answers.values()))
                kept = [one for one in _objections(fields, answer) if answer[one] != newer.get(one)]
                outdated = answer.keys() - _with_reasons(fields, kept)
            elif position < rewrites[-1]:
                allows = [name for name in answer if _is_allow(fields[name], answer[name])]
                outdated = _with_reasons(fields, [*allows, *_GRANTS]) if allows else set()
            else:
                continue
            for name in outdated:
                answer.pop(name, None)


def _is_allow(field: FieldTable, value: object) -> bool:
    return value == "allow" and "order" in field


def _objections(fields: dict[str, FieldTable], answer: Json) -> list[str]:
    """The fields in which the answer denies, asks, blocks or stops."""
    decisions = {field.get("explains") for field in fields.values()}
    return [name for name in answer if name in decisions and answer[name] not in ("allow", True)]


def _with_reasons(fields: dict[str, FieldTable], names: list[str]) -> set[str]:
    return {*names, *(name for name, field in fields.items() if field.get("explains") in names)}
