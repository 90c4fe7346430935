"""Makes one config hold exactly the wanted entries of one folder of hooks.

What was added besides entries goes in an undo record, which the manifest keeps:

- `file`: the file was `"absent"`, had no frontmatter (`"bare"`), or held only this blank text;
- `added`: the keys that were put in, each as its path joined by `/`;
- `padding`: what stood inside containers that were empty.
"""

import copy
import os
from pathlib import Path
from typing import Any

from hookgen.errors import HookgenError
from hookgen.reading import BOM, Json, shown
from hookgen.registration.configs import HOOKS, Editor, entries_in, launcher_of, open_config
from hookgen.registration.entries import Target
from hookgen.registration.json_editor import JsonEditor, Steps

_ABSENT, _BARE = "absent", "bare"


def entries_of(config: Any, root: Path, launchers: set[Path]) -> list[tuple[Steps, Json]]:
    """The entries that start one of these launchers."""
    return [
        (steps, entry)
        for steps, entry in entries_in(config)
        if (path := launcher_of(entry)) and Path(os.path.normpath(root / path)) in launchers
    ]


def synced(
    target: Target, text: str | None, undo: Json, root: Path, launchers: set[Path]
) -> tuple[str | None, Json]:
    """The file's new text, or None for no file, and its new undo record."""
    undo = copy.deepcopy(undo)
    start = _with_room(target, text, undo)
    if start != text and not target.entries:
        return text, {}
    sync = _Sync(target, open_config(target.path, start, target.hosts), undo)
    sync.run(root, launchers)
    if target.entries:
        return sync.editor.text, undo
    return _without_room(sync.editor, undo.get("file")), {}


def _with_room(target: Target, text: str | None, undo: Json) -> str:
    """The text with an empty object or frontmatter, if it has none."""
    if target.is_agent:
        from hookgen.registration.frontmatter_editor import FrontmatterEditor

        if text is None and target.entries:
            raise HookgenError(
                f"The agent file {shown(target.path)} is missing. "
                f"Create it, or forget it with `hookgen uninstall --agent {shown(target.path)}`."
            )
        if text is None or FrontmatterEditor.has_frontmatter(text):
            return text or ""
        undo["file"] = _BARE
        fences = FrontmatterEditor.blank.replace("\n", "\r\n" if "\r\n" in text else "\n")
        return BOM * text.startswith(BOM) + fences + text.removeprefix(BOM)
    if text is not None and text.strip(BOM + " \t\r\n"):
        return text
    undo["file"] = _ABSENT if text is None else text
    return JsonEditor.blank


def _without_room(editor: Editor, before: str | None) -> str | None:
    body = editor.text.removeprefix(BOM)
    if before == _BARE and body.replace("\r\n", "\n").startswith(editor.blank):
        return BOM * editor.text.startswith(BOM) + body.split("\n", 2)[2]
    if before is None or before == _BARE or "".join(body.split()) != "{}":
        return editor.text
    return None if before == _ABSENT else before


class _Sync:
    def __init__(self, target: Target, editor: Editor, undo: Json) -> None:
        self.editor = editor
        self._target = target
        self._undo = undo

    def _at(self, steps: Steps) -> Any:
        value = self.editor.value
        for step in steps:
            value = value[step]
        return value

    def run(self, root: Path, launchers: set[Path]) -> None:
        wanted, ours = self._target.entries, entries_of(self.editor.value, root, launchers)
        first = {steps[1]: steps for steps, _ in reversed(ours)}
        for steps, entry in reversed(ours):  # from the end, so that the other paths stay true
            event = str(steps[1])
            is_nested = len(steps) > 3
            fits = is_nested == (self._target.config["layout"] == "nested")
            is_narrowed = is_nested and self._at(steps[:3]).get("matcher") not in (None, "", "*")
            if event in wanted and first[event] == steps and fits and not is_narrowed:
                if entry != wanted[event]:
                    self.editor.replace(steps, wanted[event])
            else:
                is_alone = is_nested and len(self._at(steps[:-1])) == 1
                self.editor.remove(steps[:3] if is_alone else steps)
        kept = {steps[1] for steps, _ in entries_of(self.editor.value, root, launchers)}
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
        item = {HOOKS: [entry]} if config["layout"] == "nested" else entry
        self._require((), dict)
        for key, value in {} if self._target.is_agent else config.get("root_keys", {}).items():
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
        place = f"{shown(self._target.path)}:{self.editor.line(steps)}"
        what = ".".join(map(str, steps)) or "the whole file"
        shape = "an object" if kind is dict else "a list"
        raise HookgenError(
            f"{place}: {what} must be {shape}, or the host can't read it. Fix that first."
        )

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

    def _remove_root_keys(self) -> None:
        """They stay if entries that came after ours may depend on them."""
        added = self._undo.get("added", [])
        was_empty = HOOKS in added or HOOKS in self._undo.get("padding", {})
        for key, value in self._target.config.get("root_keys", {}).items():
            now = self.editor.value or {}
            if key in added and now.get(key) == value and not (was_empty and now.get(HOOKS)):
                self.editor.remove((key,))


def _joined(steps: Steps) -> str:
    return "/".join(map(str, steps))
