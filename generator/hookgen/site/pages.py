"""The site's sources: the manual, the reference, and a project's own hooks."""

import ast
import json
import re

from hookgen.generation.annotations import annotate
from hookgen.generation.reference import reference_files
from hookgen.generation.rendering import render
from hookgen.project.locating import Project
from hookgen.project.scanning import scan
from hookgen.project.scripts import Script
from hookgen.registration.entries import targets
from hookgen.resources import MANUAL, TEMPLATES
from hookgen.schema.model import Schema


def site_sources(schema: Schema, project: Project) -> dict[str, str]:
    pages = reference_files(schema, annotate(schema), tabs=True)
    for path in sorted(MANUAL.glob("*.md")):
        pages[f"manual/{path.name}"] = path.read_text("utf-8").replace(
            "../generated/reference/", "../reference/"
        )
    scripts = scan(project.schema, project.folder)
    if scripts:
        pages["hooks.md"] = _hooks_page(schema, project, scripts)
    return pages | {
        "index.md": render("site/index.md", schema=schema, has_hooks=bool(scripts)),
        "conf.py": render("site/conf.py"),
        "static/site.css": (TEMPLATES / "site/site.css").read_text("utf-8"),
        "extra/hooks.schema.json": json.dumps(schema.document, indent=2) + "\n",
    }


def _hooks_page(schema: Schema, project: Project, scripts: list[Script]) -> str:
    places: dict[str, dict[str, list[str]]] = {
        script.path.name: {handler.event.name: [] for handler in script.handlers}
        for script in scripts
    }
    for target in targets(project, scripts):
        for (script, event), hosts in target.serves.items():
            places[script][event] += [f"the agent {target.path.name}"] if target.is_agent else hosts
    described = [(script.path.name, _description(script)) for script in scripts]
    return render("site/hooks.md", scripts=described, places=places, known=schema.events)


def _description(script: Script) -> list[str]:
    """The paragraphs of its docstring or its handlers', or else of its opening comment."""
    if script.path.suffix.lower() == ".py":
        tree = ast.parse(script.path.read_bytes())
        decorated = [
            n
            for n in tree.body
            if isinstance(n, ast.FunctionDef | ast.AsyncFunctionDef) and n.decorator_list
        ]
        texts = [ast.get_docstring(node) or "" for node in (tree, *decorated)]
        return [
            paragraph for text in texts for paragraph in text.split("\n\n") if paragraph.strip()
        ]
    comments = re.findall(
        r"(?m)^(?:#|//) (?!hookgen:)(.+)", script.path.read_text("utf-8", "replace")
    )
    return comments[:1]
