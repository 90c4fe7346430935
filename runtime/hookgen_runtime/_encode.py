"""Writes a neutral answer in a host's dialect, and says what that host can't do with it."""

from __future__ import annotations

import json

from ._rules import holds, rewrite
from ._tool import Tool, replaced, select

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._recognise import Caller
    from ._tables import Catalog, EventTable, Json, WireTable


class Reply:
    """All that a host gets. `stderr` and `status` are for the few events that take no JSON."""

    __slots__ = ("body", "status", "stderr", "warnings")

    def __init__(
        self, body: Json | str, warnings: list[str], status: int = 0, stderr: str = ""
    ) -> None:
        self.body = body
        self.warnings = warnings
        self.status = status
        self.stderr = stderr


def encode(
    catalog: Catalog,
    event: EventTable,
    host: str,
    answer: Json,
    call: Json,
    spelt: str | None = None,
) -> Reply:
    """`call` is the neutral input that is answered, and `spelt` the host's name for its event."""
    wire = event["wires"].get(host, {})
    answer, _ = rewrite(event.get("rules", []), answer)
    answer, warnings = _reshaped(wire, answer, Tool(catalog, host, call))
    answer, notes = rewrite(wire.get("equivalents", []), answer)
    warnings += notes
    channel = wire.get("channel", {})
    if "exit" in channel and holds(channel["exit"]["when"], answer):
        return Reply({}, [], channel["exit"]["status"], answer.get(channel["exit"]["stderr"], ""))
    if channel.get("text") in answer:
        return Reply(answer[channel["text"]], [])
    body: Json = {}
    writes = wire.get("writes", [])
    for write in writes:
        if write.get("field") in answer:
            value = answer[write["field"]]
            value = next(
                (own for neutral, own in write.get("values", ()) if neutral == value), value
            )
            body = replaced(body, write["path"], value)
    for write in writes:
        if "const" in write and any(select(body, write["path"].rpartition(".")[0])):
            renamed = spelt is not None and spelt == wire.get("arrives_as")
            body = replaced(body, write["path"], spelt if renamed else write["const"])
    sent = {write.get("field") for write in writes}.difference(wire.get("inert", ()))
    warnings += [
        f"{name} has no effect."
        for name in answer
        if name not in sent and "explains" not in event["output"][name]
    ]
    return Reply(body, [f"{event['name']} on {host}: {warning}" for warning in warnings])


def _reshaped(wire: WireTable, answer: Json, tool: Tool) -> tuple[Json, list[str]]:
    warnings = []
    for name, converter in wire.get("converts", {}).items():
        if name in answer:
            from ._results import CONVERTERS, UnknownShape

            try:
                answer = {**answer, name: CONVERTERS[converter](answer[name], tool)}
            except UnknownShape:
                gap = f"No hook can change this {tool.name} result: the model sees the original."
                answer = {key: value for key, value in answer.items() if key != name}
                answer["system_message"] = f"{answer.get('system_message', '')}\n{gap}".strip()
                warnings.append(gap)
    return answer, warnings


def encode_for(
    catalog: Catalog, event: EventTable, caller: Caller, answer: Json, call: Json, spelt: str | None
) -> Reply:
    """Answer the likeliest host, and in the same object its rivals, so a deny lands on each."""
    reply = encode(catalog, event, caller.host, answer, call, spelt)
    hosts = catalog["hosts"]
    for rival in caller.rivals:
        theirs = encode(catalog, event, rival, answer, call, spelt).body
        is_strict = hosts[caller.host].get("strict") or hosts[rival].get("strict")
        if not is_strict and isinstance(theirs, dict) and isinstance(reply.body, dict):
            reply.body = {**theirs, **reply.body}
    return reply


def to_bytes(body: Json | str) -> bytes:
    """JSON is ASCII, since VS Code can split a character in a long answer."""
    if isinstance(body, str):
        return body.encode(errors="replace")
    text = json.dumps(body)
    if "\\ud" in text:  # Copilot discards an answer that holds half of a surrogate pair
        halves = json.dumps(body, ensure_ascii=False).encode("utf-16", "surrogatepass")
        text = json.dumps(json.loads(halves.decode("utf-16", "replace")))
    return text.encode("ascii")
