"""Shortens long results, and keeps what is left out from being lost in a file."""

from __future__ import annotations

import os
import re

from .._wire.json_rules import strings_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._call.models import ToolInput

_GAP = "\n[{count} characters are left out. All of it is in {path}]\n"
_MASK = "[hookgen:secret-not-kept]"
_STAND_INS = r"\[\d+ characters are left out\. All of it is in |\[hookgen:secret-not-kept\]"
_KEPT_DAYS = 7
_SAMPLED_LINES = 20
_MOST_FILES, _LARGEST_FILE = 200, 4 << 20


class LongResults:
    """Shortens a tool's result to `longest` characters, and saves the full text in a file.

    The file is in `folder` of the project. Its secrets are masked, and it is removed after a week.
    """

    def __init__(self, longest: int, folder: str) -> None:
        self._longest, self._folder = max(longest, 0), folder

    def shortened(self, event: ToolInput) -> str | None:
        """Call this at PostToolUse. It returns the result's start and end, or None to keep it all.

        The text of a file is not shortened, because the model may write it back. Log files are the
        exception.
        """
        text = event.tool.result_text
        if len(text) <= self._longest:
            return None
        from .._secrets import find_secrets, hide_secrets

        start, end = self._longest // 2, len(text) - self._longest // 2
        if _is_from_a_file(text[start:end], event):
            return None
        for secret in find_secrets(text):  # a later hook would not recognise a part of one
            start = secret.start if secret.start < start < secret.end else start
            end = secret.end if secret.start < end < secret.end else end
        path = self._keep(hide_secrets(text, _MASK), event)
        return text[:start] + _GAP.format(count=end - start, path=path) + text[end:]

    def would_be_written(self, event: ToolInput) -> bool:
        """Call this at PreToolUse. Whether the call would write shortened or masked text."""
        tool = event.tool
        if tool.kind == "edit":
            new = (edit for edit in tool.edits if re.search(_STAND_INS, edit.new_text))
            return any(not re.search(_STAND_INS, _text_of(edit.path)) for edit in new)
        if tool.kind != "shell":
            return any(re.search(_STAND_INS, text) for text in strings_in(event.tool_input))
        if re.search(_STAND_INS, tool.command):
            return not all(
                one.program in ("grep", "rg") and not one.writes for one in tool.commands
            )
        if self._folder not in tool.command.replace("\\", "/"):
            return False
        uses = _files_of_commands(event)
        is_masked = any(_MASK in _text_of(path) for path, use in uses if use != "write")
        return is_masked and any(use == "write" and os.path.isfile(path) for path, use in uses)

    def _keep(self, text: str, event: ToolInput) -> str:
        import hashlib

        from .logs import write_ignored

        content = text.encode(errors="replace")
        name = f"{hashlib.sha256(content).hexdigest()[:16]}.txt"
        path = os.path.normpath(os.path.join(event.project_dir, self._folder, name))
        if event.rehearsal not in ("try", "check"):
            _remove_old_copies(os.path.dirname(path))
            write_ignored(path, content)
        return path


def _remove_old_copies(folder: str) -> None:
    import contextlib
    import time

    oldest = time.time() - _KEPT_DAYS * 86_400
    with contextlib.suppress(FileNotFoundError):  # there is no folder, or a parallel call sweeps it
        for entry in list(os.scandir(folder)):
            if re.fullmatch(r"[0-9a-f]{16}\.txt", entry.name) and entry.stat().st_mtime < oldest:
                os.unlink(entry.path)


def _is_from_a_file(left_out: str, event: ToolInput) -> bool:
    """Whether much of it stands in the files that the call names, line numbers aside."""
    import glob

    tool = event.tool
    names = [*tool.paths, *(path for path, use in _files_of_commands(event) if use != "write")]
    if tool.kind == "mcp":
        words = (text for text in strings_in(event.tool_input) if len(text) < 300)
        names += [os.path.join(event.cwd, word) for word in words if "\0" not in word]
    names += [path for name in names[:_MOST_FILES] if "*" in name for path in glob.glob(name)]
    texts = [_text_of(name) for name in names[:_MOST_FILES] if not name.lower().endswith(".log")]
    lines = [re.sub(r"^\s*\d+[\t:|→]", "", line).strip() for line in left_out.splitlines()]
    lines = [line for line in lines if line]
    sample = lines[:: max(1, len(lines) // _SAMPLED_LINES)]
    return 4 * sum(any(line in text for text in texts) for line in sample) > len(sample)


def _files_of_commands(event: ToolInput) -> list[tuple[str, str]]:
    if not (commands := event.tool.commands):
        return []
    from .._shell import files_used

    return [(os.path.join(event.tool.cwd, name), use) for name, use in files_used(commands)]


def _text_of(path: str) -> str:
    if not os.path.isfile(path) or not os.access(path, os.R_OK):
        return ""
    with open(path, encoding="utf-8", errors="replace") as file:
        return file.read(_LARGEST_FILE)
