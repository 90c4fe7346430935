"""The typed description of a schema.

Parts that the runtime takes as they are, such as a tool's places, have the runtime's own types.
"""

from hookgen.schema.model.configs import (
    CommandKey,
    Config,
    Loading,
    MatcherStyle,
    ShapeFault,
    Switch,
)
from hookgen.schema.model.events import Definition, Event, Field, Verb
from hookgen.schema.model.hosts import (
    Answers,
    Host,
    Limit,
    Order,
    Recognition,
    Sdk,
    ToolEntry,
    Tools,
)
from hookgen.schema.model.packs import ManagedLayout, PluginLayout
from hookgen.schema.model.schema import Schema
from hookgen.schema.model.transcripts import CallRecord, RecordedTool, Transcripts
from hookgen.schema.model.wires import (
    INERT,
    Caveat,
    Discard,
    Equivalent,
    Evidence,
    ExitHandling,
    Form,
    Wire,
    WireKey,
    WireMessage,
)

__all__ = [
    "INERT",
    "Answers",
    "CallRecord",
    "Caveat",
    "CommandKey",
    "Config",
    "Definition",
    "Discard",
    "Equivalent",
    "Event",
    "Evidence",
    "ExitHandling",
    "Field",
    "Form",
    "Host",
    "Limit",
    "Loading",
    "ManagedLayout",
    "MatcherStyle",
    "Order",
    "PluginLayout",
    "Recognition",
    "RecordedTool",
    "Schema",
    "Sdk",
    "ShapeFault",
    "Switch",
    "ToolEntry",
    "Tools",
    "Transcripts",
    "Verb",
    "Wire",
    "WireKey",
    "WireMessage",
]
