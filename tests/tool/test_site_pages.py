"""The site's sources, before Sphinx. tests/live builds the site and uses it in a browser."""

import json
import posixpath
import re
import shutil
from importlib.metadata import PathDistribution

import pytest
import typer.main

from hookgen.cli import app
from hookgen.listing import list_hooks
from hookgen.project.location import find_projects
from hookgen.resources import MANUAL, version
from hookgen.schema import load_schema
from hookgen.targets.listing import Listing
from hookgen.targets.site import hooks_page as project_page
from hookgen.targets.site import pages, source
from hookgen.targets.site.search_answers import search_key
from support.repository import CHECKOUT, GUARD

SCHEMA = load_schema()
INSIDERS_WORDS = re.compile(r"published page|host file|\(\?P<|\{name\}|\| The same\.? \|")


URL = "git+https://example.com/team/hookgen.git"


@pytest.fixture(scope="module")
def site():
    return pages.site_sources(SCHEMA, Listing(), URL)


@pytest.fixture(scope="module")
def answers(site):
    return json.loads(site["static/search-answers.js"].partition(" = ")[2].partition(";\n")[0])


def hooks_page(repo, monkeypatch):
    monkeypatch.chdir(repo.root)
    listing = list_hooks(find_projects(), is_personal=False)
    return project_page.hooks_page(SCHEMA, listing)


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


def test_the_page_of_hooks_shows_a_hosts_limit_beside_it(repo, monkeypatch):
    body = '    return PostToolUseOutput(modified_result="hidden")'
    repo.script("hide", f"@on_post_tool_use()\ndef hide(event):\n{body}")
    repo.run("install", "--host", "vscode", "--host", "copilot")

    (limit,) = re.findall(r"  - On .*", hooks_page(repo, monkeypatch))

    assert limit.startswith("  - On VS Code, `modified_result`")
    assert ">not supported</a>. No hook can change a result here" in limit


def test_the_site_says_where_to_get_hookgen(site):
    assert f"pip install {URL} pytest" in site["index.md"]
    assert "/path/to" not in site["index.md"]
    assert f"hookgen {version()}" in site["index.md"] and "MIT licence" in site["index.md"]
    assert f"pip install {URL} pytest" in site["manual/first-hook.md"]
    assert [name for name, text in site.items() if "/path/to/hookgen" in text] == []


@pytest.mark.parametrize(
    ("given", "printed"),
    [
        ("https://example.com/team/hookgen.git", URL),
        ("git+https://me:pass@word@example.com/team/hookgen.git?token=abc#egg=x", URL),
        ("https://token@example.com/team/hookgen.git@v1", f"{URL}@v1"),
        ("git@example.com:team/hookgen.git", "git+ssh://git@example.com/team/hookgen.git"),
        ("ssh://me@example.com:22/hookgen", "git+ssh://example.com:22/hookgen"),
    ],
)
def test_a_source_is_printed_without_its_login(given, printed):
    assert source.install_source(given) == printed


@pytest.mark.parametrize(
    "given",
    ["/home/me/x", "git+file:///home/me/x", "C:\\x", "https://me:a/b@x.io/y", "https://x.io/$(y)"],
)
def test_a_source_that_is_no_plain_url_is_refused_and_not_repeated(repo, given):
    said = repo.run("docs", "--out", "site", "--source", given, status=2).err
    assert "--source takes a git URL" in said and given not in said


@pytest.mark.parametrize(
    ("record", "printed"),
    [
        ({"url": "https://me:pw@example.com/team/hookgen.git", "vcs_info": {"vcs": "git"}}, URL),
        ({"url": URL[4:], "vcs_info": {"vcs": "git", "requested_revision": "v1"}}, f"{URL}@v1"),
        ({"url": "file:///home/me/hookgen", "vcs_info": {"vcs": "git"}}, None),
        ({"url": "file:///home/me/hookgen", "dir_info": {}}, None),
        (None, None),
    ],
)
def test_the_default_source_is_the_one_installed_from(tmp_path, monkeypatch, record, printed):
    if record:
        (tmp_path / "direct_url.json").write_text(json.dumps(record))
    monkeypatch.setattr(source, "distribution", lambda name: PathDistribution(tmp_path))
    assert source.install_source(None) == printed


