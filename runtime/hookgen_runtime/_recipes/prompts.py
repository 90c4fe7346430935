"""Tells what the user typed from what a host added to a prompt."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._call.models import Input


def typed_prompt(event: Input) -> str:
    """The prompt as the user typed it. Some hosts put a hook's context before `event.prompt`."""
    prompt: str = getattr(event, "prompt", "")
    host = event._catalog["hosts"].get(event.host)
    tags = host.get("context_tags") if host else None
    if tags and prompt.startswith(tags[0]) and tags[1] in prompt:
        return prompt.partition(tags[1])[2].lstrip()
    return prompt
