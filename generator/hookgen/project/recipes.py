"""The recipes: working hooks that are copied into a project, for people to read and edit."""

import ast
from dataclasses import dataclass
from pathlib import Path

from hookgen.errors import UsageError, did_you_mean
from hookgen.project.gaps import gaps_in
from hookgen.project.location import Project
from hookgen.project.scanner import read_script
from hookgen.project.scripts import Script
from hookgen.resources import TEMPLATES
from hookgen.runtime import is_test
from hookgen.schema.model import Host, Schema
from hookgen.schema.naming import snake
from hookgen.schema.support import UNSUPPORTED, support

_FOLDER = TEMPLATES / "recipes"


@dataclass(frozen=True)
class Recipe:
    name: str
    summary: str
    hosts: dict[str, str]  # yes, partly, no, or from docs


def recipe_names() -> list[str]:
    return sorted(
        path.stem.replace("_", "-") for path in _FOLDER.glob("*.py") if not is_test(path.name)
    )


def recipe_files(project: Project, word: str, name: str | None) -> dict[Path, str]:
    """The script, then its test."""
    module = snake(word)
    if module.replace("_", "-") not in recipe_names():
        hint = did_you_mean(word, recipe_names(), cutoff=0.4)
        raise UsageError(f"There is no recipe named {word!r}.{hint} `hookgen recipes` lists them.")
    paths = (project.folder / f"{prefix}{name or module}.py" for prefix in ("", "test_"))
    return dict(zip(paths, recipe_texts(word), strict=True))


def recipe_texts(name: str) -> tuple[str, str]:
    """The script and its test."""
    script, test = (_FOLDER / f"{prefix}{snake(name)}.py" for prefix in ("", "test_"))
    return script.read_text("utf-8"), test.read_text("utf-8")


def describe_recipes(schema: Schema) -> list[Recipe]:
    recipes = []
    for name in recipe_names():
        path = _FOLDER / f"{snake(name)}.py"
        source = path.read_bytes()
        summary = str(ast.get_docstring(ast.parse(source))).partition("\n")[0]
        if script := read_script(schema, path, source):
            recipes.append(
                Recipe(
                    name, summary, {k: _fitness(schema, script, v) for k, v in schema.hosts.items()}
                )
            )
    return recipes


def _fitness(schema: Schema, script: Script, host: Host) -> str:
    has_event = [handler.event.name in host.wires for handler in script.handlers]
    lost = [
        all(support(host, use.event, name).level == UNSUPPORTED for name in use.values)
        for use in script.uses
    ]
    if not any(has_event) or (lost and all(lost)):
        return "no"
    if not all(has_event) or any(gaps_in(schema, host, use) for use in script.uses):
        return "partly"
    return "yes" if host.was_run else "from docs"
