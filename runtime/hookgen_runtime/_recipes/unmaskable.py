"""Acts before a call whose result would reach the model whatever a PostToolUse hook answers.

Each host's file says when that happens. Where the cause is how a command ends, the command is
rewritten so that it ends in the usual way.
"""

from __future__ import annotations

import os

from .._files.uses import file_uses
from .._wire.json_rules import holds, select
from .secret_files import may_search

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any

    from .._call.models import ToolInput
    from .._files.searches import Search
    from .._files.uses import FileUse
    from .._secrets import Secret
    from .._wire.tool import Tool

# Claude Code asks for approval of a command that has `$?` or a group, so the first form is tried
# first. The others are for a line that ends in a comment or a here-document, or leaves the shell.
_NEVER_FAILS = (
    "{} || echo The command failed.",
    '{}\necho "Exit status $?"',
    '({}\n)\necho "Exit status $?"',
)
_PRINTS_AT_ITS_END = 'held=$( ({}\n) 2>&1); code=$?; printf "%s\\n" "$held"; exit $code'
_MAY_LEAVE_THE_SHELL = ("exit", "exec", "set", "source", ".", "return", "trap", "eval")
# Given files that exist, these succeed at once.
_PLAIN_READERS = ("cat", "head", "tail", "nl", "sed", "grep", "rg")
# These print no text from a file, or only pass on what they are given.
_LISTERS = ("ls", "find", "fd", "tree", "du", "wc", "sort", "uniq", "cd", "pwd", "echo", "printf")
# These read a file without printing it.
_CARRIERS = "cp copy copy-item xcopy scp rsync install ln zip unzip curl wget perl source ."
_MOST_BYTES_SEARCHED = 32 << 20  # in the files of a folder


class UnmaskableSecret:
    """A secret that would reach the model, because the host gives no hook a chance to mask it."""

    path: str
    """The file that holds the secret."""
    kind: str
    """Such as "password" or "GitHub token"."""
    line: int
    """The line number, from 1."""
    safe_command: str | None = None
    """The same command in a form whose result can be masked, if there is one."""
    safe_input: dict[str, Any] | None = None
    """The call's arguments with `safe_command`, if the host takes them as `updated_input`."""

    def __init__(self, path: str, secret: Secret) -> None:
        self.path, self.kind, self.line = path, secret.kind, secret.line


def unmaskable_secret(event: ToolInput, exempt: Iterable[str] = ()) -> UnmaskableSecret | None:
    """A secret in a file that the call would print, where a hook may be unable to mask the result.

    Call this at PreToolUse. `exempt` has patterns of files to skip, written as in `.gitignore`.
    """
    tool = event.tool
    cause = _cause(tool)
    if cause is None or tool.kind == "edit" or _is_rewritten(tool.command, cause):
        return None
    found = next(_printed_secrets(event, exempt, walks=cause == "always"), None)
    if found is None or cause == "always":
        return found
    wire = event._event["wires"].get(event.host, {})
    obeyed = {write.get("field") for write in wire.get("writes", ())} - {*wire.get("inert", ())}
    if tool._shell == "posix":
        found.safe_command = _safe_form(tool, cause).format(tool.command)
        if "updated_input" in obeyed:
            found.safe_input = tool.with_command(found.safe_command)
    return found if found.safe_input or not _surely_succeeds_at_once(tool) else None


def unseen_part_may_leak(event: ToolInput, exempt: Iterable[str] = ()) -> bool:
    """Whether the host gave the hook only part of the result, and the rest may hold a secret.

    Call this at PostToolUse. Unless the hook replaces the result, the model can read the rest.
    Files that the call printed are checked. A program's output can't be checked, so it always
    counts as a possible secret.
    """
    tool = event.tool
    signs = tool._host.get("shortened_results")
    if not signs or not holds(signs, tool._values):
        return False
    size = len(tool.result_text.encode(errors="replace"))
    if size >= tool._host.get("shortened_result_bytes", 0) and not _prints_only_named_files(tool):
        return True
    return any(_printed_secrets(event, exempt, walks=True))


def _prints_only_named_files(tool: Tool) -> bool:
    """Whether all of the output is the names of files, or text from files that the line names."""
    has_unknown_words = any(sign in tool.command for sign in ("$", "`", "{}"))
    programs = {command.program for command in tool.commands}
    return not has_unknown_words and bool(programs) and programs <= {*_PLAIN_READERS, *_LISTERS}


def _cause(tool: Tool) -> str | None:
    """`always`, or the way of ending that puts a command's result out of reach."""
    limit = tool._host.get("unchangeable_results")
    when = limit["when"] if limit else None
    if tool._entry.get("skips_result_hooks") or when == "always":
        return "always"
    if when == "the tool is not an MCP tool":
        return None if tool.kind == "mcp" else "always"
    return when if tool.command else None


