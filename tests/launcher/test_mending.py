"""A broken guard denies every call but those that mend it."""

import pytest

from hookgen_events import PreToolUseInput
from hookgen_runtime._call.dispatch import Dispatch
from hookgen_runtime._launch.folder import ScriptText
from hookgen_runtime._launch.mending import files_to_mend, is_mending
from hookgen_runtime._launch.shared_decorators import policies_of
from support.adoption import group
from support.payloads import payload, shell_call
from support.repository import denial

RAISES = "import helper\n@on_pre_tool_use(timeout=0.5)\ndef mine(event): helper.judge()\n"
EVENTS = {"on_pre_tool_use": "PreToolUse", "on_stop": "Stop"}
HOUSE = '''"""Has on_pre_tool_use(tools=["edit"]) in its text."""
from hookgen_events import on_pre_tool_use, on_stop, on_pre_tool_use as before
shell_rule = on_pre_tool_use(tools=["shell"])
watcher = on_pre_tool_use(on_error="ignore")
edit_rule = on_pre_tool_use(
    tools=["edit"],
)
at_stop = on_stop()
alias = shell_rule
def rule():
    return before()
def timed(function):
    return function
'''


def edit_of(path):
    return payload("claude/PreToolUse.Write", tool_input={"file_path": str(path), "content": ""})


def patch_of(*paths):
    text = "".join(f"*** Update File: {path}\n-a\n+b\n" for path in paths)
    command = f"*** Begin Patch\n{text}*** End Patch"
    return shell_call("codex", tool_name="apply_patch") | {"tool_input": {"command": command}}


def reason(repo, call, host="claude"):
    return denial(host, repo.call(host, call | {"cwd": str(repo.root)}))


@pytest.mark.parametrize("helper", ["def judge(): 1 / 0", "def judge():\n  while 1: pass", "("])
def test_a_script_that_raises_hangs_or_does_not_import_can_be_mended(repo, helper):
    repo.script("helper", "")
    repo.install("--host", "codex", mine=RAISES)
    repo.script("helper", helper)
    mine, shared = ".agents/hooks/mine.py", ".agents/hooks/helper.py"
    assert f"read and edit {mine}" in reason(repo, shell_call("codex"), "codex")
    assert reason(repo, shell_call("codex", f"cat {mine}"), "codex") is None
    assert reason(repo, patch_of(mine, shared), "codex") is None
    assert "mine.py" in reason(repo, patch_of(mine, "app.py"), "codex")


def test_other_guards_and_later_rewrites_are_not_waved_through(repo):
    repo.install(mine="@on_pre_tool_use()\ndef mine(event): 1 / 0\n")
    mend = edit_of(repo.hooks / "mine.py")
    other = repo.script("other", "@on_pre_tool_use()\ndef other(event): ...\n")
    assert reason(repo, mend) is None and reason(repo, edit_of(other))
    for answer, said in [
        ("PreToolUseOutput.deny('ran')", "ran"),
        ("PreToolUseOutput(updated_input={'file_path': 'app.py'})", "ZeroDivisionError"),
    ]:
        repo.script("other", f"@on_pre_tool_use()\ndef other(event): return {answer}\n")
        assert said in reason(repo, mend)


def test_a_failing_bash_script_and_an_adopted_hook_can_be_mended(repo):
    own = repo.write(".agents/hooks/own.sh", "#!/bin/sh\n# hookgen: PreToolUse\nexit 1\n")
    repo.install()
    assert reason(repo, shell_call("claude")) and reason(repo, edit_of(own)) is None
    own.unlink()
    adopted = repo.write("tools/check.sh", "exit 1\n")
    hooks = {"preToolUse": [{"bash": "sh tools/check.sh"}]}
    repo.write(".github/hooks/team.json", {"version": 1, "hooks": hooks})
    repo.run("adopt")
    assert reason(repo, shell_call("claude")) and reason(repo, edit_of(adopted)) is None


def test_an_adopted_script_that_can_not_run_can_be_mended_though_its_status_is_a_denys(repo):
    script, shared = repo.write("tools/check.sh", ""), repo.write("tools/shared.sh", "if (\n")
    hooks = {"PreToolUse": [group('"${WITH:-bash}" "$CLAUDE_PROJECT_DIR"/tools/check.sh')]}
    repo.write(".claude/settings.json", {"hooks": hooks})
    repo.run("adopt")

    def refuses(call, program):
        done = repo.call("claude", call | {"cwd": str(repo.root)}, env={"WITH": program})
        return denial("claude", done)

    for program, text, broken in [
        ("bash", "if true; then\n", script),
        ("bash", "echo 'open\n", script),
        ("sh", ". tools/shared.sh\n", shared),
        ("bash", ". tools/shared.sh || exit\n", shared),
        ("python3", None, script),
    ]:
        script.write_text(text) if text else script.unlink()
        assert "The hook check.sh failed" in refuses(edit_of(repo.root / "app.py"), program)
        assert refuses(edit_of(broken), program) is None, text
    repo.write("app.sh", "if (\n")
    script.write_text("bash -n app.sh\n")  # a real deny, which quotes the error of another file
    assert refuses(edit_of(repo.root / "app.sh"), "bash") and refuses(edit_of(script), "bash")


