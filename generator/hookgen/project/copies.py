"""The packages and the launcher that are copied beside people's scripts.

Each copy opens with a digest of its own text. So an edited copy can be told from an old one with
no list to keep in step, whatever a merge, a kill or git's line endings did.
"""

import hashlib
import re
from pathlib import Path

from packaging.version import InvalidVersion, Version

from hookgen.errors import HookgenError, shown
from hookgen.files.changes import Change
from hookgen.files.text import BOM, read_text
from hookgen.project.location import Project
from hookgen.project.scripts import Script
from hookgen.resources import RUNTIME_SOURCES, STOCK_MODELS, package_sources, version
from hookgen.runtime import LAUNCHER, TYPESCRIPT_MODULE
from hookgen.schema.host_profile import host_profile
from hookgen.targets.python.literals import docstring, table
from hookgen.targets.python.package import PACKAGE, files_for
from hookgen.targets.rendering import render
from hookgen.targets.target import COPY_STAMP
from hookgen.targets.typescript.module import typescript_files

RUNTIME = RUNTIME_SOURCES.name
PACKAGES = (RUNTIME, PACKAGE.folder)
ADOPTION = f"{RUNTIME}/_adopted/"
_FOR_NODE = f"{RUNTIME}/_typescript/"
# Linters and formatters must leave the copies alone: a reformatted one would count as edited.
_NO_LINT, _NO_FORMAT = "# flake8: noqa  # isort: skip_file", "# fmt: off\n"
_MODULES = (".py", ".pyi")
# A person's own file of one of these names is left as it is.
_FOR_GIT = (".gitignore", ".gitattributes", *(f"{name}/.gitattributes" for name in PACKAGES))
SCRIPT_SUFFIXES = (".py", ".sh", ".bash", ".js", ".mjs", ".mts", ".rb", ".pl")


def _for_git(folder: Path, scripts: list[Script], programs: list[Path]) -> dict[str, str]:
    """The usual suffixes are listed ahead of need, so that a new script changes no other file."""
    patterns = [f"*{suffix}" for suffix in SCRIPT_SUFFIXES]
    paths = sorted({*programs, *(script.path for script in scripts)})
    others = (path.relative_to(folder) for path in paths if path.suffix not in SCRIPT_SUFFIXES)
    patterns += ["/" + re.sub(r"[^\w./-]", "?", path.as_posix()) for path in others]
    attributes = f"/{TYPESCRIPT_MODULE} linguist-generated\n" * has_typescript(scripts)
    attributes += f"/{LAUNCHER} linguist-generated\n# A script's #! line fails with CRLF.\n"
    attributes += "".join(f"{pattern} text eol=lf\n" for pattern in patterns)
    texts = ["__pycache__/\n", attributes, *["* linguist-generated\n"] * len(PACKAGES)]
    return dict(zip(_FOR_GIT, texts, strict=True))


def _digest(body: str) -> str:
    return hashlib.sha256(body.encode()).hexdigest()[:16]


def _stamped(body: str, comment: str = "#") -> str:
    return f"{comment} {COPY_STAMP}{_digest(body)}\n{body}"


def _plain(text: str) -> str:
    return text.removeprefix(BOM).replace("\r\n", "\n")


def is_unedited(text: str) -> bool:
    first, _, body = _plain(text).partition("\n")
    return first.endswith(f" {COPY_STAMP}{_digest(body)}")


def has_typescript(scripts: list[Script]) -> bool:
    return any(script.node_line is not None for script in scripts)


def _sources(project: Project, scripts: list[Script]) -> dict[str, str]:
    if project.manifest.schema:
        from hookgen.targets.python.classes import describe_classes
        from hookgen.targets.python.package import package_files

        models = package_files(project.schema, describe_classes(project.schema))
    else:
        models = package_sources(STOCK_MODELS)
    handled = {handler.event.name for script in scripts for handler in script.handlers}
    models = files_for(project.schema, models, [host.name for host in project.hosts], handled)
    sources = {
        **package_sources(RUNTIME_SOURCES),
        **models,
        LAUNCHER: render("package/launcher.py"),
    }
    for module in ("_for_the_tool", "_recognise"):  # no hook imports these
        del sources[f"{RUNTIME}/{module}.py"]
    if not project.adoptions.hooks:
        sources = {name: text for name, text in sources.items() if not name.startswith(ADOPTION)}
    for name in {name for hook in project.adoptions.hooks for name in hook.record.hosts}:
        sources[f"{ADOPTION}profile_{name}.py"] = _profile_module(project, name)
    if not has_typescript(scripts):
        sources = {name: text for name, text in sources.items() if not name.startswith(_FOR_NODE)}
    return {name: text for name, text in sources.items() if name.endswith(_MODULES)}


def _profile_module(project: Project, name: str) -> str:
    host = project.schema.hosts[name]
    summary = docstring(f"How {host.title} starts a hook, and reads its answer.")
    return render(
        "package/host_profile.py",
        summary=summary,
        profile=table(host_profile(project.schema, host)),
    )


def module_copy(source: str) -> str:
    body = source.removeprefix(PACKAGE.banner(".py") + "\n")  # the stamp says as much
    return _stamped(_NO_FORMAT + body, f"{_NO_LINT}  #")


def module_copies(project: Project, scripts: list[Script]) -> dict[str, str]:
    """The launcher and what scripts import, by their paths in the folder of hooks."""
    copies = {name: module_copy(source) for name, source in _sources(project, scripts).items()}
    for name, text in typescript_files(project.schema).items() if has_typescript(scripts) else ():
        copies[name] = _stamped(text, "//")
    return copies


def paths_of_copies(project: Project) -> list[Path]:
    paths = [
        *(
            path
            for name in PACKAGES
            for path in sorted((project.folder / name).rglob("*.py*"))
            if path.suffix in _MODULES
        ),
        project.folder / LAUNCHER,
        project.folder / TYPESCRIPT_MODULE,
        *(project.folder / name for name in _FOR_GIT),
    ]
    return [path for path in paths if path.exists()]


def present_copies(project: Project) -> dict[Path, str]:
    return {path: read_text(path) for path in paths_of_copies(project)}


def copy_changes(
    project: Project, scripts: list[Script], programs: list[Path], *, force: bool
) -> list[Change]:
    wanted = {project.folder / name: text for name, text in module_copies(project, scripts).items()}
    for_git = _for_git(project.folder, scripts, programs)
    wanted |= {project.folder / name: _stamped(text) for name, text in for_git.items()}
    present = present_copies(project)
    changes = []
    for path in {**wanted, **present}:
        old, new = present.get(path), wanted.get(path)
        is_theirs = old is not None and not is_unedited(old)
        was_ours = old is not None and COPY_STAMP in old.partition("\n")[0]
        stays = is_theirs and (path.name in _FOR_GIT or (new is None and not was_ours))
        if stays or (old and _plain(old) == new):
            continue
        if is_theirs and not force:
            raise HookgenError(
                f"{shown(path)} is hookgen's copy, and was edited. "
                "Keep the change elsewhere, then run `hookgen install --force` to replace the file."
            )
        changes.append(Change(path, old, new))
    if is_newer(project.manifest.hookgen) and not force:
        raise HookgenError(
            f"The copies in {shown(project.folder)} are from hookgen {project.manifest.hookgen}, "
            f"and this is {version()}. Upgrade hookgen, "
            "or downgrade them with `hookgen install --force`."
        )
    return changes


def is_newer(release: str) -> bool:
    try:
        return Version(release) > Version(version())
    except InvalidVersion:
        return bool(re.search(r"\d", release))
