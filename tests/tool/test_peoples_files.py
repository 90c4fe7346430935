"""Configs keep all that is not ours, and come back byte for byte."""

import contextlib
import json
import os
import random
import subprocess
import sys

import pytest

from support.fuzz import random_json
from support.repository import GUARD
from support.saved import as_saved, assert_round_trip

SETTINGS = ".claude/settings.json"
THEIRS = {"hooks": [{"type": "command", "command": "echo é"}]}
BOTH = GUARD + "@on_stop()\ndef stop(event): ...\n"
CONTENTS = [
    {},
    {"hooks": {}},
    {"hooks": {"PreToolUse": []}, "z": 1.50},
    {"permissions": {"deny": ["Bash(rm:*)"]}, "hooks": {"Stop": [THEIRS], "Other": []}, "a": None},
]
ODD = [
    "",
    " \r\n",
    "\ufeff",
    "{ }",
    "{\n}\n",
    '{"hooks": {\n  }}',
    '{"hooks":{"Stop":[ ]},"n":1e400}',
    '{"hooks": 1, "hooks": {}}',
    '{"h\\u006foks": {}\n , "b": "\\ud83d"\n}',
]


@pytest.mark.parametrize(
    "text", [*(form for content in CONTENTS for form in as_saved(content)), *ODD]
)
def test_a_settings_file_as_editors_save_it(repo, text):
    assert_round_trip(repo, SETTINGS, text.encode(), "claude")


def test_random_settings(repo):
    chance = random.Random(5)
    for _ in range(15):
        content = {
            "a": random_json(chance),
            "hooks": {"Stop": [THEIRS] * chance.randrange(3)},
            "b": random_json(chance),
        }
        text = json.dumps(
            content, indent=chance.choice([None, 0, 3, "\t"]), sort_keys=chance.random() < 0.5
        )
        assert_round_trip(repo, SETTINGS, text.encode(), "claude")


def test_what_is_added_follows_the_files_own_style(repo):
    path = repo.write(SETTINGS, '{\r\n\t"a": 1\r\n}')
    repo.install(guard=GUARD)
    assert path.read_bytes().decode() == json.dumps(repo.read_json(SETTINGS), indent="\t").replace(
        "\n", "\r\n"
    )


@pytest.mark.parametrize(
    "text",
    [
        '{\n  // why\n  "a": 1 // too\n}',
        "{ /* none */ }",
        '{"hooks": {"AfterAgent": [ // none\n]}}',
    ],
)
def test_comments_survive_where_the_host_reads_them(repo, text):
    assert_round_trip(repo, ".gemini/settings.json", text.encode(), "gemini")


def test_edits_made_in_between_survive(repo):
    repo.install(guard=BOTH)
    settings = repo.read_json(SETTINGS)
    settings["hooks"]["PreToolUse"].append(THEIRS)
    settings["hooks"]["Stop"][0]["hooks"] += THEIRS["hooks"]
    repo.write(SETTINGS, {**settings, "model": "x"})
    repo.install(more=GUARD)
    repo.run("uninstall")
    assert repo.read_json(SETTINGS) == {
        "hooks": {"PreToolUse": [THEIRS], "Stop": [THEIRS]},
        "model": "x",
    }


def test_a_teammate_restores_the_bytes_and_the_scripts_stay(repo, tmp_path):
    repo.write(SETTINGS, '{"hooks": { }}')
    repo.script("guard", BOTH)
    before = repo.snapshot()
    repo.install("--host", "all")
    repo.call("claude", b"")
    clone = repo.clone(tmp_path / "clone")
    for one in (repo, clone):
        one.run("uninstall")
        assert one.snapshot() == before


