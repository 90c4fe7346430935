"""Decides whether `allow` rules cover all that a call would do.

An approval skips the host's prompt. So this module lists what is plain enough to approve, and in
any doubt it approves nothing, which only leaves the prompt in place.
"""

from __future__ import annotations

import os
import re

from .._files.disk import files_under
from .._files.patterns import names_below
from .._shell.patterns import matches_strictly
from .._shell.words import fits
from .._wire.json_rules import strings, strings_in
from .conditions import holds_for, is_in_domains, starters_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._shell import ShellCommand
    from .._wire.tool import Tool
    from .calls import Actor, JudgedCall
    from .reading import Rule

_EXPANDS = {"posix": r"[$`\\]", "powershell": r"[$`]|[^\x00-\x7f]|--%", "cmd": r"[$`%!^']"}
_QUOTED = r"""'[^']*'|"[^"]*\""""
_TO_NO_FILE = r"(?:(?<=\s)\d|&)?(?:>&[12]|> ?/dev/null)(?![^\s;&|])"
_PLAIN_LINE = r"[\w \t\n./\\:,@+=*?~%^|&;-]*"
_ASSIGNMENT = r"(?<![^\s;&|])\w+\+?="
# The options with which a program that is allowed for reading writes a file, or runs another.
_WRITE_OR_RUN = {
    "git": "--output --ext-diff --upload-pack --receive-pack --exec --open-files-in-pager",
    "find": "-delete -fprint -fprint0 -fprintf -fls",
    "rg": "--pre --hostname-bin",
    "sort": "-o --output --compress-program",
    "tree": "-o",
    "npm": "--script-shell --node-options --prefix --userconfig",
    "make": "--file --eval --directory --include-dir",
    "just": "--justfile --working-directory --shell --command --set",
}
# With these, a push changes more than its branches' newest commits.
_PUSH_MORE = "--all --branches --mirror --tags --follow-tags --prune --delete --force"
# To these, each operand is one more thing to run, as in `make test deploy`.
_TASK_RUNNERS = {"make", "gmake", "just", "task", "rake", "invoke", "inv", "ninja", "ant", "sbt"}
_TASK_RUNNERS |= {"gradle", "mvn", "turbo", "grunt", "gulp", "run-s", "run-p", "npm-run-all"}
_TASK_RUNNERS |= {"gradlew", "mvnw"}
# By the kind of a tool, the key that a rule needs in order to approve it.
_KEY_FOR = {"read": "read", "search": "read", "edit": "write", "web": "fetch", "mcp": "mcp"}


def rules_that_approve(rules: list[Rule], call: JudgedCall) -> list[Rule]:
    """The rules that together cover the call, or none."""
    tool = call.tool
    if tool is None:
        return []
    if not tool.command:
        key = _KEY_FOR.get(tool.kind)
        fitting = [rule for rule in rules if key in rule["when"] and _covers(rule, call, None)]
        return [] if _may_search_elsewhere(tool) else fitting
    if not _is_plain_line(tool, call.commands):
        return []
    used: list[Rule] = []
    for command in call.commands:
        found = next((rule for rule in rules if _allows(rule, call, command)), None)
        if found is None:
            return []
        used += [] if found in used else [found]
    return used


def _is_plain_line(tool: Tool, commands: list[ShellCommand]) -> bool:
    """Whether it is only commands with literal words: no variable, function, loop or file."""
    line = tool.command.replace("\r\n", "\n") if tool._shell != "posix" else tool.command
    bare = re.sub(_TO_NO_FILE, " ", re.sub(_QUOTED, ",", line))
    if re.search(_EXPANDS[tool._shell], line) or not re.fullmatch(_PLAIN_LINE, bare):
        return False
    # A keyword, such as `for`, starts a part of the line but is not among the commands.
    first_words = [part.split()[0] for part in re.split(r"[;&|\n]", bare) if part.strip()]
    if first_words != [command.path for command in commands if command.parent is None]:
        return False
    return not re.search(_ASSIGNMENT, bare) and all(map(_is_plain_command, commands))


