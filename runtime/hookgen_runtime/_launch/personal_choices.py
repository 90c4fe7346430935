"""Applies one person's choices to a call: the hooks that they disabled, and their exceptions.

For exceptions it loads more only if a hook objects, or if the call names `allow`.
"""

from __future__ import annotations

import os

from .._call.models import ToolInput
from .._personal.files import READ_ERRORS, PersonalFiles, state_folder
from .._wire.json_rules import strings_in
from .advice import own_command
from .folder import adopted_names

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._call.dispatch import Dispatch
    from .._call.jobs import Steps
    from .._wire.tool import Tool
    from .allow_once import AllowOnce
    from .entry import Entry

_ONLY_THE_USER = "Only the user may allow a denied call, in a terminal of their own. Ask them."
_JUDGING_SECONDS = 3
_LOWER_CASE = bytes(range(256)).lower()


def mark_disabled(entry: Entry, dispatch: Dispatch) -> PersonalFiles | None:
    """Returns the person's files, for the log."""
    files = None
    try:
        files = PersonalFiles.for_call(entry.folder, entry.manifest, dispatch.cwd)
        if files.origin != "managed":
            dispatch.mark("disabled", _disabled_names(entry, files))
    except READ_ERRORS:
        dispatch.mark("disabled", [] if files else None)
        dispatch.note("Your list of disabled hooks can't be read, so every hook is on.")
    for name in dispatch.disabled or ():
        command = own_command(dispatch.cwd, "enable", name)
        dispatch.note(f"You have disabled {name}. `{command}` turns it on again.")
    return files


def _disabled_names(entry: Entry, files: PersonalFiles) -> list[str]:
    keys = (key.rpartition("/") for key in files.read_switch())
    names = dict.fromkeys(name for owner, _, name in keys if owner in (files.owner, ""))
    if not names:
        return []
    listed = [word.rsplit(":", 2)[0] for word in entry.arguments.scripts]  # these may be missing
    here = {*os.listdir(entry.folder), *listed, *adopted_names(entry.folder)}
    return [name for name in names if name in here]


class CallExceptions:
    """Making one tells the dispatch how to ask for an exception."""

    def __init__(self, entry: Entry, dispatch: Dispatch) -> None:
        self._entry, self._dispatch = entry, dispatch
        is_tool_call = issubclass(dispatch.model, ToolInput) and dispatch.is_readable
        self._can_deny = is_tool_call and "permission_decision" in dispatch.table["output"]
        self._loaded: AllowOnce | None = None
        dispatch.has_exception = self._lifts

    def _load(self) -> AllowOnce | None:
        """None in a rehearsal, and where the user's files can't be found."""
        if not self._loaded and self._can_deny and not os.environ.get("HOOKGEN_REHEARSAL"):
            from .allow_once import AllowOnce

            try:
                self._loaded = AllowOnce(self._entry, self._dispatch)
            except READ_ERRORS:
                return None
        return self._loaded

    def _lifts(self, rule: str, decision: str) -> bool:
        allow_once = self._load()
        return bool(allow_once and allow_once.lifts(rule, decision))

    def settle(self) -> Steps:
        """After the last hook, and before the answer."""
        dispatch = self._dispatch
        if not self._can_deny:
            return
        tool = dispatch.tool_in(dispatch._values)
        is_refused = False
        if _names_allow(tool):
            from .own_commands import makes_an_exception

            is_refused, error = yield (lambda: makes_an_exception(tool)), _JUDGING_SECONDS
            is_refused = is_refused or error is not None
        if is_refused:  # this is not recorded, so the user's `allow` still finds the call before it
            dispatch.add_answer(
                {"permission_decision": "deny", "permission_decision_reason": _ONLY_THE_USER}
            )
            return
        objects = any(one["decision"] != "allow" for _, one in dispatch.verdicts())
        if (objects or dispatch.marked("failure")) and (allow_once := self._load()):
            yield from allow_once.settle()

    def record_denial(self) -> Steps:
        if self._loaded:
            yield from self._loaded.record_denial()


def _names_allow(tool: Tool) -> bool:
    """A quick look at the text. The command, and the folder of its file, both have "allow"."""
    texts = strings_in([tool._values.get("tool_input"), tool._values.get("cwd")])
    plain = [_unquoted(text) for text in texts]
    names = b"hookgen", _unquoted(os.path.basename(state_folder().rstrip("/\\")))
    return any(b"allow" in text for text in plain) and any(
        name in text for name in names for text in plain
    )


def _unquoted(text: str) -> bytes:
    """In lower case, and without the signs that a shell may drop from inside a word."""
    return text.encode(errors="replace").translate(_LOWER_CASE, b"'\"\\`^\r\n")
