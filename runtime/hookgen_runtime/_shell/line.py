"""Reads a whole line: its own commands, the text that flows between them, and all they start."""

from __future__ import annotations

import re

from .command import ShellCommand, Stream
from .folders import Folders
from .posix import PosixReader
from .reader import Limits, PastLimits, Reader, feed, redirect
from .runner_table import ISOLATED, SAME_AS, SAME_SHELL
from .runners import started_by
from .words import Substitution

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .variables import Variables

_MOST_GUESSED_ARGUMENTS = 20
_PROGRAMS_OUTSIDE_WINDOWS = {"cat", "cp", "kill", "ls", "mv", "rm", "rmdir", "tee"}
_NOT_POWERSHELLS = r"--\w.*|-[a-df-np-zR]{2,4}|(?:/\w)+"  # as `--force`, `-rf` and `/s` are


def shell_commands(line: str, *, shell: str = "posix", cwd: str = ".") -> list[ShellCommand]:
    """Each command of a line, with those inside `sudo`, `sh -c`, `$(...)` and the like.

    `shell` is "posix", "powershell" or "cmd". `cwd` is the folder that the line starts in.
    """
    # The values of variables can multiply the code to read, so the second try is without them.
    for follows_variables in (True, False) if any(sign in line for sign in "=$%`") else (False,):
        folders = Folders(cwd)
        reader = _Line(line, shell, folders, follows_variables=follows_variables)
        try:
            commands = reader.read(line.removeprefix("\ufeff"), shell, None)
        except (PastLimits, RecursionError):
            continue
        folders.finish()
        for command in commands if follows_variables else ():
            command._take_values()
        return commands
    return list(_guesses(line, shell))


class _Line:
    def __init__(self, line: str, shell: str, folders: Folders, *, follows_variables: bool) -> None:
        self._limits, self._shell, self._folders = Limits(line), shell, folders
        self._variables: Variables | None = None
        if follows_variables:
            from . import variables

            self._variables = variables.Variables(line)

    def read(
        self, code: str, shell: str, stdin: Stream | None, parent: ShellCommand | None = None
    ) -> list[ShellCommand]:
        reader = _reader_for(shell)(code, self._limits)
        feed(reader.block(is_whole_text=True), stdin)
        for command in reader.ended:
            for kind in command._opens:
                self._open(kind)
            self._family(command, parent, is_bound=False)
            for _ in range(command._closes):
                self._close()
        found = (one for command in reader.begun for one in command._family)
        return [one for one in found if one.program or one.reads or one.writes]

    def _open(self, kind: str) -> None:
        self._folders.open(kind)
        if self._variables:
            self._variables.open(kind)

    def _open_for(self, runner: ShellCommand, started: str | list[str]) -> None:
        self._folders.open_for(runner, started)
        if self._variables:
            name = SAME_AS.get(runner.program, runner.program).partition(" ")[0]
            kind = "group" if name in SAME_SHELL else "isolated" if name in ISOLATED else "process"
            kind = "maybe" if kind == "group" and runner._own_variables else kind  # `a=1 eval b`
            self._variables.open("later" if name == "trap" else kind)
            if kind in ("process", "maybe"):
                self._variables.enter(runner)

    def _close(self) -> None:
        self._folders.close()
        if self._variables:
            self._variables.close()

    def _family(
        self, command: ShellCommand, parent: ShellCommand | None, *, is_bound: bool
    ) -> list[ShellCommand]:
        """The command, and all that it starts."""
        family, stream = [command], command._stream
        command.parent = parent
        if self._variables:
            position = self._folders.position
            folder = position.folder if position.is_known else None
            self._variables.run(command, folder, is_bound=is_bound)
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
            self._open_for(command, started)
            if isinstance(started, str):
                stdin = None if started is command.stdin or isinstance(started, _Input) else stream
                family += self.read(str(started), shell, stdin, command)
            else:
                self._limits.spend(sum(map(len, started)) + len(started))
                with self._limits:
                    [inner] = feed([ShellCommand([*started], shell=shell)], stream)
                    inner._document = command._document
                    family += self._family(inner, command, is_bound=True)
            self._close()
        command._family = family
        return family

    def _started_by(self, command: ShellCommand) -> Iterator[tuple[str, str | list[str]]]:
        name, words, alias = command._name, command._words, command._alias
        if isinstance(name, Substitution) and (text := self._text(name.stream)):
            yield command.shell, [*text.split(), *words] if words else text
        elif self._variables and command._has_values():
            yield from _started_with_values(command)
        elif command.program:
            yield from started_by(command)
        # `rm` is an alias only on Windows, and `rd /s` was meant for cmd.
        is_ambiguous = self._shell == "posix" and alias in _PROGRAMS_OUTSIDE_WINDOWS
        if alias and (is_ambiguous or any(re.fullmatch(_NOT_POWERSHELLS, word) for word in words)):
            yield command.shell, [alias, *words]

    def _text(self, stream: Stream) -> str:
        if stream.text is None:
            from .printing import printed_by

            parts = []
            for source in stream.sources:
                for command in source._family:
                    parts.append(printed_by(command, self._limits))
                    is_alone = len(stream.sources) == len(parts) == 1
                    is_only_passed_on = is_alone and parts[-1] is command.stdin
                    self._limits.spend(1 if is_only_passed_on else len(parts[-1]))
            stream.text = "".join(parts)
        if stream.plain_text is None:
            stream.plain_text = str(stream.text)
        return stream.plain_text


class _Input(str):
    """Code that a command takes from its stdin, which is then used up."""


def _started_with_values(command: ShellCommand) -> Iterator[tuple[str, str | list[str]]]:
    """Code is read with its variables expanded. A command's words stay as they were written."""
    expansions = command._expand()
    named = [one for one in expansions if one._name != command._name]  # as in `$run a`
    yield from ((one.shell, [one._name, *one._words]) for one in named)
    if len(named) == len(expansions):
        return
    yield from (started for started in started_by(command) if isinstance(started[1], list))
    codes = (
        (shell, _Input(code) if code is one.stdin else code)
        for one in expansions
        for shell, code in started_by(one)
        if isinstance(code, str)
    )
    yield from dict.fromkeys(codes)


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
