"""Reads one payload: which host sent it, and its fields in neutral terms."""

from __future__ import annotations

import sys

from .._wire.json_rules import holds
from .._wire.payloads import PayloadError, decode, recognise
from .._wire.tool import Tool
from .models import ToolInput

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from .._wire.tables import Json
    from .models import Input


class HookCall:
    """One event, as a host sent it. `payload` may be the error that came of reading stdin."""

    def __init__(
        self,
        model: type[Input],
        payload: Json | BaseException,
        named_hosts: Sequence[str] = (),
        only_host: str | None = None,
    ) -> None:
        self.model = model
        self.table = model._event
        self.event = self.table["name"]
        self.events = [self.event, *self.table.get("also_calls", ())]  # whose handlers it calls
        self.payload = payload if isinstance(payload, dict) else {}
        self.read_error = None if isinstance(payload, dict) else payload
        candidates = [only_host] if only_host else self.table["wires"]
        self.caller = recognise(model._catalog, candidates, self.payload, named_hosts)
        self.wire = self.table["wires"].get(self.caller.host, {})
        self.is_skipped = any(holds(one, self.payload) for one in self.wire.get("skipped", ()))
        self._as_sent: Json = {}  # the neutral fields
        if self.read_error is None:
            try:
                self._as_sent = self._read()
            except PayloadError as error:
                self.read_error = error

    def _read(self) -> Json:
        values = decode(self.model._catalog, self.table, self.caller.host, self.payload)
        # If a host renames the key, a guard would find no command and let everything pass.
        if "tool_input" not in values and self.tool_in(values).kind in ("shell", "edit", "read"):
            raise PayloadError("tool_input is missing")
        return values

    def tool_in(self, values: Json) -> Tool:
        return Tool(self.model._catalog, self.caller.host, values)

    @property
    def tool(self) -> Tool:
        """The tool call as the host sent it, before any rewrite."""
        return self.tool_in(self._as_sent)

    def may_be_for(self, tools: Iterable[str] | None) -> bool:
        """Whether a handler with this `tools=` may be called. In doubt, it may."""
        is_known = issubclass(self.model, ToolInput) and self.is_readable
        return not (tools and is_known) or self.tool._is_one_of(frozenset(tools or ()))

    @property
    def models(self) -> list[type[Input]]:
        """The input class of each of `events`."""
        package = sys.modules.get(self.model.__module__.rpartition(".")[0])
        return [self.model, *(getattr(package, f"{name}Input") for name in self.events[1:])]

    @property
    def cwd(self) -> str:
        return self._as_sent.get("cwd") or "."

    @property
    def session_id(self) -> str:
        return self._as_sent.get("session_id") or ""

    @property
    def is_readable(self) -> bool:
        return self.read_error is None

    @property
    def needs_answer(self) -> bool:
        """Whether the caller must get `{}` where others take silence."""
        return self.model._catalog["hosts"][self.caller.host].get("always_answer", False)
