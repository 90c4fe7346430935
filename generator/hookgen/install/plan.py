"""Plans all that `install` or `uninstall` changes, in an order that is safe to interrupt.

hookgen's own files come before the entries that start them, and the undo record comes before the
edit that it undoes.
"""

import os
import shutil
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from hookgen.adopt.config_edits import given_back, record_removals, taken_out
from hookgen.adopt.hooks import Adopted
from hookgen.configs.registered import may_hold_an_entry
from hookgen.errors import HookgenError, shown
from hookgen.files.changes import (
    Change,
    apply,
    changes_to,
    clear_drafts,
    current_text,
    remove_empty_folders,
)
from hookgen.files.json_text import Json
from hookgen.install.layout import require_sound_layout
from hookgen.install.recipe_upgrades import RecipeUpgrade, recipe_upgrades
from hookgen.install.sync import Ownership, synced
from hookgen.install.wanted import WantedConfig, agent_config, config_path, wanted_configs
from hookgen.own_files.archive import PACKAGES, Archive, archive_for
from hookgen.own_files.committed import (
    SCRIPT_SUFFIXES,
    has_typescript,
    install_changes,
    old_copies,
    uninstall_changes,
)
from hookgen.own_files.stubs import python_stubs, rules_schema_copy, typescript_stubs, write_stubs
from hookgen.project.agents import AGENT_SUFFIX, move_marks_into_scripts
from hookgen.project.git import ignored_by_git
from hookgen.project.interpreters import split_command
from hookgen.project.location import Project
from hookgen.project.manifest import Manifest
from hookgen.project.scanner import require_no_flawed_file, scan
from hookgen.project.scripts import Script
from hookgen.project.settings import peoples_files
from hookgen.project.skill import skill_updates
from hookgen.resources import version
from hookgen.runtime import (
    ADOPTED,
    LAUNCHER,
    MANIFEST,
    OwnConfig,
    entry_digest,
    make_ignored_folder,
)
from hookgen.schema.model import Host


@dataclass
class Plan:
    project: Project
    scripts: list[Script] = field(default_factory=list)
    configs: list[WantedConfig] = field(default_factory=list)
    former: list[WantedConfig] = field(default_factory=list)  # those that may hold entries now
    changes: list[Change] = field(default_factory=list)
    own_changes: list[Change] = field(default_factory=list)  # those to hookgen's own files
    skills: list[Change] = field(default_factory=list)  # those to what `docs --skill` wrote
    archive: Archive | None = None  # None for `uninstall`
    is_upgrade: bool = False  # from a release that copied the runtime into the folder
    kept: list[Path] = field(default_factory=list)  # hookgen's edited files that `uninstall` leaves
    edited_entries: list[tuple[Path, str]] = field(default_factory=list)  # that stay as they are
    returned: list[Adopted] = field(default_factory=list)  # to the configs that they came from
    recipes: list[RecipeUpgrade] = field(default_factory=list)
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
        self._update_untracked_files()
        self._update_stubs()
        if self.archive is None or self.is_upgrade:
            for name in ("", *PACKAGES):
                shutil.rmtree(self.project.folder / name / "__pycache__", ignore_errors=True)
        emptied = {*self.folders, *(hook.path.parent for hook in self.returned)}
        remove_empty_folders(emptied - {self.project.folder})

    def _update_stubs(self) -> None:
        stubs = python_stubs(self.archive) | rules_schema_copy() if self.archive else {}
        if has_typescript(self.scripts):
            stubs |= typescript_stubs(self.project.schema)
        write_stubs(self.project.folder, stubs)

    def _update_untracked_files(self) -> None:
        """Files that git does not track: a killed run's drafts, and what keeps a folder alive."""
        project = self.project
        configs = {wanted.path: wanted for wanted in [*self.former, *self.configs]}
        own = (project.folder / name for name in ("", ADOPTED, *PACKAGES))
        clear_drafts({*own, *(path.parent for path in configs), *self.folders})
        for wanted in () if project.manifest.user else configs.values():
            kept = wanted.hosts[0].config.kept_folder
            if kept and not wanted.is_agent:
                path = wanted.path.parent / Path(kept).name
                if _names_a_launcher(wanted.path):
                    make_ignored_folder(str(path))
                else:
                    shutil.rmtree(path, ignore_errors=True)


