"""Plans the copies, the pins and the entries as one change, which is made whole or not at all."""

import shutil
from dataclasses import dataclass, replace
from pathlib import Path

from hookgen.errors import HookgenError, shown
from hookgen.files.changes import (
    Change,
    changes_to,
    clear_drafts,
    current_text,
    folders_with_drafts,
    remove_empty_folders,
)
from hookgen.install.plan import Plan, plan_install, plan_uninstall
from hookgen.project.location import Project
from hookgen.project.settings import parse_settings, peoples_files
from hookgen.runtime import SETTINGS
from hookgen.sources import clashes
from hookgen.sources.download import Download
from hookgen.sources.pins import Pin, digest, pins_in, with_killed_update
from hookgen.sources.preview import scripts_after


@dataclass
class SourcePlan:
    install: Plan  # its changes include the two below
    copies: list[Change]
    records: list[Change]
    modes: dict[Path, bool]  # whether each copy is executable

    def carry_out(self) -> None:
        project = self.install.project
        abandoned = folders_with_drafts(project.folder)
        self.install.carry_out()
        clear_drafts(abandoned)
        for path, is_executable in self.modes.items():
            mode = path.stat().st_mode
            if bool(mode & 0o100) != is_executable:
                path.chmod(mode | (mode & 0o444) >> 2 if is_executable else mode & ~0o111)
        gone = [change.path for change in self.copies + self.records if change.new is None]
        around = {parent for path in gone for parent in path.parents} | abandoned
        for folder in (folder for folder in around if folder.is_relative_to(project.folder)):
            if not any(folder.glob("*.py")):
                shutil.rmtree(folder / "__pycache__", ignore_errors=True)
        remove_empty_folders(folder for folder in around if project.root in folder.parents)


def plan_downloads(project: Project, downloads: list[Download], *, force: bool) -> SourcePlan:
    """Bring each source to what was downloaded, whether or not it was here before."""
    folder = project.folder
    stored = pins_in(folder)
    pins = {pin.name: with_killed_update(pin, folder) for pin in stored}
    former = [pins[one.pin.name] for one in downloads if one.pin.name in pins]
    texts = {name: text for one in downloads for name, text in one.texts.items()}
    before = {name for pin in former for name in pin.files}
    clashes.require_no_links(folder, before)
    _require_room(folder, pins, downloads, before)
    _require_agreed_settings(
        folder, [*pins.values(), *(one.pin for one in downloads)], texts, before
    )
    if not force:
        _require_unedited(folder, former, texts)
        clashes.require_unimported(folder, before, set(texts))
    wanted = {name: texts.get(name) for name in sorted({*before, *texts}, key=_scripts_last)}
    copies = [change for name, text in wanted.items() if (change := _change(folder / name, text))]
    moved = [one.pin for one in downloads if one.pin not in stored]
    records = changes_to({folder / pin.record: pin.text() for pin in moved})
    modes = {folder / name: name in one.executables for one in downloads for name in one.texts}
    project.adoptions.forget_copies(copies)
    return _with_entries(project, copies, records, modes)


def plan_removal(project: Project, pin: Pin, *, force: bool) -> SourcePlan:
    folder = project.folder
    pin = with_killed_update(pin, folder)
    clashes.require_no_links(folder, pin.files)
    if not force:
        _require_unedited(folder, [pin], {})
        clashes.require_unimported(folder, set(pin.files), set())
    names = sorted(pin.files, key=_scripts_last, reverse=True)
    copies = changes_to({folder / name: None for name in names})
    records = changes_to({folder / pin.record: None})
    project.adoptions.forget_copies(copies)
    has_scripts = {*peoples_files(folder)} - {change.path for change in copies}
    if has_scripts or project.adoptions or pins_in(folder)[1:]:
        return _with_entries(project, copies, records, {})
    plan = plan_uninstall(project)  # the source was all that needed hookgen here
    plan.changes += copies + records
    return SourcePlan(plan, copies, records, {})


def _scripts_last(name: str) -> tuple[bool, str]:
    """A call that comes meanwhile should not find a script without its packages and settings."""
    return "/" not in name, name


def _change(path: Path, text: str | None) -> Change | None:
    """Other line endings are no change."""
    if text is not None and path.is_file() and digest(path.read_bytes()) == digest(text.encode()):
        return None
    old = current_text(path)
    return None if old == text else Change(path, old, text)


def _with_entries(
    project: Project, copies: list[Change], records: list[Change], modes: dict[Path, bool]
) -> SourcePlan:
    plan = plan_install(
        project,
        scan_with=lambda texts: scripts_after(project, [*copies, *changes_to({**texts})]),
        alongside={change.path: change.new for change in copies},
    )
    others = plan.changes
    configs = {wanted.path for wanted in [*plan.former, *plan.configs]}
    # If a run is killed, the pin that is there must know of each copy, so that a new run can go on.
    first = [change for change in records if change.old is None]
    last = [change for change in records if change.new is None]
    plan.changes = [
        *(change for change in others if change.path not in configs),
        *first,
        *(replace(change, executable=modes.get(change.path, False)) for change in copies),
        *(change for change in records if change not in first + last),
        *(change for change in others if change.path in configs),
        *last,
    ]
    return SourcePlan(plan, copies, records, modes)


def _require_unedited(folder: Path, pins: list[Pin], texts: dict[str, str]) -> None:
    """A copy that already has its new text, as after a merge, has no edit to lose."""
    edited = [
        shown(folder / name)
        for pin in pins
        for name in pin.edited_in(folder)
        if name not in texts or _change(folder / name, texts[name])
    ]
    if edited:
        raise HookgenError(
            f"These copies were edited: {', '.join(edited)}. Make the change in their source or "
            f"in {SETTINGS}, then use --force to discard the edits here."
        )


def _require_room(
    folder: Path, pins: dict[str, Pin], downloads: list[Download], before: set[str]
) -> None:
    owners = {name: pin.name for pin in pins.values() for name in pin.files}
    taken = {name: owners.get(name, "") for name in [*clashes.files_in(folder), *owners]}
    taken = {name: owner for name, owner in taken.items() if name not in before}
    for one in downloads:
        new = [name for name in one.texts if name not in before]
        known = pins[one.pin.name].files if one.pin.name in pins else {}
        # An update keeps what it finds of its own: a new file that a merge or a killed run left,
        # and a folder into which someone has put a file of theirs.
        arrived = {name for name in new if known and not _change(folder / name, one.texts[name])}
        its_folders = tuple(f"{name.split('/')[0]}/" for name in known if "/" in name)
        others = {
            name: owner
            for name, owner in taken.items()
            if owner or not (name in arrived or (name.startswith(its_folders) and name not in new))
        }
        clashes.require_free_names(folder, one.pin.name, one.texts, others)
        clashes.require_no_links(folder, [*new, one.pin.record])
        taken |= dict.fromkeys(one.texts, one.pin.name)


def _require_agreed_settings(
    folder: Path, pins: list[Pin], texts: dict[str, str], replaced: set[str]
) -> None:
    def values(name: str) -> dict[str, object]:
        text = texts.get(name) or (None if name in replaced else current_text(folder / name))
        return parse_settings(text or "{}", folder / name)

    clashes.require_agreed_settings(
        {pin.name: values(pin.settings) for pin in pins}, values(SETTINGS)
    )
