"""An event parses its shell line once, and again when the line has changed."""

import copy
import pickle

import pytest

from hookgen_events import PreToolUseInput


def shell_event(line):
    return PreToolUseInput(host="claude", tool_name="Bash", tool_input={"command": line}, cwd="/p")


def test_the_views_of_one_event_share_its_commands():
    event = shell_event("ls")
    assert event.tool.commands[0] is event.tool.commands[0]
    assert event.tool.commands[0] is not shell_event("ls").tool.commands[0]


def test_a_changed_line_or_folder_is_parsed_again():
    event = shell_event("ls")
    assert event.tool.commands[0].program == "ls"
    event.tool_input["command"] = "rm a"
    assert event.tool.commands[0].program == "rm"
    event.cwd = "/other"
    assert event.tool.commands[0].cwd == "/other"


@pytest.mark.parametrize("copied", [copy.deepcopy, lambda one: pickle.loads(pickle.dumps(one))])
def test_an_event_can_still_be_copied(copied):
    event = shell_event('a=b; echo "$a $(date)" | sudo tee c')
    programs = [command.program for command in event.tool.commands]
    assert [command.program for command in copied(event).tool.commands] == programs
