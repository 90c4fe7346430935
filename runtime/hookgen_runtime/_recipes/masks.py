"""A mask that no file holds by chance, so that writing it back can always be refused."""

from __future__ import annotations

import re

from .._wire.json_rules import strings_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._call.models import ToolInput
    from .._wire.tool import Tool

# Only this part is looked for. Its characters need no escape in JSON, a shell or a pattern.
_CORE = "_".join(("REDACTED", "BY", "HOOKGEN"))
UNIQUE_MASK = f"[{_CORE}]"
"""A mask for `hide_secrets` that `writes_mask` recognises."""

_ONLY_READ = ("grep", "egrep", "fgrep", "rg", "select-string", "findstr", "cd", "head", "wc")


def writes_mask(event: ToolInput) -> bool:
    """Whether the call might put `UNIQUE_MASK` into a file, in place of the secret that it hid.

    Any mention in a command, an edit or an MCP call counts, since a program may write its text
    anywhere. A search for the mask does not count, and neither does an edit that removes it.
    """
    tool = event.tool
    if tool.kind in ("read", "search", "web", "agent"):
        return False
    count = sum(text.count(_CORE) for text in strings_in(event.tool_input))
    if tool.kind == "edit":
        return bool(count) and count > sum(edit.old_text.count(_CORE) for edit in tool.edits)
    if not tool.command:
        is_harmless = tool.kind == "other" and tool.name in tool._host["tools"]
        return bool(count) and not is_harmless
    if count:
        return not all(
            one.program in _ONLY_READ and not _writes(one.writes) for one in tool.commands
        )
    return _copies_a_mask(tool)


def _writes(targets: list[str]) -> bool:
    return any(not re.fullmatch(r"(?i)/dev/\w+|\$null|nul", target) for target in targets)


def _copies_a_mask(tool: Tool) -> bool:
    """Hosts and hooks save long results, masked, and a command could copy one over its source."""
    from .._files.uses import file_uses

    uses = file_uses(tool)
    if not any(one.use == "write" for one in uses):
        return False
    import os

    from .._files.disk import text_in

    replaced = {one.path for one in uses if one.use == "write" and os.path.isfile(one.path)}
    sources = {one.path for one in uses if one.use in ("read", "remove")} - replaced
    return bool(replaced) and any(_CORE in text_in(path) for path in sources)
