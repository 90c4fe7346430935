"""Works out the folder that each command starts in, without looking at the disk.

The reader marks the spans of a line in which a `cd` has a limited reach, such as a subshell or
the branch of an `if`. `Folders` is given the commands in the order in which they run.
"""

from __future__ import annotations

import re
from itertools import count

from .._wire.paths import absolute, on_windows
from .command import ShellCommand
from .runner_table import FOLDER_OPTIONS, OTHER_FOLDERS, OTHER_MACHINES, SAME_AS, SAME_SHELL

_CHANGES = ("cd", "chdir", "set-location")
_PUSHES, _POPS = ("pushd", "push-location"), ("popd", "pop-location")
_TESTS = ("test", "[", "[[", "test-path")
_HOME = r"(?i)^(\$HOME\b|\$\{HOME\}|\$env:(USERPROFILE|HOME)\b|%USERPROFILE%)"
_HERE = r"(?i)^(\$PWD\b|\$\{PWD\}|\$\(pwd\)|`pwd`|%CD%)"
_LEFT_TO_THE_SHELL = r"[$`*?]|%\w+%|^%|^\(|^~[-+\d]"
_SPECIAL_CHARACTERS = frozenset("$`*?%(~")  # each of those three patterns needs one
_LONGEST_FOLDER = 1024  # so that a line of many `cd` takes linear time


class Position:
    """Where a shell is. While that can't be known, `folder` is the last one that was likely."""

    def __init__(self, folder: str, is_known: bool = True, is_remote: bool = False) -> None:
        self.folder, self.is_known, self.is_remote = folder, is_known, is_remote
        self.previous: Position | None = None  # for `cd -`
        self.pushed: Position | None = None  # for `popd`

    def is_at(self, other: Position) -> bool:
        return (self.folder, self.is_known) == (other.folder, other.is_known)

    def unsure(self) -> Position:
        return Position(self.folder, is_known=False, is_remote=self.is_remote)

    def moved(self, step: str) -> Position:
        is_plain = _SPECIAL_CHARACTERS.isdisjoint(step)
        step = step if is_plain else re.sub(_HERE, ".", re.sub(_HOME, "~", step))
        if self.is_remote or (not is_plain and re.search(_LEFT_TO_THE_SHELL, step)):
            return self.unsure()
        if on_windows(self.folder):  # Git Bash writes `C:\a` as `/c/a`
            step = re.sub(r"^/([a-zA-Z])(/|$)", lambda drive: f"{drive[1].upper()}:/", step)
        folder = absolute(step, self.folder)
        if len(folder) > _LONGEST_FOLDER:
            return self.unsure()
        return Position(folder, self.is_known or step.startswith(("/", "~")) or on_windows(step))


class _Span:
    def __init__(self, kind: str, start: Position, first: int, number: int) -> None:
        self.kind, self.start, self.first = kind, start, first
        self.number = number  # each of its branches gets a new one
        self.entered = start  # where its first command starts
        self.is_optional = kind in ("maybe", "or", "loop", "later")
        self.has_moved = False  # in an earlier branch


