"""Replaces the recipes that are still as a release wrote them, so that fixes reach a project."""

import ast
import json
import re
import shlex
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from hookgen.errors import HookgenError, shown
from hookgen.files.text import BOM, read_text
from hookgen.project.agents import with_marks_of
from hookgen.project.imports import imports_in
from hookgen.project.location import Project
from hookgen.project.recipe_history import Edition, changes_since, digest, edition_of, editions_of
from hookgen.project.recipes import recipe_texts
from hookgen.project.scanner import read_script
from hookgen.project.settings import peoples_files
from hookgen.runtime import MAX_SCRIPT_BYTES, SETTINGS, SOURCES


@dataclass
class RecipeUpgrade:
    """A script for which, or for whose test, this hookgen has a newer text."""

    script: Path
    edition: Edition
    texts: dict[Path, str] = field(default_factory=dict)  # the script's and the test's new texts
    obstacle: str = ""  # why the script stays as it is
    edited_test: Path | None = None  # it stays, though the script is replaced

    @property
    def summary(self) -> str:
        """It ends with no full stop, so that it can be a finding's problem."""
        recipe, release = self.edition.recipe, self.edition.release
        said = f"The recipe {recipe} has changed since {release}. {changes_since(self.edition)}"
        if self.obstacle:
            return f"{said.strip()} This file stays as it is, because {self.obstacle}"
        return said.strip().removesuffix(".")

    @property
    def diff_command(self) -> str:
        return f"hookgen recipes --diff {shlex.quote(shown(self.script))}"


def recipe_upgrades(project: Project, spared: Collection[Path]) -> list[RecipeUpgrade]:
    """`spared` are the files that the running command writes itself."""
    pins = _text_of_pins(project.folder)
    found: list[RecipeUpgrade] = []
    for path in peoples_files(project.folder):
        is_script = path.parent == project.folder and path.suffix.lower() == ".py"
        is_added = json.dumps(path.name, ensure_ascii=False) in pins
        if is_script and not is_added and path not in spared:
            text = _text_of(path)
            if edition := edition_of(path.stem, text):
                found += _upgrade(project, path, text, edition)
    return found


def test_of(script: Path) -> Path:
    return script.with_name(f"test_{script.name}")


def _text_of_pins(folder: Path) -> str:
    """As text, so that a pin with a merge conflict still protects the copies that it names."""
    paths = (folder / SOURCES).glob("*.json")
    return "".join(_text_of(path) for path in paths if not path.name.endswith(f".{SETTINGS}"))


def _text_of(path: Path) -> str:
    is_readable = path.is_file() and path.stat().st_size <= MAX_SCRIPT_BYTES
    return path.read_bytes().decode(errors="replace") if is_readable else ""


def _upgrade(project: Project, path: Path, old: str, edition: Edition) -> Iterator[RecipeUpgrade]:
    known, test = editions_of(edition.recipe), test_of(path)
    current, (new, new_test) = known[0], recipe_texts(edition.recipe)
    upgrade = RecipeUpgrade(path, edition)
    is_edited = digest(old) != edition.script
    if edition.script != current.script:
        upgrade.obstacle = "it was edited" if is_edited else _obstacle(project, path, old, new)
        if not upgrade.obstacle:
            upgrade.texts[path] = _saved_like(old, with_marks_of(path, old, new))
    # A test goes with its script, so the test of a script that stays behind stays too.
    if not is_edited and not upgrade.obstacle and test.is_file():
        present = digest(_text_of(test))
        if present not in {one.test for one in known}:
            upgrade.edited_test = test if upgrade.texts else None
        elif present != current.test and _is_inside(project, test):
            upgrade.texts[test] = _saved_like(read_text(test), new_test)
    if upgrade.texts or upgrade.obstacle:
        yield upgrade


def _saved_like(old: str, new: str) -> str:
    return BOM * old.startswith(BOM) + (new.replace("\n", "\r\n") if "\r\n" in old else new)


def _is_inside(project: Project, path: Path) -> bool:
    return not path.is_symlink() or path.resolve().is_relative_to(project.root.resolve())


def _obstacle(project: Project, path: Path, old: str, new: str) -> str:
    """What the new text would break, if anything."""
    if not _is_inside(project, path):
        return "it is a link out of the project, and others may run it on an older runtime"
    try:
        read_script(project.schema, path, new.encode())
    except HookgenError:
        if not project.manifest.schema:
            raise
        return f"the new version needs something that {project.manifest.schema} lacks"
    lost = _top_level_names(old) - _top_level_names(new)
    for other in peoples_files(project.folder):
        source = _text_of(other) if other.suffix.lower() == ".py" else ""
        if path.stem in source and any(i.module == path.stem for i in imports_in(source.encode())):
            for name in sorted(lost & {*re.findall(r"\w+", source)}):
                return f"{shown(other)} imports it and uses {name}, which the new version lacks"
    return ""


def _top_level_names(source: str) -> set[str]:
    """Its functions, classes and variables."""
    names = set()
    for node in ast.parse(source.removeprefix(BOM)).body:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            names.add(node.name)
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            inner = (one for one in ast.walk(node) if isinstance(one, ast.Name))
            names |= {one.id for one in inner if isinstance(one.ctx, ast.Store)}
    return names
