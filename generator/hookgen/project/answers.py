"""Says what a host can't do with the outputs that a script is seen to make."""

from hookgen.project.scripts import Use
from hookgen.schema.examples import example_of, example_values
from hookgen.schema.model import Host, Schema
from hookgen.schema.support import UNSUPPORTED, support
from hookgen.schema.tables import catalog_table, event_table
from hookgen_runtime._encode import encode


def warnings_for(schema: Schema, host: Host, use: Use) -> list[str]:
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
    return [warning.partition(": ")[2] for warning in reply.warnings]


def loses_a_decision(host: Host, use: Use) -> bool:
    """Whether a decision or a change has no effect, as against an extra such as a message."""
    outputs = use.event.outputs
    weighty = [
        name for name in use.values if "x-replaces" in outputs[name].schema or "decision" in name
    ]
    return any(support(host, use.event, name).level == UNSUPPORTED for name in weighty)
