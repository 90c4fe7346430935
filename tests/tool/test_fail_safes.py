"""`install` and `uninstall` harm nothing of people's, and mend an entry that a host would miss."""

import json

import pytest

from support.policies import refusal
from support.repository import GUARD

CLAUDE = ".claude/settings.json"
CURSOR = ".cursor/hooks.json"
GEMINI = ".gemini/settings.json"
THEIRS = {"command": "echo theirs"}


def link(repo, name, target):
    path = repo.root / name
    path.parent.mkdir(exist_ok=True)
    path.symlink_to(repo.root / target)


@pytest.mark.parametrize("host", ["cursor", "codex", "claude", "gemini"])
@pytest.mark.parametrize("folder", ["$hooks", "%hooks%", "`hooks`", "team's $(hooks)", "a#>b"])
def test_a_folder_whose_name_a_shell_would_expand_stays_text(repo, host, folder):
    repo.write(f"{folder}/guard.py", "from hookgen_events import *\n" + GUARD)
    repo.run("install", "--dir", folder, "--host", host)
    assert repo.run("check", "--json").json["started"] == {host: 2 if host == "claude" else 1}


def test_a_folder_whose_name_cannot_be_quoted_is_refused(repo):
    repo.write("$hooks/guard.py", "from hookgen_events import *\n" + GUARD)
    refusal(repo, "install", "--dir", "$hooks", "--host", "cursor", "--no-shell")


def test_two_hosts_whose_configs_are_one_file_are_refused(repo):
    repo.write(CLAUDE, "{}")
    link(repo, GEMINI, CLAUDE)
    repo.script("guard", GUARD)
    refusal(repo, "install", "--host", "claude", "--host", "gemini")


def test_a_link_from_an_unchosen_hosts_config_does_not_cost_the_entry(repo):
    repo.write(CLAUDE, "{}")
    link(repo, GEMINI, CLAUDE)
    repo.install("--host", "claude", guard=GUARD)
    installed = repo.snapshot()
    repo.run("install")
    assert repo.snapshot() == installed and repo.entry("claude")


@pytest.mark.parametrize(
    "hooks",
    [
        "hooks:\n  PreToolUse: &shared\n    - command: echo\n  Stop: *shared\n",
        "hooks: &shared\n  PreToolUse:\n    - command: echo\nother: *shared\n",
    ],
)
def test_frontmatter_that_shares_its_hooks_through_an_anchor_is_refused(repo, hooks):
    agent = repo.write("a.agent.md", f"---\n{hooks}---\n")
    repo.script("guard", GUARD)
    refusal(repo, "install", "--agent", agent)


def test_an_entry_that_only_mentions_the_launcher_is_not_ours(repo):
    theirs = {"command": "sha256sum .agents/hooks/hookgen_launcher.py --tag"}
    path = repo.write(CURSOR, {"version": 1, "hooks": {"stop": [theirs]}})
    before = path.read_bytes()
    repo.install("--host", "cursor", guard=GUARD)
    repo.run("uninstall")
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    "spoil",
    [lambda groups: groups * 2, lambda groups: groups[0]["hooks"]],
    ids=["doubled by a merge", "outside a group"],
)
def test_a_misplaced_entry_is_mended(repo, spoil):
    repo.install(guard=GUARD)
    settings = repo.read_json(CLAUDE)
    repo.write(CLAUDE, {"hooks": {"PreToolUse": spoil(settings["hooks"]["PreToolUse"])}})
    repo.run("install")
    assert repo.read_json(CLAUDE) == settings


def test_uninstall_keeps_a_copy_that_was_edited(repo):
    repo.install(guard=GUARD)
    copy = repo.hooks / "hookgen_runtime/__init__.py"
    edited = copy.read_bytes() + b"# mine\n"
    copy.write_bytes(edited)
    repo.run("uninstall")
    assert copy.read_bytes() == edited


def test_uninstall_keeps_the_version_that_later_entries_need(repo):
    repo.install("--host", "cursor", guard=GUARD)
    config = repo.read_json(CURSOR)
    config["hooks"]["stop"] = [THEIRS]
    repo.write(CURSOR, config)
    repo.run("uninstall")
    assert repo.read_json(CURSOR) == {"version": 1, "hooks": {"stop": [THEIRS]}}


@pytest.mark.parametrize("hooks", [{}, {"stop": [THEIRS]}])
def test_uninstall_keeps_a_version_that_was_there_before(repo, hooks):
    path = repo.write(CURSOR, {"version": 1, "hooks": hooks})
    before = path.read_bytes()
    repo.install("--host", "cursor", guard=GUARD)
    repo.run("uninstall")
    assert path.read_bytes() == before


@pytest.mark.parametrize("later", ["", ', {"hooks": []}'], ids=["alone", "before another"])
def test_uninstall_keeps_a_comment_that_was_put_above_our_entry(repo, later):
    path = repo.write(GEMINI, {"hooks": {"BeforeTool": []}})
    repo.install("--host", "gemini", guard=GUARD)
    (group,) = repo.read_json(GEMINI)["hooks"]["BeforeTool"]
    start = '{"hooks": {"BeforeTool": [ // ask before removing\n'
    path.write_text(start + json.dumps(group) + later + "]}}")
    repo.run("uninstall")
    assert path.read_text() == start + later.removeprefix(",") + "]}}"
