"""Reads the git commands of a line, and asks git about the checkout that each would run in."""

from __future__ import annotations

import os
import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .._shell import ShellCommand

COMMITS = ("commit", "merge", "cherry-pick", "revert", "am")
# An alias can't hide one of git's own commands, so for these nobody needs to ask.
_NEVER_ALIASES = {
    *COMMITS,
    *("add", "apply", "blame", "branch", "cat-file", "checkout", "clean", "clone", "config"),
    *("describe", "diff", "fetch", "grep", "init", "log", "ls-files", "merge-base", "mv", "pull"),
    *("push", "rebase", "reflog", "remote", "reset", "restore", "rev-list", "rev-parse", "rm"),
    *("show", "stash", "status", "submodule", "switch", "tag", "update-ref", "worktree", ""),
}
_MOST_ALIASES = 5  # one inside another
_GIT_SECONDS = 10


def ask_git(folder: str, *words: str) -> str:
    """What git prints there. Empty outside a repository, or if git is not installed.

    A git that hangs raises TimeoutExpired, so that a guard fails and does not guess.
    """
    import subprocess

    from .._files.programs import find_on_path

    git = find_on_path("git")
    if not git or "\0" in "".join((folder, *words)):
        return ""
    command = [git, "--no-optional-locks", "-C", folder, "-c", "core.fsmonitor=false", *words]
    done = subprocess.run(
        command,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        check=False,
        timeout=_GIT_SECONDS,
        env={**os.environ, "LC_ALL": "C"},
    )
    return done.stdout.decode(errors="replace").strip()


def inside(folder: str, steps: list[str]) -> str:
    """A step that only the shell can work out is taken to stay in the repository."""
    from .._shell.folders import Position

    position = Position(folder)
    for step in steps:
        position = position.moved(step)
    return position.folder


class GitCall:
    """One git command. `own` has git's options and `action` the rest, since both may have `-C`."""

    def __init__(self, git: ShellCommand, outer: GitCall | None = None) -> None:
        self.action = git.subcommand()
        own_words = git._words[: len(git._words) - len(self.action._words) - 1]
        self.own: ShellCommand = type(git)(
            ["git", *(outer.own._words if outer else ()), *own_words]
        )
        self.start: str | None = outer.start if outer else git._likely_cwd
        # None on another machine.
        self.folder = self.start and inside(self.start, self._own_values("-C"))
        self.follows_a_failure = "or" in git._opens

    def _own_values(self, option: str) -> list[str]:
        return self.own.option_values(option)

    def ask(self, *words: str) -> str:
        elsewhere = [f"--git-dir={path}" for path in self._own_values("--git-dir")]
        return ask_git(self.folder, *elsewhere, *words) if self.folder else ""

    def settings(self) -> dict[str, list[str]]:
        """Each key of git's config, in lower case, with its values. The call's `-c` come last."""
        pairs = [entry.partition("\n") for entry in self.ask("config", "--list", "-z").split("\0")]
        pairs += [entry.partition("=") for entry in self._own_values("-c")]
        found: dict[str, list[str]] = {}
        for key, sign, value in pairs:
            found.setdefault(key.lower(), []).append(value if sign else "true")
        return found

    def is_in_a_missing_folder(self) -> bool:
        return self.folder is not None and not os.path.isdir(self.folder)


def git_calls(
    command: ShellCommand, outer: GitCall | None = None, depth: int = 0
) -> Iterator[GitCall]:
    """The command if it is git, or what it stands for if it is an alias."""
    if command.program != "git":
        return
    call = GitCall(command, outer)
    name = call.action.program
    is_own = name in _NEVER_ALIASES or depth > _MOST_ALIASES
    alias = "" if is_own else call.settings().get(f"alias.{name}", [""])[-1]
    if not alias:
        yield call
        return
    import shlex

    from .._shell import shell_commands

    code = alias[1:] if alias[0] == "!" else f"git {alias}"
    arguments = shlex.join(call.action.arguments)
    # git adds the arguments at the end, where a function such as `f() { ...; }; f` gets them.
    code = re.sub(r'"?\$[@*]"?', lambda _: arguments, code)
    for inner in shell_commands(f"{code} {arguments}"):
        yield from git_calls(inner, call, depth + 1)
