"""Plans all that `install` or `uninstall` changes, in an order that is safe to interrupt.

Copies come before the entries that start them, and the undo record before the edit that it undoes.
"""

import os
import shutil
from dataclasses import dataclass, field, replace
from pathlib import Path

from hookgen.errors import HookgenError
from hookgen.generation.package import PACKAGE
from hookgen.project.copies import RUNTIME, copy_changes, is_unedited, present_copies
from hookgen.project.locating import LAUNCHER, Project
from hookgen.project.manifest import MANIFEST, Manifest
from hookgen.project.scanning import scan
from hookgen.project.scripts import Script
from hookgen.reading import Json, shown
from hookgen.registration.entries import Target, agent_target, config_path, targets
from hookgen.registration.syncing import synced
from hookgen.resources import version
from hookgen.schema.model import Host
from hookgen.writing import Change, apply, current_text, remove_empty_folders
from hookgen_runtime._borrowed import digest


@dataclass
class Plan:
    project: Project
    scripts: list[Script] = field(default_factory=list)
    targets: list[Target] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)
    copies: list[Change] = field(default_factory=list)  # those of `changes`
    kept: list[Path] = field(default_factory=list)  # edited copies that `uninstall` leaves
    interim_manifest: Change | None = None
    folders: list[Path] = field(default_factory=list)  # to remove if they end up empty

    def carry_out(self) -> None:
        interim = self.interim_manifest
        if interim is None:
            apply(self.changes)
        else:
            final = next(change for change in self.changes if change.path == interim.path)
            apply(interim if change is final else change for change in self.changes)
            apply([replace(final, old=interim.new)])
        for folder in self.folders:
            if folder.name in (RUNTIME, PACKAGE):
                shutil.rmtree(folder / "__pycache__", ignore_errors=True)
        remove_empty_folders(self.folders)


def plan_install(
    project: Project, new_files: dict[Path, str] | None = None, *, force: bool = False
) -> Plan:
    plan = Plan(project, scan(project.schema, project.folder, new_files))
    plan.targets = targets(project, plan.scripts)
    plan.copies = copy_changes(project, force=force)
    configs, undo = _config_changes(plan)
    manifest = replace(
        project.manifest,
        hookgen=version(),
        folder=project.relative(project.folder),
        hosts=[host.name for host in project.hosts],
        own_configs=_own_configs(project, plan.targets),
        undo=undo,
    )
    recorded = _manifest_change(project, manifest)
    if recorded and set(project.manifest.undo) - set(undo):
        interim = replace(manifest, undo={**project.manifest.undo, **undo})
        plan.interim_manifest = replace(recorded[0], new=interim.text())
    written = [
        Change(path, None, text, text.startswith("#!")) for path, text in (new_files or {}).items()
    ]
    plan.changes = [*recorded, *plan.copies, *written, *configs]
    return plan


def plan_uninstall(project: Project) -> Plan:
    plan = Plan(project)
    configs, _ = _config_changes(plan)
    for path, text in present_copies(project).items():
        if is_unedited(text):
            plan.copies.append(Change(path, text, None))
        elif path.suffix in (".py", ".pyi"):
            plan.kept.append(path)
    manifest = project.folder / MANIFEST
    recorded = [Change(manifest, current_text(manifest), None)] if project.is_installed else []
    plan.changes = [*configs, *plan.copies, *recorded]
    plan.folders += [project.folder / RUNTIME, project.folder / PACKAGE]
    return plan


def _manifest_change(project: Project, manifest: Manifest) -> list[Change]:
    path = project.folder / MANIFEST
    if project.is_installed and Manifest.read(path) == manifest:  # however it is formatted
        return []
    return [Change(path, current_text(path), manifest.text())]


def _own_configs(project: Project, found: list[Target]) -> dict[str, Json]:
    """For each host that also runs another's config: where it surely finds an entry of its own."""
    return {
        host.name: _own_config(project, target, host)
        for target in found
        for host in target.hosts
        if host.config.get("borrows") and not target.is_agent and not project.manifest.config_dir
    }


def _own_config(project: Project, target: Target, host: Host) -> Json:
    def from_folder(path: Path) -> str:
        return Path(os.path.relpath(path, project.folder)).as_posix()

    record = {
        "file": from_folder(target.path),
        "root_keys": host.config.get("root_keys", {}),
        "digests": [digest(event, entry) for event, entry in target.entries.items()],
        "switches": [
            [from_folder(project.root / switch["file"]), f'"{switch["path"][-1]}"']
            for switch in host.loading.get("switches", [])
            if "file" in switch
        ],
    }
    if host.drops_file_for_unknown_event:
        record["only_events"] = [form.name for wire in host.wires.values() for form in wire.forms]
    return record


def _launchers(project: Project) -> set[Path]:
    """This folder's, and the one that entries still name if the folder was moved."""
    former = project.root / project.manifest.folder / LAUNCHER
    was_moved = project.manifest.folder and not former.exists()
    return {project.folder / LAUNCHER, *([former] if was_moved else [])}


def _former_targets(project: Project) -> list[Target]:
    """Files that may hold entries: those in the undo record, and any that names a launcher."""
    hosts = list(project.schema.hosts.values())
    usual = replace(project, manifest=replace(project.manifest, config_dir=""))
    by_path = {path: host for host in hosts if (path := config_path(usual, host))}
    former = [
        Target(path, [host])
        for path, host in by_path.items()
        if path.is_file() and os.access(path, os.R_OK) and LAUNCHER.encode() in path.read_bytes()
    ]
    for name in project.manifest.undo:
        path = Path(os.path.normpath(project.root / name))
        if path.suffix.lower() == ".md":
            former.append(agent_target(project, path))
        else:
            alike = [host for host in hosts if Path(host.config["file"]).name == path.name]
            former.append(
                Target(path, [by_path[path]] if path in by_path else alike[:1] or hosts[:1])
            )
    return former


def _config_changes(plan: Plan) -> tuple[list[Change], dict[str, Json]]:
    project = plan.project
    by_path = {target.path: target for target in [*_former_targets(project), *plan.targets]}
    former = {target.path for target in _former_targets(project)}
    active = [target for target in by_path.values() if target.entries or target.path in former]
    _require_distinct(
        [*(target.path for target in active if target.entries), project.folder / MANIFEST]
    )
    taken = {target.path.resolve() for target in active if target.entries}
    changes, records = [], {}
    for target in sorted(active, key=lambda target: (not target.entries, target.path)):
        if not target.entries and target.path.resolve() in taken:  # a link to a file that is in use
            continue
        name, old = project.relative(target.path), current_text(target.path)
        before = project.manifest.undo.get(name, {})
        new, record = synced(target, old, before, project.root, _launchers(project))
        missing = [
            project.relative(folder) for folder in target.path.parents if not folder.exists()
        ]
        if target.entries:
            folders = before.get("folders") or missing
            records[name] = record | ({"folders": folders} if folders else {})
        else:
            plan.folders += [project.root / folder for folder in before.get("folders", [])]
        if new != old:
            changes.append(Change(target.path, old, new))
    return changes, records


def _require_distinct(paths: list[Path]) -> None:
    seen: dict[Path, Path] = {}
    for path in paths:
        if path.resolve() in seen:
            raise HookgenError(
                f"{shown(seen[path.resolve()])} and {shown(path)} are one file, but must hold "
                "different things. Give each a file of its own, or drop one of the hosts."
            )
        seen[path.resolve()] = path
