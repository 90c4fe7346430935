"""Reads a whole line: its own commands, the text that flows between them, and all they start."""

from __future__ import annotations

import re

from .command import ShellCommand, Stream, Substitution
from .folders import Folders
from .posix import PosixReader
from .printing import printed_by
from .reader import Limits, PastLimits, Reader, feed, redirect
from .runners import started_by

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_MOST_GUESSED_ARGUMENTS = 20
_PROGRAMS_OUTSIDE_WINDOWS = {"cat", "cp", "kill", "ls", "mv", "rm", "rmdir", "tee"}
_NOT_POWERSHELLS = r"--\w.*|-[a-df-np-zR]{2,4}|(?:/\w)+"  # as `--force`, `-rf` and `/s` are


def shell_commands(line: str, *, shell: str = "posix", cwd: str = ".") -> list[ShellCommand]:
    """Each command of a line, with those inside `sudo`, `sh -c`, `$(...)` and the like.

    `shell` is "posix", "powershell" or "cmd". `cwd` is the folder that the line starts in.
    """
    try:
        folders = Folders(cwd)
        commands = _Line(line, shell, folders).read(line.removeprefix("\ufeff"), shell, None)
    except (PastLimits, RecursionError):
        return list(_guesses(line, shell))
    folders.finish()
    return commands


class _Line:
    def __init__(self, line: str, shell: str, folders: Folders) -> None:
        self._limits, self._shell, self._folders = Limits(line), shell, folders

    def read(
        self, code: str, shell: str, stdin: Stream | None, parent: ShellCommand | None = None
    ) -> list[ShellCommand]:
        reader = _reader_for(shell)(code, self._limits)
        feed(reader.block(is_whole_text=True), stdin)
        for command in reader.ended:
            for kind in command._opens:
                self._folders.open(kind)
            self._family(command, parent)
            for _ in range(command._closes):
                self._folders.close()
        found = (one for command in reader.begun for one in command._family)
        return [one for one in found if one.program or one.reads or one.writes]

    def _family(self, command: ShellCommand, parent: ShellCommand | None) -> list[ShellCommand]:
        """The command, and all that it starts."""
        family, stream = [command], command._stream
        command.parent = parent
        self._folders.run(command)
        if stream:
            command.stdin = self._text(stream)
            if stream.sources and stream.sources[-1].program:
                command.piped_from = stream.sources[-1]
        for shell, started in self._started_by(command):
            if isinstance(started, Substitution):
                started = self._text(started.stream)
            if not started:
                continue
            self._folders.open_for(command, started)
            if isinstance(started, str):
                stdin = None if started is command.stdin else stream
                family += self.read(started, shell, stdin, command)
            else:
                self._limits.spend(sum(map(len, started)) + len(started))
                with self._limits:
                    [inner] = feed([ShellCommand([*started], shell=shell)], stream)
                    family += self._family(inner, command)
            self._folders.close()
        command._family = family
        return family

    def _started_by(self, command: ShellCommand) -> Iterator[tuple[str, str | list[str]]]:
        name, words, alias = command._name, command._words, command._alias
        if isinstance(name, Substitution) and (text := self._text(name.stream)):
            yield command.shell, [*text.split(), *words] if words else text
        elif command.program:
            yield from started_by(command)
        # `rm` is an alias only on Windows, and `rd /s` was meant for cmd.
        is_ambiguous = self._shell == "posix" and alias in _PROGRAMS_OUTSIDE_WINDOWS
        if alias and (is_ambiguous or any(re.fullmatch(_NOT_POWERSHELLS, word) for word in words)):
            yield command.shell, [alias, *words]

    def _text(self, stream: Stream) -> str:
        if stream.text is None:
            parts = []
            for source in stream.sources:
                for command in source._family:
                    parts.append(printed_by(command, self._limits))
                    is_alone = len(stream.sources) == len(parts) == 1
                    is_only_passed_on = is_alone and parts[-1] is command.stdin
                    self._limits.spend(1 if is_only_passed_on else len(parts[-1]))
            stream.text = "".join(parts)
        return stream.text


def _reader_for(shell: str) -> type[Reader]:
    if shell == "posix":
        return PosixReader
    if shell == "powershell":
        from .powershell import PowerShellReader

        return PowerShellReader
    if shell == "cmd":
        from .cmd import CmdReader

        return CmdReader
    raise ValueError(f'shell is {shell!r}, but must be "posix", "powershell" or "cmd"')


def _guesses(line: str, shell: str) -> Iterator[ShellCommand]:
    """Past the limits, quotes count for nothing and every word may be a program."""
    bare = re.sub(r"""['"^]|\\\n|\\(?=\W)""", "", line)
    for piece in ["?", *re.split(r"[\n;&|(){}`]", bare)]:
        words = re.findall(r"[<>]|[^\s<>]+", piece)
        for at, word in enumerate(words):
            end = at + 1 + _MOST_GUESSED_ARGUMENTS if at else None
            command = ShellCommand([] if word in "<>" else words[at:end], shell=shell)
            command.is_guess, command.stdin = True, line
            redirect(command, word if word in "<>" else " ", "".join(words[at + 1 : at + 2]))
            yield command
