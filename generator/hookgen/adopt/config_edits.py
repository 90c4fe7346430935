"""Takes adopted entries out of a config's text, and gives them back as they were.

A record keeps its entry's `place`, and the `cuts`: the exact text that left with the entry, and
with a group or an event that it emptied. Entries leave from the last to the first, and return from
the first to the last, so each finds the config as it left it. If the config or the record has been
edited since, the entry is still given back, though perhaps laid out anew.
"""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from hookgen.adopt.hooks import Adopted, record_file
from hookgen.configs.entries import HOOKS, entries_in
from hookgen.configs.registered import launcher_of
from hookgen.errors import FileError
from hookgen.files.changes import Change, current_text
from hookgen.files.json_editor import JsonEditor
from hookgen.files.json_text import Json, Steps


def group_of(config: Any, steps: Steps) -> Json | None:
    """The keys of an entry's group other than its entries, or None if it is in no group."""
    group = config[HOOKS][steps[1]][steps[2]]
    return {key: value for key, value in group.items() if key != HOOKS} if steps[3:] else None


def places_of(config: Any, hook: Adopted) -> list[Steps]:
    """Where the config holds this hook's entry."""
    record = hook.record
    return [
        steps
        for steps, entry in entries_in(config)
        if (steps[1], entry) == (record.event, record.entry)
        and group_of(config, steps) == record.group
    ]


def _by_config(root: Path, hooks: list[Adopted]) -> Iterator[tuple[Path, list[Adopted]]]:
    for name in sorted({hook.record.config for hook in hooks}):
        yield root / name, [hook for hook in hooks if hook.record.config == name]


def _editor(path: Path, text: str, hooks: list[Adopted]) -> JsonEditor:
    return JsonEditor(text, path, comments=any(hook.host.loading.comments for hook in hooks))


def taken_out(
    root: Path, folder: Path, hooks: list[Adopted], configs: list[Change], new: list[Adopted]
) -> list[Change]:
    """The new records, then `configs` with these hooks' entries cut out as well.

    In that order an interrupted run leaves a hook in two places, and never in none. A hook that
    is not in `new` has a record already, as when a merge has brought its entry back.
    """
    changes = {change.path: change for change in configs}
    records = []
    for path, own in _by_config(root, hooks):
        text = current_text(path)
        change = changes.get(path) or Change(path, text, text)
        editor = _editor(path, change.new or "", own)
        events = list(editor.value[HOOKS])
        located = [(places_of(editor.value, hook)[hook.copy - 1], hook) for hook in own]
        placed = [([events.index(at[1]), *at[2::2]], at, hook) for at, hook in located]
        for place, steps, hook in sorted(placed, key=lambda item: item[0], reverse=True):
            stored = {**hook.record.stored, "place": place, "cuts": _cut(editor, steps)}
            if hook in new:
                file, text = record_file(folder, hook.record.name, hook.event, stored)
                records.append(Change(file, current_text(file), text))
        changes[path] = replace(change, new=editor.text)
    return [*reversed(records), *changes.values()]


def _cut(editor: JsonEditor, steps: Steps) -> Json:
    cuts = {"entry": editor.cut(steps)}
    if steps[3:] and not editor.value[HOOKS][steps[1]][steps[2]][HOOKS]:
        cuts["group"] = editor.cut(steps[:3])
    if not editor.value[HOOKS][steps[1]]:
        cuts["event"] = editor.cut(steps[:2])
    return cuts


def given_back(root: Path, hooks: list[Adopted]) -> dict[Path, str]:
    """The text of each config once it holds these hooks' entries again."""
    texts = {}
    for path, own in _by_config(root, hooks):
        editor = _editor(path, JsonEditor.made_editable(current_text(path))[0], own)
        if editor.value == {}:
            for key, value in own[0].host.config.root_keys.items():
                editor.add((), value, key)
        for hook in sorted(own, key=lambda hook: (hook.record.place, hook.copy)):
            if len(places_of(editor.value, hook)) < hook.copy:
                _put_back(editor, path, hook)
        texts[path] = editor.text
    return texts


def record_removals(hooks: list[Adopted]) -> list[Change]:
    return [Change(hook.path, current_text(hook.path), None) for hook in hooks]


def _put_back(editor: JsonEditor, path: Path, hook: Adopted) -> None:
    record, event = hook.record, hook.record.event
    cuts, (event_index, index, position) = (
        record.stored.get("cuts", {}),
        [*record.place, 0, 0, 0][:3],
    )
    if isinstance(editor.value, dict) and HOOKS not in editor.value:
        editor.add((), {}, HOOKS)
    events = editor.value.get(HOOKS) if isinstance(editor.value, dict) else None
    if not isinstance(events, dict) or not isinstance(events.get(event, []), list):
        cause = (
            f"must have a list at {HOOKS}.{event}, so that the entry for {record.name} can be put "
            "back. Fix that first."
        )
        raise FileError(path, cause)
    if event not in events:
        editor.paste((HOOKS,), event_index, cuts.get("event"), [], event)
    if record.group is None:
        editor.paste((HOOKS, event), index, cuts.get("entry"), record.entry)
        return
    groups = [] if "group" in cuts else _groups_like(editor.value[HOOKS][event], record.group)
    if groups:
        index = index if index in groups else groups[0]
    else:
        index = editor.paste((HOOKS, event), index, cuts.get("group"), {**record.group, HOOKS: []})
    editor.paste((HOOKS, event, index, HOOKS), position, cuts.get("entry"), record.entry)


def _groups_like(groups: list[Any], keys: Json) -> list[int]:
    """The people's own groups that have these keys."""
    return [
        index
        for index, group in enumerate(groups)
        if isinstance(group, dict)
        and isinstance(group.get(HOOKS), list)
        and {**group, HOOKS: []} == {**keys, HOOKS: []}
        and not any(isinstance(entry, dict) and launcher_of(entry) for entry in group[HOOKS])
    ]
