"""The lines that a call would add to each file."""

import os

import pytest

from hookgen_events import read_input
from hookgen_runtime import file_uses
from hookgen_runtime._files.texts import lines_added

DIFF = "--- a/a.ts\n+++ b/a.ts\n@@ -1 +1,2 @@\n-gone\n+new\n+old\n"
NEW = [("a.ts", ["new"])]


def tool_for(folder, name="Bash", **arguments):
    (folder / "a.ts").write_bytes(b"\xef\xbb\xbf  old\r\n")
    (folder / "fix.diff").write_text(DIFF)
    payload = {"hook_event_name": "PreToolUse", "session_id": "s", "transcript_path": "/t.jsonl"}
    call = {
        "cwd": str(folder),
        "tool_name": name,
        "tool_input": arguments,
        "tool_use_id": "toolu_1",
    }
    return read_input(payload | call).tool


def added(tool):
    return [(os.path.relpath(path, tool.cwd), lines) for _, path, lines in lines_added(tool)]


@pytest.mark.parametrize(
    "line",
    [
        "echo new >> a.ts",
        "printf '%s\\n' old new > a.ts",
        "cat > a.ts <<'E'\nold\nnew\nE",
        "x=new f=a.ts; cat > $f <<E\n$x\nE",
        "x=new; echo $x | sudo tee -a a.ts > /dev/null",
        "{ echo old; echo new; } > a.ts",
        "sed -i 's/gone/new/g' a.ts",
        "sed -i '' -e '/gone/d; s|a/b|old\\nnew|' a.ts",
        "sed -i.bak '/gone/a\\new' a.ts",
        "perl -pi -e 's{gone}{new}' a.ts",
        f"git apply <<'E'\n{DIFF}E",
        "git apply fix.diff",
        "patch -p1 < fix.diff",
        "cat fix.diff | patch -p 1",
        'cd /; patch -d "$OLD" -i fix.diff',
        "apply_patch <<E\n*** Begin Patch\n*** Update File: a.ts\n-gone\n+new\n*** End Patch\nE",
        "pwsh -c \"Add-Content -Encoding utf8 a.ts 'new'\"",
    ],
)
def test_a_command_adds_only_its_new_text(line, tmp_path):
    tool = tool_for(tmp_path, command=line.replace("$OLD", str(tmp_path)))
    assert added(tool) == NEW
    assert str(tmp_path / "a.ts") in [one.path for one in file_uses(tool) if one.use == "write"]


@pytest.mark.parametrize(
    "line",
    ["sed -i '/new/d' a.ts", "grep -v new b.ts > a.ts", "git apply --check fix.diff", "echo new"],
)
def test_a_command_that_adds_nothing(line, tmp_path):
    assert added(tool_for(tmp_path, command=line)) == []


def test_a_patch_that_the_line_itself_writes_or_reverses(tmp_path):
    line = f"cat > b.diff <<'E'\n{DIFF}E\ngit apply b.diff"
    assert added(tool_for(tmp_path, command=line))[1:] == NEW
    assert added(tool_for(tmp_path, command="git apply -R fix.diff")) == [("a.ts", ["gone"])]


def test_an_edit_adds_the_whole_line_that_it_changes(tmp_path):
    tool = tool_for(tmp_path, "Edit", file_path="a.ts", old_string="ld", new_string="ne")
    assert added(tool) == [("a.ts", ["  one"])]


def test_the_tool_view_has_how_each_command_starts(tmp_path):
    view = tool_for(tmp_path, command="cd /a; A=1 env ./b").to_dict()["commands"]
    expected = {"path": "./b", "env": {"A": "1"}, "cwd": "/a", "parent": 1}
    assert {key: view[2][key] for key in expected} == expected