def plan_install(
    project: Project,
    new_files: dict[Path, str] | None = None,
    *,
    force: bool = False,
    scan_with: Callable[[dict[Path, str]], list[Script]] | None = None,
    alongside: dict[Path, str | None] | None = None,
    adopting: Sequence[Adopted] = (),
) -> Plan:
    """`new_files` are scripts to write, or new texts for scripts that are there.

    A caller that changes the folder along with this plan gives its own new texts as `alongside`,
    and `scan_with`, which finds the scripts once the plan's new texts are there too.
    `adopting` are hooks whose entries are to leave their configs.
    """
    require_sound_layout(project)
    alongside = alongside or {}
    recipes = recipe_upgrades(project, {*(new_files or ()), *alongside})
    upgraded = {path: text for recipe in recipes for path, text in recipe.texts.items()}
    new_files = move_marks_into_scripts(project, upgraded | (new_files or {}))
    scripts = scan_with(new_files) if scan_with else scan(project.schema, project.folder, new_files)
    plan = Plan(project, scripts, recipes=recipes)
    chosen = {host.name for host in project.hosts}
    plan.returned, chosen = project.adoptions.settle(chosen, project.dropped_hosts, adopting)
    project.manifest.hosts = [name for name in project.schema.hosts if name in chosen]
    if scan_with is None:
        _require_no_lone_broken_hook(plan)
    plan.configs = wanted_configs(project, plan.scripts)
    programs = _programs(project.folder, alongside)
    plan.archive, plan.is_upgrade = archive_for(project), bool(old_copies(project.folder))
    plan.own_changes = install_changes(project, plan.archive, plan.scripts, programs, force=force)
    configs, undo = _config_changes(plan, force=force)
    manifest = replace(
        project.manifest,
        hookgen=version(),
        folder=project.relative(project.folder),
        hosts=[host.name for host in project.hosts],
        entry_files={
            host.name: _from_folder(project, wanted.path)
            for wanted in plan.configs
            for host in wanted.hosts
            if not wanted.is_agent and not wanted.subfolder
        },
        own_configs=_own_configs(project, plan.configs),
        undo=undo,
    )
    recorded = _manifest_change(project, manifest)
    if recorded and (both := _old_and_new(project.manifest.undo, undo)) != undo:
        plan.interim_manifest = replace(recorded[0], new=replace(manifest, undo=both).text())
    written = [
        Change(path, current_text(path), text, text.startswith("#!"))
        for path, text in new_files.items()
        if current_text(path) != text
    ]
    plan.folders += {change.path.parent for change in plan.own_changes if change.new is None}
    configs = taken_out(
        project.root, project.folder, list(adopting), configs, project.adoptions.hooks
    )
    returned = record_removals(plan.returned)
    plan.changes = [*recorded, *plan.own_changes, *written, *configs, *returned]
    plan.skills = skill_updates(project)
    plan.changes += plan.skills
    return plan


def _programs(folder: Path, new_texts: dict[Path, str | None]) -> list[Path]:
    """The `#!` files with an unusual suffix, at any depth. A hook may run one that is no hook."""
    starts = {path: (text or "").startswith("#!") for path, text in new_texts.items()}
    for path in set(peoples_files(folder)) - starts.keys():
        with path.open("rb") as file:
            starts[path] = file.read(2) == b"#!"
    found = [path for path in starts if starts[path] and path.suffix not in SCRIPT_SUFFIXES]
    # What git ignores is one person's, and must not show in a file that the team shares.
    ignored = ignored_by_git(folder, [*starts]) if found and folder.is_dir() else []
    return [path for path in found if path not in ignored]


def _old_and_new(old: dict[str, Json], new: dict[str, Json]) -> dict[str, Json]:
    """The undo records while the configs change, so a killed run leaves no unknown entry."""
    both = {**old, **new}
    for name in old.keys() & new.keys():
        kept = new[name].get("entries", [])
        if going := [one for one in old[name].get("entries", ()) if one not in kept]:
            both[name] = {**new[name], "entries": [*kept, *going]}
    return both


def _require_no_lone_broken_hook(plan: Plan) -> None:
    """With no other hook, the entries would go, and nothing would tell users of the broken one."""
    project = plan.project
    if not plan.scripts and not project.adoptions.hooks:
        require_no_flawed_file(project.schema, project.folder)


