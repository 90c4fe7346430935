"""The bases of the generated models: equality, `repr`, and conversion from and to dicts."""

from __future__ import annotations

from ._decode import PayloadError, camel, decode
from ._recognise import recognise, spelt_event
from ._rules import fault, merge
from ._tool import Tool

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any, ClassVar, Literal, TypeVar

    from ._state import SessionState
    from ._tables import Catalog, EventTable, FieldTable, Json

    _Input = TypeVar("_Input", bound="Input")
    _Output = TypeVar("_Output", bound="Output")

_LONGEST_REPR = 200


def clone(value: Any) -> Any:
    """Copy the containers of a JSON value. Its strings are shared, so a large one costs nothing."""
    if isinstance(value, dict):
        return {key: clone(item) for key, item in value.items()}
    return [clone(item) for item in value] if isinstance(value, list) else value


class _Model:
    __slots__ = ()

    _fields: ClassVar[dict[str, FieldTable]]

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
            value = values[name] if name in values else clone(field.get("default"))
            setattr(self, field.get("attribute", name), value)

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


class Input(_Model):
    """What a host tells a handler. Two inputs are equal when their fields are."""

    __slots__ = ("raw",)

    _event: ClassVar[EventTable]
    _catalog: ClassVar[Catalog]
    _output: ClassVar[type[Output]]

    raw: dict[str, Any]
    """The payload as it came."""

    if TYPE_CHECKING:
        # Every generated input has these, with its own types and docstrings.
        host: Any
        session_id: str
        cwd: str

    @classmethod
    def from_dict(cls: type[_Input], data: Mapping[str, Any], host: str | None = None) -> _Input:
        """Read snake_case or camelCase fields, or a payload in any host's dialect."""
        payload = dict(data)
        host = host or recognise(cls._catalog, cls._event["wires"], payload).host
        return build_input(cls, host, decode(cls._event, host, payload), payload)

    @property
    def project_dir(self) -> str:
        """The root of the repository, wherever in it the agent is. Outside git it is `cwd`."""
        from ._paths import repository_of

        return repository_of(self.cwd)

    @property
    def state(self) -> SessionState:
        """A small JSON store that all the hooks of this session share."""
        from ._state import SessionState

        return SessionState(self.session_id)


class ToolInput(Input):
    """The input of an event that is about one call of a tool."""

    __slots__ = ()

    if TYPE_CHECKING:
        tool_name: str
        tool_input: Any

    @property
    def tool(self) -> Tool:
        """The call in the same terms on every host: its kind, command, paths and result."""
        return Tool(self._catalog, self.host, self.to_dict())


class Output(_Model):
    """What a handler tells the host. A field left as None is not sent."""

    __slots__ = ()

    _is_verbatim: ClassVar[bool] = False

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
        """This answer as JSON for the host that sent `event`. What it can't do is a warning."""
        import warnings

        from ._encode import encode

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
            spelt_event(event.raw),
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


def build_input(model: type[_Input], host: str, values: Json, raw: Json) -> _Input:
    event = model.__new__(model)
    event._assign(values)
    event.host = host
    event.raw = raw
    return event
