"""The site's index for language models."""

import re

from hookgen.schema import load_schema
from hookgen.targets.listing import Listing
from hookgen.targets.site.pages import site_sources


def test_it_links_to_plain_markdown_for_every_page():
    site = site_sources(load_schema(), Listing(), "git+https://example.com/hookgen.git")
    index = site["extra/llms.txt"]
    assert index.startswith("# hookgen\n\n> ") and "git+https://example.com/hookgen.git" in index
    linked = re.findall(r"(?m)^- \[[^]\n]+\]\(([^)]+)\)", index)
    assert sorted(linked) == sorted(
        one for one in site if one.startswith(("manual/", "reference/"))
    )
    assert [one for one in linked if "{tab-set}" in site[f"extra/{one}"]] == []
    assert "{tab-set}" in site["reference/events/PreToolUse.md"]
    assert "(reference/events/PreToolUse.md): The agent is about to call a tool.\n" in index