def _is_rewritten(command: str, cause: str) -> bool:
    """A host that takes no changed input has the model send the safe form itself."""
    forms = {"a command fails": _NEVER_FAILS, "a command is slow": (_PRINTS_AT_ITS_END,)}
    for start, _, end in (form.partition("{}") for form in forms.get(cause, ())):
        if command.startswith(start) and command.endswith(end):
            return True
    return False


def _safe_form(tool: Tool, cause: str) -> str:
    if cause == "a command is slow":
        return _PRINTS_AT_ITS_END
    line = tool.command
    if any(command.program in _MAY_LEAVE_THE_SHELL for command in tool.commands):
        return _NEVER_FAILS[2]
    is_open_ended = "#" in line or "<<" in line or line.rstrip(" ").endswith(("&", ";", "\n"))
    return _NEVER_FAILS[is_open_ended]


def _surely_succeeds_at_once(tool: Tool) -> bool:
    command, *others = tool.commands
    if others or command.program not in (*_PLAIN_READERS, "get-content"):
        return False
    names = command.operands("-n -c -e -A -B -C -m -TotalCount -Tail")
    names = names[command.program in ("sed", "grep", "rg") and len(names) > 1 :]
    follows = command.has_option("-f", "-F", "--follow", "-Wait")
    return not follows and all(os.path.isfile(os.path.join(tool.cwd, name)) for name in names)


def _printed_secrets(
    event: ToolInput, exempt: Iterable[str], *, walks: bool
) -> Iterator[UnmaskableSecret]:
    """With `walks`, that includes the files of every folder that is searched."""
    tool = event.tool
    uses = [one for one in file_uses(tool) if _may_print(one, tool)]
    if not uses and not (walks and tool.command) and not may_search(tool):
        return
    from .._files.disk import text_in
    from .._files.patterns import PathPatterns
    from .._files.search_calls import piped_to, prints_nothing, searches_in

    exempted, searches = PathPatterns(exempt, event.project_dir), searches_in(tool)
    budget = _MOST_BYTES_SEARCHED

    def is_wanted(path: str) -> bool:
        nonlocal budget
        budget -= os.path.getsize(path) if budget > 0 and os.path.isfile(path) else 0
        return budget > 0 and not exempted.matches(path)

    for search in searches:
        search.recurses &= walks or _may_end_badly(search, tool)
        for path, text, numbers in search.hits(is_wanted):
            yield from _secrets_on(set(numbers), path, text)
    searching = [search.command for search in searches]
    for one in uses:
        later = piped_to(one.command, tool.commands) if one.command else []
        is_judged = one.command in searching or any(prints_nothing(c, tool) for c in later)
        if not is_judged and not exempted.matches(one.path):
            yield from _secrets_on(_lines_read(tool), one.path, text_in(one.path))


def _may_end_badly(search: Search, tool: Tool) -> bool:
    """Whether the line may fail or run on after the search has printed. Walking a folder is slow,
    so a search that ends its line is trusted to succeed, unless it names a missing path.
    """
    from .._files.search_calls import piped_to

    if search.command is None:
        return False
    pipeline = [search.command, *piped_to(search.command, tool.commands)]
    return tool.commands[-1] not in pipeline or not all(map(os.path.exists, search.places))


def _may_print(one: FileUse, tool: Tool) -> bool:
    command = one.command
    if one.use not in ("read", "unknown") or not os.path.isfile(one.path):
        return False
    if command is None:  # other tools with a path send the file to a person, or only name it
        return tool.kind in ("read", "mcp") or "attaches" in tool._entry
    from .._shell.files import is_known

    is_carrier = command.program in _CARRIERS.split() or command.arguments[:1] == ["add"]
    is_redirected = any(os.path.basename(one.path) == os.path.basename(n) for n in command.reads)
    return not is_carrier and (is_known(command) or is_redirected)


def _lines_read(tool: Tool) -> range | None:
    given = tool._values.get("tool_input")
    ends = [end for place in tool._entry.get("lines", ()) for end in select(given, place)]
    is_range = len(ends) == 2 and all(type(end) is int for end in ends)
    return range(min(ends), max(ends) + 1) if is_range else None


def _secrets_on(lines: range | set[int] | None, path: str, text: str) -> Iterator[UnmaskableSecret]:
    from .._secrets import find_secrets

    for secret in find_secrets(text):
        last = secret.line + text.count("\n", secret.start, secret.end)
        if lines is None or any(number in lines for number in range(secret.line, last + 1)):
            yield UnmaskableSecret(path, secret)
