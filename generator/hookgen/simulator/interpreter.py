"""Finds the Python that a host would start, which is seldom the one that hookgen runs on."""

import os
import shutil
import sys
from pathlib import Path

from hookgen.errors import HookgenError
from hookgen.install.entries import interpreter_of
from hookgen.project.location import Project

_OWN_PROGRAMS = Path(sys.executable).parent
_SYSTEMS = {"win32": "windows", "darwin": "macos"}
# `uv run` and its like set VIRTUAL_ENV too. Only `activate`, direnv and mise set one of these.
_SIGNS_OF_A_SHELL = ("VIRTUAL_ENV_PROMPT", "DIRENV_DIR", "MISE_SHELL")


def hosts_path(*, with_own_programs: bool = False) -> str:
    """PATH without the environment that `uvx` or `poetry run` put there for hookgen alone.

    One that a shell has activated stays, since a host that starts in that shell has it too.
    """
    folders = os.get_exec_path()
    if sys.prefix != sys.base_prefix and not _is_activated():
        folders = [one for one in folders if Path(one).resolve() != _OWN_PROGRAMS.resolve()]
    return os.pathsep.join([*folders, *([str(_OWN_PROGRAMS)] if with_own_programs else [])])


def _is_activated() -> bool:
    named = os.environ.get("VIRTUAL_ENV")
    is_own = named is not None and Path(named).resolve() == Path(sys.prefix).resolve()
    return is_own and any(map(os.environ.get, _SIGNS_OF_A_SHELL))


def hosts_python(project: Project, path: str | None = None) -> list[str]:
    """The command that `install --python` chose, or else the usual name on the host's PATH."""
    own = interpreter_of(project, _SYSTEMS.get(sys.platform, "linux"))
    program, *options = own or interpreter_of(project, "default") or []
    place = str(project.root / program) if "/" in program else program
    found = shutil.which(place, path=path or hosts_path())
    if found is None:
        raise HookgenError(
            f"A host would start {program}, which is not here. Install Python 3.9 or later, "
            "or choose one with `hookgen install --python`."
        )
    return [found, *options]
