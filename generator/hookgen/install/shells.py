"""Spells the command that starts the launcher, for each kind of shell.

In a project the command first walks up to the folder of hooks, and stops at the repository's root.
docs/entries.md explains each part.
"""

import posixpath
import re
import shlex
from dataclasses import dataclass

from hookgen.errors import HookgenError
from hookgen.runtime import LAUNCHER, MANIFEST

REFUSES = 2  # the one exit status that every host takes for a deny
WARNS = 1
COULD_NOT_RUN = "hookgen could not run"
NO_WORDS_FOR_CMD = f"{COULD_NOT_RUN}: cmd.exe needs plain names for the folder and for Python"
# Only release 0.1.0 has this file. Its launcher would take today's arguments for a missing script.
FIRST_RELEASE_FILE = "hookgen_runtime/_process.py"

_LONGEST_WALK = 999  # characters; a walk that finds no repository ends in a failure to start
_PLAIN = re.compile(r"[A-Za-z0-9_./:+-]+")
_POWERSHELL_QUOTES = "(['\u2018\u2019\u201a\u201b])"


@dataclass(frozen=True)
class OnFailure:
    """What the command does when Python or the launcher can't run."""

    status: int | None  # None where the launcher's own status is an answer, and must pass
    answer: str = ""  # printed in place of the launcher's
    needs_text: bool = False  # the host ignores a status that comes with no text


@dataclass(frozen=True)
class Command:
    interpreter: list[str]
    folder: str  # from the root
    arguments: list[str]
    on_failure: OnFailure
    no_hooks: str | None  # the answer where the walk finds none, or None for no walk

    @property
    def launcher(self) -> str:
        return LAUNCHER if self.folder == "." else f"{self.folder}/{LAUNCHER}"

    def words(self, interpreter: list[str] | None = None) -> list[tuple[str, bool]]:
        """Each word, and whether it is a path from the root."""
        program, *options = interpreter or self.interpreter
        return [
            (program, is_in_project(program)),
            *((option, False) for option in options),
            (self.launcher, True),
            *((argument, False) for argument in self.arguments),
        ]


def is_in_project(program: str) -> bool:
    return bool(re.search(r"[/\\]", program)) and not is_absolute(program)


def is_absolute(path: str) -> bool:
    return bool(re.match(r"/|\\|[A-Za-z]:", path))


def posix(command: Command, start: str, in_git_bash: list[str] | None = None) -> str:
    """`start` is shell text for the root, or for where the walk begins.

    `in_git_bash` is the interpreter for a host that runs this same text on Windows.
    """
    root = f'"{start}"' if command.no_hooks is None else '"$d"'

    def spelt(words: list[tuple[str, bool]]) -> str:
        return " ".join(f"{root}/" * in_root + shlex.quote(word) for word, in_root in words)

    steps = [] if command.no_hooks is None else _posix_walk(command, start)
    call = spelt(command.words())
    if in_git_bash and in_git_bash != command.interpreter:
        usual = len(command.interpreter)
        steps.append(f"set {spelt(command.words()[:usual])}")
        windows = spelt(command.words(in_git_bash)[: len(in_git_bash)])
        steps.append(f'[ "$OS" = Windows_NT ]&&set {windows}')
        call = f'"$@" {spelt(command.words()[usual:])}'
    failure = command.on_failure
    if failure.status is None:  # Python exits with 2 for a missing file, which would be an answer
        steps += [f"[ -e {root}/{shlex.quote(command.launcher)} ]||exit {WARNS}", call]
    elif failure.answer:
        # `${a%}` is `$a`, spelt so that a host that pastes variables into its config leaves it.
        steps += [f"a=$({call} )||a={shlex.quote(failure.answer)}", 'printf %s "${a%}"']
    elif failure.needs_text:
        steps.append(f"{call} ||{{ echo {COULD_NOT_RUN}>&2;exit {failure.status};}}")
    else:
        steps.append(f"{call} ||exit {failure.status}")
    return ";".join(steps)


def _posix_walk(command: Command, start: str) -> list[str]:
    is_here = f'[ -e "$h"/{LAUNCHER} -o -e "$h"/{MANIFEST} -o ${{#d}} -gt {_LONGEST_WALK} ]'
    return [
        f"d={start}" if _PLAIN.fullmatch(start) else f'd="{start}"',
        f'until h="$d"/{shlex.quote(command.folder)}',
        f'[ ! -e "$h"/{FIRST_RELEASE_FILE} ]&&{is_here}',
        f'do [ -e "$d"/.git ]&&echo {shlex.quote(str(command.no_hooks))}&&exit',
        "d=$d/..",
        "done",
    ]


def _powershell_text(text: str) -> str:
    """A backquote is spelt by its number, since `both` puts all of this between backquotes."""
    quoted = "'" + re.sub(_POWERSHELL_QUOTES, r"\1\1", text) + "'"
    return "(" + quoted.replace("`", "'+[char]96+'") + ")" if "`" in text else quoted


def _powershell_word(word: str) -> str:
    # PowerShell splits a bare option at `.` or `:`, and reads a leading digit as a number.
    is_plain = _PLAIN.fullmatch(word) and not re.match(r"-.*[.:]|\d", word)
    return word if is_plain else _powershell_text(word)


