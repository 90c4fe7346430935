import pytest

from hookgen_events import PostToolUseInput, PreToolUseInput
from support.payloads import payload

PATCH = """*** Begin Patch
*** Add File: new.py
+*** Add File: only text
*** Update File: /abs/old.py\r
*** Move to: ../moved.py
  *** Delete File: gone é.py
*** End Patch"""
PATCHED = ["/p/src/new.py", "/abs/old.py", "/p/moved.py", "/p/src/gone é.py"]


def tool(host, name, arguments, cwd="/p/src"):
    return PreToolUseInput(host=host, tool_name=name, tool_input=arguments, cwd=cwd).tool


@pytest.mark.parametrize(
    ("host", "name", "arguments", "paths"),
    [
        ("vscode", "apply_patch", {"input": PATCH}, PATCHED),
        ("copilot", "Edit", PATCH, PATCHED),
        ("codex", "apply_patch", {"command": PATCH}, PATCHED),
        (
            "vscode",
            "multi_replace_string_in_file",
            {"replacements": [{"filePath": "a"}, {"filePath": "/b"}, 1]},
            ["/p/src/a", "/b"],
        ),
        ("vscode", "edit_notebook_file", {"filePath": "file:///p/a%20b.ipynb"}, ["/p/a b.ipynb"]),
        ("vscode", "deleteFile", {"path": "../a"}, ["/p/a"]),
        ("claude", "NotebookEdit", {"notebook_path": "/p/n.ipynb"}, ["/p/n.ipynb"]),
        ("claude", "Write", {"file_path": "C:/p/../q/a.py"}, ["C:\\q\\a.py"]),
        ("gemini", "replace", {"file_path": "./a"}, ["/p/src/a"]),
        ("claude", "Write", {"file_path": 7}, []),
    ],
)
def test_an_edit_names_its_files_and_runs_no_command(host, name, arguments, paths):
    view = tool(host, name, arguments)
    assert (view.kind, view.paths, view.command) == ("edit", paths, "")


def test_a_relative_path_under_a_windows_directory():
    assert tool("copilot", "view", {"path": "src/a.py"}, "c:\\p").paths == ["c:\\p\\src\\a.py"]


@pytest.mark.parametrize(
    ("name", "arguments", "changed"),
    [
        ("send_to_terminal", {"id": "1", "command": "rm x"}, {"id": "1", "command": "ls"}),
        ("runTerminalCommand", {"command": "rm x"}, {"command": "ls"}),
        (
            "create_and_run_task",
            {"task": {"label": "l", "command": "rm", "args": ["x"]}},
            {"task": {"label": "l", "command": "ls", "args": []}},
        ),
    ],
)
def test_a_command_is_replaced_and_the_other_arguments_stay(name, arguments, changed):
    view = tool("vscode", name, arguments)
    assert (view.kind, view.command, view.with_command("ls")) == ("shell", "rm x", changed)


def test_only_a_shell_has_a_command_to_replace():
    with pytest.raises(ValueError, match="runs no command"):
        tool("claude", "Read", {}).with_command("ls")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("codex/PostToolUse.mcp__demo__echo", "REAL_MCP"),
        ("gemini/AfterTool.read_file", "one\n"),
        ("vscode/PostToolUse.read_file", ""),
        ("claude/PostToolUse.Write", ""),
    ],
)
def test_the_text_of_a_result(name, text):
    assert PostToolUseInput.from_dict(payload(name)).tool.result_text == text
