"""Keeps the call that was last denied in a project, and the exceptions that the user has made.

A call is known by a digest. Its text is stored only masked, to be shown to the user.
"""

from __future__ import annotations

import contextlib
import json
import os
import time

from .files import READ_ERRORS, prepare_folder
from .state import locked, save_whole

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from .._wire.tables import Json

EXCEPTION_MINUTES = 15
_FORMAT = 1
_KEPT_DAYS = 7
_SAME_CALL_SECONDS = 60  # within which another folder's denial is of the same call
_DENIAL = {"call": str, "time": float, "tool": str, "text": str, "cwd": str, "rules": dict}
_DENIAL |= {"obstacle": str}
_GRANT = {"call": str, "rule": str, "reason": str, "until": float, "uses": list}


class Delivery:
    """One arrival of a call at a folder of hooks. A host may deliver one call several times."""

    def __init__(
        self, call: str, kind: str, session: str, tool_use_id: str, parent_id: str, route: str
    ) -> None:
        self.call = call  # its digest
        self.kind = kind  # of its tool
        self.session = session
        self.tool_use_id = tool_use_id  # not every host gives one
        self.parent_id = parent_id  # of the call that made this one
        self.route = route  # names the folder, the entry and the event

    def may_use(self, grant: Json) -> bool:
        """Whether the exception is unspent and for this call, or this very call has spent it."""
        uses, is_same_call = [Delivery(**use) for use in grant["uses"]], grant["call"] == self.call
        if not uses or self.session != uses[0].session:
            return is_same_call and not uses
        ids = {use.tool_use_id for use in uses} - {""}
        if (uses[0].kind, self.kind) == ("shell", "edit"):  # a patch arrives again, as an edit
            return self.parent_id in ids
        if self.tool_use_id and ids:
            return is_same_call and self.tool_use_id in ids
        return is_same_call and all(use.route != self.route for use in uses)


def _checked(stored: Any, types: dict[str, Any]) -> Json:
    if not all(isinstance(stored[key], kind) for key, kind in types.items()):
        raise TypeError("a value has the wrong type")
    return dict(stored)


class Exceptions:
    """A file that is damaged, or from a newer release, lifts nothing."""

    def __init__(self, path: str) -> None:
        self._path = path
        self._read()

    def _read(self) -> None:
        self.denied: Json | None = None
        self._grants: list[Json] = []
        with contextlib.suppress(*READ_ERRORS), open(self._path, "rb") as file:
            stored, now = json.load(file), time.time()
            if stored["format"] == _FORMAT:
                grants = [_checked(one, _GRANT) for one in stored["grants"]]
                for use in (use for one in grants for use in one["uses"]):
                    Delivery(**use)
                self.denied = stored["denied"] and _checked(stored["denied"], _DENIAL)
                self._grants = [g for g in grants if 0 < g["until"] - now <= EXCEPTION_MINUTES * 60]

    @contextlib.contextmanager
    def _edit(self) -> Iterator[None]:
        if not os.path.exists(self._path):
            prepare_folder(self._path, _KEPT_DAYS)
        with locked(self._path):
            self._read()
            yield
            stored = {"format": _FORMAT, "denied": self.denied, "grants": self._grants}
            save_whole(self._path, json.dumps(stored).encode())

    def record_denial(self, denial: Json) -> None:
        """Its `rules` have each reason by the rule's ID. `obstacle` says why none can be lifted."""
        with self._edit():
            last = self.denied
            is_recent = last and denial["time"] - last["time"] < _SAME_CALL_SECONDS
            if last and is_recent and last["call"] == denial["call"]:
                denial = {**denial, "rules": last["rules"] | denial["rules"]}
            self.denied = denial

    def grant(self, call: str, rule: str, reason: str) -> None:
        with self._edit():
            until = time.time() + EXCEPTION_MINUTES * 60
            grant = {"call": call, "rule": rule, "reason": reason, "until": until, "uses": []}
            others = [one for one in self._grants if (one["call"], one["rule"]) != (call, rule)]
            self._grants = [*others, grant]
            if self.denied and self.denied["call"] == call:
                self.denied["rules"].pop(rule, None)

    def grant_for(self, delivery: Delivery, rule: str) -> Json | None:
        usable = (one for one in self._grants if one["rule"] == rule and delivery.may_use(one))
        return next(usable, None)

    def spend(self, delivery: Delivery, rules: list[str]) -> dict[str, str]:
        """Use the exceptions for all these rules, or for none. Returns the user's reasons."""
        with self._edit():
            grants = [grant for rule in rules if (grant := self.grant_for(delivery, rule))]
            if len(grants) < len(rules):  # a parallel call came first
                return {}
            for grant in grants:
                grant["uses"].append(vars(delivery))
        return {grant["rule"]: grant["reason"] for grant in grants}
