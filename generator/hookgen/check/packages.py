"""Checks that the interpreter which hosts start has the packages that the scripts need."""

import json
import os
import re
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from packaging.requirements import InvalidRequirement, Requirement

from hookgen.check.findings import Finding
from hookgen.errors import HookgenError
from hookgen.project.imports import Import, imports_in
from hookgen.project.location import Project
from hookgen.project.scanner import launchers_view
from hookgen.project.scripts import Script
from hookgen.simulator.interpreter import hosts_path, hosts_python

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

_HEADER = re.compile(r"(?m)^# /// script\n((?:#(?: .*)?\n)+?)# ///$")
_SECONDS = 60  # `uv run` may first have to make its environment
_PROBE = """import sys
sys.path[:] = filter(None, sys.path)  # a hook does not import from the working folder
import importlib.metadata, importlib.util, json
def version(name):
    try:
        return importlib.metadata.version(name)
    except importlib.metadata.PackageNotFoundError:
        return None
lacking = [name for name in modules if importlib.util.find_spec(name) is None]
print(json.dumps([lacking, {name: version(name) for name in packages}]))
"""
_FIX = "Install it for this interpreter, or choose another with `hookgen install --python`"


@dataclass(frozen=True)
class _Header:
    """A script's PEP 723 header that lists packages."""

    path: Path
    line: int
    requirements: list[Requirement]


def package_findings(project: Project, scripts: list[Script]) -> Iterator[Finding]:
    """This finds what a sample call does not reach: an import in a branch, or for another tool."""
    paths = [script.path for script in scripts if _runs_on_our_python(project, script.path)]
    needed = list(third_party_imports(project.folder, paths))
    headers = [header for path in paths if (header := _header_of(path))]
    if not needed and not headers:
        return
    packages = [one.name for header in headers for one in header.requirements]
    answer = _ask_the_interpreter(project, [one.module for _, one in needed], packages)
    if answer is None:  # the rehearsal reports an interpreter that does not start
        return
    python, lacking, versions = answer
    for path, one in needed:
        if one.module in lacking:
            problem = f"It imports {one.module}, which is not installed for {python}"
            place = f"line {one.line}"
            yield Finding("missing-import", path, place, problem, _FIX, is_note=one.is_conditional)
    for header in headers:
        unmet = [str(one) for one in header.requirements if not _is_met(one, versions[one.name])]
        problem = (
            "This script's PEP 723 header is ignored, because hookgen imports the script instead "
            "of running it"
        )
        problem += f", and {python} lacks {', '.join(unmet)}" if unmet else ""
        fix = (
            "Install its packages for this interpreter, or make the script a standalone program, "
            "with `#!/usr/bin/env -S uv run --script` and a `# hookgen:` line"
        )
        place = f"line {header.line}"
        yield Finding("ignored-header", header.path, place, problem, fix, is_note=not unmet)


def _runs_on_our_python(project: Project, path: Path) -> bool:
    """False for a program whose #! line chooses an interpreter of its own."""
    source = path.read_bytes()
    if not launchers_view(project.schema, path, source).is_program:
        return True
    words = source.partition(b"\n")[0].split() if source.startswith(b"#!") else []
    return path.suffix.lower() == ".py" and (not words or words[1:] in ([b"python"], [b"python3"]))


def third_party_imports(folder: Path, scripts: list[Path]) -> Iterator[tuple[Path, Import]]:
    """Those of the scripts, and of the shared modules that they reach."""
    reached = list(scripts)
    for path in reached:
        source = path.read_bytes()
        for one in imports_in(source):
            if one.module.startswith("hookgen_") or one.module in sys.stdlib_module_names:
                continue
            if own := one.files_in(folder):
                reached += [module for module in own if module not in reached]
            elif not one.is_optional and b"sys.path" not in source:  # it may add a folder itself
                yield path, one


def _header_of(path: Path) -> _Header | None:
    text = path.read_text("utf-8-sig", "replace")
    if not (match := _HEADER.search(text)):
        return None
    line = text.count("\n", 0, match.start()) + 1
    try:
        listed = tomllib.loads(re.sub(r"(?m)^# ?", "", match[1])).get("dependencies", [])
        return _Header(path, line, [Requirement(one) for one in listed]) if listed else None
    except (tomllib.TOMLDecodeError, InvalidRequirement, TypeError):
        return _Header(path, line, [])


def _is_met(requirement: Requirement, version: str | None) -> bool:
    if requirement.marker and not requirement.marker.evaluate():
        return True
    return version is not None and requirement.specifier.contains(version, prereleases=True)


def _ask_the_interpreter(
    project: Project, modules: list[str], packages: list[str]
) -> tuple[str, list[str], dict[str, str | None]] | None:
    """Its command, the modules that it lacks, and each package's version. None is imported."""
    try:
        python = hosts_python(project)
        done = subprocess.run(
            [*python, "-"],  # `uv run` takes no -c, and looks for a file's project around that file
            input=f"modules, packages = {(modules, packages)!a}\n{_PROBE}".encode(),
            cwd=project.root,
            env=os.environ | project.manifest.env | {"PATH": hosts_path()},
            capture_output=True,
            timeout=_SECONDS,
            check=True,
        )
        lacking, versions = json.loads(done.stdout)
    except (HookgenError, OSError, subprocess.SubprocessError, ValueError):
        return None
    return " ".join(python), lacking, versions
