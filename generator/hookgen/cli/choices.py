"""The options of `new` and `install` that a folder of hooks remembers."""

from pathlib import Path
from typing import Annotated

import typer

from hookgen.cli.options import host_option, pairs
from hookgen.errors import HookgenError, UsageError, shown
from hookgen.project.location import Project
from hookgen.project.manifest import ALL_SCRIPTS, SYSTEMS
from hookgen.schema import STOCK

AddHosts = Annotated[
    list[str] | None,
    host_option(
        "A host to register the hooks with, such as claude or codex, or `all`. Can be repeated. "
        "It is added to the hosts that you chose before."
    ),
]
Agent = Annotated[
    Path | None,
    typer.Option(
        "--agent",
        metavar="FILE",
        help="Register the hook in the frontmatter of this VS Code custom agent file.",
    ),
]
Python = Annotated[
    list[str] | None,
    typer.Option(
        "--python",
        metavar="[OS=]PROGRAM",
        help="The Python that runs the hooks, such as .venv/bin/python or 'uv run'. To set "
        "it for one OS, write windows=... or macos=...",
    ),
]


def choose_schema(project: Project, path: Path | None) -> None:
    if path is not None:
        project.manifest.schema = "" if path == STOCK else project.inside(path, "--schema")


def choose_hosts(
    project: Project, added: list[str] | None, dropped: list[str] | None = None
) -> None:
    schema = project.schema
    names = [name for word in added or () for name in word.split(",")]
    chosen = set(schema.hosts) if "all" in names else {schema.host(name).name for name in names}
    chosen |= set(project.manifest.hosts or ([] if names else schema.default_hosts))
    project.dropped_hosts |= {schema.host(name).name for name in dropped or ()}
    chosen -= project.dropped_hosts
    if not chosen:
        raise HookgenError("No host would be left. To remove every entry, run `hookgen uninstall`.")
    project.manifest.hosts = [name for name in schema.hosts if name in chosen]


def choose_python(project: Project, words: list[str] | None) -> None:
    from hookgen.project.interpreters import split_command

    for word in words or ():
        system, equals, command = word.partition("=")
        system, command = (system, command) if equals and system in SYSTEMS else ("default", word)
        system = "default" if system == "linux" else system
        if Path(command).is_file() and "/" in command:  # a path as typed, which may hold spaces
            inside = project.relative(Path(command))
            command = (
                str(Path(command).absolute())
                if inside.startswith("..")
                else f"./{inside}".replace("./.", ".", 1)
            )
            command = f'"{command}"' if " " in command or "'" in command else command
        try:
            is_given = bool(split_command(command))
        except ValueError as error:
            raise UsageError(f"--python {word}: {str(error).lower()}.") from None
        project.manifest.python.pop(system, None)
        project.manifest.python |= {system: command} if is_given else {}


def choose_entry_options(project: Project, cwd: Path | None, env: list[str] | None) -> None:
    manifest = project.manifest
    if cwd is not None:
        if manifest.user or not cwd.is_dir():
            raise UsageError(f"--cwd must be a folder inside the project, and {cwd} is not.")
        manifest.cwd = "" if cwd.resolve() == project.root else project.inside(cwd, "--cwd")
    manifest.env = {
        name: value for name, value in (manifest.env | pairs(env, "--env")).items() if value
    }


def choose_subfolders(
    project: Project, added: list[Path] | None, dropped: list[Path] | None
) -> None:
    if added and project.manifest.user:
        raise UsageError("--user hooks run wherever a session starts, so they need no --subfolder.")
    for path in added or ():
        if not path.is_dir():
            raise UsageError(f"--subfolder must be a folder inside the project, and {path} is not.")
    chosen = {
        *project.manifest.subfolders,
        *(project.inside(path, "--subfolder") for path in added or ()),
    }
    project.manifest.subfolders = sorted(chosen - {".", *map(project.relative, dropped or ())})


def choose_agent(project: Project, agent: Path | None, scripts: list[str]) -> None:
    """Named scripts become the agent's alone. With none named, no script loses a registration."""
    if agent is None:
        return
    if agent.suffix.lower() != ".md":
        raise UsageError(f"--agent takes a custom agent's .md file, not {shown(agent)}.")
    manifest, file = project.manifest, project.inside(agent, "--agent")
    manifest.agents_only |= not scripts and not project.is_installed
    manifest.agents[file] = sorted({*manifest.agents.get(file, []), *(scripts or [ALL_SCRIPTS])})
