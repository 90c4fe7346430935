"""Makes one config hold exactly the wanted entries of one folder of hooks.

What was added besides entries goes in an undo record, which the manifest keeps:

- `file`: the file was `"absent"`, had no frontmatter (`"bare"`), or held only this blank text;
- `added`: the keys that were put in, each as its path joined by `/`;
- `padding`: what stood inside containers that were empty;
- `entries`: the digests of the entries as hookgen wrote them.
"""

import copy
import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from hookgen.configs.entries import HOOKS, entries_in, entries_of
from hookgen.configs.registered import launcher_of
from hookgen.errors import FileError, HookgenError, shown
from hookgen.files.json_text import Json, Steps
from hookgen.install.edits import LastWritten
from hookgen.install.formats import editor_for, open_config, require_editable
from hookgen.install.formats.bridge_editor import with_current_code
from hookgen.install.formats.editor import Editor
from hookgen.install.wanted import WantedConfig
from hookgen.own_files.committed import old_copies
from hookgen.runtime import entry_digest


@dataclass
class Ownership:
    """How to tell this folder's entries, and what to do with one that a person edited."""

    root: Path
    launchers: set[Path]
    interpreter: list[str]  # as the manifest had it before this run
    force: bool
    kept: list[tuple[Path, str]] = field(default_factory=list)  # the config and the event


def synced(
    target: WantedConfig, text: str | None, undo: Json, owner: Ownership
) -> tuple[str | None, Json]:
    """The file's new text, or None for no file, and its new undo record."""
    if target.is_agent and text is None:
        if not target.entries:
            return None, {}
        raise HookgenError(
            f"The agent file {shown(target.path)} is missing. "
            f"Create it, or forget it with `hookgen uninstall --agent {shown(target.path)}`."
        )
    if target.entries and not target.config.bridge:
        require_editable(target.path, is_agent=target.is_agent)
    undo = copy.deepcopy(undo)
    start, note = editor_for(target.hosts, is_agent=target.is_agent).made_editable(text)
    if note is not None:
        if not target.entries:
            return text, {}
        undo["file"] = note
    if target.entries and target.config.bridge and not _serves_an_old_folder(target, start, owner):
        start = with_current_code(target.path, start, target.hosts[0], force=owner.force)
    sync = _Sync(target, open_config(target.path, start, target.hosts), undo, owner)
    sync.run()
    if target.entries:
        undo["entries"] = [entry_digest(event, entry) for event, entry in target.entries.items()]
        return sync.editor.text, undo
    return sync.editor.as_before_editable(undo.get("file")), {}


def _serves_an_old_folder(bridge: WantedConfig, text: str, owner: Ownership) -> bool:
    """Whether the bridge also starts a 0.2.0 folder. Only the bridge's old code can start one."""
    table = open_config(bridge.path, text, bridge.hosts).value
    paths = {owner.root / path for _, entry in entries_in(table) if (path := launcher_of(entry))}
    others = {Path(os.path.normpath(path)) for path in paths} - owner.launchers
    return any(old_copies(launcher.parent) for launcher in others)