def test_a_shell_script_with_a_syntax_error_can_be_mended(repo):
    own = repo.write(".agents/hooks/own.sh", "#!/bin/sh\n# hookgen: PreToolUse\nif (\n")
    repo.install("--host", "claude")
    assert reason(repo, shell_call("claude")) and reason(repo, edit_of(own)) is None


@pytest.mark.parametrize(
    "line, is_let_through",
    [
        ("cat mine.py", True),
        ("sed -n '1,200p' mine.py", True),
        ("nl -ba mine.py | sed -n 1,80p; head -n 5 new.py", True),
        ("cat mine.py .env", False),
        ("cat mine.py > app.py", False),
        ("cat mine.py; rm mine.py", False),
        ("cat mine.py $(reboot)", False),
        ("./cat mine.py", False),
        ("PATH=. cat mine.py", False),
        ("cd .. && cat mine.py", False),
        ("sed -n 1p -i mine.py", False),
        ("sed -n '1e reboot' mine.py", False),
        ("sed", False),
        ("cat ../app.py", False),
        ("cat hookgen_runtime/_wire/tool.py", False),
    ],
)
def test_a_shell_may_only_print_the_files(tmp_path, line, is_let_through):
    files = files_to_mend(str(tmp_path / "mine.py"), ImportError(), at_import=True)
    tool = PreToolUseInput.from_dict(shell_call("codex", line, cwd=str(tmp_path)), "codex").tool
    assert is_mending(tool, files) is is_let_through


@pytest.mark.parametrize(
    "script, house, policies",
    [
        ("from house import shell_rule\n@shell_rule", HOUSE, [None]),
        ("from house import shell_rule\n@shell_rule", HOUSE + "def (", [None]),
        ("from house import shell_rule\n@shell_rule", "", [None]),
        ("from house import (\n  alias as mine,\n)\n@mine", HOUSE, [None]),
        ("from house import *\n@shell_rule", HOUSE, [None]),
        ("import house as h\n@h.rule(on_error='deny')", HOUSE, ["deny"]),
        ("from house import watcher\n@watcher", HOUSE, ["ignore"]),
        ("from gone import rule\nPreToolUseOutput\n@rule", HOUSE, [None]),
        ("PreToolUseOutput\n@on_pre_tol_use()", HOUSE, [None]),
        ("from house import rule\n@rule(tools=['edit'])", HOUSE, []),
        ("from house import edit_rule\n@edit_rule", HOUSE, []),
        ("from house import at_stop\n@at_stop", HOUSE, []),
        ("from house import at_stop\n@at_stop", HOUSE + "def (", []),
        ("from house import at_stop\nStopOutput\n@at_stop", "", []),
        ("from house import timed\n@on_stop()\n@timed", "", []),
        ("from house import timed\n@timed", HOUSE, []),
        ("import click\n@click.command()", HOUSE, []),
        ("import flask\napp = flask.Flask()\n@app.route('/')", HOUSE, []),
    ],
)
def test_a_shared_decorator_is_read_from_the_text(tmp_path, script, house, policies):
    (tmp_path / "house.py").write_text(house)
    text = ScriptText(str(tmp_path / "mine.py"), f"{script}\ndef f(event): ...\n".encode(), EVENTS)
    assert policies_of(text, Dispatch(PreToolUseInput, shell_call("claude"))) == policies


def test_a_guard_with_a_shared_decorator_denies_and_a_watcher_does_not(repo):
    house = repo.write(".agents/hooks/house.py", HOUSE)
    uses = "from house import {0}\n@{0}\ndef handle(event): ...\n".format
    repo.install(guard="from house import rule\n@rule()\ndef handle(event): ...\n")
    repo.script("watch", "import not_installed\n" + uses("at_stop"))
    assert reason(repo, shell_call("claude")) is None
    house.write_text(HOUSE + "def (")
    assert "guard.py" in reason(repo, shell_call("claude"))
    assert [reason(repo, edit_of(path)) for path in (house, repo.hooks / "new.py")] == [None, None]
    assert reason(repo, edit_of(repo.hooks / "hookgen_launcher.py"))
