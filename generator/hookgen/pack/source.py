"""The project as a pack sees it: for other hosts, and without the options of its own entries."""

from collections.abc import Callable
from dataclasses import replace

from hookgen.adopt.hooks import Adoptions
from hookgen.errors import UsageError
from hookgen.project.interpreters import is_in_project, split_command
from hookgen.project.location import Project
from hookgen.schema.model import Host


def for_packing(
    project: Project, names: list[str], has_layout: Callable[[Host], object]
) -> tuple[Project, list[Host]]:
    """The project with the named hosts, or with all that can be served; and those that can't be."""
    schema = project.schema
    words = [word for name in names for word in name.split(",")]
    unserved = [host for host in schema.hosts.values() if not has_layout(host)]
    named = [] if "all" in words else [schema.host(word) for word in words]
    for host in named:
        if host in unserved:
            raise UsageError(
                f"hookgen can't write this kind of pack for {host.title}. Leave out --host "
                f"{host.name}."
            )
    hosts = [h.name for h in schema.hosts.values() if h not in unserved and h in (named or [h])]
    if not hosts:
        raise UsageError("No host in this schema supports this kind of pack.")
    manifest = replace(project.manifest, hosts=hosts, python={}, cwd="", env={}, no_shell=False)
    packed = replace(project, manifest=manifest)
    packed.adoptions = Adoptions()
    return packed, [] if named else unserved


def inherited_python(project: Project) -> dict[str, str]:
    """The project's interpreter, if it means the same in another repository."""
    for command in project.manifest.python.values():
        program, *arguments = split_command(command)
        if is_in_project(program) or any(not word.startswith("-") for word in arguments):
            raise UsageError(
                f"This project's hooks run on {command}, which works only in this project, and a "
                "pack runs in other projects. Name the pack's interpreter with --python, such as "
                "python3."
            )
    return project.manifest.python
