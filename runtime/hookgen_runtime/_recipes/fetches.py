"""Works out the hosts that a call would fetch from."""

from __future__ import annotations

import os
import re

from . import fetchers

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .._shell import ShellCommand
    from .._wire.tool import Tool

_UNKNOWN = "$?"  # stands for an address that the line doesn't show
_LOOKS_LIKE_AN_ADDRESS = r"\w+://|([^\s/@]+@)?[\w-]+(\.[\w-]+)*\.([a-zA-Z]+|\d+\.\d+)([:/?]|$)"
_FILE_NAME = r"[\w.-]+\.(log|txt|json|html?|xml|csv|ya?ml|cfg|conf|pem|crt|out|gz|tgz)"
_LONGEST_LIST = 1 << 20
_MOST_EXPANSIONS = 100


def domains_fetched(tool: Tool) -> list[str]:
    """The domain of each address that a call would fetch, in lower case.

    It reads the tool's own `urls`, and the commands of curl, wget, PowerShell, HTTPie, git and the
    package managers. An empty string stands for an address whose domain can't be determined, such
    as a variable that the line doesn't set.
    """
    addresses, commands = list(tool.urls), tool.commands
    if any(command.is_guess for command in commands):
        return [""]
    for before, command in zip([None, *commands], commands):
        is_fed = before is not None and before.program in ("xargs", "parallel")
        for expanded in command._expanded:
            addresses += _addresses(expanded, is_fed)
    if "://" in tool.command and tool._shell == "powershell":  # .NET's calls are no commands
        addresses += re.findall(rf"(?i)(?<=\.){fetchers.FETCHING_CALL}", tool.command)
    return list(dict.fromkeys(map(_host_of, addresses)))


def _addresses(command: ShellCommand, is_fed: bool) -> list[str]:
    program = command.program
    if program in fetchers.ADDRESS_OPTIONS:
        return list(_of_downloader(command, is_fed))
    if program in fetchers.HTTPIE:
        words = [word for word in command.operands(fetchers.HTTPIE_VALUED) if not word.isupper()]
        return [f"localhost{word}" if word[:1] == ":" else word for word in words[:1]]
    words, found = command.arguments, []
    if re.fullmatch(fetchers.INTERPRETERS, program):
        found += re.findall(fetchers.FETCHING_CALL, "\n".join([*words, command.stdin]))
    if program == "git":
        action = command.subcommand()
        words, subcommands = action.arguments, [action.program]
    else:
        subcommands = [word for word in words if word[:1] != "-"][:2]
    wanted = fetchers.TAKE_URLS.get(program)
    if wanted == () or set(wanted or ()) & set(subcommands):
        # As in `--index-url=URL`, `name @ git+URL` and git's `user@host:path`.
        found += re.findall(r"(?i)(?<![\w.])(?!file:)[a-z]+://\S+", " ".join(words))
        remotes = (re.match(r"[\w-]+@([\w-]+\.[\w.-]+):", word) for word in words)
        found += [remote[1] for remote in remotes if remote]
    return found


def _of_downloader(command: ShellCommand, is_fed: bool) -> Iterator[str]:
    program = command.program
    if command.shell == "powershell" and {"-uri", "-outfile", "-usebasicparsing"} & {
        word.lower() for word in command.arguments
    }:  # in Windows PowerShell, `curl` and `wget` are aliases of this cmdlet
        program = "invoke-webrequest"
        command = type(command)([program, *command._words], shell=command.shell)
    address_options = fetchers.ADDRESS_OPTIONS[program].split()
    found = command.option_values(*address_options)
    maybe_a_value = -1  # the place after an option that isn't listed
    for part in command._read(""):
        if part.name:
            is_unlisted = part.name[:2] == "--" and not (part.option or part.value)
            maybe_a_value = part.at + 1 if is_unlisted else -1
        elif part.at != maybe_a_value or _is_surely_an_address(part.value, command):
            found.append(part.value)
    if is_fed and (not found or any("{}" in address for address in found)):
        inputs = command.stdin.split()[:_MOST_EXPANSIONS] or [_UNKNOWN]
        found = [one.replace("{}", text) for one in found or ["{}"] for text in inputs]
    yield from filter(None, found)
    if program in fetchers.LIST_OPTIONS:
        options, pattern = fetchers.LIST_OPTIONS[program]
        for name in command.option_values(*options):
            text = command.stdin or None if name == "-" else _text_of(name, command.cwd)
            unread = name if "://" in name else _UNKNOWN
            yield from [unread] if text is None else re.findall(pattern, text)
    if program == "curl":  # these send a request for one host to another
        for option in ("--resolve", "--connect-to"):
            routes = command.option_values(option)
            yield from filter(None, (route.split(":", 2)[-1].strip(":") for route in routes))


def _is_surely_an_address(word: str, command: ShellCommand) -> bool:
    """For a word that may be an option's value: it looks like one, or nothing else could be."""
    if re.match(_LOOKS_LIKE_AN_ADDRESS, word) and not re.fullmatch(_FILE_NAME, word):
        return True
    return word == command._words[-1] and not any("://" in other for other in command._words)


def _text_of(name: str, folder: str | None) -> str | None:
    path = os.path.join(folder or "", os.path.expanduser(name))
    if not (os.path.isabs(path) and os.path.isfile(path)) or os.path.getsize(path) > _LONGEST_LIST:
        return None
    with open(path, encoding="utf-8-sig", errors="replace") as file:
        return file.read()


def _host_of(url: str) -> str:
    """Empty if the shell would fill it in, or programs would disagree, as on `\\` before `@`."""
    from urllib.parse import urlsplit

    try:
        parts = urlsplit(url if re.match(r"\s*[\w+]+:/", url) else f"//{url}")
    except ValueError:
        return ""
    host = (parts.hostname or "").rstrip(".")
    is_plain = re.fullmatch(r"[\w.:-]+", host) and "\\" not in parts.netloc and url[:1] != "@"
    return host if is_plain else ""