def powershell(command: Command, start: str, *, may_be_piped: bool = False) -> str:
    """`start` is an expression. With `may_be_piped`, `both` may have put the payload in `$x`."""
    root = start if command.no_hooks is None else "$d"

    def path(word: str) -> str:
        is_bare = re.fullmatch(r"\$\w+", root) and re.fullmatch(r"[\w./-]+", word)
        return f"{root}/{word}" if is_bare else f"({root}+{_powershell_text(f'/{word}')})"

    steps = [] if command.no_hooks is None else [_powershell_walk(command, start)]
    words = [path(word) if in_root else _powershell_word(word) for word, in_root in command.words()]
    call = " ".join(words if _PLAIN.fullmatch(words[0]) else ["&", *words])
    failure = command.on_failure
    if failure.status is None:
        steps.append(f"if(!(Test-Path -l {path(command.launcher)})){{exit {WARNS}}}")
    steps.append(f"if($x){{$x|{call}}}else{{{call}}}" if may_be_piped else call)
    if failure.status is None:
        steps.append("exit $LASTEXITCODE")
    else:
        text = failure.answer or COULD_NOT_RUN * failure.needs_text
        said = (
            f"{_powershell_text(text)};"
            if failure.answer
            else f"Write-Error '{text}';" * bool(text)
        )
        steps.append(f"if(!$?){{{said}exit {failure.status}}}")
    return ";".join(steps)


def _powershell_walk(command: Command, start: str) -> str:
    # Without -l, Test-Path reads `[` in a path as a pattern.
    is_here = f"(Test-Path -l $h/{LAUNCHER},$h/{MANIFEST})-eq$true"
    return (
        f"for($d={start};$d.length-lt{_LONGEST_WALK};$d+='/..'){{"
        f"$h=$d+{_powershell_text(f'/{command.folder}')};"
        f"if(!(Test-Path -l $h/{FIRST_RELEASE_FILE})-and{is_here}){{break}};"
        f"if(Test-Path -l $d/.git){{{_powershell_text(str(command.no_hooks))};exit}}}}"
    )


def both(for_posix: str, for_powershell: str) -> str:
    """One line for a host that has one key, and starts a POSIX shell or PowerShell.

    A POSIX shell skips the backquoted comments, and PowerShell skips `<# ... #>`. The line ends in
    a call and not in a comment, so that a host may append a here-document with the payload. If a
    host pipes the payload into the line, `set x -d` keeps it.
    """
    _refuse_any(["#>", "\n"], for_posix)
    return f"set x -d `#;{for_powershell};exit;<#`;f(){{ {for_posix};}};f `#>`x"


def needs_quotes(word: str) -> bool:
    return not _PLAIN.fullmatch(word.replace("\\", "/"))


def also_in_cmd(line: str, command: Command, root: str) -> str:
    """Open a line that `both` made with the same for cmd.exe, which can't search upward.

    The other shells take that part for a quoted word, and cmd.exe takes the rest for a remark. It
    holds no double quote, since Node escapes one in a way that cmd.exe does not read. So where a
    word would need one, the command fails and says why.
    """

    def path(name: str) -> str:
        return posixpath.normpath(f"{root}/{name}").replace("/", "\\")

    words = [path(word) if in_root else word for word, in_root in command.words()]
    words[0] = words[0].replace("/", "\\")
    status = command.on_failure.status or WARNS
    if any(map(needs_quotes, words)):
        steps = [f"echo {NO_WORDS_FOR_CMD}>&2", f"exit {status}"]
    else:
        old, manifest = (path(f"{command.folder}/{one}") for one in (FIRST_RELEASE_FILE, MANIFEST))
        walk = [
            f"(if exist {old} exit 0)",
            f"(if not exist {path(command.launcher)} if not exist {manifest} exit 0)",
        ]
        steps = ["cd /d %USERPROFILE%"] if command.no_hooks is None else walk
        # `errorlevel N` means N or more, and a crash can give less than 0.
        steps += [" ".join(words), "(if errorlevel 0 if not errorlevel 1 exit 0)"]
        steps += [f"echo {COULD_NOT_RUN}>&2", f"exit {status}"]
    return f"set ' 2>nul&{'&'.join(steps)}&rem ';{line}"


def any_windows_shell(command: Command, root: str) -> str:
    """For a host that may start either cmd.exe or PowerShell: it holds nothing that they expand."""
    words = [
        f"(Join-Path {root} {_powershell_word(word)})"
        if in_root and root
        else _powershell_word(word)
        for word, in_root in command.words()
    ]
    status = "(Get-Variable LASTEXITCODE -ValueOnly -ErrorAction Ignore)"
    failure = command.on_failure.status
    ending = f"exit {status}" if failure is None else f"if ({status} -ne 0) {{ exit {failure} }}"
    script = f"& {' '.join(words)}; {ending}"
    _refuse_any(list('$%"`'), script)
    # Finding the root may itself have set the status to 0, so a missing Python is trapped.
    return f'powershell -NoProfile -Command "trap {{ exit {failure or WARNS} }}; {script}"'


def plain(words: list[str]) -> str:
    """Only words, which mean the same in every shell."""
    _refuse_any(list('$%"`!'), " ".join(words))
    return " ".join(word if _PLAIN.fullmatch(word) else f'"{word}"' for word in words)


def arguments(command: Command, root: str) -> list[str]:
    prefix = f"{root}/" if root else ""
    return [prefix * in_root + word for word, in_root in command.words()]


def _refuse_any(signs: list[str], text: str) -> None:
    for sign in (sign for sign in signs if sign in text):
        raise HookgenError(
            f"One of the chosen hosts has no safe way to write {sign!r} in a command. "
            f"Take it out of the name of the script, folder or interpreter in: {text}"
        )
