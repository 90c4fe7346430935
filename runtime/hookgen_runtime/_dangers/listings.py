"""Knows which files a command lists, for a removal that gets its operands from that command."""

from __future__ import annotations

import os
import re

from .._shell.command import ShellCommand
from .finds import found_by
from .targets import fits, relative

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from .targets import Picks

# What these print is some of what they are given.
_FILTERS = {"head", "tail", "sort", "uniq", "tee", "tac", "shuf", "tr", "grep", "egrep", "rg"}
_FILTERS |= {"where-object", "sort-object", "select-object", "foreach-object", "cat"}
_FD_VALUED = "-e -t -d -E -S -j -c -o --extension --type --max-depth --exclude --size --search-path"
_FD_VALUED += " --changed-within --changed-before --min-depth"
_FD_ACTIONS = ("-x", "-X", "--exec", "--exec-batch")
_NAME_TEST = r"(?i)\b(name|extension)\s+-[ci]?(eq|like|in|match)\s+"
_NAME_TEST += r"""([@(\s]*(?:['"][^'"]*['"][\s,]*)+|[\w.*]+)"""


class Selection:
    """What a word of a command names. With `picks`, it is only some of the entries under that."""

    def __init__(self, word: str, command: ShellCommand, picks: Picks | None = None) -> None:
        self.word, self.command, self.picks = word, command, picks
        self.kinds: set[str] | None = None  # such as `untracked`, if git lists only those

    def with_suffix(self, suffix: str) -> Selection:
        """As `{}/cache` changes what `find` lists."""
        picks = self.picks
        if not suffix or not picks:
            return Selection(self.word + suffix, self.command, picks)

        def picks_with_suffix(root: str, path: str) -> bool:
            start = re.split(r"[*?[]", suffix)[0].rstrip("/")
            return path.endswith(start) and picks(root, path.removesuffix(start))

        return Selection(self.word, self.command, picks_with_suffix)


def listed_by(command: ShellCommand | None, line: str) -> list[Selection] | None:
    """All that the command may print, or None if that can't be known."""
    if command is None:
        return None
    found: list[Selection] = []
    for one in command._expanded:
        listed = _listed_by(one, line)
        if listed is None:
            return None
        found += listed
    return found


def _listed_by(command: ShellCommand, line: str) -> list[Selection] | None:
    program = command.program
    if program in _FILTERS and command.piped_from:
        listed = listed_by(command.piped_from, line)
        test = _name_test(line) if program == "where-object" else _grep_test(command)
        return listed and [_narrowed(one, test) for one in listed] if test else listed
    if program == "find":
        return [Selection(start, command, picks) for start, picks in found_by(command)]
    if program in ("fd", "fdfind"):
        return _by_fd(command)
    if program in ("get-childitem", "get-item", "resolve-path"):
        return child_items(command, lists_children=program == "get-childitem")
    if program == "ls":
        words = command.operands("-I -w") or ["*"]
        return [Selection(word, command) for word in words]
    if program in ("echo", "write-output", "printf"):
        words = command.operands()[program == "printf" :]
        return [Selection(name, command) for word in words for name in re.split(r"\\n|\s", word)]
    if program in ("grep", "rg") and command.has_option("-l", "-L", "--files-with-matches"):
        starts = command.operands()[0 if command.has_option("-e") else 1 :] or ["."]
        return [Selection(word, command, _is_outside_git) for word in starts]
    if program == "git" and command.subcommand().program == "ls-files":
        return _by_ls_files(command)
    return None


def _is_outside_git(root: str, path: str) -> bool:
    return ".git" not in relative(root, path) and not os.path.isdir(path)


def _by_ls_files(git: ShellCommand) -> list[Selection] | None:
    action = git.subcommand()
    if action.has_option("-d", "--deleted"):
        return []
    if git.has_option("-C"):
        return None
    patterns = action.operands()
    kinds = {"changed"}
    if action.has_option("-o", "--others"):
        kinds = (
            {"untracked"} if action.has_option("--exclude-standard") else {"untracked", "ignored"}
        )
        kinds = {"ignored"} if action.has_option("-i", "--ignored") else kinds

    def picks(root: str, path: str) -> bool:
        name = "/".join(relative(root, path))
        wanted = (fits(name, one) or name.startswith(one.rstrip("/") + "/") for one in patterns)
        return _is_outside_git(root, path) and (patterns in ([], ["."]) or any(wanted))

    listing = Selection(".", git, picks)
    listing.kinds = kinds
    return [listing]


def _narrowed(listing: Selection, test: Callable[[str], bool]) -> Selection:
    picks = listing.picks

    def picks_fewer(root: str, path: str) -> bool:
        if picks:
            return picks(root, path) and test(path)
        # `ls` names a folder's entries, or the matches of a pattern.
        return len(relative(root, path)) <= ("*" not in listing.word) and test(path)

    narrowed = Selection(listing.word, listing.command, picks_fewer)
    narrowed.kinds = listing.kinds
    return narrowed


