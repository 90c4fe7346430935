"""The site's sources: the home page, the manual, the reference, and a project's own hooks."""

import json
import re
from importlib.metadata import metadata

from hookgen.resources import MANUAL, TEMPLATES, version
from hookgen.rules.format import RULES_SCHEMA
from hookgen.schema.model import Schema
from hookgen.targets.listing import Listing
from hookgen.targets.python.classes import describe_classes
from hookgen.targets.reference.pages import reference_files
from hookgen.targets.rendering import render
from hookgen.targets.site.hooks_page import hooks_page
from hookgen.targets.site.llms import llms_files
from hookgen.targets.site.search_answers import search_answers, topic_keys
from hookgen.targets.wire_schemas import wire_schema_files

# The manual's pages in the side bar. One that is not listed joins the guides.
_GUIDES = "How-to guides"
_GROUPS = {
    "Start here": "first-hook evaluating rules recipes",
    _GUIDES: "writing-hooks typescript shell-commands secrets settings packages testing agents sdk "
    "team rollout sharing plugins adopt log list-and-disable upgrading schema troubleshooting",
    "Reference": "cli block-dangerous limits glossary",
    "Design": "security performance entries architecture contributing",
}
_PLACEHOLDER = "/path/to/hookgen"


def site_sources(schema: Schema, listing: Listing, source: str | None = None) -> dict[str, str]:
    """`source` is the URL from which readers can install hookgen."""
    manual = {path.stem: path.read_text("utf-8") for path in sorted(MANUAL.glob("*.md"))}
    classes = describe_classes(schema)
    pages = reference_files(schema, classes, for_site=True)
    for name, text in manual.items():
        page = _with_site_links(text)
        pages[f"manual/{name}.md"] = _with_source(page, source) if source else page
    has_hooks = bool(listing.hooks or listing.warnings)
    if has_hooks:
        pages["hooks.md"] = hooks_page(schema, listing)
    side_bar = _side_bar(pages)
    pages["index.md"] = render(
        "site/index.md",
        schema=schema,
        has_hooks=has_hooks,
        tutorial=_first_blocks(manual["first-hook"]),
        side_bar=side_bar,
        version=version(),
        licence=metadata("hookgen")["License-Expression"],
        source=source,
        placeholder=_PLACEHOLDER,
    )
    pages["reference/README.md"] += _hidden_contents(schema)
    answers = json.dumps(search_answers(schema, pages), default=vars)
    pages["static/search-answers.js"] = (
        f"const SEARCH_ANSWERS = {answers};\nconst SEARCH_TOPICS = {json.dumps(topic_keys())};\n"
    )
    pages["templates/search.html"] = (TEMPLATES / "site" / "search.html").read_text("utf-8")
    pages["conf.py"] = render("site/conf.py", version=version())
    for name in ("site.css", "site.js", "search.js", "icon.svg"):
        pages[f"static/{name}"] = (TEMPLATES / "site" / name).read_text("utf-8")
    pages["extra/hooks.schema.json"] = json.dumps(schema.document, indent=2) + "\n"
    pages[f"extra/{RULES_SCHEMA.name}"] = RULES_SCHEMA.read_text("utf-8")
    extras = wire_schema_files(schema) | llms_files(schema, classes, pages, side_bar, source)
    return pages | {f"extra/{name}": text for name, text in extras.items()}


def _first_blocks(page: str) -> dict[str, str]:
    """By language. The home page shows the tutorial's own code, which tests run."""
    blocks = list(re.finditer(r"```(\w+)\n.*?```", page, re.DOTALL))
    return {block[1]: block[0] for block in reversed(blocks)}


def _with_site_links(page: str) -> str:
    """Of the repository's files outside the manual, the site holds only the reference."""
    outside = r"\[([^\]]*)\]\(\.\./(?!generated/reference/)[^)]*\)"
    page = re.sub(outside, r"\1 (in hookgen's repository)", page)
    return page.replace("../generated/reference/", "../reference/")


def _with_source(page: str, source: str) -> str:
    """Puts the real address in place of the placeholder, and drops the paragraph about it."""
    page = re.sub(rf"(?m)^Replace `{_PLACEHOLDER}` .*\n\n", "", page)
    return page.replace(_PLACEHOLDER, source)


def _side_bar(pages: dict[str, str]) -> dict[str, list[str]]:
    """Every page but those of single hosts and events, which unfold under their index."""
    names = [name.removesuffix(".md") for name in pages if name.endswith(".md")]
    bar = {title: [f"manual/{name}" for name in group.split()] for title, group in _GROUPS.items()}
    bar["Start here"].append("hooks")
    bar["Reference"][:0] = [
        name
        for name in names
        if name.startswith("reference/")
        and not name.startswith(("reference/hosts/", "reference/events/"))
    ]
    placed = {name for group in bar.values() for name in group}
    bar[_GUIDES] += [name for name in names if name.startswith("manual/") and name not in placed]
    return {title: [name for name in group if name in names] for title, group in bar.items()}


def _hidden_contents(schema: Schema) -> str:
    hosts = [f"hosts/{name}" for name in schema.hosts]
    events = [f"events/{name}" for name in sorted(schema.events)]
    return "\n".join(["", "```{toctree}", ":hidden:", "", *hosts, *events, "```", ""])
