"""What a command under `docker run` can reach: only what is mounted into its new container."""

from __future__ import annotations

import posixpath
import re

from .._files.places import below, holds
from .._shell.runner_table import OTHER_MACHINES, SAME_AS
from .listings import Selection

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._shell import ShellCommand

_REACH_FURTHER = ("--volumes-from", "--privileged", "--device", "--rootfs", "--pid")


class NewContainer:
    def __init__(self, runner: ShellCommand, words: list[str]) -> None:
        """`words` are the runner's own, up to the command that it starts."""
        self._runner, self._folder = runner, ""
        self._mounts: list[tuple[str, str]] = []  # each writable one's source and its place
        self.is_understood = True
        for before, word in zip(["", *words], words):
            name, value = before, word
            if joined := re.fullmatch(r"(--[\w-]+)=(.*)|(-[vw])=?(.+)", word):
                name, value = joined[1] or joined[3], joined[2] or joined[4] or ""
            if name == "--volume" or re.fullmatch(r"-[dit]*v", name):
                self._add_volume(value)
            elif name == "--mount":
                self._add_mount(value)
            elif name in ("-w", "--workdir"):
                self._folder = value
            may_be_options = word[:1] in ("$", "`") and before[:1] != "-" and word != words[-1]
            may_be_options |= word[:1] in ("$", "`") and before in ("--rm", "-it", "-i", "-t", "-d")
            if word.partition("=")[0] in _REACH_FURTHER or may_be_options:
                self.is_understood = False

    def _add_volume(self, text: str) -> None:
        parts = re.fullmatch(r"(.+):(/[^:$]*)(?::([\w,]+))?", text)
        if not parts:
            self.is_understood &= bool(re.fullmatch(r"/[^:$]*", text))  # a new, empty volume
        elif "ro" not in (parts[3] or "").split(","):
            self._mounts.append((parts[1], posixpath.normpath(parts[2])))

    def _add_mount(self, text: str) -> None:
        fields = {key: value for key, _, value in (one.partition("=") for one in text.split(","))}
        source = fields.get("source") or fields.get("src")
        place = fields.get("target") or fields.get("dst") or fields.get("destination")
        is_read_only = fields.get("readonly", fields.get("ro")) in ("", "true", "1")
        if fields.get("type") != "tmpfs" and not is_read_only:
            self._add_volume(f"{source}:{place}" if source else place or "")

    @property
    def is_sealed(self) -> bool:
        return self.is_understood and not self._mounts

    def outside(self, listing: Selection, *, has_moved: bool) -> list[Selection] | None:
        """What the listing names outside the container, or None if that can't be known."""
        path = posixpath.normpath(posixpath.join("" if has_moved else self._folder, listing.word))
        if not self.is_understood or path[0] != "/" or re.search(r"[$`{]|^//", path):
            return None
        start = re.split(r"[*?[]", path)[0]
        found = []
        for source, place in self._mounts:
            if holds(place, path):
                if not re.match(r"[/.~$`]|\w:", source):  # a named volume
                    return None
                found.append(
                    Selection(f"{source}/{below(place, path)}", self._runner, listing.picks)
                )
            elif holds(path, place) or (start != path and place.startswith(start)):
                return None
        return found


def new_container_of(command: ShellCommand) -> NewContainer | None:
    """The container that is made for the command, if it runs in one."""
    while runner := command.parent:
        name = SAME_AS.get(runner.program, runner.program)
        if name.partition(" ")[0] in OTHER_MACHINES:
            if name != "docker" or not runner.matches("* run", "* container run"):
                return None
            words, count = runner.arguments, len(command.arguments) + 1
            is_its_tail = words[-count:][:1] == [command.path]
            return NewContainer(runner, words[:-count] if is_its_tail else words)
        command = runner
    return None
