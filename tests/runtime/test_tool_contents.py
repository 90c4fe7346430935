"""The text, addresses, commands and status of a call."""

import json

import pytest

from hookgen_events import PostToolUseFailureInput, PostToolUseInput, PreToolUseInput
from support.payloads import payload

PATCH = """*** Begin Patch
*** Add File: new.py
+one
+*** Add File: only text
*** Update File: old.py\r
*** Move to: moved.py
@@ def f():
 kept
-two
+three
 kept
+++four
*** Delete File: gone.py
*** End Patch"""
PATCHED = [
    ("new.py", "", "one\n*** Add File: only text\n"),
    ("moved.py", "two\n", "three\n"),
    ("moved.py", "", "++four\n"),
    ("old.py", "", ""),
    ("gone.py", "", ""),
]
DIFF = "diff --git a/a b/a\n--- a/a\n+++ b/a\n@@ -1 +1 @@\n-o\n\\ No newline at end of file\n+n\n"
SNAKE, CAMEL = {"old_string": "o", "new_string": "n"}, {"oldString": "o", "newString": "n"}
WHOLE, PART = [("a", "", "n")], [("a", "o", "n")]


def tool(host, name, arguments, cwd="/p"):
    return PreToolUseInput(host=host, tool_name=name, tool_input=arguments, cwd=cwd).tool


@pytest.mark.parametrize(
    ("host", "name", "arguments", "edits"),
    [
        ("claude", "Write", {"file_path": "a", "content": "n"}, WHOLE),
        ("claude", "Write", {"file_path": "a", "content": 7}, [("a", "", "")]),
        ("claude", "Write", {"path": "a", "file_path": "a", "file_text": "n"}, WHOLE),
        ("claude", "Edit", {"file_path": "a", **SNAKE}, PART),
        ("claude", "MultiEdit", {"file_path": "a", "edits": [SNAKE, None, SNAKE]}, PART * 2),
        ("claude", "NotebookEdit", {"notebook_path": "a", "new_source": "n"}, WHOLE),
        ("claude", "Read", {"file_path": "a", "content": "n"}, []),
        ("codex", "apply_patch", {"command": PATCH}, PATCHED),
        ("copilot", "Write", {"path": "a", "file_text": "n"}, WHOLE),
        ("copilot", "edit", {"path": "a", "old_str": "o", "new_str": "n"}, PART),
        ("copilot", "edit", {"path": "a", "old_str": "o"}, [("a", "o", "")]),
        ("copilot", "edit", {"file_path": "a", "diff": DIFF}, [("a", "o\n", "n\n")]),
        ("copilot", "Edit", PATCH, PATCHED),
        ("cursor", "Write", {"file_path": "a", "content": "n"}, WHOLE),
        ("cursor", "Write", {"file_path": "a", "edits": [SNAKE]}, PART),
        ("cursor", "Delete", {"file_path": "a"}, [("a", "", "")]),
        ("gemini", "write_file", {"file_path": "a", "content": "n"}, WHOLE),
        ("gemini", "replace", {"file_path": "a", "instruction": "i", **SNAKE}, PART),
        ("vscode", "create_file", {"filePath": "a", "content": "n"}, WHOLE),
        ("vscode", "replace_string_in_file", {"filePath": "a", **CAMEL}, PART),
        ("vscode", "insert_edit_into_file", {"filePath": "a", "code": "n"}, WHOLE),
        ("vscode", "edit_notebook_file", {"filePath": "a", "newCode": ["n"]}, WHOLE),
        ("vscode", "apply_patch", {"input": PATCH}, PATCHED),
        (
            "vscode",
            "multi_replace_string_in_file",
            {"replacements": [{"filePath": "a", **CAMEL}, {"filePath": "b", **CAMEL}]},
            [*PART, ("b", "o", "n")],
        ),
    ],
)
def test_each_change_has_its_file_and_both_texts(host, name, arguments, edits):
    view = tool(host, name, arguments)
    found = [(edit.path, edit.old_text, edit.new_text) for edit in view.edits]
    assert found == [(f"/p/{path}", old, new) for path, old, new in edits]
    assert view.new_text == "\n".join(new for _, _, new in edits if new)


