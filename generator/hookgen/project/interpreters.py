"""The command that starts Python on each system, as `hookgen install --python` chose it."""

import re
import shlex

from hookgen.project.location import Project

_PYTHON = {"default": "python3", "windows": "python"}


def interpreter_of(project: Project, system: str) -> list[str] | None:
    """None for a system that needs no command of its own."""
    chosen = project.manifest.python
    python = chosen.get(system) or _python_elsewhere(chosen, system)
    return None if python is None else split_command(python)


def _python_elsewhere(chosen: dict[str, str], system: str) -> str | None:
    """`uv run` serves Windows too, but a virtual environment is laid out differently there."""
    default = chosen.get("default", "")
    program = next(iter(split_command(default)), "")
    if system == "windows" and program and not program.startswith("python"):
        windows_venv = default.replace("/bin/python3", "/Scripts/python").replace(
            "/bin/python", "/Scripts/python"
        )
        return _PYTHON[system] if program.startswith("/") else windows_venv
    return _PYTHON.get(system)


def split_command(text: str) -> list[str]:
    """Split at spaces outside quotes. A backslash is a Windows separator, not an escape."""
    return shlex.split(text.replace("\\", "/"))


def is_in_project(program: str) -> bool:
    return bool(re.search(r"[/\\]", program)) and not is_absolute(program)


def is_absolute(path: str) -> bool:
    return bool(re.match(r"/|\\|[A-Za-z]:", path))
