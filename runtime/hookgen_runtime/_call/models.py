"""The bases of the generated models: construction, equality, and conversion from and to dicts.

A generated class only declares its fields. Type checkers read it as a dataclass, through
`dataclass_transform`. At run time the methods here work from its table, `_fields`.
"""

from __future__ import annotations

import os
import sys

from .._wire.json_rules import clone, fault, merge
from .._wire.payloads import PayloadError, camel, decode, recognise, spelt_event
from .._wire.tool import Tool

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any, ClassVar, Literal, TypeVar

    from typing_extensions import dataclass_transform  # pyright: ignore[reportMissingModuleSource]

    from .._personal.state import SessionState
    from .._wire.tables import Catalog, EventTable, FieldTable, Json, Rewrite

    _Input = TypeVar("_Input", bound="Input")
    _Output = TypeVar("_Output", bound="Output")
else:

    def dataclass_transform(**_):
        return lambda model: model


_LONGEST_REPR = 200

# What the user must be told of something that a handler used. The dispatch takes it from here.
pending_notices: list[str] = []


class _Rehearsal:
    """Unlike a property, this gives way to a field of the same name in a team's own schema."""

    def __get__(self, event: object, model: type | None = None) -> str | None:
        return os.environ.get("HOOKGEN_REHEARSAL") or None


class _Model:
    __slots__ = ()

    _fields: ClassVar[dict[str, FieldTable]] = {}
    _beside_fields: ClassVar[tuple[str, ...]] = ()

    def to_dict(self, case: Literal["snake", "camel"] = "snake") -> dict[str, Any]:
        """The fields that are set. Keys inside tool arguments and results never change."""
        if case not in ("snake", "camel"):
            raise ValueError(f"case must be 'snake' or 'camel', not {case!r}")
        return {
            camel(name) if case == "camel" else name: value
            for name, field in self._fields.items()
            if (value := getattr(self, field.get("attribute", name))) is not None
        }

    def _assign(self, values: Json) -> None:
        for name, field in self._fields.items():
            value = values.get(name, clone(field["default"]) if "default" in field else None)
            object.__setattr__(self, field.get("attribute", name), value)

    def _assign_keywords(self, given: Json) -> None:
        values = {}
        for name, field in self._fields.items():
            attribute = field.get("attribute", name)
            if attribute in given:
                value = given.pop(attribute)
                if value is not None or not isinstance(field.get("default"), (dict, list)):
                    values[name] = value
            elif field.get("required"):
                raise TypeError(f"{type(self).__name__}() needs the keyword argument {attribute!r}")
        for key in given:
            raise TypeError(f"{type(self).__name__}() got an unexpected keyword argument {key!r}")
        self._assign(values)

    if not TYPE_CHECKING:  # a type checker that saw this method would let any name be set

        def __setattr__(self, name, value):
            """A misspelt field, or a verb such as `deny`, would be set and never sent."""
            model = type(self)
            if not (
                name in self._beside_fields
                or hasattr(getattr(model, name, None), "__set__")  # a slot or a property
                or any(name == field.get("attribute", key) for key, field in self._fields.items())
                # A person's own class, which has no table, takes any name unless it has slots.
                or any(not {"_fields", "__slots__"} & vars(c).keys() for c in model.__mro__[:-1])
            ):
                raise AttributeError(f"{model.__name__!r} object has no field {name!r}")
            object.__setattr__(self, name, value)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, _Model) or type(other) is not type(self):
            return NotImplemented
        return self.to_dict() == other.to_dict()

    __hash__ = None  # type: ignore[assignment]

    def __repr__(self) -> str:
        shown = []
        for name, value in self.to_dict().items():
            field = self._fields[name]
            if value != field.get("default"):
                text = repr(value)
                text = text if len(text) <= _LONGEST_REPR else f"{text[:_LONGEST_REPR]}..."
                shown.append(f"{field.get('attribute', name)}={text}")
        return f"{type(self).__name__}({', '.join(shown)})"


