"""`schema --learn` puts back what was taken out of the schema, from a real host's calls."""

import os

from support.learning import GATHERING, learned_report
from support.live import drive, shell

HOOK = """
@on_pre_tool_use()
def guard(event):
    if hasattr(event, "permission_mode"):
        return PreToolUseOutput.deny(f"The mode is {event.permission_mode}.")
"""


def without(value, name):
    if isinstance(value, dict):
        return {key: without(item, name) for key, item in value.items() if key != name}
    if isinstance(value, list):
        return [without(item, name) for item in value if item != name]
    return value


def test_a_field_that_was_removed_from_a_copy_comes_back(repo):
    copy = repo.run("schema", "--schema", "stock").json
    repo.write("copy.json", without(copy, "permission_mode"))
    repo.install("--host", "claude", "--schema", "copy.json", guard=HOOK)
    stub = repo.hooks / "hookgen_events/pre_tool_use.pyi"
    assert "permission_mode" not in stub.read_text()
    repo.run("record")
    run = drive("claude", repo.root, [shell("touch private-marker")])
    assert run.made("private-marker"), run

    done = repo.run("schema", "--learn")
    assert "new: field PreToolUse.permission_mode: string" in done.err
    assert "private-marker" not in done.text and str(repo.root) not in done.text
    repo.write("learned.json", done.out)
    assert "permission_mode: string" in repo.run("diff", "copy.json", "learned.json").out
    repo.run("generate", "--schema", "learned.json")
    assert "permission_mode: str | None" in stub.read_text()

    run = drive("claude", repo.root, [shell("touch second")])
    assert not run.made("second"), run
    assert "The mode is " in run.told and "The mode is None" not in run.told
    assert "Nothing new" in repo.run("schema", "--learn").err


def test_a_run_that_gathers_recordings_reports_on_them(repo, tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("gathered")
    monkeypatch.setitem(os.environ, GATHERING, str(folder))
    repo.install("--host", "claude", guard=HOOK)
    drive("claude", repo.root, [shell("true")])
    report = learned_report(folder)
    assert " from 1 recording." in report and '"x-extends": "hookgen"' in report
