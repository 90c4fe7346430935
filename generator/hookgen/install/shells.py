"""Spells the one line that starts `hookgen.sh`. docs/entries.md explains each form.

All of it is POSIX shell. A host that may use PowerShell or cmd.exe gets the line inside a git
alias, because git starts its own `sh` on every system.
"""

import re
import shlex
from dataclasses import dataclass

from hookgen.errors import HookgenError
from hookgen.project.failure_answers import REFUSES

LONGEST_LINE = 250
STEM = "hookgen"  # of the wrapper and the manifest, and the name of the git alias
HOME = "~"
_PLAIN = re.compile(r"[\w./:+-][\w./:+~-]*")
# Quotes of any kind, and what a host or PowerShell would expand.
_UNSAFE_IN_AN_ALIAS = "'\"`$\u2018\u2019\u201a\u201b"


@dataclass(frozen=True)
class Command:
    folder: str  # from the root
    arguments: list[str]
    failure_status: int  # when the wrapper is missing
    notice: str = ""  # the JSON that says so, where that status must be 0
    needs_output: bool = False  # the host blocks a call if the command prints nothing
    # For hooks outside a project, whose wrapper must always be there: what to do if it is not.
    advice: str = ""

    @property
    def is_guard(self) -> bool:
        return self.failure_status == REFUSES

    @property
    def stem(self) -> str:
        folder = f"./{self.folder}" if self.folder.startswith("-") else self.folder
        return STEM if folder == "." else f"{folder}/{STEM}"


def is_plain(word: str) -> bool:
    return bool(_PLAIN.fullmatch(word))


def _quoted(word: str) -> str:
    return word if is_plain(word) else shlex.quote(word)


def _quoted_stem(command: Command) -> str:
    folder, slash, name = command.stem.rpartition("/")
    return f"{_quoted(folder)}/{name}" if slash else name


def _escaped(word: str) -> str:
    """One word for `sh`, with no quotes, since each outer shell has its own way to nest them."""
    _refuse_any(["\n"], word)

    def spelt(sign: str) -> str:
        if sign not in _UNSAFE_IN_AN_ALIAS:
            return sign if is_plain(sign) else f"\\{sign}"
        return "$(printf " + "".join(f"\\\\{byte:03o}" for byte in sign.encode()) + ")"

    return "".join(map(spelt, word))


def _steps(command: Command, wrapper: str, manifest: str, arguments: str, notice: str = "") -> str:
    """Start the wrapper. Without it, fail, unless `manifest` is given and is missing too."""
    call, status = f"sh {wrapper} {arguments}", command.failure_status
    if command.is_guard:
        if command.advice:
            return f"[ -e {wrapper} ] || {_advise(command)}; {call} || exit {status}"
        if not manifest:
            return f"{call} || exit {status}"
        if command.needs_output:
            found = f"[ -e {wrapper} -o -e {manifest} ] || exec echo {{}}"
            return f"{found}; {call} || exit {status}"
        return f"[ ! -e {wrapper} -a ! -e {manifest} ] || {call} || exit {status}"
    # `exec` passes the wrapper's status on. `sh` would exit with 2 for a missing file, and block.
    if command.advice:
        complaint = f"{_advise(command)}; exit {status}"
    else:
        complaint = f"echo {shlex.quote(notice)}" if notice else f"ls {wrapper} || exit {status}"
    unless_no_hooks = f"[ ! -e {manifest} ] || " if manifest and not command.advice else ""
    return f"[ -e {wrapper} ] && exec {call}; {unless_no_hooks}{complaint}"


def _advise(command: Command) -> str:
    return f"echo {STEM}.sh is missing: {command.advice} >&2"


def in_folder(command: Command, start: str, way_up: str = "") -> str:
    """For a POSIX shell that knows the root, or a subfolder of it. `start` is shell text."""
    arguments = " ".join(map(_quoted, command.arguments))
    steps = _steps(command, '"$h.sh"', '"$h.json"', arguments, command.notice)
    # A project that has gone is not one without hooks.
    must_exist = '[ -d "$d" ] && ' if command.is_guard and not command.advice else ""
    if not must_exist and not way_up:
        return f"h={start}/{_quoted_stem(command)}; {steps}"
    # A host that borrows the entry may give the root itself, and nothing above that may run.
    climb = f'[ -e "$d/.git" ] || d=$d/{way_up}; ' if way_up else ""
    return f"d={start}; {climb}h=$d/{_quoted_stem(command)}; {must_exist}{steps}"


