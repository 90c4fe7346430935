"""Writes the files from which editors and type checkers learn what the archive holds.

Each stub is a module's whole source, so "go to definition" shows the real code. Nothing runs them,
and git ignores them, so a stale or missing one changes nothing that a hook does.
"""

import shutil
from pathlib import Path

from hookgen.adopt.profiles import PROFILE_PREFIX
from hookgen.files.changes import remove_empty_folders
from hookgen.own_files.archive import PACKAGES, Archive
from hookgen.rules.format import RULES_SCHEMA, SCHEMA_COPY
from hookgen.schema.model import Schema
from hookgen.targets.python.package import PACKAGE
from hookgen.targets.typescript.module import MODULE, typescript_files

_NOTICE = b"For editors and type checkers. `hookgen install` writes it, and nothing runs it.\n"
# In a stub, pyright narrows no types, so it would find these faults in the functions' bodies.
_FALSE_ALARMS = """ArgumentType AssignmentType AttributeAccessIssue CallIssue GeneralTypeIssues
IndexIssue OperatorIssue OptionalCall OptionalContextManager OptionalIterable OptionalMemberAccess
OptionalOperand OptionalSubscript ReturnType TypedDictNotRequiredAccess UnboundVariable
MissingImports"""
_PYRIGHT = ", ".join(f"report{name}=false" for name in _FALSE_ALARMS.split())
_UNCHECKED = f"# flake8: noqa\n# mypy: ignore-errors\n# pyright: {_PYRIGHT}\n".encode()
# It ignores itself, so `git status` is clean on a branch that has no hooks, too.
_GITIGNORE = b"/.gitignore\n*.pyi\n/_types.mts\n/rules.schema.json\n__pycache__/\n"


def python_stubs(archive: Archive) -> dict[str, bytes]:
    stubs = {f"{package}/.gitignore": b"# " + _NOTICE + _GITIGNORE for package in PACKAGES}
    for name, source in archive.files.items():
        package, _, module = name.partition("/")
        is_data = name.startswith(PROFILE_PREFIX)  # large, and no import statement names it
        if package in PACKAGES and module.endswith(".py") and not is_data:
            # mypy refuses an __init__.pyi beside an __init__.py when it is given both.
            stub = "_types.pyi" if module == "__init__.py" else f"{module}i"
            stubs[f"{package}/{stub}"] = b"# " + _NOTICE + _UNCHECKED + source
    return stubs


def typescript_stubs(schema: Schema) -> dict[str, bytes]:
    source = typescript_files(schema)[MODULE.folder]
    return {f"{PACKAGE.folder}/_types.mts": b"// " + _NOTICE + source.encode()}


def rules_schema_copy() -> dict[str, bytes]:
    """What the `#:schema` line of a rule file points to."""
    start = b'{ "$comment": "%b",' % _NOTICE.strip()
    return {SCHEMA_COPY: start + RULES_SCHEMA.read_bytes().removeprefix(b"{")}


def write_stubs(folder: Path, stubs: dict[str, bytes]) -> None:
    """Remove every other stub, and the bytecode and folders that are left with no source."""
    wanted = {folder / name: data for name, data in stubs.items()}
    found = [path for package in PACKAGES for path in (folder / package).rglob("*")]
    for path in (path for path in found if path.is_file()):
        data = path.read_bytes()
        if data == wanted.get(path):
            del wanted[path]
        elif _NOTICE.strip() in data.partition(b"\n")[0]:
            path.unlink()
        else:  # it is not a stub of ours
            wanted.pop(path, None)
    for parent in {path.parent for path in wanted}:
        parent.mkdir(parents=True, exist_ok=True)
    for path, data in wanted.items():
        path.write_bytes(data)
    for path in (path for path in found if path.name == "__pycache__"):
        if not (path.parent / "__init__.py").exists():
            shutil.rmtree(path, ignore_errors=True)
    remove_empty_folders([*filter(Path.is_dir, found), *(folder / name for name in PACKAGES)])
