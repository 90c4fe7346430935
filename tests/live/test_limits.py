"""Each limit on text that the schema calls observed holds in the real host, on both sides."""

import pytest

from hookgen.schema import load_schema
from support.live import drive, shell

LIMITS = [
    pytest.param(host.name, limit, id=f"{host.name}-{limit.field}")
    for host in load_schema().hosts.values()
    for limit in host.limits
    if limit.field and limit.evidence == "observed"
]
ROOM_FOR_THE_RESULT = {"gemini": 1000}  # which counts against the same limit
HOOKS = {
    "additional_context": """
        @on_post_tool_use()
        def tell(event):
            return PostToolUseOutput(additional_context={text!r})
    """,
    "reason": """
        @on_stop()
        def tell(event):
            return None if event.stop_hook_active else StopOutput.block({text!r})
    """,
}


@pytest.mark.parametrize("is_past", [False, True])
@pytest.mark.parametrize(("host", "limit"), LIMITS)
def test_a_text_arrives_whole_up_to_the_limit(repo, host, limit, is_past):
    size = limit.most + (1 if is_past else -ROOM_FOR_THE_RESULT.get(host, 0))
    # Letters of two bytes tell a limit in bytes from one in characters.
    text = "é" * (50 if limit.unit == "bytes" else 100) + "x" * (size - 101) + "Z"
    repo.install("--host", host, hook=HOOKS[limit.field].format(text=text))
    told = drive(host, repo.root, [shell("true")]).told
    assert text[:200] in told
    assert (text in told) != is_past