def test_modes_and_symlinks_survive(repo):
    real = repo.write("shared/settings.json", "{}")
    real.chmod(0o660)
    (repo.root / ".claude").mkdir()
    (repo.root / SETTINGS).symlink_to("../shared/settings.json")
    repo.install(guard=GUARD)
    assert "PreToolUse" in real.read_text()
    repo.run("uninstall")
    assert (repo.root / SETTINGS).is_symlink() and (
        real.read_text(),
        real.stat().st_mode & 0o777,
    ) == ("{}", 0o660)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b'{\n  "a": 1\n  "b": 2}', "settings.json:3:3: this is not valid JSON"),
        (b'{\n  // note\n  "a": 1}', "A comment makes Claude Code ignore the whole file"),
        (b'{"a": 1,}', "trailing comma"),
        ("{}".encode("utf-16"), "not UTF-8"),
        (b"[]", "the whole file must be an object"),
        (b'{"hooks": []}', "hooks must be an object"),
        (b'{"hooks": {"PreToolUse": {}}}', "hooks.PreToolUse must be a list"),
        (b"[" * 9999, "nested deeper"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_is_never_rewritten(repo, data, message):
    repo.write(SETTINGS, data)
    repo.script("guard", GUARD)
    before = repo.snapshot()
    assert message in repo.run("install", status=1).err
    assert repo.snapshot() == before


def test_a_read_only_file_is_respected(repo):
    repo.write(SETTINGS, "{}").chmod(0o444)
    assert "read-only. No file was changed" in repo.run("new", "Stop", status=1).err
    assert set(repo.snapshot()) == {".claude", SETTINGS}


def test_a_failure_in_the_last_file_puts_back_the_first(repo, monkeypatch):
    repo.write(SETTINGS, "{}")
    repo.script("guard", GUARD)
    before, replace = repo.snapshot(), os.replace

    def failing(source, target):
        if str(target).endswith(".github/hooks/hookgen.json"):
            raise OSError(28, "No space left on device")
        replace(source, target)

    monkeypatch.setattr(os, "replace", failing)
    assert "No space left" in repo.run("install", status=1).err
    assert repo.snapshot() == before


# For each number that it reads, it runs the command in a fork and kills that after so many writes.
KILLER = """
import contextlib, io, os, sys
from hookgen.cli import main
with contextlib.redirect_stdout(io.StringIO()), contextlib.suppress(SystemExit):
    main(["install", "--dry-run"])  # loads what every fork needs
def count(event, arguments):
    global left
    creates = event == "open" and arguments[2] & os.O_CREAT
    removes = event == "os.remove" and os.path.exists(arguments[0])
    writes = creates or removes or event == "os.rename"
    path = arguments[0] if writes else None
    if any(name in str(path) for name in (".json", ".pyz")):
        left -= 1
        if left < 0:
            os.kill(os.getpid(), 9)
for line in sys.stdin:
    if not os.fork():
        left, sys.stdout = int(line), sys.stderr
        sys.addaudithook(count)
        main()
    print(os.waitstatus_to_exitcode(os.wait()[1]), flush=True)
"""


@contextlib.contextmanager
def killer(repo, *arguments):
    """Gives a function that takes a number of writes, and says whether the run was killed."""
    command, pipe = [sys.executable, "-Bc", KILLER, *arguments], subprocess.PIPE
    with subprocess.Popen(command, cwd=repo.root, stdin=pipe, stdout=pipe, text=True) as process:

        def kill_after(writes):
            print(writes, file=process.stdin, flush=True)
            status = int(process.stdout.readline())
            assert status in (0, -9)
            return status == -9

        yield kill_after


@pytest.mark.parametrize(
    "options", [[], ["--host", "gemini", "--drop-host", "claude"]], ids=["first", "later"]
)
def test_a_kill_at_any_write_leaves_configs_whole_and_a_rerun_repairs_the_rest(repo, options):
    repo.write(SETTINGS, '{"hooks": { }}')
    repo.script("guard", GUARD)
    pristine = repo.snapshot()
    with killer(repo, "install", *options) as kill_after:
        for writes in range(99):
            if options:
                repo.run("install")
            was_killed = kill_after(writes)
            assert all(
                json.loads(data) for name, data in repo.snapshot().items() if name.endswith(".json")
            )
            repo.run("install", *options)
            repo.run("install", "--check")
            repo.run("uninstall")
            assert {name: data for name, data in repo.snapshot().items() if data} == {
                n: d for n, d in pristine.items() if d
            }
            if not was_killed:
                break
    assert 5 < writes < 98


AGENT = ".github/agents/tester.agent.md"
AGENTS = [
    "---\nname: tester # who\ntools: ['a',\n  'b']\n---\n# Body\n---\nhooks:\n",
    "\ufeff---\r\ndescription: |\r\n  two\r\n  lines\r\n\r\n---\r\nBody",
    "No frontmatter\n",
    "---\n---\n",
    "---\nhooks:\nname: tester\n---\n",
    "---\nhooks:\n    Stop:\n    - command: >\n        echo\n\n    # next\n    PreToolUse:\n---\n",
    "---\nhooks:\n  Stop:\n    - {type: command, command: 'a'}\n---\n",
]


@pytest.mark.parametrize("text", AGENTS)
def test_an_agents_frontmatter(repo, text):
    assert_round_trip(repo, AGENT, text.encode(), "vscode", "--agent", AGENT)


def test_a_script_for_one_agent_is_not_registered_for_all(repo):
    agent = repo.write(AGENT, AGENTS[0])
    repo.install(guard=GUARD)
    repo.run("new", "Stop", "--agent", AGENT)
    assert "stop.py" in agent.read_text() and "guard.py" not in agent.read_text()
    assert list(repo.read_json(SETTINGS)["hooks"]) == ["PreToolUse", "PreSkillShellCommand"]
    repo.run("uninstall", "--agent", AGENT)
    assert agent.read_text() == AGENTS[0] and repo.entry("claude")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("---\na: b: c\n---\n", "agent.md:2:5"),
        ("---\nhooks: {Stop: []}\n---\n", "brackets"),
        ("---\na: 1\n", "two ---"),
    ],
)
def test_frontmatter_that_cannot_be_edited_safely_is_refused(repo, text, message):
    repo.write(AGENT, text)
    assert message in repo.run("new", "Stop", "--agent", AGENT, status=1).err