def test_the_side_bar_has_four_groups_and_every_page(tmp_path, monkeypatch):
    manual = shutil.copytree(MANUAL, tmp_path / "docs")
    (manual / "unlisted.md").write_text("# Unlisted\n")
    monkeypatch.setattr(pages, "MANUAL", manual)
    site = pages.site_sources(SCHEMA, Listing())

    groups = dict(re.findall(r":caption: (.*)\n\n([^`]*)", site["index.md"]))

    assert list(groups) == ["Start here", "How-to guides", "Reference", "Design"]
    assert "manual/unlisted" in groups["How-to guides"]
    nested = re.findall(r"(?m)^(?:hosts|events)/\w+$", site["reference/README.md"])
    listed = ["index", *" ".join(groups.values()).split(), *(f"reference/{x}" for x in nested)]
    sources = [name for name in site if name.endswith(".md") and not name.startswith("extra/")]
    assert sorted(f"{name}.md" for name in listed) == sorted(sources)
    assert "Ask whoever published this site" in site["index.md"]


@pytest.mark.parametrize(
    ("query", "link", "words"),
    [
        ("rm -rf", "manual/block-dangerous.html", "rm -rf"),
        ("doesn\u2019t fire", "manual/troubleshooting.html", ""),
        ("force push", "manual/block-dangerous.html", "lose work"),
        ("Secrets", "manual/recipes.html#redact-secrets", "passwords"),
        ("pnpm", "manual/rules.html", "pnpm"),
        ("uninstall", "manual/upgrading.html#uninstall", "remove hookgen"),
        ("setting", "manual/settings.html", "settings.json"),
        ("Claude Code", "reference/hosts/claude.html", "Claude Code"),
        ("hookgen try", "manual/testing.html", "try"),
        ("BeforeTool", "reference/events/PreToolUse.html#on-gemini", "Gemini CLI"),
        ("find_secrets()", "reference/runtime-api.html#find-secrets", "secret"),
        ("ShellCommand.matches", "reference/runtime-api.html#shellcommand", ""),
        ("on_stop", "reference/events/Stop.html", ""),
        ("stop_hook_active", "reference/events/Stop.html", "stop_hook_active"),
    ],
)
def test_a_search_leads_with_the_page_that_answers(answers, query, link, words):
    first = answers[search_key(query)][0]
    assert first["link"].startswith(link) and words in first["snippet"]


def test_every_command_and_every_hosts_event_name_has_an_answer(site, answers):
    for command in typer.main.get_command(app).commands:
        page = answers[search_key(command)][0]["link"].partition(".html")[0]
        assert re.search(rf"(hookgen |`){command}\b", site[f"{page}.md"]), command
    for host in SCHEMA.hosts.values():
        for event, wire in host.wires.items():
            for form in wire.forms:
                assert event in [one["title"] for one in answers[search_key(form.name)]]
    assert all(one["snippet"] for found in answers.values() for one in found)


def test_the_manual_links_only_to_pages_that_the_site_has(site):
    for name in (name for name in site if name.startswith("manual/")):
        for link in re.findall(r"\]\(([\w./-]+\.md)", site[name]):
            assert posixpath.normpath(f"manual/{link}") in site, name


def test_a_downloaded_schema_has_its_host_in_its_name(site):
    links = re.findall(r'/([^/"]*)" download', site["reference/events/PreToolUse.md"])
    assert len(set(links)) == len(links) and "gemini.PreToolUse.input.json" in links
    assert all(f"extra/schemas/{name}" in site for name in links)


def test_no_page_is_written_for_insiders():
    pages = [*CHECKOUT.glob("docs/*.md"), *CHECKOUT.glob("generated/reference/**/*.md")]
    for page in pages:
        if page.stem not in ("architecture", "contributing"):
            assert INSIDERS_WORDS.findall(page.read_text("utf-8")) == [], page.name


def test_the_tutorial_names_every_host():
    tutorial = (CHECKOUT / "docs/first-hook.md").read_text("utf-8")
    assert [name for name in SCHEMA.hosts if f"`{name}`" not in tutorial] == []
