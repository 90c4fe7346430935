"""Compares recordings with a schema, and writes an overlay for what the schema lacks.

Payloads hold private text, and the overlay is made to be committed. So nothing of a payload goes
into the overlay or the report except a name that `privacy` has passed.
"""

from dataclasses import dataclass
from pathlib import Path

from hookgen.files.json_text import Json
from hookgen.learn.calls import read_calls
from hookgen.learn.draft import Draft
from hookgen.learn.fields import learn_fields
from hookgen.learn.privacy import Privacy
from hookgen.learn.report import Report
from hookgen.learn.tools import learn_tools
from hookgen.schema import load_schema


@dataclass(frozen=True)
class Learned:
    document: Json  # the overlay, or the whole schema if the source is one
    report: Report
    compared: int  # recordings


def learn(source: Path | None, recordings: list[Path]) -> Learned:
    """`source` is the schema or overlay to start from, or None for the stock schema."""
    schema = load_schema(source)
    report = Report()
    draft = Draft(source, report)
    calls = read_calls(schema, recordings, report)
    privacy = Privacy.of(calls)
    learn_fields(schema, calls, privacy, draft, report)
    learn_tools(schema, calls, privacy, draft, report)
    if report.additions:
        draft.check()
    return Learned(draft.content, report, len(calls))
