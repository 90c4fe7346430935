"""Makes one neutral answer of the answers of several handlers."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ._tables import FieldTable, Json


def _combined(field: FieldTable, values: list[Any]) -> Any:
    if field.get("merge") == "strictest":
        return max(values, key=field["order"].index)
    if field.get("merge") != "join":
        return values[-1]
    if isinstance(values[0], list):
        return [item for value in values for item in value]
    # Some hosts ignore a decision whose reason is blank, so blank text counts as none.
    return "\n".join(dict.fromkeys(text for text in values if text.strip())) or None


def merge(fields: dict[str, FieldTable], answers: list[Json]) -> Json:
    """A reason is kept only from the answers whose decision won."""
    merged: Json = {}
    for name, field in sorted(fields.items(), key=lambda item: "explains" in item[1]):
        decision = field.get("explains")
        values = [
            answer[name]
            for answer in answers
            if name in answer and (decision is None or answer.get(decision) == merged.get(decision))
        ]
        value = _combined(field, values) if values else None
        if value is not None:
            merged[name] = value
    return merged
