"""`hookgen pack`."""

import os
from enum import Enum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from hookgen.cli import choices
from hookgen.cli.locking import one_at_a_time
from hookgen.cli.options import Folder, host_option
from hookgen.cli.printing import counted, warn
from hookgen.errors import UsageError, shown
from hookgen.project.location import Project, find_project

if TYPE_CHECKING:
    from hookgen.pack.bundle import Bundle
    from hookgen.pack.contents import PackedFolder


class SystemName(str, Enum):
    linux = "linux"
    macos = "macos"
    windows = "windows"


@one_at_a_time
def pack(
    name: Annotated[
        str, typer.Option(metavar="NAME", help="The pack's name, such as team-guards.")
    ],
    out: Annotated[
        Path,
        typer.Option(metavar="DIR", help="The folder to write to. Other files in it are kept."),
    ],
    managed: Annotated[
        bool,
        typer.Option(
            "--managed",
            help="Write managed policy instead of a plugin: files that an administrator copies "
            "to / on each machine.",
        ),
    ] = False,
    system: Annotated[
        SystemName | None,
        typer.Option("--os", help="With --managed: the target OS. Default: linux."),
    ] = None,
    keep_env: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME",
            help="With --managed: an environment variable to pass to the hooks. Can be repeated.",
        ),
    ] = None,
    allow_exceptions: Annotated[
        bool,
        typer.Option("--allow-exceptions", help="With --managed: let users run `hookgen allow`."),
    ] = False,
    version: Annotated[
        str | None,
        typer.Option(
            metavar="VERSION",
            help="The plugin's version, to which a hash is appended. Default: 1.0.0.",
        ),
    ] = None,
    description: Annotated[
        str | None, typer.Option(metavar="TEXT", help="The plugin's description, which hosts show.")
    ] = None,
    marketplace: Annotated[
        str | None, typer.Option(metavar="NAME", help="The marketplace's name. Default: --name.")
    ] = None,
    owner: Annotated[
        str | None, typer.Option(metavar="NAME", help="The publisher's name. Default: --name.")
    ] = None,
    host: Annotated[
        list[str] | None, host_option("A host to pack for. Can be repeated. Default: all.")
    ] = None,
    python: Annotated[
        list[str] | None,
        typer.Option(
            metavar="[OS=]PROGRAM",
            help="The Python that runs the hooks on users' machines. To set it for one OS, write"
            " windows=...",
        ),
    ] = None,
    folder: Folder = None,
    check: Annotated[
        bool, typer.Option("--check", help="Write nothing. Exit 1 if the pack is out of date.")
    ] = False,
    force: Annotated[
        bool,
        typer.Option(
            "--force", help="Overwrite files that were edited, or that hookgen did not write."
        ),
    ] = False,
) -> None:
    """Pack the hooks as a plugin for every host, or as managed policy."""
    from hookgen.pack.contents import contents_of
    from hookgen.pack.managed import layout_on, managed_bundle
    from hookgen.pack.output import require_apart
    from hookgen.pack.plugin import Label, plugin_bundle
    from hookgen.pack.source import for_packing, inherited_python
    from hookgen.pack.systems import SYSTEMS

    if managed and any((version, description, marketplace, owner)):
        raise UsageError(
            "--version, --description, --marketplace and --owner can't be used with --managed."
        )
    if not managed and (system or keep_env):
        raise UsageError("--os and --keep-env need --managed. A plugin works on every system.")
    if allow_exceptions and not managed:
        raise UsageError("--allow-exceptions needs --managed. A plugin always allows exceptions.")
    out = Path(os.path.abspath(out.expanduser()))
    own, target = find_project(folder), SYSTEMS[(system or SystemName.linux).value]
    project, unserved = for_packing(
        own, host or [], lambda one: layout_on(one, target) if managed else one.plugin
    )
    project.manifest.python = {} if python else inherited_python(own)
    project.manifest.exceptions = allow_exceptions
    choices.choose_python(project, python)
    contents = contents_of(project)
    if managed:
        bundle = managed_bundle(project, contents, name, target, keep_env or [], out)
    else:
        description = description or f"The hooks of {name}."
        label = Label(name, marketplace or name, version or "1.0.0", description, owner or name)
        bundle = plugin_bundle(project, contents, label, out)
    require_apart(bundle, out, project.folder)
    if check:
        raise typer.Exit(_report_drift(bundle, out))
    _write(bundle, out, force=force)
    print("", *bundle.instructions, sep="\n")
    if unserved:
        kind = "managed policy" if managed else "plugins"
        titles = ", ".join(one.title for one in unserved)
        print(f"\nNot supported, because hookgen doesn't know their {kind} format: {titles}.")
    _warn_of_losses(own, project, contents)
    _warn_of_needs(project, contents, target.search_path if managed else "", keep_env or [])


