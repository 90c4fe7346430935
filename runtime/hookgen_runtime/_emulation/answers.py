"""Reads an answer as a host would: what it obeys, what it ignores, and what voids it all."""

from __future__ import annotations

from .._wire.json_rules import fault, holds

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Literal

    from .._wire.tables import Json
    from .tables import AnswerKey, AnswerTable

    _Kind = Literal["missing", "no object", "wrong value", "unknown", "alone", "inert", "discarded"]


class Flaw:
    """Something in an answer that has no effect. For "discarded", `value` is the host's rule."""

    def __init__(
        self, kind: _Kind, path: tuple[str, ...], value: Any = None, *, voids: bool = False
    ) -> None:
        self.kind = kind
        self.path = path
        self.value = value
        self.voids = voids  # the whole answer
        self.fails_the_call = False


class ParsedAnswer:
    """`stated` is all that the answer says in neutral terms; `obeyed` is what has an effect."""

    def __init__(self, table: AnswerTable, body: Json) -> None:
        self.stated: Json = {}
        self.inert: set[str] = set()
        self.flaws: list[Flaw] = []
        self.keys = {tuple(key["path"]): key for key in table.get("keys", ())}
        self.values: dict[tuple[str, ...], Any] = {}  # what the host takes, by its own keys
        self._table = table
        self._is_fussy = table.get("wrong_values") == "void"
        self._read_object((), body)
        self._read_fields(body)

    @property
    def is_void(self) -> bool:
        return any(flaw.voids for flaw in self.flaws)

    @property
    def fails_the_call(self) -> bool:
        return any(flaw.fails_the_call for flaw in self.flaws)

    @property
    def obeyed(self) -> Json:
        return {} if self.is_void else {k: v for k, v in self.stated.items() if k not in self.inert}

    def _read_fields(self, body: Json) -> None:
        for path, key in self.keys.items():
            if path in self.values and not holds(key.get("needs", {}), body):
                self.flaws.append(Flaw("alone", path, key["needs"]))
            elif "field" in key and path in self.values:
                value = self.values[path]
                neutral = (name for name, own in key.get("values", ()) if own == value)
                self.stated[key["field"]] = next(neutral, value)
                if key.get("inert"):
                    self.inert.add(key["field"])
                    self.flaws.append(Flaw("inert", path))
        for rule in self._table.get("discards", ()):
            if holds(rule["when"], self.stated):
                self.inert.update(rule["only"] or ())
                self.flaws.append(Flaw("discarded", (), rule, voids=rule["only"] is None))
        for reason, decision in self._table.get("implied", {}).items():
            if reason in self.stated:
                self.stated |= decision

    def _read_object(self, path: tuple[str, ...], body: Json) -> None:
        inner = {place: key for place, key in self.keys.items() if path and place[:-1] == path}
        for place, key in inner.items():
            if key.get("required") and place[-1] not in body:
                self.flaws.append(Flaw("missing", place, voids=self._is_fussy))
        for name, value in body.items():
            place = (*path, name)
            if place in self.keys:
                self._read_value(place, self.keys[place], value)
            elif not any(known[: len(place)] == place for known in self.keys):
                is_strict = self._table.get("unknown_keys") == "void"
                voids = is_strict or name in self._table.get("void_keys", ())
                self.flaws.append(Flaw("unknown", place, value, voids=voids))
            elif isinstance(value, dict):
                self._read_object(place, value)
            else:
                self.flaws.append(Flaw("no object", place, value, voids=self._is_fussy))
        for place, key in inner.items():
            if "stamp" in key and place[-1] in body and place not in self.values:
                # An object that names another event is not read.
                self.values = {k: v for k, v in self.values.items() if k[: len(path)] != path}

    def _read_value(self, path: tuple[str, ...], key: AnswerKey, value: Any) -> None:
        table, rule = self._table, key.get("rule", {})
        if "stamp" in key and value == table.get("arrives_as"):
            value = key["stamp"]
        is_bare_null = value is None and rule.keys().isdisjoint(("type", "enum"))
        if not (is_bare_null or fault(rule, value)):
            self.values |= {} if value is None else {path: value}
            return
        flaw = Flaw("wrong value", path, value, voids=self._is_fussy)
        flaw.fails_the_call = table.get("wrong_values") == "blocks"
        if value is None:
            flaw.voids = table.get("nulls") == "void"
            flaw.fails_the_call = ".".join(path) in table.get("fatal_nulls", ())
        self.flaws.append(flaw)
