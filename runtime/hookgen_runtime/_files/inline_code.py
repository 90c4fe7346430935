"""Finds the files that a program's code uses by name, where the command line holds that code."""

from __future__ import annotations

import posixpath
import re

from .._shell.expressions import UNKNOWN, CodeReader
from .._shell.inline_code import calls_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Literal

    from .._shell import ShellCommand
    from .._shell.expressions import CodeCall

    Use = Literal["read", "write", "remove"]

# The names of calls, in lower case and without the `Sync` that Node adds to many.
_TREES = {"rmtree", "remove_tree", "rm_rf", "rm_r", "remove_dir", "remove_entry", "rimraf"}
_TREES |= {"remove_entry_secure", "emptydir", "deletedirectory"}
_TREES_IF_RECURSIVE = ("rm", "rmdir", "delete", "remove")
_REMOVE = ("unlink", "rm", "rm_f", "deletefile")
_OPEN = ("open", "fopen")
_READ = {"read_text", "read_bytes", "readfile", "readtextfile", "createreadstream"}
_READ |= {"file_get_contents", "readalltext", "readalllines", "readallbytes"}
_READ_BY_OWNER = {"file": ("read", "readlines"), "io": ("read", "readlines"), "bun": ("file",)}
_WRITE = {"write_text", "write_bytes", "writefile", "appendfile", "writetextfile", "outputfile"}
_WRITE |= {"createwritestream", "writejson", "file_put_contents", "writealltext", "writealllines"}
_WRITE |= {"writeallbytes", "appendalltext", "appendalllines", "to_csv", "to_json"}
_COPY = ("copy", "copy2", "copyfile", "copytree", "cp", "cp_r")
_MOVE = ("move", "rename", "mv")
# Only on one of these is a call with a common name, such as `write` or `copy`, about a path.
_FILE_LIBRARIES = ("os", "shutil", "file", "fileutils", "io", "fs", "promises", "deno", "bun")
_METHODS_OF_PATHS = ("open", "read_text", "read_bytes", "write_text", "write_bytes", "rename")


def files_used_by_code(command: ShellCommand) -> list[tuple[str, Use]]:
    """Each name in a call such as `open("a")` or `fs.writeFileSync("a", text)`, with its use."""
    try:
        return _files_in(calls_in(command, ("",)))
    except RecursionError:
        return _any_string_in("\n".join([*command.arguments, command.stdin]))


def files_used_by_dot_net(line: str) -> list[tuple[str, Use]]:
    """The same for PowerShell's `[IO.File]::WriteAllText("a", $text)`, which is no command."""
    try:
        calls = CodeReader(line, "powershell").calls
    except RecursionError:
        return _any_string_in(line)
    return _files_in(call for call in calls if call.owner == "file")


def _any_string_in(code: str) -> list[tuple[str, Use]]:
    """In code that is too deeply nested to read, any string may name a file that it writes."""
    return [(name, "write") for name in re.split(r"""["']""", code) if name.isprintable() and name]


def _files_in(calls: Iterable[CodeCall]) -> list[tuple[str, Use]]:
    # Code that lists files by a wildcard often goes on to choose among them.
    return [
        (path_in(call, name), use)
        for call in calls
        for names, use in _uses_by(call)
        for name in names
        if name not in ("", UNKNOWN) and "*" not in name and "\n" not in name
    ]


def path_in(call: CodeCall, name: str) -> str:
    """The path from the folder that the program started in."""
    return name if name[:1] in "~$" else posixpath.join(call.folder, name).removeprefix("./")


def _uses_by(call: CodeCall) -> Iterator[tuple[list[str], Use]]:
    name, is_of_files = call.name.removesuffix("sync"), call.owner in _FILE_LIBRARIES
    is_on_a_path = name in _METHODS_OF_PATHS and call.receiver != [UNKNOWN]
    given = [call.receiver, *call.arguments] if is_on_a_path else call.arguments
    first, second = [*(given or [call.named.get("file", [])]), []][:2]
    is_of_files |= is_on_a_path or name != call.name or not call.owner
    if name in _OPEN:
        yield from _opened([first, *given[1:]], call.named.get("mode", []))
    elif name in _READ or name in _READ_BY_OWNER.get(call.owner, ()):
        yield first, "read"
    elif name in _WRITE or (name == "write" and call.owner in ("file", "io", "bun") and second):
        yield first, "write"
    elif (name in (*_COPY, *_MOVE) and is_of_files) or (name, call.owner) == ("replace", "os"):
        yield first if second else [], "read" if name in _COPY else "remove"
        yield second, "write"
    else:
        yield removed_by(call)[0], "remove"


def _opened(given: list[list[str]], named_mode: list[str]) -> Iterator[tuple[list[str], Use]]:
    mode = "".join(named_mode or [*given[1:], []][0])
    if perls := re.match(r"\+?(>>?|<)\s*", mode):  # `open F, ">a"` and `open $f, ">", "a"`
        names = given[2] if given[2:] else [mode[perls.end() :]]
        yield names, "read" if mode[0] == "<" else "write"
    elif given[0] == [UNKNOWN] and given[1:] and not re.fullmatch(r"[a-z+]{0,4}(:.*)?", mode):
        yield given[1], "read"  # `open F, "a.txt"`, where the second argument is no mode
    else:
        yield given[0], "write" if re.match(r"[rbt]*[wax+]", mode) else "read"


def removed_by(call: CodeCall, *, is_dot_net: bool = False) -> tuple[list[str], bool]:
    """The paths that the call removes, if any, and whether it takes all that is under them."""
    name, given = "rimraf" if call.owner == "rimraf" else call.name, call.arguments
    is_recursive = call.named.get("recursive") == ["true"] or ["true"] in given[:2]
    is_tree, name = name == "removesync", name.removesuffix("sync")
    is_tree |= name in _TREES or (is_recursive and name in _TREES_IF_RECURSIVE)
    is_of_files = call.owner in ("os", "file", "fileutils", "deno")
    if not (is_tree or name in _REMOVE or (name in ("remove", "delete") and is_of_files)):
        return [], False
    paths = given[0] if given and given[0] != ["true"] else call.named.get("path", call.receiver)
    if name == "delete" and paths == [UNKNOWN] and not is_dot_net:
        return [], False  # a method of something that need not be a folder
    return paths, is_tree


def text_written_by_code(command: ShellCommand) -> str:
    """The text that the code writes or puts in place of other text, where it spells that out."""
    try:
        calls = calls_in(command, ("",))
    except RecursionError:
        return "\n".join([*command.arguments, command.stdin])
    texts: list[str] = []
    for call in calls:
        name, given = call.name.removesuffix("sync"), call.arguments
        if name in ("write", "writelines", "fwrite", "write_text", "write_bytes") and given:
            texts += given[1] if given[1:] and name in ("write", "fwrite") else given[0]
        elif (name in _WRITE or name in ("replace", "replaceall", "sub", "gsub")) and given[1:]:
            texts += given[1]
    return "\n".join(texts).replace(UNKNOWN, "")
