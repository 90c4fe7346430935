"""`setting`, through the registered command."""

import json
import shutil
import subprocess

import pytest

from support.repository import Repository, denial

SETTINGS = ".agents/hooks/settings.json"
TUNABLE = """
from hookgen_runtime import setting

WORDS = setting("words", ["forbidden"])

@on_pre_tool_use()
def guard(event):
    if event.tool.command in WORDS:
        return PreToolUseOutput.deny("Not " + ", ".join(WORDS))
"""


def reason(repo, command="ls", *, cwd=None, tool="Bash", arguments=None):
    payload = {
        "hook_event_name": "PreToolUse",
        "session_id": "s",
        "transcript_path": "t",
        "cwd": str(cwd or repo.root),
        "tool_name": tool,
        "tool_input": arguments or {"command": command},
    }
    return denial("claude", repo.call("claude", payload))


@pytest.fixture
def tunable(repo):
    repo.install("--host", "claude", guard=TUNABLE)
    return repo


def test_the_file_replaces_the_default_from_the_next_call(tunable):
    assert reason(tunable, "forbidden") == "Not forbidden"
    tunable.write(SETTINGS, '\ufeff{\r\n"words": ["café"]}\r\n')
    assert reason(tunable, "forbidden") is None
    assert reason(tunable, "café") == "Not café"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"words": "ls"}', '"words" must be a list, not "ls"'),
        ('{\n<<<<<<< HEAD\n"words": []}', "line 2"),
        ("[]", "one object"),
    ],
)
def test_a_bad_file_is_a_failure_that_names_it_and_can_be_mended(tunable, text, cause):
    path = tunable.write(SETTINGS, text)
    said = reason(tunable)
    assert str(path) in said
    assert cause in said
    assert reason(tunable, tool="Write", arguments={"file_path": str(path), "content": ""}) is None


def test_the_file_is_found_by_a_program_that_imports_the_runtime_through_a_link(tunable, tmp_path):
    tunable.write(SETTINGS, {"words": ["ls"]})
    (tmp_path / "hookgen_runtime").symlink_to(tunable.hooks / "hookgen_runtime")
    code = "from hookgen_runtime import setting; print(*setting('words', ['default']))"
    assert subprocess.check_output(["python3", "-c", code], cwd=tmp_path, text=True) == "ls\n"


def test_a_broken_manifest_does_not_cost_the_settings(tunable):
    tunable.write(SETTINGS, {"words": ["ls"]})
    tunable.write(".agents/hooks/hookgen.json", "<<<<<<< HEAD\n")
    assert reason(tunable) == "Not ls"


@pytest.mark.parametrize(
    ("packed", "word"), [("plugin", "theirs"), ("managed", "own"), ("", "own")]
)
def test_only_a_plugin_reads_the_file_of_the_project_it_is_used_in(tunable, tmp_path, packed, word):
    manifest = tunable.hooks / "hookgen.json"
    manifest.write_text(json.dumps({**json.loads(manifest.read_text()), "packed": packed}))
    tunable.write(SETTINGS, {"words": ["own"]})
    project = Repository(tmp_path / "project")
    project.write(SETTINGS, {"words": ["theirs"]})
    submodule = Repository(project.root / "vendor/lib")
    assert reason(tunable, word, cwd=submodule.root) == f"Not {word}"
    shutil.rmtree(project.hooks)
    assert reason(tunable, "own", cwd=project.root) == "Not own"


@pytest.mark.parametrize(
    "option",
    [
        'tools=setting("tools", ["read"])',
        'tools=["read", *setting("tools", [])]',
        'tools=["read"] + setting("tools", [])',
        "tools=TOOLS",
    ],
)
def test_tools_that_a_setting_adds_are_guarded(tunable, option):
    text = TUNABLE.replace("@on_pre_tool_use()", f"@on_pre_tool_use({option})")
    tunable.script("guard", text.replace("WORDS =", 'TOOLS = setting("tools", ["read"])\nWORDS ='))
    tunable.write(SETTINGS, {"tools": ["shell"]})
    assert reason(tunable, "forbidden") == "Not forbidden"
