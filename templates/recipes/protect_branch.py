#!/usr/bin/env python3
"""Deny commits and pushes on the main branch, and skipping git's own hooks.

This is a guard rail. Only the server's branch protection binds every client.
"""

from __future__ import annotations

import os
import re

from hookgen_events import PreToolUseInput, PreToolUseOutput, on_pre_tool_use
from hookgen_runtime import ShellCommand, matches_any, run, setting

# Patterns, such as "release/*".
PROTECTED = setting("protected_branches", ["main", "master"])
MOVES = ["cd", "pushd", "popd", "set-location", "push-location", "pop-location"]
COMMITS = ["commit", "merge", "cherry-pick", "revert", "am"]
MAKES_NO_COMMIT = ["--abort", "--quit", "--ff-only", "--dry-run", "--help", "-h"]
MAKES_NO_COMMIT += ["--no-commit"]
TURNS_HOOKS_OFF = r"\b(?:(?:HUSKY|LEFTHOOK) ?= ?[\"']?0\b|SKIP ?= ?[\"']?\w)"
VALUED = "-m -F -o --message --file --author --push-option"


@on_pre_tool_use(tools=["shell"])
def guard(event: PreToolUseInput) -> PreToolUseOutput | None:
    folder, switched = event.tool.cwd, dict[str, str]()
    for command in event.tool.commands:
        if command.is_guess:
            return PreToolUseOutput.deny("This command is too deeply nested to check.")
        if command.program in MOVES:
            steps = command.operands()[-1:] or ["-"]
            folder = event.tool.cwd if steps == ["-"] else inside(folder, steps)
        if [command.program, *command.arguments[:2]] == ["gh", "pr", "checkout"]:
            switched[ask_git(folder, "rev-parse", "--show-toplevel")] = "a pull request"
        if command.program != "git":
            continue
        if skips_hooks(command, event.tool.command):
            return PreToolUseOutput.deny("Git's hooks must run. Fix what they report.")
        if branch := protected_target(command, folder, switched):
            reason = f"{branch} is protected. Work on a branch: git switch -c NAME"
            return PreToolUseOutput.deny(reason)
    return None


def skips_hooks(git: ShellCommand, line: str) -> bool:
    own, action = parts_of(git)
    if action.program == "commit" and action.has_option("-n", valued=f"{VALUED} -u"):
        return True
    if action.program == "config":
        key_and_value = " ".join(action.arguments[-2:]).lower()
        return key_and_value in ("core.hookspath /dev/null", "core.hookspath nul")
    is_off = "core.hookspath" in " ".join(own.arguments).lower()
    # A message may mention such a variable, which sets nothing.
    mentions = re.findall(TURNS_HOOKS_OFF, " ".join(action.arguments))
    is_off |= len(re.findall(TURNS_HOOKS_OFF, line)) > len(mentions)
    is_off |= action.has_option("--no-verify", valued=VALUED)
    return is_off and action.program in (*COMMITS, "push", "pull", "rebase")


def protected_target(git: ShellCommand, folder: str, switched: dict[str, str]) -> str:
    """`switched` has the branch that the line has moved to so far, by repository."""
    own, action = parts_of(git)
    renames = action.program == "branch" and action.has_option("-m", "-M", "--move")
    switches = renames or action.program in ("switch", "checkout")
    if not switches and action.program not in (*COMMITS, "push"):
        return ""
    folder = inside(folder, own.option_values("-C", valued="-c"))
    root = ask_git(folder, "rev-parse", "--show-toplevel")
    current = ask_git(folder, "branch", "--show-current")
    branch = switched.get(root, current)
    if switches:
        new = switches_to(action, folder) or branch
        if new == "-":
            previous = ask_git(folder, "rev-parse", "--abbrev-ref", "@{-1}")
            new = previous if branch == current else current
        switched[root] = new
        return ""
    if makes_no_commit(action):
        return ""
    targets = pushed_to(action, branch) if action.program == "push" else [branch]
    return next((name for name in targets if matches_any(name, PROTECTED)), "")


def makes_no_commit(action: ShellCommand) -> bool:
    own = ["-n"] if action.program in ("push", "cherry-pick", "revert") else []
    own += ["--squash"] if action.program == "merge" else []
    return action.has_option(*MAKES_NO_COMMIT, *own, valued=VALUED)


def switches_to(action: ShellCommand, folder: str) -> str:
    new = action.option_values("-b", "-B", "-c", "-C", "--create", "--orphan")
    names = action.operands() or ["HEAD"] * action.has_option("--detach")
    if new or len(names) != 1 or "--" in action.arguments[:-1]:
        return "".join(new)
    if action.has_option("-t", "--track"):
        return names[0].partition("/")[2]
    if names == ["HEAD"] and not action.has_option("--detach"):
        return ""
    if action.program != "checkout" or ask_git(folder, "show-ref", "--", *names):
        return names[0]
    exists = os.path.exists(inside(folder, names))
    return "" if exists or ask_git(folder, "ls-files", "--", *names) else names[0]


def pushed_to(push: ShellCommand, branch: str) -> list[str]:
    is_wild = any(ref.endswith("refs/heads/*") for ref in push.operands(VALUED))
    if is_wild or push.has_option("--all", "--branches", "--mirror"):
        return PROTECTED
    refs = push.operands(VALUED)[1:] or ([] if push.has_option("--tags") else ["HEAD"])
    names = [ref.split(":")[-1].lstrip("+").removeprefix("refs/heads/") for ref in refs]
    if push.has_option("-d", "--delete", valued=VALUED):
        return names
    # A variable may hold the current branch, unless it is named for a tag.
    current = r"(?is)HEAD|@|(?!.*(\b|_)(tag|version))[^$]*\$.*"
    return [branch if re.fullmatch(current, name) else name for name in names]


def parts_of(git: ShellCommand) -> tuple[ShellCommand, ShellCommand]:
    """Git with its own options, and the rest: `git -C` is not `git commit -C`."""
    action = git.subcommand("-C -c --git-dir --work-tree")
    return ShellCommand(["git", *git.arguments[: -len(action.arguments) - 1]]), action


def inside(folder: str, steps: list[str]) -> str:
    """A step that only the shell can work out is taken to stay in the repository."""
    steps = [os.path.expanduser(re.sub(r"^\$HOME\b", "~", step)) for step in steps]
    known = [step for step in steps if not re.search(r"[$`]|^\(", step)]
    return os.path.join(folder, *known)


def ask_git(folder: str, *words: str) -> str:
    import subprocess

    command = ["git", "-C", folder, *words]
    done = subprocess.run(command, capture_output=True, check=False)
    return done.stdout.decode(errors="replace").strip()


if __name__ == "__main__":
    run(guard)