@pytest.mark.parametrize(
    ("host", "name", "arguments", "urls"),
    [
        ("claude", "WebFetch", {"url": "https://a.test", "prompt": "https://b.test"}, ["a.test"]),
        ("claude", "WebSearch", {"query": "https://a.test"}, []),
        ("copilot", "WebFetch", {"url": "https://a.test"}, ["a.test"]),
        ("cursor", "Fetch", {"url": "https://a.test"}, ["a.test"]),
        ("vscode", "fetch_webpage", {"urls": ["https://a.test", 1, "https://b"]}, ["a.test", "b"]),
        ("gemini", "web_fetch", {"prompt": "See https://a/?q=1, (https://b)."}, ["a/?q=1", "b"]),
        ("gemini", "web_fetch", {"prompt": "[https://a](https://b)"}, ["a", "b"]),
        ("gemini", "web_fetch", {"prompt": 'https://a"@b.test/'}, ['a"@b.test/']),
        ("gemini", "web_fetch", {"prompt": "https://a](http@b.test/"}, ["a](http@b.test/"]),
    ],
)
def test_the_addresses_of_a_fetch(host, name, arguments, urls):
    assert tool(host, name, arguments).urls == [f"https://{url}" for url in urls]


@pytest.mark.parametrize(
    ("host", "name", "arguments", "paths"),
    [
        ("claude", "Grep", {"path": "api", "glob": "prod.env"}, ["api", "api/prod.env"]),
        ("claude", "Grep", {"glob": "*.py .env,!b.env"}, [".env"]),
        ("claude", "Grep", {"glob": "*.{py,env}", "pattern": ".env"}, []),
        ("claude", "Grep", {"glob": "{a,b}/{c,*}.env"}, ["a/c.env", "b/c.env"]),
        ("copilot", "rg", {"paths": ["a", "b"], "glob": "k"}, ["a", "b", "a/k", "b/k"]),
        ("gemini", "grep_search", {"include_pattern": "**/{a,b}.env"}, ["a.env", "b.env"]),
        ("vscode", "grep_search", {"includePattern": "/p/a b/c"}, ["a", "b/c", "a b/c"]),
        ("cursor", "Grep", {"file_path": ".env"}, [".env"]),
        ("cursor", "List", {"path": "api"}, ["api"]),
    ],
)
def test_a_search_names_a_file_that_its_glob_spells_out(host, name, arguments, paths):
    view = tool(host, name, arguments)
    assert view.kind == "search"
    assert view.paths == [f"/p/{path}" for path in paths]


def test_a_glob_with_a_leading_slash_may_start_at_the_searched_folder():
    assert "/p/api/a/k" in tool("claude", "Grep", {"path": "api", "glob": "/a/k"}).paths


def test_braces_are_not_expanded_without_end():
    assert len(tool("claude", "Grep", {"glob": "k " + "{a,b}" * 500}).paths) == 1


def test_an_address_needs_no_slashes_after_its_scheme():
    assert tool("gemini", "web_fetch", {"prompt": "https:a.test/://b or https:"}).urls == [
        "https:a.test/://b"
    ]


@pytest.mark.parametrize(
    ("host", "name", "cwd", "argument"),
    [
        ("claude", "Bash", "C:\\p", "ab"),
        ("claude", "PowerShell", "/p", "a\\b"),
        ("copilot", "Bash", "C:\\p", "a\\b"),
        ("codex", "Bash", "C:\\p", "a\\b"),
        ("codex", "Bash", "/p", "ab"),
        ("vscode", "run_in_terminal", "c:\\p", "a\\b"),
    ],
)
def test_commands_are_read_in_the_tools_shell(host, name, cwd, argument):
    (command,) = tool(host, name, {"command": "git a\\b"}, cwd).commands
    assert (command.program, command.arguments) == ("git", [argument])