def _is_plain_command(command: ShellCommand) -> bool:
    files = {*command.reads, *command.writes} - {"/dev/null"}
    name = command.path if command.shell == "posix" else command.path.lower()
    is_bare = name in (command.program, command._alias) and name != ""
    return is_bare and not (command.is_guess or command.env or files)


def _allows(rule: Rule, call: JudgedCall, command: ShellCommand) -> bool:
    """`uv run pytest` allows the `pytest` that it starts, since the pattern spells that out."""
    for pattern in rule["when"].get("command", ()):
        if _does_more_than(pattern, command):
            continue
        if matches_strictly(command, pattern) and _covers(rule, call, command):
            return True
        words = pattern.split()
        tails = [" ".join(words[at:]) for at, word in enumerate(words) if word == command.program]
        starters = (one for one in starters_of(command) if matches_strictly(one, pattern))
        if any(matches_strictly(command, tail) for tail in tails) and any(
            _covers(rule, call, one) for one in starters
        ):
            return True
    return False


def _does_more_than(pattern: str, command: ShellCommand) -> bool:
    options = _WRITE_OR_RUN.get(command.program, "").split()
    if command.program == "git" and command.operands()[:1] == ["push"]:
        options += _PUSH_MORE.split()
    named = type(command)(pattern.split(), shell=command.shell)
    if any(command.has_option(one) and not named.has_option(one) for one in options):
        return True
    return _has_another_target(command, named.operands())


def _has_another_target(command: ShellCommand, named: list[str]) -> bool:
    """Whether the pattern names tasks, or branches to push, and the command has one besides."""
    given = command.operands()
    if command.program == "git" and given[:1] == ["push"] and named[2:]:
        # `topic*` also fits `topic:main`, which pushes to another branch.
        if any(":" in one for one in given[2:]) and not any(":" in one for one in named[2:]):
            return "**" not in named
        given, named = given[2:], named[2:]
    elif command.program not in _TASK_RUNNERS or not named:
        return False
    targets = (one for one in given if not one.isdigit())  # a number is a value, as in `-j 4`
    return not all(any(fits(one, word) for word in named) for one in targets)


def _covers(rule: Rule, call: JudgedCall, actor: Actor) -> bool:
    """Whether the rule holds for every path and domain of the actor, and `unless` for none."""
    when, unless = rule["when"], rule["unless"]
    if not holds_for(rule, call, actor):
        return False
    for key in {"read", "write"} & {*when, *unless}:
        places = [place for one in call.uses(actor, key) for place in one.places]
        if key in when and not (places and all(_is_listed(one, when[key], call) for one in places)):
            return False
        if key in unless and _reaches(places, unless[key], call):
            return False
    return all(
        host
        and is_in_domains(host, when.get("fetch", ["*"]))
        and not is_in_domains(host, unless.get("fetch", ()))
        for host in (call.domains(actor) if "fetch" in when or "fetch" in unless else ())
    )


def _is_listed(path: str, patterns: list[str], call: JudgedCall) -> bool:
    """Outside the project, `*.md` approves nothing. Only a pattern that starts with `~/` does."""
    roots = call.root, os.path.realpath(call.root)
    if all(names_below(root, path) is None for root in roots):
        patterns = [one for one in patterns if one.startswith(("~/", "!"))]
    return call.paths(patterns).matches(path)


def _reaches(places: list[str], patterns: list[str], call: JudgedCall) -> bool:
    inside = (path for place in places for path in (place, *files_under(place)))
    return any(map(call.paths(patterns).matches, inside))


def _may_search_elsewhere(tool: Tool) -> bool:
    """A search's glob can lead out of the folder that the call names."""
    arguments = tool._values.get("tool_input")
    globs = strings(arguments, *tool._entry.get("globs", ()))
    if tool.kind == "search" and "search" not in tool._entry:  # it lists names, by a glob
        folders = strings(arguments, *tool._entry.get("paths", ()))
        globs += [text for text in strings_in(arguments) if text not in folders]
    return any(re.search(r"\.\.|(^|[{,\s])([/\\~]|\w:)", glob) for glob in globs)
