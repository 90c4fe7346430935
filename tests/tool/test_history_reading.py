"""Which calls `replay --history` finds in transcripts, and what it reports as unread."""

import json

import pytest

from hookgen.history import lines
from hookgen.history.lines import Unread
from hookgen.history.locations import ProjectFolders, transcript_files
from hookgen.history.scripts import calls_in_script
from hookgen.history.transcripts import TranscriptReader
from hookgen.schema import load_schema
from support.transcripts import claude_call, codex_call, codex_script, codex_start, write_lines


def found(host, root):
    """Each call's command, or why it is unread."""
    dialect = load_schema().hosts[host]
    reader = TranscriptReader(dialect, dialect.transcripts, ProjectFolders.around(root))
    files = sorted(transcript_files(dialect.transcripts))
    contents = (one.content for path in files for one in reader.read(path))
    return [one if isinstance(one, Unread) else one["tool_input"]["command"] for one in contents]


def test_a_project_has_its_subfolders_worktrees_and_subagents_and_no_namesake(repo, home):
    worktree = repo.worktree(repo.root.parent / "elsewhere")
    (link := repo.root.parent / "link").symlink_to(repo.root)
    folders = {
        "a/root": repo.root,
        "a/root/subagents/agent": repo.root,
        "b/deleted subfolder": repo.root / "gone",
        "c/worktree": worktree.root / "src",
        "d/link": link,
        "e/long path": f"\\\\?\\{repo.root}",
    }
    others = {
        "f/namesake": f"{repo.root}-two",
        "g/parent": repo.root.parent,
        "h/other system": "C:\\my project",
        "i/no path": "/\0\ud800",
    }
    for name, cwd in (folders | others).items():
        write_lines(home / f".claude/projects/{name}.jsonl", [claude_call(cwd, name)])
    assert sorted(found("claude", repo.root)) == list(folders)
    assert sorted(found("claude", worktree.root)) == list(folders)


def test_a_project_inside_a_repository_has_only_its_part_of_each_worktree(repo):
    repo.write("apps/web/file", "")
    worktree = repo.worktree(repo.root.parent / "elsewhere")
    folders = ProjectFolders.around(repo.root / "apps/web")
    assert str(worktree.root / "apps/web") in folders
    assert str(worktree.root / "apps/api") not in folders


def test_a_session_stays_with_its_project_after_a_cd_but_not_when_resumed_elsewhere(repo, home):
    calls = [claude_call(repo.root, "here"), claude_call("/elsewhere", "after cd")]
    write_lines(home / ".claude/projects/a/one.jsonl", calls)
    assert found("claude", repo.root) == ["here", "after cd"]
    moved = codex_start(repo.root, "turn_context")
    turns = [codex_start("/elsewhere"), codex_call("there"), b"{\n", moved, codex_call("here")]
    write_lines(home / ".codex/sessions/one.jsonl", turns)
    assert found("codex", repo.root) == ["here"]


def test_a_bad_line_costs_only_itself(repo, home, monkeypatch):
    monkeypatch.setattr(lines, "LONGEST_LINE", 5000)
    first = b"\xef\xbb\xbf" + json.dumps(claude_call(repo.root, "saved by Notepad")).encode()
    bad = {
        b'{"type": "assis\n': Unread.NOT_JSON,
        b"[1]\n": Unread.NOT_JSON,
        b"[" * 4000 + b"\n": Unread.NOT_JSON,
        b'{"a": "\xe9"}\n': Unread.NOT_UTF8,
        b"x" * 17_000 + b"\n": Unread.TOO_LONG,
        json.dumps(claude_call(repo.root, 5)).encode() + b"\n": Unread.UNKNOWN_SPELLING,
    }
    odd = [{"message": 1}, {"message": {"content": [1, None]}, "timestamp": 5, "cwd": []}, b"\n"]
    last = claude_call(repo.root, "half an emoji \ud83d")
    write_lines(home / ".claude/projects/a/one.jsonl", [*bad, first + b"\r\n", *odd, last, b"{"])
    write_lines(home / ".claude/projects/b/other.jsonl", [b"{\n", claude_call("/elsewhere", "ls")])
    commands = ["saved by Notepad", "half an emoji \ud83d"]
    assert found("claude", repo.root) == [*bad.values(), *commands, Unread.NOT_JSON]


def test_calls_with_no_project_are_reported(repo, home):
    write_lines(home / ".codex/sessions/one.jsonl", [codex_call("a"), codex_call("b")])
    assert found("codex", repo.root) == [Unread.NO_PROJECT]


def test_a_script_gives_its_literal_calls_and_counts_the_others(repo, home):
    script = "await tools.exec_command({cmd: 'ls'}); tools.write_stdin({}); tools.exec_command(x)"
    write_lines(home / ".codex/sessions/one.jsonl", [codex_start(repo.root), codex_script(script)])
    assert found("codex", repo.root) == ["ls", Unread.NOT_LITERAL]


@pytest.mark.parametrize(
    ("argument", "value"),
    [
        ("", {}),
        (
            "{a: 1, 'b': [true, null, -2.5,], /* why */ c: {},}",
            {"a": 1, "b": [True, None, -2.5], "c": {}},
        ),
        (r"'a\n\'\x41\u00e9\u{1F600}\ud83d\ude00\q'", "a\n'Aé😀😀q"),
        ("`one\ntwo \\${x} \\` $y`", "one\ntwo ${x} ` $y"),
        ("'one \\\ntwo'", "one two"),
        ("'tools.other(1)'", "tools.other(1)"),
    ],
)
def test_a_literal_has_the_value_that_javascript_gives_it(argument, value):
    script = f"// tools.no()\nconst r = await tools.run({argument});\ntext(r.tools)"
    assert list(calls_in_script(script, "tools")) == [("run", value)]


@pytest.mark.parametrize(
    "script",
    [
        "tools.run(name)",
        "tools.run({cmd})",
        "tools.run({cmd: 'rm ' + path})",
        "tools.run({cmd: `rm ${path}`})",
        "tools.run({cmd: 'ls', ...rest})",
        "tools.run({[key]: 'ls'})",
        "tools.run(-x)",
        "tools.run`ls`",
        "tools[name]({})",
        "const {run} = tools; run({})",
        "list.map(tools.run)",
        "tools.run({cmd: 'ls'",
        "tools.run(" + "[" * 3000 + "]" * 3000 + ")",
    ],
    ids=lambda script: script[:40],
)
def test_any_other_use_of_the_tools_is_unread(script):
    assert list(calls_in_script(script, "tools")) == [None]
