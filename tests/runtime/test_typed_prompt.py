"""A host's own tags around a hook's context come from the schema."""

import pytest

from hookgen_events import UserPromptSubmitInput
from hookgen_runtime import typed_prompt

TAGGED = "<hook_context>Use tabs.</hook_context>\n\n/fix it"


@pytest.mark.parametrize(
    ("host", "prompt", "typed"),
    [
        ("gemini", TAGGED, "/fix it"),
        ("gemini", "/fix </hook_context> here", "/fix </hook_context> here"),
        ("gemini", "<hook_context> is a tag", "<hook_context> is a tag"),
        ("claude", TAGGED, TAGGED),
    ],
)
def test_only_the_hosts_own_addition_is_left_out(host, prompt, typed):
    assert typed_prompt(UserPromptSubmitInput(host=host, prompt=prompt)) == typed
