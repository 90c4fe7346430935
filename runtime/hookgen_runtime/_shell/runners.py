"""What a command starts in turn: other commands, or code for a shell."""

from __future__ import annotations

import re

from .command import ShellCommand
from .inline_code import interpreter_of, started_by_code
from .runner_table import RUNNERS, SAME_AS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    # A shell's name with code for it, or with the words of a command.
    Started = Iterator[tuple[str, "str | list[str]"]]

_POSIX_SHELLS = {"sh", "bash", "zsh", "dash", "ksh", "ash", "mksh", "fish", "source", "."}
_SHELL_WHEN_BARE = {"sudo", "doas", "su", "ssh", "wsl", "chroot", "parallel"}
_PYTHONS = {"python", "pythonw", "pypy", "py"}
_FINDS = {"find": ("-exec", "-execdir", "-ok", "-okdir"), "fd": ("-x", "-X", "--exec")}
# Each operand of these is a line for a shell. With each program are its options that take a value.
_RUN_EACH_OPERAND = {
    "concurrently": "-n --names -c --prefix-colors -p --prefix -m --max-processes -s --success",
    "hyperfine": "-w --warmup -r --runs -m -M -n --command-name",
}
_HYPERFINES_STEPS = "-p --prepare -s --setup -c --cleanup"  # their values are such lines too
_PWSH_VALUED = "-executionpolicy -ep -workingdirectory -wd -windowstyle -inputformat -outputformat"
# How the name of a variable ends that holds options, as in `ssh $SSH_OPTS box make`.
_LISTS_OF_OPTIONS = ("OPTS", "OPTIONS", "ARGS", "FLAGS", "MOUNTS", "VOLUMES")
_START_VALUED = r"(?i)-(work|verb$|window|redirect)"
_START_OPTION = r"(?i)-(file|arg|wait|nonew|pass|work|verb|window|redirect)"


def started_by(command: ShellCommand) -> Started:
    program, words, shell = command.program, command._words, command.shell
    if interpreter_of(program):
        yield from started_by_code(command)
    if program in _POSIX_SHELLS:
        yield from _posix_shell(command)
    elif program in ("pwsh", "powershell"):
        yield from _powershell(command)
    elif program == "cmd":
        switches = (re.fullmatch(r"(?is)(?:/\w?)*?/[ckr](.*)", word) for word in words)
        at, switch = next(((at, found) for at, found in enumerate(switches) if found), (0, None))
        code = [switch[1], *words[at + 1 :]] if switch else [command.stdin]
        yield from _code("cmd", [word for word in code if word])
    elif program == "invoke-expression":
        yield "powershell", next(iter(command.operands()), command.stdin)
    elif program == "start-process":  # it joins the arguments, and the program splits them again
        first, *rest = [
            word
            for before, word in zip(["", *words], words)
            if not (re.match(_START_OPTION, word) or re.match(_START_VALUED, before))
        ] or [""]
        yield "cmd", f'"{first}" {" ".join(rest)}'
    elif program == "start" and shell == "cmd":
        at = next((at for at, word in enumerate(words) if word[:1] not in "/"), len(words))
        yield shell, words[at:]
        if words[at:] and " " in words[at]:  # a window's title, or a path
            yield shell, ["start", *words[at + 1 :]]
    elif program == "trap":
        yield from (("posix", code) for code in command.operands()[:1] if code != "-")
    elif program in _FINDS:
        yield from _found(_FINDS[program], words, shell)
    elif program.rstrip("0123456789.") in _PYTHONS:
        if module := _python_module(words):
            yield shell, module
    elif program == "mise" and command.subcommand().program in ("exec", "x"):
        end = words.index("--") if "--" in words else len(words)
        yield shell, words[end + 1 :]
        yield from (("posix", code) for code in command.option_values("-c"))
    elif program == "nix":
        starts = (at for at, word in enumerate(words) if word in ("-c", "--command"))
        yield shell, words[next(starts, len(words)) + 1 :]
    elif program in _RUN_EACH_OPERAND:
        steps = _HYPERFINES_STEPS.split() if program == "hyperfine" else []
        valued = " ".join([_RUN_EACH_OPERAND[program], *steps])
        lines = [*command.option_values(*steps, valued=valued), *command.operands(valued)]
        yield from (("posix", line) for line in lines)
    elif program[:1] in ("$", "`"):  # as `$SUDO` may be, it can be empty or a runner
        yield shell, words if words and words[0][:1] != "-" else []
    elif SAME_AS.get(program, program) in RUNNERS:
        yield from _by_table(command)


def _code(shell: str, words: list[str]) -> Started:
    """Some programs join their words into a line and some keep them apart, so both are read."""
    yield shell, words[0] if len(words) == 1 else " ".join(words)
    if words and " " not in words[0] and any(" " in word for word in words):
        yield shell, words


def _python_module(words: list[str]) -> list[str]:
    """The module that `-m` names, with its arguments."""
    at = 0
    while at < len(words) and words[at][:1] == "-" and words[at] != "-":
        word, at = words[at], at + 1
        rest = word[1:].lstrip("bBdEiIOPqRsSuvx")  # the options that take no value
        if rest[:1] == "m":
            return [rest[1:], *words[at:]] if rest[1:] else words[at:]
        if rest[:1] == "c":
            break
        at += rest in ("W", "X", "-check-hash-based-pycs")
    return []