def plan_uninstall(project: Project, *, force: bool = False) -> Plan:
    plan = Plan(project, returned=project.adoptions.to_give_back(force=force))
    configs, _ = _config_changes(plan, force=force)
    plan.own_changes, plan.kept = uninstall_changes(project.folder)
    manifest = project.folder / MANIFEST
    recorded = [Change(manifest, current_text(manifest), None)] if project.is_installed else []
    plan.changes = [*configs, *record_removals(plan.returned), *plan.own_changes, *recorded]
    plan.folders += {change.path.parent for change in plan.own_changes}
    return plan


def _manifest_change(project: Project, manifest: Manifest) -> list[Change]:
    path = project.folder / MANIFEST
    if project.is_installed and Manifest.read(path) == manifest:  # however it is formatted
        return []
    return [Change(path, current_text(path), manifest.text())]


def _own_configs(project: Project, found: list[WantedConfig]) -> dict[str, OwnConfig]:
    """For each host that also runs another's config: where it surely finds an entry of its own."""
    return {
        host.name: _own_config(project, target, host)
        for target in found
        for host in target.hosts
        if host.config.borrows
        and not (target.is_agent or target.subfolder)
        and not project.manifest.config_dir
    }


def _from_folder(project: Project, path: Path) -> str:
    return Path(os.path.relpath(path, project.folder)).as_posix()


def _own_config(project: Project, target: WantedConfig, host: Host) -> OwnConfig:
    record: OwnConfig = {
        "file": _from_folder(project, target.path),
        "root_keys": host.config.root_keys,
        "digests": [entry_digest(event, entry) for event, entry in target.entries.items()],
        "switches": [
            [_from_folder(project, project.root / switch.file), f'"{switch.path[-1]}"']
            for switch in host.loading.switches
            if switch.file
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


def _names_a_launcher(path: Path) -> bool:
    is_readable = path.is_file() and os.access(path, os.R_OK)
    return is_readable and may_hold_an_entry(path.read_text("utf-8", "replace"))


def _former_configs(project: Project) -> list[WantedConfig]:
    """Files that may hold entries: those in the undo record, and any that names a launcher."""
    hosts = list(project.schema.hosts.values())
    usual = replace(project, manifest=replace(project.manifest, config_dir=""))
    by_path = {path: host for host in hosts if (path := config_path(usual, host))}
    former = [
        WantedConfig(path, [host]) for path, host in by_path.items() if _names_a_launcher(path)
    ]
    for name in project.manifest.undo:
        path = Path(os.path.normpath(project.root / name))
        if path.suffix.lower() == AGENT_SUFFIX:
            former.append(agent_config(project, path))
        elif nested := [host for host in hosts if name.endswith(f"/{host.config.file}")]:
            subfolder = name.removesuffix(f"/{nested[0].config.file}")
            former.append(WantedConfig(path, nested[:1], subfolder=subfolder))
        else:
            alike = [host for host in hosts if Path(host.config.file).name == path.name]
            former.append(
                WantedConfig(path, [by_path[path]] if path in by_path else alike[:1] or hosts[:1])
            )
    return former


def _config_changes(plan: Plan, *, force: bool) -> tuple[list[Change], dict[str, Json]]:
    project = plan.project
    plan.former = _former_configs(project)
    by_path = {target.path: target for target in [*plan.former, *plan.configs]}
    former = {target.path for target in plan.former}
    stored = Manifest.read(project.folder / MANIFEST) if project.is_installed else project.manifest
    interpreter = split_command(stored.python.get("default", "python3"))
    owner = Ownership(project.root, _launchers(project), interpreter, force, plan.edited_entries)
    active = [target for target in by_path.values() if target.entries or target.path in former]
    _require_distinct(
        [*(target.path for target in active if target.entries), project.folder / MANIFEST]
    )
    taken = {target.path.resolve() for target in active if target.entries}
    # A hook is back in its config before the entry that ran it goes.
    restored = given_back(project.root, plan.returned)
    others = restored.keys() - {target.path for target in active}
    changes, records = changes_to({path: restored[path] for path in sorted(others)}), {}
    for target in sorted(
        active, key=lambda one: (not one.entries, one.path not in restored, one.path)
    ):
        if not target.entries and target.path.resolve() in taken:  # a link to a file that is in use
            continue
        name, old = project.relative(target.path), current_text(target.path)
        before = project.manifest.undo.get(name, {})
        new, record = synced(target, restored.get(target.path, old), before, owner)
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
                f"{shown(seen[path.resolve()])} and {shown(path)} are the same file, but need "
                "different contents. Make them separate files, or drop one of the hosts."
            )
        seen[path.resolve()] = path
