"""Writes a neutral answer in a host's dialect. A call on which no hook has an opinion skips this.

Where a host can't do what the answer says, it gets the nearest safe equivalent, and each such gap
is reported.
"""

from __future__ import annotations

import json

from .json_rules import fill, holds, replaced, rewrite, select
from .tool import Tool

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container

    from .payloads import Caller
    from .tables import Catalog, EventTable, HostTable, Json, WireTable


class Reply:
    """All that a host gets. `stderr` and `status` are for an answer by exit status."""

    __slots__ = ("body", "gaps", "refusal", "status", "stderr", "wire")

    def __init__(self, wire: str, body: Json | str, status: int = 0, stderr: str = "") -> None:
        self.wire = wire  # such as "Stop on codex"
        self.body = body
        self.status = status
        self.stderr = stderr
        self.refusal = ""  # the text for stderr, if an exit status can refuse in the same way
        self.gaps: list[str] = []  # what the host can't do with the answer

    @property
    def warnings(self) -> list[str]:
        return [f"{self.wire}: {gap}" for gap in self.gaps]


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
    answer, gaps = _reshaped(wire, answer, Tool(catalog, host, call))
    equivalents = [one for one in wire.get("equivalents", ()) if holds(one.get("input", {}), call)]
    answer, applied = rewrite(equivalents, answer)
    gaps += [rule["note"] for rule in applied if "note" in rule]
    name, channel = f"{event['name']} on {host}", wire.get("channel", {})
    by_status = channel.get("exit")
    if by_status and holds(by_status["when"], answer):
        return Reply(name, {}, by_status["status"], answer.get(by_status["stderr"], ""))
    if "text" in channel and channel["text"] in answer:
        return Reply(name, answer[channel["text"]])
    reply = Reply(name, _body(wire, answer, spelt))
    sent = {write.get("field") for write in wire.get("writes", [])} - {*wire.get("inert", ())}
    reply.gaps = gaps + [
        f"{field} has no effect."
        for field in answer
        if field not in sent and "explains" not in event["output"][field]
    ]
    if "status_too" in wire and any(holds(one, answer) for one in wire["status_too"]["when"]):
        reply.refusal = _refusal_text(wire["status_too"]["stderr"], event, answer, reply)
    reply.gaps += past_limits(catalog["hosts"][host], event["name"], answer, sent)
    return reply


def _refusal_text(form: str, event: EventTable, answer: Json, reply: Reply) -> str:
    """A host that reads only the reason loses the answer's other texts, so they follow it."""
    if form == "answer":
        return to_bytes(reply.body).decode()
    reasons = [answer.get(name, "") for name, one in event["output"].items() if "explains" in one]
    texts = [*reasons, answer.get("additional_context", ""), answer.get("system_message", "")]
    return "\n\n".join(text for text in texts if text.strip()) or "A hook refused this."


def past_limits(host: HostTable, event: str, answer: Json, sent: Container[object]) -> list[str]:
    """A warning for each `sent` text that is longer than the host takes."""
    gaps = []
    for limit in host.get("limits", ()):
        field, most, unit = limit["field"], limit["most"], limit["unit"]
        text = answer.get(field)
        if isinstance(text, str) and field in sent and event in (limit["events"] or [event]):
            # Hosts count as JavaScript does, where an emoji is two characters.
            codec, width = ("utf-8", 1) if unit == "bytes" else ("utf-16-le", 2)
            size = len(text) if text.isascii() else len(text.encode(codec, "replace")) // width
            if size > most:
                gaps.append(f"{field} has {size:,} {unit}, over {most:,}. {limit['past']}")
    return gaps


def _body(wire: WireTable, answer: Json, spelt: str | None) -> Json:
    body: Json = {}
    writes = wire.get("writes", [])
    for write in writes:
        if "field" in write and write["field"] in answer:
            value = answer[write["field"]]
            value = next(
                (own for neutral, own in write.get("values", ()) if neutral == value), value
            )
            body = replaced(body, write["path"], value)
    for write in writes:
        if "when" in write:
            is_due = holds(write["when"], answer)
            body = replaced(body, write["path"], write.get("const")) if is_due else body
        elif "const" in write and any(select(body, write["path"].rpartition(".")[0])):
            renamed = spelt is not None and spelt == wire.get("arrives_as")
            body = replaced(body, write["path"], spelt if renamed else write["const"])
    return body


def _reshaped(wire: WireTable, answer: Json, tool: Tool) -> tuple[Json, list[str]]:
    """Give a changed result the shape that the host needs, or drop it and tell the user."""
    gaps = []
    for name, converter in wire.get("converts", {}).items():
        if name in answer:
            from .results import RESULT_CONVERTERS, UnknownShape

            try:
                answer = {**answer, name: RESULT_CONVERTERS[converter](answer[name], tool._result)}
            except UnknownShape:
                gap = f"No hook can change this {tool.name} result: the model sees the original."
                answer = {key: value for key, value in answer.items() if key != name}
                answer["system_message"] = f"{answer.get('system_message', '')}\n{gap}".strip()
                gaps.append(gap)
    return answer, gaps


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


def for_guest(host: HostTable, event: EventTable, payload: Json, answer: Json) -> Json:
    """What another agent that runs this host's entries needs besides, for a deny to land."""
    is_hosts_tool = str(payload.get("tool_name")) in host["tools"]  # spares compiling a pattern
    for guest in host.get("guests", ()):
        signs = (sign for sign in guest["signs"] if not (is_hosts_tool and "tool_name" in sign))
        if any(holds(sign, payload) for sign in signs):
            answer, _ = rewrite(event.get("rules", []), answer)
            if holds(guest["refusal"]["when"], answer):
                keys = guest["refusal"].get("set", {})
                return {key: fill(value, answer) for key, value in keys.items()}
    return {}


def to_bytes(body: Json | str) -> bytes:
    """JSON is ASCII, since VS Code can split a character in a long answer."""
    if isinstance(body, str):
        return body.encode(errors="replace")
    text = json.dumps(body)
    if "\\ud" in text:  # Copilot discards an answer that holds half of a surrogate pair
        halves = json.dumps(body, ensure_ascii=False).encode("utf-16", "surrogatepass")
        text = json.dumps(json.loads(halves.decode("utf-16", "replace")))
    return text.encode("ascii")
