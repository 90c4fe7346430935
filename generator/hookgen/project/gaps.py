"""Says what a host can't do with the outputs that a script is seen to make."""

from hookgen.project.scripts import OutputUse
from hookgen.runtime import encode
from hookgen.schema.examples import example_of, example_values
from hookgen.schema.model import Host, Schema
from hookgen.schema.model.events import CONTINUE
from hookgen.schema.support import UNSUPPORTED, support
from hookgen.schema.tables import catalog_table, event_table


def gaps_in(schema: Schema, host: Host, use: OutputUse) -> list[str]:
    """What the hook would say on stderr, with examples for the values that are not literals."""
    event = use.event
    answer = {
        k: example_of(event.outputs[k].schema) if v is ... else v for k, v in use.values.items()
    }
    call = example_values(host, event)
    try:
        reply = encode(catalog_table(schema), event_table(schema, event), host.name, answer, call)
    except (TypeError, ValueError, AttributeError):
        return []  # a literal of the wrong type, which mypy reports
    return reply.gaps


def loses_a_decision(host: Host, use: OutputUse) -> bool:
    """Whether a decision or a change has no effect, as against an extra such as a message."""
    # A request to end the session is an extra too: it comes on top of what refuses the event.
    outputs, decisions = use.event.outputs, use.event.decisions - {CONTINUE}
    weighty = [
        name for name in use.values if "replaces" in outputs[name].behaviour or name in decisions
    ]
    return any(support(host, use.event, name).level == UNSUPPORTED for name in weighty)