@pytest.mark.parametrize(
    ("name", "status"),
    [
        ("claude/PostToolUse.Bash", 0),
        ("claude/PostToolUseFailure.Bash", 3),
        ("claude/PostToolUseFailure.Read", None),
        ("codex/PostToolUse.Bash-nonzero", None),
        ("copilot-camel/postToolUse.bash", 0),
        ("copilot-camel/postToolUse.bash.async", None),
        ("copilot-camel/postToolUse.bash.nonzero-exit", 3),
        ("copilot-pascal/PostToolUse.Bash.nonzero-exit", 3),
        ("copilot-pascal/PostToolUseFailure.Bash.invalid-args", None),
        ("gemini/AfterTool.run_shell_command", 0),
        ("gemini/AfterTool.run_shell_command-nonzero", 3),
        ("vscode/PostToolUse.run_in_terminal", None),
    ],
)
def test_the_status_in_a_real_payload(name, status):
    model = PostToolUseFailureInput if "Failure" in name else PostToolUseInput
    assert model.from_dict(payload(name)).tool.exit_code == status


@pytest.mark.parametrize(
    ("host", "name", "result", "status"),
    [
        ("claude", "Bash", {"stdout": "Exit code 3", "interrupted": False}, 0),
        ("claude", "Bash", {"interrupted": True}, None),
        ("claude", "Bash", {"interrupted": False, "backgroundTaskId": "b1"}, None),
        ("claude", "Bash", {"interrupted": False, "returnCodeInterpretation": "No match"}, None),
        ("copilot", "bash", {"textResultForLlm": "<a exit code 0>\n<b exit code 2>"}, 2),
        ("copilot", "view", {"textResultForLlm": "<b exit code 2>"}, None),
        ("cursor", "Shell", {"exitCode": 2}, 2),
        ("cursor", "Shell", {"exitCode": True}, None),
        ("gemini", "run_shell_command", "Output: \nExit Code: 2\nx\nProcess Group PGID: 1", 0),
        ("gemini", "run_shell_command", "Output: \nSignal: 9\nProcess Group PGID: 1", None),
    ],
)
def test_only_the_hosts_own_words_give_a_status(host, name, result, status):
    result = {"llmContent": result} if host == "gemini" else result
    event = PostToolUseInput(host=host, tool_name=name, tool_input={}, tool_response=result)
    assert event.tool.exit_code == status


def test_the_whole_view_is_json():
    view = json.loads(json.dumps(tool("claude", "Bash", {"command": "ls a > b"}).to_dict()))
    assert (view["commands"][0]["program"], view["commands"][0]["writes"]) == ("ls", ["b"])
    assert (view["edits"], view["urls"], view["exit_code"]) == ([], [], None)


@pytest.mark.parametrize(("value", "name"), [("", None), ("try", "try"), ("replay", "replay")])
def test_a_rehearsal_has_a_name(monkeypatch, value, name):
    monkeypatch.setenv("HOOKGEN_REHEARSAL", value)
    assert PreToolUseInput(tool_name="Bash").rehearsal == name


def _view(host, tool, **arguments):
    return PreToolUseInput(host=host, tool_name=tool, tool_input=arguments, cwd="/p").tool


def test_both_readings_of_a_leading_at_sign_count():
    assert _view("pi", "read", path="@types/a.ts").paths == ["/p/types/a.ts", "/p/@types/a.ts"]


@pytest.mark.parametrize(
    ("code", "urls"),
    [
        ('return fetch("https://a.example").then((r) => r.text())', ["https://a.example"]),
        ("const url = `http://a.example/${id}`; await fetch(url)", ["http://a.example/${id}"]),
        ("await fetch(parts.join(''))", ["parts.join(''"]),
        ('return "see https://a.example"', []),
    ],
)
def test_the_addresses_that_a_script_fetches(code, urls):
    assert _view("opencode", "execute", code=code).urls == urls


def test_the_address_that_a_monitor_connects_to():
    assert _view("claude", "Monitor", ws={"url": "wss://a.example"}).urls == ["wss://a.example"]