def _report_drift(bundle: "Bundle", out: Path) -> bool:
    from hookgen.pack.output import pack_changes, stray_scripts

    changes = pack_changes(bundle, out, force=True)
    strays = stray_scripts(bundle, out, changes)
    for change in changes:
        print(f"would {change.verb} {shown(change.path)}")
    for path in strays:
        print(
            f"{shown(path)} is not part of this pack, but may be run as one of its hooks. Remove "
            "it."
        )
    if changes:
        print("Run the same command without --check.")
    elif not strays:
        print("Nothing to change.")
    return bool(changes or strays)


def _write(bundle: "Bundle", out: Path, *, force: bool) -> None:
    from hookgen.pack.output import pack_changes, stray_scripts, unpublished, write_pack

    changes = pack_changes(bundle, out, force=force)
    write_pack(bundle, out, changes)
    done = f"Changed {counted(len(changes), 'file')}" if changes else "Nothing to change"
    print(f"{done} in {'this folder' if out == Path.cwd() else shown(out)}.")
    if ignored := unpublished(bundle, out):
        warn(
            f"git ignores {counted(len(ignored), 'file')} of the pack, such as "
            f"{shown(ignored[0])}, so a clone would not work. Narrow the pattern, or "
            "`git add --force` them."
        )
    for path in stray_scripts(bundle, out, changes):
        warn(
            f"{shown(path)} is not part of this pack, but may be run as one of its hooks. Remove "
            "it."
        )


def _warn_of_losses(own: Project, project: Project, contents: "PackedFolder") -> None:
    """What works in this project, and will not in the pack or on one of its hosts."""
    from hookgen.check.findings import merged
    from hookgen.check.installation import script_findings
    from hookgen.install.plan import Plan

    for path, reason in contents.left_out.items():
        warn(f"{shown(path)} is left out, because {reason}.")
    for option in ("cwd", "env"):
        if getattr(own.manifest, option):
            warn(f"The --{option} of this project's entries is not packed.")
    for finding in merged(script_findings(Plan(project, contents.scripts))):
        warn(finding.text)


def _warn_of_needs(
    project: Project, contents: "PackedFolder", fixed_path: str, kept: list[str]
) -> None:
    """What each machine must have besides Python. Where it is missing, a guard denies each call."""
    from hookgen.check.packages import third_party_imports
    from hookgen.runtime import is_rule_file

    paths = [script.path for script in contents.scripts if not is_rule_file(script.path.name)]
    in_python = [path for path in paths if path.suffix.lower() == ".py"]
    if modules := sorted({one.module for _, one in third_party_imports(project.folder, in_python)}):
        warn(
            f"The hooks import {', '.join(modules)}, which the pack does not include. Copy each "
            f"package into {shown(project.folder)}, or install it on every machine."
        )
    if others := [path.name for path in paths if path not in in_python]:
        is_fixed = fixed_path and "PATH" not in kept
        where = f", in the fixed PATH of a managed hook: {fixed_path}" if is_fixed else ""
        warn(f"Every machine needs the interpreter of {', '.join(others)}{where}.")
