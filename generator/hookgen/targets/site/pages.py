"""The site's sources: the home page, the manual, the reference, and a project's own hooks."""

import json
import re

from hookgen.resources import MANUAL, TEMPLATES
from hookgen.rules.format import RULES_SCHEMA
from hookgen.schema.model import Schema
from hookgen.targets.listing import Listing
from hookgen.targets.python.classes import describe_classes
from hookgen.targets.reference.pages import reference_files
from hookgen.targets.rendering import render
from hookgen.targets.wire_schemas import wire_schema_files

# The manual's pages in the side bar. One that is not listed joins "Look up".
_CHAPTERS = {
    "Start": "first-hook rules recipes block-dangerous troubleshooting",
    "Write hooks": "writing-hooks typescript shell-commands secrets settings packages testing sdk",
    "Run and share hooks": "team entries bridges log list-and-disable adopt sharing plugins",
    "Look up": "cli schema security limits performance",
}
_FOR_CONTRIBUTORS = ["architecture", "contributing"]
# Sphinx ranks pages by their words, and "hook" is in most titles. An index entry outranks them.
_TROUBLE_QUERIES = [
    "Why doesn't my hook fire?",
    "Why doesn\u2019t my hook fire?",  # as a phone types it
    "Why doesn't my hook run?",
    "hook not firing",
    "hook not running",
    "hook not working",
]


def site_sources(schema: Schema, listing: Listing) -> dict[str, str]:
    manual = {path.stem: path.read_text("utf-8") for path in sorted(MANUAL.glob("*.md"))}
    pages = reference_files(schema, describe_classes(schema), for_site=True)
    for name, text in manual.items():
        pages[f"manual/{name}.md"] = text.replace("../generated/reference/", "../reference/")
    entries = ", ".join(f"!{query}" for query in _TROUBLE_QUERIES)
    page = "manual/troubleshooting.md"
    pages[page] = f"```{{index}} {entries}\n```\n\n{pages[page]}"
    has_hooks = bool(listing.hooks or listing.warnings)
    if has_hooks:
        pages["hooks.md"] = render("site/hooks.md", listing=listing, schema=schema)
    pages["index.md"] = render(
        "site/index.md",
        schema=schema,
        has_hooks=has_hooks,
        tutorial=_first_blocks(manual["first-hook"]),
        side_bar=_side_bar(schema, list(manual), has_hooks),
    )
    pages["conf.py"] = render("site/conf.py")
    for name in ("site.css", "site.js"):
        pages[f"static/{name}"] = (TEMPLATES / "site" / name).read_text("utf-8")
    pages["extra/hooks.schema.json"] = json.dumps(schema.document, indent=2) + "\n"
    pages[f"extra/{RULES_SCHEMA.name}"] = RULES_SCHEMA.read_text("utf-8")
    return pages | {f"extra/{name}": text for name, text in wire_schema_files(schema).items()}


def _first_blocks(page: str) -> dict[str, str]:
    """By language. The home page shows the tutorial's own code, which tests run."""
    blocks = list(re.finditer(r"```(\w+)\n.*?```", page, re.DOTALL))
    return {block[1]: block[0] for block in reversed(blocks)}


def _side_bar(schema: Schema, manual: list[str], has_hooks: bool) -> dict[str, list[str]]:
    chapters = {title: names.split() for title, names in _CHAPTERS.items()}
    placed = {*_FOR_CONTRIBUTORS, *(name for names in chapters.values() for name in names)}
    chapters["Look up"] += [name for name in manual if name not in placed]
    bar = {title: [f"manual/{name}" for name in names] for title, names in chapters.items()}
    return {
        "Start": ["hooks"] * has_hooks + bar.pop("Start"),
        "Reference": [
            "reference/README",
            "reference/support",
            "reference/runtime-api",
            "reference/testing-api",
            "reference/rule-files",
            "reference/built-in-rules",
        ],
        **bar,
        "Hosts": [f"reference/hosts/{name}" for name in schema.hosts],
        "Events": [f"reference/events/{name}" for name in sorted(schema.events)],
        "Contribute": [f"manual/{name}" for name in _FOR_CONTRIBUTORS],
    }
