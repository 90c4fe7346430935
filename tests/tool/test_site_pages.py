"""The site's sources, before Sphinx. tests/live builds the site and uses it in a browser."""

import re

from hookgen.listing import list_hooks
from hookgen.project.location import find_projects
from hookgen.schema import load_schema
from hookgen.targets.rendering import render
from support.repository import CHECKOUT, GUARD

SCHEMA = load_schema()
INSIDERS_WORDS = re.compile(r"published page|host file|\(\?P<|\{name\}|\| The same\.? \|")


def hooks_page(repo, monkeypatch):
    monkeypatch.chdir(repo.root)
    listing = list_hooks(find_projects(), is_personal=False)
    return render("site/hooks.md", listing=listing, schema=SCHEMA)


def test_the_page_of_hooks_says_what_list_says(repo, monkeypatch):
    repo.install("--host", "claude", "--host", "gemini", guard=GUARD)
    (repo.root / ".gemini/settings.json").unlink()
    repo.script("late", "@on_stop()\ndef late(event):\n    return None")
    theirs = {"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "make <b>"}]}]}}
    repo.write(".codex/hooks.json", theirs)

    _, *sections = hooks_page(repo, monkeypatch).split("\n## ")

    hooks = repo.run("list", "--json").json["hooks"]
    assert len(hooks) == 3
    for hook, section in zip(hooks, sections, strict=True):
        (event,) = hook["events"]
        titles = ", ".join(SCHEMA.hosts[name].title for name in event["hosts"])
        assert (f"**Runs on** {titles}\n" if titles else "**Runs on no host**") in section
        for name, reason in event["not_on"].items():
            assert re.search(rf"Not on .*{SCHEMA.hosts[name].title}.*: {reason}", section)
    guard, late, entry = sections
    assert "**Runs on** Claude Code\n" in guard and "Not on Gemini CLI: no entry" in guard
    assert "**Runs on no host**" in late
    assert entry.startswith("make &lt;b&gt;")


def test_the_page_of_hooks_leaves_out_what_is_one_persons(repo, monkeypatch):
    repo.install(guard=GUARD)
    mine = {"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "my-own-tool"}]}]}}
    repo.write(".claude/settings.local.json", mine)
    repo.write(".gitignore", "*.local.json\n")
    assert "my-own-tool" in repo.run("list").out
    assert "my-own-tool" not in hooks_page(repo, monkeypatch)


def test_no_page_is_written_for_insiders():
    pages = [*CHECKOUT.glob("docs/*.md"), *CHECKOUT.glob("generated/reference/**/*.md")]
    for page in pages:
        if page.stem not in ("architecture", "contributing"):
            assert INSIDERS_WORDS.findall(page.read_text("utf-8")) == [], page.name


def test_the_tutorial_names_every_host():
    tutorial = (CHECKOUT / "docs/first-hook.md").read_text("utf-8")
    assert [name for name in SCHEMA.hosts if f"`{name}`" not in tutorial] == []
