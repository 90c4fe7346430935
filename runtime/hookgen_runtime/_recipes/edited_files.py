"""What formatting and linting share: which files an edit changed, when, and the command for each.

A host may start PostToolUse before the edit is on disk. The result is then empty, or the file is
still as it was. Such a file waits for the end of the turn.
"""

from __future__ import annotations

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Mapping

    from .._call.models import Input, ToolInput


class FileCommand:
    """One program, to be run on one file of the project."""

    def __init__(self, words: list[str], path: str, root: str) -> None:
        self.words, self.path, self.root = words, path, root
        self.name = os.path.relpath(path, root)

    def program(self) -> str | None:
        """The nearest to the file, since each package of a monorepo may install its own."""
        from .._files.programs import find_in_project, find_program

        name = self.words[0]
        nearest = (find_in_project(name, folder) for folder in self.folders())
        program = next(filter(None, nearest), None) or find_program(name, self.root)
        # Windows runs a batch file through cmd, which would take these signs for code.
        is_batch_file = (program or "").lower().endswith((".bat", ".cmd"))
        if not program or (is_batch_file and set(self.name) & set("&^%!")):
            print(f"{name} is not installed or can't take {self.name!r}, so it was not run.")
            return None
        return program

    def folders(self) -> Iterator[str]:
        """From the file's own up to the project's root."""
        folder = self.path
        while len(folder) > len(self.root):
            yield (folder := os.path.dirname(folder))

    def run(self) -> tuple[int, str]:
        """The status and what it printed. A program that can't be run counts as a success."""
        import subprocess

        if not (program := self.program()):
            return 0, ""
        words = [program, *self.words[1:], os.path.join(".", self.name)]
        done = subprocess.run(
            words, cwd=self.root, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, check=False
        )
        return done.returncode, done.stdout.decode(errors="replace")


class EditedFiles:
    def __init__(self, commands: Mapping[str, str], state_key: str) -> None:
        self._commands, self._state_key = commands, state_key

    def _commands_for(self, paths: list[str], event: Input) -> list[FileCommand]:
        root = os.path.realpath(event.project_dir)
        return [
            FileCommand(command.split(), path, root)
            for path in map(os.path.realpath, paths)
            for suffixes, command in self._commands.items()
            if os.path.splitext(path)[1].lower() in suffixes.split() and command.strip()
            if path.startswith(os.path.join(root, ""))
        ]

    def before_edit(self, event: ToolInput) -> None:
        """Call this at PreToolUse. It records the state of the files before the edit."""
        if commands := self._commands_for(event.tool.paths, event):
            with event.state.edit() as state:
                notes = state.setdefault(self._state_key, {"before": {}, "waiting": []})
                for path in {command.path for command in commands}.difference(notes["waiting"]):
                    notes["before"][path] = _stamp(path)

    def _due_now(self, event: ToolInput) -> list[FileCommand]:
        commands = self._commands_for(event.tool.paths, event)
        if not commands:
            return []
        with event.state.edit() as state:
            notes = state.setdefault(self._state_key, {"before": {}, "waiting": []})
            is_early = getattr(event, "tool_response", None) == ""
            for path in {command.path for command in commands}.difference(notes["waiting"]):
                if is_early or notes["before"].get(path) == _stamp(path):
                    notes["waiting"].append(path)
        ready = (command for command in commands if command.path not in notes["waiting"])
        return [command for command in ready if os.path.isfile(command.path)]

    def _due_at_stop(self, event: Input) -> list[FileCommand]:
        if self._state_key not in event.state.read():
            return []
        with event.state.edit() as state:
            notes = state.pop(self._state_key, {"waiting": []})
        # An edit that failed or was skipped changed nothing, so that file is left alone.
        changed = [path for path in notes["waiting"] if notes["before"].get(path) != _stamp(path)]
        return self._commands_for(list(filter(os.path.isfile, changed)), event)


def _stamp(path: str) -> list[int]:
    status = os.stat(path) if os.path.isfile(path) else None
    return [status.st_mtime_ns, status.st_size] if status else []