class Folders:
    """Follows a line. `reader.py` lists the kinds of span."""

    def __init__(self, cwd: str) -> None:
        self.position = Position(cwd or ".")
        self._spans: list[_Span] = []
        self._seen: list[ShellCommand] = []
        self._run_later: list[ShellCommand] = []
        # One `find` may start thousands of commands, so its words are read once.
        self._starts: dict[tuple[ShellCommand, int | None], Position] = {}
        self._has_moved = self._follows_a_test = False
        self._numbers = count()

    def open(self, kind: str) -> None:
        if kind in ("elif", "else") and self._spans:
            branches = self._spans[-1]
            branches.has_moved |= not self.position.is_at(branches.start)
            self.position, branches.number = branches.start, next(self._numbers)
        if kind == "and" and self._follows_a_test:  # other steps are taken to succeed
            self._list().is_optional = True
        self._spans.append(_Span(kind, self.position, len(self._seen), next(self._numbers)))
        if kind == "or":  # any step of the list may be the one that failed
            start = self._list().start
            self.position = self.position if self.position.is_at(start) else self.position.unsure()
            self._spans[-1].entered = self.position

    def _list(self) -> _Span:
        return next(span for span in reversed(self._spans) if span.kind == "list")

    def close(self) -> None:
        span = self._spans.pop()
        has_moved = span.has_moved or not self.position.is_at(span.entered)
        if span.kind == "later":
            self._run_later += self._seen[span.first :]
        if span.kind == "loop" and has_moved:  # its second round starts somewhere else
            for command in self._seen[span.first :]:
                command.cwd = None
        if span.kind == "subshell":
            self.position = span.start
        elif span.is_optional:
            self.position = self.position.unsure() if has_moved else span.start

    def run(self, command: ShellCommand) -> None:
        """Gives the command its folder, and follows it if it is a `cd` or the like."""
        command.cwd = self.position.folder if self.position.is_known else None
        command._likely_cwd = None if self.position.is_remote else self.position.folder
        command._runs_later = any(span.kind == "later" for span in self._spans)
        command._spans = tuple((span.kind, span.number) for span in self._spans)
        command._branches = tuple(span.number for span in self._spans if span.is_optional)
        self._seen.append(command)
        if command.program:
            self._follows_a_test = command.program in _TESTS
        if command.program in (*_CHANGES, *_PUSHES, *_POPS) or command.shell != "posix":
            one, *others = command._expand()
            if position := _after(one, self.position):
                self.position, self._has_moved = position.unsure() if others else position, True

    def open_for(self, runner: ShellCommand, started: str | list[str]) -> None:
        """Opens the span of what another command starts."""
        name = SAME_AS.get(runner.program, runner.program).partition(" ")[0]
        self.open("later" if name == "trap" else "group" if name in SAME_SHELL else "subshell")
        if name in OTHER_MACHINES:
            self.position = Position(self.position.folder, is_known=False, is_remote=True)
        elif name in FOLDER_OPTIONS or name in OTHER_FOLDERS:
            is_its_tail = isinstance(started, list) and runner._words[-1:] == started[-1:]
            end = -len(started) if is_its_tail else None
            if (runner, end) not in self._starts:
                self._starts[runner, end] = self._start_under(runner, name, end)
            self.position = self._starts[runner, end]

    def _start_under(self, runner: ShellCommand, name: str, end: int | None) -> Position:
        """Where the runner's words up to `end` make its command start."""
        own, *others = runner._with_words([runner._name, *runner._words[:end]])._expand()
        words, position = runner._words[:end] if others else own._words, self.position
        for step in _values(words, FOLDER_OPTIONS.get(name, "").split()):
            position = position.moved(step)
        signs = OTHER_FOLDERS.get(name, "").split()
        is_elsewhere = any(word.partition("=")[0] in signs for word in words)
        return position.unsure() if is_elsewhere else position

    def finish(self) -> None:
        """A function or a trap runs wherever the shell is by then."""
        for command in self._run_later if self._has_moved else ():
            command.cwd = None


def _values(words: list[str], options: list[str]) -> list[str]:
    """The options' values. The words may go on into another program's, so only whole ones count."""
    found = []
    for word, following in zip(words, [*words[1:], ""]):
        name, sign, value = word.partition("=")
        if name in options or (len(name) > 2 and name.lower() in options):
            found.append(value if sign else following)
        elif word[:2] in options and word[:1] == "-":
            found.append(word[2:])
    return found


def _after(command: ShellCommand, position: Position) -> Position | None:
    """Where the command leaves the shell, or None if it stays."""
    program, shell = command.program, command.shell
    if shell != "posix" and command._name.lower() in ("cd..", "cd\\"):
        program, steps = "cd", [command._name[2:]]
    elif program not in (*_CHANGES, *_PUSHES, *_POPS):
        return None
    elif shell == "cmd":  # its `cd` needs no quotes around a space
        path = " ".join(word for word in command._words if word.lower() != "/d")
        steps = [path] if path else []
    else:
        named = command.option_values("-Path", "-LiteralPath") if command._is_cmdlet else []
        steps = named or command.operands("-ErrorAction -StackName")
    if program in _POPS:
        return position.pushed or position.unsure()
    if not steps and (shell == "cmd" or program == "push-location"):
        steps = ["."]
    if steps == ["-"]:
        back = position.previous or position.unsure()
        new = Position(back.folder, back.is_known, back.is_remote)
    elif program == "pushd" and (not steps or steps[0][:1] == "+"):  # it turns the stack
        return position.unsure()
    else:
        new = position.moved(steps[0] if steps else "~")
    new.previous, new.pushed = position, position if program in _PUSHES else position.pushed
    return new
