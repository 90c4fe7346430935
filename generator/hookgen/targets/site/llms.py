"""`llms.txt`, an index of the site for language models, and the Markdown that it links to."""

import re

from hookgen.schema.model import Schema
from hookgen.targets.python.classes import Classes
from hookgen.targets.reference.pages import reference_files
from hookgen.targets.rendering import render

_LONGEST_SUMMARY = 240


def llms_files(
    schema: Schema,
    classes: Classes,
    site: dict[str, str],
    side_bar: dict[str, list[str]],
    source: str | None,
) -> dict[str, str]:
    """Each page of the manual and the reference is served as Markdown beside its HTML."""
    pages = reference_files(schema, classes)  # without the site's tabs and other directives
    pages |= {name: text for name, text in site.items() if name.startswith("manual/")}
    paths = {title: [f"{name}.md" for name in names] for title, names in side_bar.items()}
    paths["Hosts"] = [f"reference/hosts/{name}.md" for name in schema.hosts]
    paths["Events"] = [f"reference/events/{name}.md" for name in schema.events]
    groups = {
        title: [_link(path, pages[path]) for path in group if path in pages]
        for title, group in paths.items()
    }
    return pages | {"llms.txt": render("site/llms.txt", groups=groups, source=source)}


def _link(path: str, page: str) -> str:
    """The page's title, and its first sentence if it opens with a short one."""
    title, _, body = page.partition("# ")[2].partition("\n")
    opening = body.strip().partition("\n")[0]
    sentence = re.match(r"[\w`].*?\.(?= |$)", re.sub(r"\[([^]]*)\]\([^)]*\)", r"\1", opening))
    is_usable = sentence and len(sentence[0]) <= _LONGEST_SUMMARY and not opening.startswith("```")
    return f"[{title}]({path})" + (f": {sentence[0]}" if sentence and is_usable else "")
