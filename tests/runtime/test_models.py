import copy
import random
from unittest import mock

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


def test_a_misspelt_field_fails_at_run_time():
    with pytest.raises(TypeError, match="additonal_context"):
        PreToolUseOutput(additonal_context="x")
    with pytest.raises(TypeError, match="tool_name"):
        PreToolUseInput()
    with pytest.raises(AttributeError, match="permision_decision"):
        PreToolUseOutput().permision_decision = "deny"
    with pytest.raises(TypeError, match="tools"):
        on_stop(tools=["shell"])


@pytest.mark.parametrize("name", ["deny", "to_dict", "_fields", "host", "raw", "continue"])
def test_only_a_field_can_be_set_on_an_output(name):
    with pytest.raises(AttributeError, match=name):
        setattr(PreToolUseOutput(), name, True)


def test_an_inputs_fields_host_and_payload_can_be_set():
    event = PreToolUseInput(tool_name="x")
    event.tool_name, event.host, event.raw = "y", "codex", {"a": 1}
    assert (event.tool.name, event.host, event.raw) == ("y", "codex", {"a": 1})
    with pytest.raises(AttributeError, match="from_dict"):
        event.from_dict = None


def test_a_subclass_with_slots_has_only_those_besides():
    class Noted(PreToolUseOutput):
        __slots__ = ("note",)

    output = Noted()
    output.note, output.continue_ = "mine", False
    assert (output.note, output.to_dict()) == ("mine", {"continue": False})
    with pytest.raises(AttributeError, match="permision_decision"):
        output.permision_decision = "deny"


@pytest.mark.parametrize("make", [lambda model: mock.Mock(spec=model), mock.create_autospec])
def test_a_mock_has_every_field(make):
    models = [getattr(hookgen_events, name) for name in dir(hookgen_events) if "Input" in name]
    for model in (PreToolUseInput, *models[::8]):
        mocked = make(model)
        wanted = ["host", "raw", *(f.get("attribute", name) for name, f in model._fields.items())]
        assert [name for name in wanted if not hasattr(mocked, name)] == []


def test_an_input_cannot_be_given_another_events_name():
    with pytest.raises(TypeError, match="hook_event_name"):
        hookgen_events.StopInput(hook_event_name="X")


def test_a_subclass_may_have_attributes_of_its_own():
    class Noted(PreToolUseOutput):
        pass

    output = Noted.deny("no")
    output.note = "mine"
    assert copy.deepcopy(output).note == "mine" and "note" not in output.to_dict()


def test_inputs_share_no_default():
    PreToolUseInput(tool_name="x").tool_input["key"] = 1
    PreToolUseInput(tool_name="x").raw["key"] = 1
    event = PreToolUseInput(tool_name="x")
    assert event.tool_input == event.raw == {}
