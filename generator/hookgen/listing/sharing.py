"""Adds to a listing which source each script came from, and each setting with its value."""

import json
from dataclasses import replace
from pathlib import Path

from hookgen.errors import HookgenError
from hookgen.project.location import Project
from hookgen.project.settings import Setting, StoredValue, settings_read_in, stored_values
from hookgen.runtime import read_modes, typed_as
from hookgen.sources.pins import pins_in
from hookgen.targets.listing import ListedHook, ListedSetting, Listing


def with_sources(project: Project, hooks: list[ListedHook], listing: Listing) -> list[ListedHook]:
    """The project's own scripts come first, then those of each source."""
    try:
        pins = pins_in(project.folder)
    except HookgenError as error:
        listing.warnings.append(str(error))
        return hooks
    copies = {name for pin in pins for name in pin.files}
    found = [hook for hook in hooks if hook.name not in copies]
    for pin in pins:
        edited = dict.fromkeys(pin.edited_in(project.folder), "this copy was edited")
        found += (
            replace(
                hook,
                origin="added",
                source=pin.source,
                commit=pin.commit,
                problem=hook.problem or edited.get(hook.name, ""),
            )
            for hook in hooks
            if hook.name in pin.files
        )
    return found


def add_settings(listing: Listing, project: Project) -> None:
    try:
        stored = stored_values(project.folder)
    except HookgenError as error:
        listing.warnings.append(str(error))
        return
    mistakes = read_modes(str(project.folder)).mistakes
    listing.warnings += [f"{_shown(project, Path(path))}: {text}" for path, text in mistakes]
    read = (one for one in settings_read_in(project.folder) if one.name is not None)
    for listed in (_listed(project, one, stored.get(str(one.name))) for one in read):
        listing.settings += [] if listed in listing.settings else [listed]


def _shown(project: Project, path: Path) -> str:
    return "~/" * project.manifest.user + project.relative(path)


def _listed(project: Project, setting: Setting, stored: StoredValue | None) -> ListedSetting:
    name, script, default = str(setting.name), _shown(project, setting.path), setting.default
    if stored is None:
        try:
            value = json.loads(json.dumps(default, default=sorted))  # a set becomes a list
        except TypeError:
            return ListedSetting(
                name, script, None, problem="its default is known only when the script runs"
            )
        return ListedSetting(name, script, value)
    listed = ListedSetting(name, script, stored.value, _shown(project, stored.file))
    try:
        typed_as(None if default is ... else default, stored.value, name)
    except ValueError as error:
        return replace(listed, problem=str(error))
    return listed
