"""Says what becomes of each output field on each host."""

from dataclasses import dataclass

from hookgen.schema.model import INERT, Event, Host

WORKS = "works"
EQUIVALENT = "equivalent"
UNVERIFIED = {"source": "from source", "docs": "from docs"}
UNSUPPORTED = "not supported"


@dataclass(frozen=True)
class Support:
    level: str
    key: str = ""  # where the field goes in the host's answer
    note: str = ""


def support(host: Host, event: Event, field: str) -> Support:
    wire = host.wires.get(event.name)
    if wire is None:
        return Support(UNSUPPORTED, note=f"{host.title} has no {event.name} event.")
    key = next((key for key in wire.answer.keys if key.field == field and key.written), None)
    explained = event.outputs[field].schema.get("x-explains")
    for equivalent in wire.equivalents:
        if equivalent.get("for") in filter(None, (field, explained)):
            level = EQUIVALENT if host.was_run else UNVERIFIED["docs"]
            return Support(
                UNSUPPORTED if equivalent.get("gap") else level, note=equivalent.get("note", "")
            )
    by_status = wire.channel.get("exit", {})
    if field in (wire.channel.get("text"), by_status.get("stderr"), *by_status.get("when", ())):
        how = f"exit status {by_status['status']}" if by_status else "bare text"
        return Support(UNVERIFIED.get(wire.channel["evidence"], WORKS), how)
    if key is None and explained:
        return Support(support(host, event, explained).level, note="It is not sent.")
    if key is None:
        return Support(UNSUPPORTED)
    if key.evidence == INERT:
        return Support(UNSUPPORTED, key.dotted, "It is sent, but no effect was observed.")
    return Support(UNVERIFIED.get(key.evidence, WORKS), key.dotted)
