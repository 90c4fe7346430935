"""Selects the hooks that a call concerns, and tells the user of any that can't run as written."""

from __future__ import annotations

import os

from .._call.failure_policy import denies_at_start
from .._location import name_without_suffix
from .advice import install_advice
from .folder import ScriptText, adopted_names, record_paths, rule_files_in_subfolders
from .kinds import script_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from .._call.dispatch import Dispatch
    from .entry import Entry
    from .scripts import ScriptFile


def listed_scripts(entry: Entry, dispatch: Dispatch, words: Sequence[str]) -> list[ScriptFile]:
    """The scripts that an entry names. Each word is `FILE`, or `FILE:ON_ERROR:SECONDS`."""
    scripts = []
    for word in filter(None, words):
        name, on_error, seconds = word.rsplit(":", 2) if word.count(":") >= 2 else (word, "", "")
        path = os.path.normpath(os.path.join(entry.folder, name))
        try:
            with open(path, "rb") as file:
                source = file.read()
        except OSError:  # loading the script reports it
            source = b""
        script = script_for(ScriptText(path, source, entry.decorators), dispatch)
        if seconds and not path.lower().endswith(".json"):  # a record has its own options
            script.on_error = on_error if on_error in ("deny", "ignore") else None
            script.seconds, script.is_listed = float(seconds), True
        scripts.append(script)
    for script in scripts:
        if script.name in (dispatch.disabled or ()):
            dispatch.mark("unjudged", script.name)
    return [script for script in scripts if not dispatch.skips(script.name)]


def scripts_in_folder(
    entry: Entry, dispatch: Dispatch, texts: list[ScriptText]
) -> list[ScriptFile]:
    """Those of the folder's `texts` that may handle the call, and then its adopted hooks."""
    scripts: list[ScriptFile] = []
    script_by_event: dict[str, str] = {}
    for text in texts:
        script = script_for(text, dispatch)
        if text.is_an_agents or text.is_for_an_sdk:
            continue
        if script.name in (dispatch.disabled or ()) and _may_handle(text, dispatch):
            dispatch.mark("unjudged", script.name)
        if dispatch.skips(script.name):
            continue
        if text.flaw:
            dispatch.note(f"{script.name} does not run as a hook, since {text.flaw}.")
        if entry.arguments.on_error != "deny" and denies_at_start(dispatch.table, script.on_error):
            dispatch.note(f"{script.name} would not deny if it could not start. {install_advice()}")
        events = {one.event for one in text.declared} | text.mentioned
        script_by_event |= dict.fromkeys(events, script.name)
        if _may_handle(text, dispatch):
            scripts.append(script)
    for name in rule_files_in_subfolders(entry.folder):
        dispatch.note(f"{name} does not run as a hook, since it is in a subfolder. Move it up.")
    if dispatch.modes:
        _note_unknown_names(entry, dispatch, dispatch.modes.own, texts)
    if entry.arguments.has_adopted or record_paths(entry.folder):
        from .._adopted.hooks import adopted_hooks

        scripts += adopted_hooks(entry, dispatch, script_by_event)
    script_by_event.pop(dispatch.event, None)
    if script_by_event:
        _note_missing_entries(entry, dispatch, script_by_event)
    return scripts


def _note_unknown_names(
    entry: Entry, dispatch: Dispatch, names: Iterable[str], texts: list[ScriptText]
) -> None:
    """A script can give its rules any ID, so a name is unknown only if no text here has it."""
    files = [*(os.path.basename(text.path) for text in texts), *adopted_names(entry.folder)]
    known = {*files, *map(name_without_suffix, files)}
    for name in names:
        start = name.partition("/")[0]
        signs = [f"{start}/".encode(), *[b"find_dangers"] * (start == "block_dangerous")]
        if start not in known and not any(sign in one.source for sign in signs for one in texts):
            dispatch.note(f'"$modes" names {name}, but this folder has no such hook.')


def _may_handle(text: ScriptText, dispatch: Dispatch) -> bool:
    if text.is_in_doubt or not text.mentioned.isdisjoint(dispatch.events):
        return True
    own = (one for one in text.declared if one.event in dispatch.events)
    return any(dispatch.may_be_for(one.tools) for one in own)


def _note_missing_entries(
    entry: Entry, dispatch: Dispatch, script_by_event: dict[str, str]
) -> None:
    """Tell the user of each of these events that has no entry in the calling host's config."""
    host, manifest = dispatch.caller.host, entry.manifest
    try:
        with open(os.path.join(entry.folder, manifest["entry_files"][host]), "rb", 0) as file:
            config = file.read()
    except (OSError, ValueError, LookupError, TypeError):  # `hookgen check` reports these
        return
    for event, name in script_by_event.items():
        model = None if _names_event(config, event) else getattr(entry.models, f"{event}Input")
        if model and host in model._event["wires"]:
            dispatch.note(f"{name} handles {event}, which has no entry. {install_advice()}")


def _names_event(config: bytes, event: str) -> bool:
    """In a command, or in a list of arguments. A bridge's own code names events too."""
    in_list = f'"{event}","'.encode()
    return f" {event} ".encode() in config or in_list in config.translate(None, b" \t\r\n")