def walking_up(command: Command, start: str) -> str:
    """For a POSIX shell that starts anywhere in the project. It never leaves the repository."""
    quote = "" if is_plain(start) and is_plain(command.stem) else '"'
    wrapper, manifest, git, here = (
        f"{quote}{path}{quote}" for path in ("$h.sh", "$h.json", "$d/.git", "$d")
    )
    arguments = " ".join(map(_quoted, command.arguments))
    walk = (
        f"d={start}; until h=$d/{_quoted_stem(command)}; [ -e {wrapper} -o -e {manifest} ]; "
        f"do [ -e {git} -o {here} -ef / ] && exit; d=$d/..; done"
    )
    line = f"{walk}; {_steps(command, wrapper, '', arguments, command.notice)}"
    return (
        line if len(line) <= LONGEST_LINE else f"{walk}; {_steps(command, wrapper, '', arguments)}"
    )


def through_git(command: Command, root: str = "", way_up: str = "") -> str:
    """For a POSIX shell or PowerShell. Git goes to the repository's root by itself.

    `root` is `HOME` or a variable, for hooks that are elsewhere. A host replaces `${NAME}` with a
    path of any characters, so that is passed as an argument.
    """
    git = f"git -C {way_up}" if way_up else "git"
    is_pasted = root.startswith("${")
    path = "/".join(filter(None, ["$1" if is_pasted else root, _escaped(command.stem)]))
    arguments = " ".join(map(_escaped, command.arguments))
    if not re.search(r"[$\\]", path + arguments):
        steps = _steps(command, f"{path}.sh", f"{path}.json", arguments)
        line = f'{git} -c "alias.{STEM}=!{steps}" {STEM}'
        if len(line) <= LONGEST_LINE:
            return line
    # `$h` can't be quoted here, so the shell is told not to split it or expand patterns in it.
    as_one_word = "IFS=; set -f; " if re.search(r"[$\\~]", path + arguments) else ""
    steps = f"{as_one_word}h={path}; {_steps(command, '$h.sh', '$h.json', arguments)}"
    if is_pasted:
        return f"{git} -c 'alias.{STEM}=!{steps} #' {STEM} \"{root}\""
    return f"{git} -c 'alias.{STEM}=!{steps}' {STEM}"


def without_quotes(command: Command, root: str = "", way_up: str = "") -> str:
    """For bash or cmd.exe, which gets its quotes spoilt. A name that needs them fails there."""
    if not all(map(is_plain, [command.stem, *command.arguments])):
        return through_git(command, root, way_up)
    git = f"git -C {way_up}" if way_up else "git"
    path = f"{root}/{command.stem}" if root else command.stem
    test, call = f"{git} -c alias.if=!test if", in_gits_bash(command, path, git)
    if command.advice:
        # bash names the missing file. The brackets are for cmd.exe, where && binds first.
        return f"({test} -e {path}.sh || echo missing: {command.advice}>&2) && {call}"
    return f"{test} ! -e {path}.sh -a ! -e {path}.json || {call}"


def in_gits_bash(command: Command, path: str, git: str = "git") -> str:
    """For a missing file bash exits with 127, where `sh` may exit with 2 and so block."""
    call = f"{git} -c alias.{STEM}=!bash {STEM} {path}.sh {' '.join(command.arguments)}"
    return f"{call} || exit {REFUSES}" if command.is_guard else call


def plain(words: list[str]) -> str:
    """Only words, which mean the same in every shell."""
    _refuse_any(list('$%"`!'), " ".join(words))
    return " ".join(word if is_plain(word) else f'"{word}"' for word in words)


def _refuse_any(signs: list[str], text: str) -> None:
    for sign in (sign for sign in signs if sign in text):
        raise HookgenError(
            f"One of the chosen hosts has no safe way to write {sign!r} in a command. Remove that "
            f"character from the name of the script, folder or interpreter: {text}"
        )
