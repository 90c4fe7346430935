"""Runs linters on edited files, and leaves out what they found before the agent came."""

from __future__ import annotations

import os
import re

from .edited_files import EditedFiles, FileCommand

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping

    from .._call.models import Input, ToolInput

_HAS_FINDINGS = 1  # any other status is the linter's own trouble, such as no config
_OLD_FINDINGS = "old_findings"
_LINE_NUMBER = r"(?:^\s*|:)(\d{1,9})[:,]|\((\d{1,9}),\d+\)|\bline (\d{1,9})"


class Linters(EditedFiles):
    """Reports what linters find in the project's files that the agent edits.

    `commands` maps suffixes, such as ".py .pyi", to a command that takes a file's path and exits
    with status 1 if it has findings. A finding that was there before the session first edited the
    file is left out, unless the agent changes its line.
    """

    def __init__(self, commands: Mapping[str, str]) -> None:
        super().__init__(commands, "edits_to_lint")

    def before_edit(self, event: ToolInput) -> None:
        """Call this at PreToolUse. It lints a file before its first edit."""
        super().before_edit(event)
        for command in self._commands_for(event.tool.paths, event):
            if _key(command) not in event.state.read().get(_OLD_FINDINGS, {}):
                found = _findings(command) if os.path.isfile(command.path) else []
                with event.state.edit() as state:
                    old = state.setdefault(_OLD_FINDINGS, {})
                    old.setdefault(_key(command), [finding.digest for finding in found])

    def after_edit(self, event: ToolInput) -> str:
        """Call this at PostToolUse. It returns the new findings in the files just written."""
        return _report(self._due_now(event), event)

    def at_stop(self, event: Input) -> str:
        """Call this at Stop. It returns the new findings in files written after PostToolUse."""
        return _report(self._due_at_stop(event), event)


class _Finding:
    """A line of a linter's output. Its digest outlasts a move or a reformatting of the code."""

    def __init__(self, text: str, source: list[str]) -> None:
        from zlib import crc32

        place = re.search(_LINE_NUMBER, text)
        number = int("".join(place.groups(""))) if place else 0
        code = "".join(source[number - 1 : number]) if number else ""
        essence = re.sub(r"[\d\s]", "", text) + re.sub(r"""[\s"';,]""", "", code)
        self.text, self.has_place, self.digest = text, bool(place), crc32(essence.encode())


def _key(command: FileCommand) -> str:
    return " ".join([*command.words, command.path])


def _findings(command: FileCommand) -> list[_Finding]:
    status, output = command.run()
    if status != _HAS_FINDINGS:
        return []
    with open(command.path, encoding="utf-8-sig", errors="replace") as file:
        source = list(file)
    return [_Finding(line, source) for line in output.splitlines() if line.strip()]


def _report(commands: list[FileCommand], event: Input) -> str:
    lines = []
    for command in commands:
        old = event.state.read().get(_OLD_FINDINGS, {}).get(_key(command), [])
        lines += _new_lines(command, old)
    if not lines:
        return ""
    from .._secrets import hide_secrets

    return hide_secrets("\n".join(lines))  # a linter may quote the code


def _new_lines(command: FileCommand, old: list[int]) -> list[str]:
    from collections import Counter

    found, left, new = _findings(command), Counter(old), []
    for finding in found:
        left[finding.digest] -= 1
        if left[finding.digest] < 0:
            new.append(finding)
    if any(one.has_place for one in found) and not any(one.has_place for one in new):
        return []  # only a summary has changed
    lines = [finding.text for finding in new]
    is_named = any(os.path.basename(command.name) in line for line in lines)
    return lines if is_named or not lines else [f"{command.name}:", *lines]
