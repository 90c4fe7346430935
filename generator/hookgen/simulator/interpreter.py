"""Finds the Python that a host would start, which is seldom the one that hookgen runs on."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from hookgen.errors import HookgenError
from hookgen.project.interpreters import interpreter_of
from hookgen.project.location import Project

_OWN_PROGRAMS = Path(sys.executable).parent
_SYSTEMS = {"win32": "windows", "darwin": "macos"}
# `uv run` and its like set VIRTUAL_ENV too. Only `activate`, direnv and mise set one of these.
_SIGNS_OF_A_SHELL = ("VIRTUAL_ENV_PROMPT", "DIRENV_DIR", "MISE_SHELL")
_OTHER_NAMES = ("python3", "python", "python3.9", "python3.[1-9][0-9]", "py")
_VERSION_TEST = "import sys; sys.exit(sys.version_info < (3, 9))"
_LONGEST_START = 60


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


def chosen_python(project: Project) -> list[str]:
    """The command that `install --python` chose, or else the usual name."""
    own = interpreter_of(project, _SYSTEMS.get(sys.platform, "linux"))
    program, *options = own or interpreter_of(project, "default") or []
    return [str(project.root / program) if "/" in program else program, *options]


def working_python(project: Project, path: str | None = None) -> list[str] | None:
    """The first that starts and is new enough, in the order in which `hookgen.sh` tries them."""
    for python in _candidates(project, path or hosts_path()):
        if found := if_it_starts(python, project, path):
            return found
    return None


def if_it_starts(python: list[str], project: Project, path: str | None = None) -> list[str] | None:
    """The same command with its program's full path, if it starts Python 3.9 or later."""
    found = shutil.which(python[0], path=path or hosts_path())
    if found and _starts((found, *python[1:]), project.root, os.stat(found).st_mtime_ns):
        return [found, *python[1:]]
    return None


def _candidates(project: Project, path: str) -> Iterator[list[str]]:
    yield chosen_python(project)
    suffix = ".exe" if sys.platform == "win32" else ""
    for folder in filter(Path.is_absolute, map(Path, path.split(os.pathsep))):
        for name in _OTHER_NAMES:
            yield from ([str(program)] for program in sorted(folder.glob(name + suffix)))


@cache
def _starts(python: tuple[str, ...], root: Path, _changed_at: int) -> bool:
    """The test is a file, since a command such as `uv run` takes no `-c`."""
    with tempfile.TemporaryDirectory() as folder:
        test = Path(folder, "version_test.py")
        test.write_text(_VERSION_TEST)
        try:
            done = subprocess.run(
                [*python, str(test)],
                cwd=root,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=_LONGEST_START,
                check=False,
            )
        except (OSError, subprocess.TimeoutExpired):
            return False
    return done.returncode == 0


def hosts_python(project: Project, path: str | None = None) -> list[str]:
    if found := working_python(project, path):
        return found
    raise HookgenError(
        f"A host would start {chosen_python(project)[0]}, which is not here or does not start, "
        "and the PATH has no other Python. Install Python 3.9 or later, "
        "or choose one with `hookgen install --python`."
    )