def _grep_test(command: ShellCommand) -> Callable[[str], bool] | None:
    """Only plain alternatives of names and endings are followed."""
    patterns = command.operands()
    if command.program not in ("grep", "egrep", "rg") or len(patterns) != 1:
        return None
    parts = re.split(r"\\?\|", patterns[0].replace("\\.", ".").strip("()"))
    if not all(re.fullmatch(r"\^?[\w./-]+\$?", part) for part in parts):
        return None
    texts = [part.strip("^$").lower() for part in parts]
    if command.has_option("-v"):
        return lambda path: os.path.basename(path) not in [part.strip("^$") for part in parts]
    start = len(command.cwd or "")
    return lambda path: any(text.lstrip("./") in path[start:].lower() for text in texts)


def _name_test(line: str) -> Callable[[str], bool] | None:
    """The names that a line's one `Where-Object` asks for. The reader keeps no script block."""
    tests = re.findall(_NAME_TEST, line)
    if (
        not tests
        or len(tests) <= len(re.findall(r"(?i)\s-or\s", line))
        or re.search(r"(?i)-not\b|!", line)
    ):
        return None
    patterns = []
    for field, operator, values in tests:
        for value in re.findall(r"""['"]([^'"]*)['"]""", values) or [values]:
            if operator.lower() != "match":
                patterns.append("*" * (field.lower() == "extension") + value)
            elif re.fullmatch(r"[\w|^$()\\.-]+", value):
                patterns += [f"*{one}*" for one in re.sub(r"[$^()\\]", "", value).split("|")]
            else:
                return None
    return lambda path: _fits_any(os.path.basename(path), patterns)


def _fits_any(name: str, patterns: list[str]) -> bool:
    return any(fits(name, pattern, ignores_case=True) for pattern in patterns)


def cmdlet_values(command: ShellCommand) -> dict[str, list[str]]:
    """The paths, under an empty name, and each option's values. `a, b` is two values."""
    found: dict[str, list[str]] = {"": []}
    listing = ""  # the option whose list of values may go on
    for part in command._read(""):
        name = (part.option.spellings[0] if part.option else part.name).lower()
        if name:
            listing = name if name in ("-include", "-exclude") else ""
        key = "" if name in ("-path", "-literalpath") else name or listing
        values = [part.value]
        if part.value.startswith("@("):
            values = re.findall(r"""['"]([^'"]*)['"]""", part.value) or values
        found.setdefault(key, []).extend(values)
    return found


def child_items(command: ShellCommand, *, lists_children: bool) -> list[Selection]:
    """What `Get-ChildItem` lists, or what the like options of `Remove-Item` leave of its paths."""
    values, has = cmdlet_values(command), command.has_option
    paths, included = values[""] or ["."], values.get("-include", []) + values.get("-filter", [])
    if lists_children and len(paths) == 2 and "*" in paths[1] and not included:
        paths, included = paths[:1], paths[1:]
    excluded, recurses = values.get("-exclude", []), has("-Recurse", "-Depth")
    if not (lists_children or included or excluded):
        return [Selection(path, command) for path in paths]

    def listing(path: str) -> Selection:
        folder, name = (
            re.split(r"[\\/](?=[^\\/]*$)", path) if re.search(r"[\\/]", path) else (".", path)
        )
        is_pattern = "*" in name or "?" in name

        def picks(root: str, entry: str) -> bool:
            names = relative(root, entry)
            if not names:
                return not os.path.isdir(entry)
            is_hidden = lists_children and ".git" in names and not has("-Force", "-Hidden")
            is_other_kind = has("-File") if os.path.isdir(entry) else has("-Directory")
            return (
                (recurses or len(names) == 1)
                and not (is_hidden or is_other_kind or _fits_any(names[-1], excluded))
                and (not is_pattern or name == "*.*" or _fits_any(names[-1], [name]))
                and (not included or _fits_any(names[-1], included))
            )

        return Selection(folder or "/" if is_pattern else path, command, picks)

    return [listing(path) for path in paths]


def _by_fd(command: ShellCommand) -> list[Selection] | None:
    words = command._words
    end = next((at for at, word in enumerate(words) if word in _FD_ACTIONS), len(words))
    own = ShellCommand(["fd", *words[:end]])
    pattern, *starts = own.operands(_FD_VALUED) or [""]
    starts += own.option_values("--search-path", valued=_FD_VALUED)

    def has(*names: str) -> bool:
        return own.has_option(*names, valued=_FD_VALUED)

    endings = [
        f"*.{one.lstrip('.')}" for one in own.option_values("-e", "--extension", valued=_FD_VALUED)
    ]
    types = {one[:1] for one in own.option_values("-t", "--type", valued=_FD_VALUED)}
    is_glob = has("-g", "--glob")
    try:
        expression = re.compile(
            "" if is_glob or has("-p", "--full-path") else pattern, re.IGNORECASE
        )
    except re.error:
        return None

    def picks(root: str, path: str) -> bool:
        names = relative(root, path)
        is_hidden = any(name[0] == "." for name in names) and not has("-H", "--hidden", "-u")
        is_other_type = "e" in types or types == ({"f"} if os.path.isdir(path) else {"d"})
        return (
            bool(names and not is_hidden and not is_other_type and expression.search(names[-1]))
            and (not is_glob or _fits_any(names[-1], [pattern.rpartition("/")[2]]))
            and (not endings or _fits_any(names[-1], endings))
        )

    return [Selection(start, command, picks) for start in starts or ["."]]
