"""What the launcher learns from a script's text. It rules a script out only when sure."""

import pytest

from hookgen_runtime._launch.folder import ScriptText, read_folder

EVENTS = {"on_pre_tool_use": "PreToolUse", "on_stop": "Stop"}
BODY = "\ndef handle(event): ...\n"


def read(text, name="hook.py"):
    return ScriptText(name, text if isinstance(text, bytes) else text.encode(), EVENTS)


@pytest.mark.parametrize(
    "text",
    [
        "@on_stop()",
        "@on_stop",
        "@ on_stop()  # why",
        "@events.on_stop()",
        "\ufeff@on_stop()",
        "import sys\r\n@on_stop(\r\n)\r",
        "if True:\n    @on_stop()",
        "from hookgen_events import on_stop as done\n@done()",
        "from hookgen_events import (\n    on_stop,\n    on_pre_tool_use,\n)\n@on_stop()",
    ],
)
def test_a_decorator_declares_its_event_and_no_other(text):
    found = read(text + BODY)
    assert [one.event for one in found.declared] == ["Stop"]
    assert not found.is_in_doubt and not found.mentioned


@pytest.mark.parametrize(
    "text",
    [
        "from shared import guard\n@guard",
        "from hookgen_events import on_stop\ndone = on_stop\n@done()",
        "@on_stop()\ndef one(event): ...\n@shared.guard",
        "for decorator in (on_stop, on_pre_tool_use): decorator(print)",
        "@on_event('Deploy')",
    ],
)
def test_a_script_that_may_handle_any_event_is_in_doubt(text):
    assert read(text + BODY).is_in_doubt


@pytest.mark.parametrize(
    "text",
    ["LIMIT = 3", "@dataclass\nclass Rule: ...", "# @on_stop()", "NAME = 'PreToolUse'"],
)
def test_a_shared_module_is_ruled_out(text):
    found = read(text + BODY)
    assert not (found.declared or found.mentioned or found.is_in_doubt or found.flaw)


def test_a_decorator_that_is_called_is_only_mentioned():
    found = read("on_stop()(print)\n")
    assert (found.declared, found.mentioned) == ([], {"Stop"})


@pytest.mark.parametrize(
    ("options", "tools"),
    [
        ('tools=["shell", "edit"]', ["shell", "edit"]),
        ("\n    tools = ['shell',\n  'edit'],  # both\n", None),
        ("timeout=3,\n tools=['shell',  # why\n 'edit',\n],\n", ["shell", "edit"]),
        ("tools=TOOLS", None),
        ('tools=["shell"] + MORE', None),
        ('tools=["shell", *MORE]', None),
        ('tools=["shell"] if WINDOWS else ["edit"]', None),
        ('tools=["sh" "ell"]', None),
        ('tools=["\\x73hell"]', None),
        ('tools=[f"{kind}"]', None),
        ('tools=setting("tools", ["shell"])', None),
    ],
)
def test_only_a_plain_list_of_tools_is_believed(options, tools):
    (declared,) = read(f"@on_pre_tool_use({options}){BODY}").declared
    assert declared.tools == tools


def test_options_are_read_from_literals_and_constants():
    text = "SLOW = 90\n@on_stop(timeout=SLOW, on_error='ignore')" + BODY
    (declared,) = read(text).declared
    assert (declared.seconds, declared.on_error) == (90, "ignore")


@pytest.mark.parametrize(
    ("name", "content", "flaw"),
    [
        ("a.py", " \n", "empty"),
        ("a.py", "from hookgen_events import *".encode("utf-16"), "UTF-8"),
        ("a.sh", "#!/bin/sh\n# hookgen: PreTolUse\n", "no event named PreTolUse"),
        ("a.sh", "# hookgen: Stop\n", "#!"),
    ],
)
def test_a_file_that_cannot_be_the_hook_that_it_was_meant_as_has_a_flaw(name, content, flaw):
    assert flaw in read(content, name).flaw


def test_tests_backups_and_documents_are_not_read(tmp_path):
    names = "guard.py test_guard.py guard_test.py conftest.py guard.py~ guard.py.bak guard.py.orig"
    names += " .guard.py.swp #guard.py# .#guard.py guard_BACKUP_12.py README.md hookgen_launcher.py"
    for name in names.split():
        (tmp_path / name).write_text("@on_stop()" + BODY)
    (tmp_path / "inner.py").mkdir()
    assert [text.path for text in read_folder(str(tmp_path), EVENTS)] == [
        str(tmp_path / "guard.py")
    ]
