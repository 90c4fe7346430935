import random

import pytest

import hookgen_events
from hookgen_events import PostToolUseInput, PreToolUseInput, PreToolUseOutput, StopOutput, on_stop
from hookgen_runtime import PayloadError
from support.fuzz import random_json


def test_repr_shows_what_is_set_and_cuts_what_is_long():
    assert repr(StopOutput.block("why")) == "StopOutput(decision='block', reason='why')"
    assert len(repr(PreToolUseInput(tool_name="x", tool_input="y" * 9999))) < 400


def test_an_output_converts_from_and_to_either_case():
    output = PreToolUseOutput.deny("no", continue_=False)
    camel = {"continue": False, "permissionDecision": "deny", "permissionDecisionReason": "no"}
    assert output.to_dict("camel") == camel
    assert (
        PreToolUseOutput.from_dict(camel) == PreToolUseOutput.from_dict(output.to_dict()) == output
    )
    assert output != PreToolUseOutput.deny("other")


@pytest.mark.parametrize(
    "data", [{"permission_decision": "nope"}, {"decision": "block"}, {"continue": 0}]
)
def test_an_output_is_read_strictly(data):
    with pytest.raises(PayloadError):
        PreToolUseOutput.from_dict(data)


def test_an_output_has_only_the_verbs_of_its_event():
    assert not hasattr(StopOutput, "deny") and not hasattr(PreToolUseOutput, "block")


def test_every_exported_name_loads():
    assert all(getattr(hookgen_events, name) for name in hookgen_events.__all__)


@pytest.mark.parametrize("options", [{"timeout": 0}, {"timeout": "5"}, {"on_error": "block"}])
def test_a_wrong_option_is_refused(options):
    with pytest.raises(ValueError, match=next(iter(options))):
        on_stop(**options)


def test_arguments_and_results_are_opaque():
    chance = random.Random(1)
    for _ in range(300):
        data = {
            "tool_name": "x",
            "tool_input": {"someKey": random_json(chance)},
            "tool_response": [random_json(chance)],
        }
        event = PostToolUseInput.from_dict(data)
        camel = event.to_dict("camel")
        assert (camel["toolInput"], camel["toolResponse"]) == (
            data["tool_input"],
            data["tool_response"],
        )
        assert PostToolUseInput.from_dict(camel) == event