class _Sync:
    def __init__(self, target: WantedConfig, editor: Editor, undo: Json, owner: Ownership) -> None:
        self.editor = editor
        self._target = target
        self._undo = undo
        self._owner = owner
        self._last = LastWritten(undo.get("entries"), owner.interpreter)

    def _at(self, steps: Steps) -> Any:
        value = self.editor.value
        for step in steps:
            value = value[step]
        return value

    def _ours(self) -> list[tuple[Steps, Json]]:
        owner = self._owner
        return entries_of(self.editor.value, owner.root, owner.launchers, self._target.subfolder)

    def _may_replace(self, steps: Steps, entry: Json, *, is_needed: bool) -> bool:
        """An edited entry is kept while hookgen has nothing to change in it, and else refused."""
        event = str(steps[1])
        is_wanted = entry == self._target.entries.get(event)
        if (
            self._owner.force
            or is_wanted
            or not self._last.is_edited(event, entry, self._target.config)
        ):
            return True
        if not is_needed:
            self._owner.kept.append((self._target.path, event))
            return False
        cause = f"hookgen's entry for {event} was edited, and now has to change. Keep your edit "
        cause += "in an entry of your own, then run the command again with --force."
        raise FileError(self._target.path, cause, self.editor.line(steps))

    def run(self) -> None:
        wanted, ours = self._target.entries, self._ours()
        first = {steps[1]: steps for steps, _ in reversed(ours)}
        for steps, entry in reversed(ours):  # from the end, so that the other paths stay true
            event = str(steps[1])
            is_nested = len(steps) > 3
            fits = is_nested == (self._target.config.layout == "nested")
            is_narrowed = is_nested and self._at(steps[:3]).get("matcher") not in (None, "", "*")
            if event in wanted and first[event] == steps and fits and not is_narrowed:
                is_needed = not self._last.holds(event, wanted[event])
                if entry != wanted[event] and self._may_replace(steps, entry, is_needed=is_needed):
                    self.editor.replace(steps, wanted[event])
            elif self._may_replace(steps, entry, is_needed=True):
                is_alone = is_nested and len(self._at(steps[:-1])) == 1
                self.editor.remove(steps[:3] if is_alone else steps)
        kept = {steps[1] for steps, _ in self._ours()}
        for event in (event for event in wanted if event not in kept):
            self._add_entry(event, wanted[event])
        for event in {str(steps[1]) for steps, _ in ours} - set(wanted):
            self._tidy((HOOKS, event))
        if ours and not wanted:
            self._tidy((HOOKS,))
            self._remove_root_keys()
            self._tidy(())

    def _add_entry(self, event: str, entry: Json) -> None:
        config = self._target.config
        item = {HOOKS: [entry]} if config.layout == "nested" else entry
        self._require((), dict)
        for key, value in {} if self._target.is_agent else config.root_keys.items():
            if key not in self.editor.value:
                self._add((), value, key)
        if HOOKS not in (self.editor.value or {}):
            self._add((), {event: [item]}, HOOKS)
            self._note_added((HOOKS, event))
        elif event not in self._require((HOOKS,), dict):
            self._add((HOOKS,), [item], event)
        else:
            self._require((HOOKS, event), list)
            self._add((HOOKS, event), item)

    def _require(self, steps: Steps, kind: type) -> Any:
        value = self._at(steps)
        if isinstance(value, kind) or (value is None and self.editor.null_is_empty):
            return value or kind()
        what = ".".join(map(str, steps)) or "the whole file"
        shape = "an object" if kind is dict else "a list"
        cause = f"{what} must be {shape}, or the host can't read it. Fix that first."
        raise FileError(self._target.path, cause, self.editor.line(steps))

    def _add(self, steps: Steps, value: Any, key: str | None = None) -> None:
        if not self._at(steps) and "file" not in self._undo:
            self._undo.setdefault("padding", {})[_joined(steps)] = self.editor.padding(steps)
        self.editor.add(steps, value, key)
        if key is not None:
            self._note_added((*steps, key))

    def _note_added(self, steps: Steps) -> None:
        self._undo["added"] = sorted({*self._undo.get("added", []), _joined(steps)})

    def _tidy(self, steps: Steps) -> None:
        """Put a container that our entries have left back as it was before them."""
        name = _joined(steps)
        if self._at(steps):
            return
        if name in self._undo.get("padding", {}):
            self.editor.restore_padding(steps, self._undo["padding"][name])
        elif steps:
            self.editor.remove(steps)
            if len(steps) > 1 and name in self._undo.get("added", []):
                self._undo["added"].remove(name)
                if not self._undo["added"]:
                    del self._undo["added"]

    def _remove_root_keys(self) -> None:
        """They stay if entries that came after ours may depend on them."""
        added = self._undo.get("added", [])
        was_empty = HOOKS in added or HOOKS in self._undo.get("padding", {})
        for key, value in self._target.config.root_keys.items():
            now = self.editor.value or {}
            if key in added and now.get(key) == value and not (was_empty and now.get(HOOKS)):
                self.editor.remove((key,))


def _joined(steps: Steps) -> str:
    return "/".join(map(str, steps))
