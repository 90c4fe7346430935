"""Tells an interpreter that runs a download from one that only reads it as data."""

from __future__ import annotations

import re

from .._shell.inline_code import calls_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._shell import ShellCommand
    from .._shell.command import Stream

_DOWNLOADERS = (
    "curl|wget|wget2|fetch|http|https|xh|curlie|aria2c|lwp-request|nc|ncat",
    "invoke-webrequest|invoke-restmethod|iwr|irm",
    "new-object *WebClient|*HttpClient",
    "gh api",
)
# For each interpreter: the options that give it its code or a module, and those that take a value.
_SHELL_OPTIONS = ("-c", "-o -O --rcfile --init-file")
_OPTIONS = {
    "python": ("-c -m", "-W -X"),
    "perl": ("-e -E", "-I -M -m"),
    "ruby": ("-e", "-I -r -C"),
    "node": ("-e -p --eval --print", "-r --require --import --input-type"),
    "php": ("-r -R -f -F", "-d -c"),
    "lua": ("-e", "-l"),
    "osascript": ("-e", "-l"),
    "pwsh": ("-c -Command -command -f -File -file", "-ExecutionPolicy -ep"),
}
_SAME_AS = {"py": "python", "pypy": "python", "nodejs": "node", "powershell": "pwsh"}
_READS = ("read", "decode", "text")
_STDIN = ("-", "/dev/stdin")
_RUNS_ITS_STDIN = r"(?is)(?<![.\w])(exec|eval)\b[ (]*[\w.(<'\"]{0,40}(stdin|\$\(cat\))"


def runs_a_download(command: ShellCommand) -> bool:
    if command.program == "invoke-expression" and _has_download_in(command.arguments):
        return True
    if _evaluates_a_download(command):
        return True
    if command.stdin.startswith("$(") and _has_download_in([command.stdin]):
        return _code_of(command) in _STDIN
    if not any(one.matches(*_DOWNLOADERS) for one in command._fed_by):
        return False
    if command.program == "invoke-expression" or "scriptblock" in command._name.lower():
        return True
    code = _code_of(command)
    if code.lstrip().startswith(("$(", "<(", "`")):
        words = (word for word in command._words if word == code)
        return any(_carries_a_download(getattr(word, "stream", None)) for word in words)
    runs_stdin = code in _STDIN or bool(re.search(_RUNS_ITS_STDIN, code))
    return runs_stdin and _carries_a_download(command._stream)


def _evaluates_a_download(command: ShellCommand) -> bool:
    """As `exec(urlopen(address).read())` does. A call is listed after those in its arguments."""
    calls = [one for one in calls_in(command, ("exec(", "eval(")) if one.name not in _READS]
    return any(
        (outer.name, outer.owner) in (("exec", ""), ("eval", ""))
        and (inner.name in ("urlopen", "fetch") or inner.owner in ("requests", "httpx"))
        for inner, outer in zip(calls, calls[1:])
    )


def _has_download_in(texts: list[str]) -> bool:
    """The reader doesn't follow a substitution in a here-string or in a PowerShell string."""
    pattern = r"(?i)\$\(\s*(curl|wget|irm|iwr|invoke-restmethod|invoke-webrequest)\s"
    return any(re.search(pattern, text) for text in texts)


def _code_of(command: ShellCommand) -> str:
    """The word that is the code or names it, `-` for stdin, or nothing if no code is run."""
    name = command.program.rstrip("0123456789.") or command.program
    name = _SAME_AS.get(name, name)
    giving, valued = (one.split() for one in _OPTIONS.get(name, _SHELL_OPTIONS))
    is_shell, words = name not in _OPTIONS, iter(command.arguments)
    for word in words:
        if word == "--":  # PHP passes all that follows to the script
            return "-" if name == "php" else next(words, "-")
        if word in _STDIN or word[:1] != "-":
            if word != "run" or name not in ("deno", "bun"):
                return word
        elif word in valued:
            next(words, "")
        elif word in giving:
            return next(words, "")
        elif word[:2] != "--" and word[:2] not in valued and name != "pwsh":  # a group of letters
            if is_shell and ("n" in word or "s" in word):
                return "" if "n" in word else "-"
            for end, letter in enumerate(word[1:], 2):
                if f"-{letter}" in giving:
                    return next(words, "") if is_shell or not word[end:] else word[end:]
            if is_shell and word[-1] == "o":
                next(words, "")
    return "-"


def _carries_a_download(stream: Stream | None) -> bool:
    sources = stream.sources if stream else []
    feeders = (one for source in sources for one in (*source._family, *source._fed_by))
    return any(one.matches(*_DOWNLOADERS) for one in feeders)