@dataclass_transform(kw_only_default=True, eq_default=False)
class Input(_Model):
    """The base class of every event's input. Two inputs are equal when their fields are."""

    __slots__ = ("_parsed_lines", "raw")

    _beside_fields = ("host", "raw")
    _event: ClassVar[EventTable]
    _catalog: ClassVar[Catalog]
    _output: ClassVar[type[Output]]

    raw: dict[str, Any]
    """The JSON payload exactly as the host sent it."""
    hook_event_name: str
    """The event's host-neutral name."""
    rehearsal: Any = _Rehearsal()
    """None in a real call. In a simulated one, "try", "check", "replay" or "test"."""

    if TYPE_CHECKING:
        # Every generated input has these, with its own types and docstrings.
        host: Any
        """The name of the host that sent the event."""
        session_id: str
        """The host's ID for the session."""
        cwd: str
        """The agent's working directory."""

    def __init__(self, *, host: str | None = None, raw: Json | None = None, **fields: Any) -> None:
        if "hook_event_name" in fields:
            raise TypeError(f"{type(self).__name__}() sets 'hook_event_name' itself")
        self._assign_keywords({**fields, "hook_event_name": self._event["name"]})
        self.host = host or next(iter(self._event["wires"] or self._catalog["hosts"]))
        self.raw = {} if raw is None else raw

    @classmethod
    def from_dict(cls: type[_Input], data: Mapping[str, Any], host: str | None = None) -> _Input:
        """Read snake_case or camelCase fields, or a payload in any host's format."""
        payload = dict(data)
        host = host or recognise(cls._catalog, cls._event["wires"], payload).host
        return build_input(cls, host, decode(cls._catalog, cls._event, host, payload), payload)

    @property
    def project_dir(self) -> str:
        """The root of the repository or worktree that the agent is in. Outside git it is `cwd`."""
        from .._files.git import repository_of

        return repository_of(self.cwd)

    @property
    def changed_files(self) -> list[str]:
        """The project's files that changed, by whatever means, as sorted absolute paths.

        Changes count from the last stop that no hook blocked, or else from the session's start. If
        neither was recorded, the list has the files that differ from `HEAD`.
        """
        from .._files.changed_files import changed_files

        return changed_files(self.session_id, self.cwd)

    @property
    def state(self) -> SessionState:
        """A small JSON store that all the hooks of this session share."""
        from .._personal.state import SessionState

        # A Stop hook that silently lost count of its blocks would keep the agent going for ever.
        may_loop = "unless" in self._event.get("denial", {})
        return SessionState(self.session_id, None if may_loop else pending_notices.append)


class ToolInput(Input):
    """The input of an event that is about one call of a tool."""

    __slots__ = ()

    if TYPE_CHECKING:
        tool_name: str
        """The host's own name for the tool."""
        tool_input: Any
        """The tool's arguments, with the host's own keys."""

    @property
    def tool(self) -> Tool:
        """The call in the same terms on every host: its kind, command, paths and result."""
        tool = Tool(self._catalog, self.host, self.to_dict())
        tool._parsed = self._parsed_lines = getattr(self, "_parsed_lines", tool._parsed)
        return tool


@dataclass_transform(kw_only_default=True, eq_default=False)
class Output(_Model):
    """The base class of every event's output. A field left as None is not sent to the host."""

    __slots__ = ("_matches",)  # set only by `answer_for`: the rules behind the answer

    _is_verbatim: ClassVar[bool] = False
    _rules: ClassVar[list[Rewrite]]  # on a shared base: its part of each event's rules

    def __init__(self, **fields: Any) -> None:
        self._assign_keywords(fields)

    @classmethod
    def from_dict(cls: type[_Output], data: Mapping[str, Any]) -> _Output:
        """Read snake_case or camelCase fields. An unknown key or a bad value is an error."""
        names = {
            key: name
            for name, field in cls._fields.items()
            for key in (camel(name), field.get("attribute", name), name)
        }
        for key in data:
            if key not in names:
                raise PayloadError(f"{cls.__name__} has no field {key!r}")
        output = cls.__new__(cls)
        output._assign({names[key]: value for key, value in data.items()})
        output._check()
        return output

    def to_host(self, event: Input) -> dict[str, Any]:
        """This answer as JSON for the host that sent `event`. It warns of unsupported parts."""
        import warnings

        from .._wire.answers import encode

        if not isinstance(self, event._output):
            raise TypeError(f"a {type(self).__name__} does not answer a {type(event).__name__}")
        self._check()
        answer = merge(self._fields, [self.to_dict()])
        reply = encode(
            event._catalog,
            event._event,
            event.host,
            answer,
            event.to_dict(),
            spelt_event(event._catalog, event.raw),
        )
        if reply.status or isinstance(reply.body, str):
            raise ValueError(f"{event.host} takes no JSON for this answer; give it through run()")
        for warning in reply.warnings:
            warnings.warn(warning, stacklevel=2)
        return reply.body

    def _check(self) -> None:
        for name, value in self.to_dict().items():
            found = fault(self._fields[name].get("rule", {}), value)
            if found:
                raise PayloadError(f"{type(self).__name__}.{name} {found}")


def has_read_changed_files() -> bool:
    """Whether any handler in this process has. Where none does, no baseline is needed."""
    return "hookgen_runtime._files.changed_files" in sys.modules


def build_input(model: type[_Input], host: str, values: Json, raw: Json) -> _Input:
    event = model.__new__(model)
    event._assign(values)
    event.host = host
    event.raw = raw
    return event