def _posix_shell(command: ShellCommand) -> Started:
    letters, words = "", iter(command._words)
    for word in words:
        if word[:1] not in ("-", "+"):
            break
        letters += word if word[0] == "-" and not word.startswith(("--", "-no", "-login")) else ""
        if word in ("--rcfile", "--init-file") or (word[:2] != "--" and word[-1] in "oO"):
            next(words, "")
    else:
        word = ""
    if "n" in letters:  # it only checks the syntax
        return
    if "c" in letters or word.startswith("<("):
        yield "posix", word
    # With `xargs`, the code can be a line of stdin.
    if word in ("", "/dev/stdin", "{}") or "s" in letters:
        yield "posix", command.stdin


def _powershell(command: ShellCommand) -> Started:
    words, at = command._words, 0
    while at < len(words) and words[at][:1] in ("-", "/") and words[at] != "-":
        option, at = "-" + words[at].lower().lstrip("-/"), at + 1
        if "-command".startswith(option) or option in ("-commandwithargs", "-cwa"):
            break
        if "-file".startswith(option) and words[at:] != ["-"]:
            return
        if "-encodedcommand".startswith(option) or option == "-ec":
            yield "powershell", _decoded("".join(words[at : at + 1]))
            return
        at += any(name.startswith(option) for name in _PWSH_VALUED.split())
    yield from _code("powershell", [command.stdin] if words[at:] in ([], ["-"]) else words[at:])


def _decoded(code: str) -> str:
    from binascii import a2b_base64

    try:
        return a2b_base64(code).decode("utf-16-le", "replace")
    except ValueError:
        return ""


def _found(actions: tuple[str, ...], words: list[str], shell: str) -> Started:
    inner: list[str] | None = None
    for word in [*words, ";"]:
        if inner is None:
            inner = [] if word in actions else None
        elif word == ";" or (word == "+" and inner[-1:] == ["{}"]):
            yield shell, inner
            inner = None
        else:
            inner.append(word)


def _by_table(command: ShellCommand) -> Started:
    """Follows each way to read the words. A way is a runner, a place and the operands passed."""
    words, shell = command._words, command.shell
    ways, seen = [(SAME_AS.get(command.program, command.program), 0, 0)], set()
    while ways:
        name, at, passed = way = ways.pop()
        if way in seen:
            continue
        seen.add(way)
        row = RUNNERS[name].split()
        word, first = words[at] if at < len(words) else None, row.count("_")
        if word is None:
            if name in _SHELL_WHEN_BARE and not command.has_option("-c"):
                yield "posix", command.stdin
        elif word[:1] == "-":
            mark, value = _option(word, row[first + 1 :])
            following = words[at + 1] if at + 1 < len(words) else ""
            if mark == "!":
                yield "posix", value or following
            if mark in ("=", "!"):
                ways.append((name, at + (1 if value else 2), passed))
            elif mark != ".":
                # A value isn't likely to be the name of a runner, as in `sudo -n git rm`.
                if mark == "?" and following[:1] != "-" and (first or following not in RUNNERS):
                    ways.append((name, at + 2, passed))
                ways.append((name, at + 1, passed))
        elif passed < first:
            ways.append((name, at + 1, passed + 1))
            if word[:1] == "$" and word.rstrip("[@*]}").upper().endswith(_LISTS_OF_OPTIONS):
                ways.append((name, at + 1, passed))
        elif (longer := SAME_AS.get(f"{name} {word}", f"{name} {word}")) in RUNNERS:
            ways.append((longer, at + 1, 0))
        elif word == ":::":  # with no command, `parallel` runs each of its inputs
            yield from (("posix", code) for code in words[at + 1 :])
        elif name in ("su", "runuser") and "--" not in words[at - 1 : at]:
            ways.append((name, at + 1, passed))  # options may follow the user's name
        elif row[first] == "code":
            yield from _code("posix", words[at:])
        elif row[first] == "program":  # a package may come with its version, as `rimraf@5` does
            is_versioned = word[:1].isalpha() and "@" in word and not {"=", "/"} & set(word)
            yield shell, [word.partition("@")[0] if is_versioned else word, *words[at + 1 :]]


def _option(word: str, listed: list[str]) -> tuple[str, str]:
    """The option's mark in the table, or `?`, and the value that is joined to it."""
    if word[:2] == "--":
        name, sign, value = word.partition("=")
        marks = (one[len(name) :] for one in listed if one.rstrip("=!.") == name)
        mark = next(marks, "?" if word != "--" else "")
        return "" if sign and not (mark == "!" and value) else mark, value
    mark = ""
    for end, letter in enumerate(word[1:], 2):
        group = next((one for one in listed if one[1] != "-" and letter in one[1:]), "?")
        if group[-1] in "=!.":
            return group[-1], word[end:]
        mark = "?" if group == "?" else mark
    return mark, ""
