"""Reads what a command would remove, in any shell. It does not judge that."""

from __future__ import annotations

import os
import re

from .._files.places import joined
from .._shell.command import ShellCommand
from .._shell.words import Substitution
from .listings import Selection, child_items, cmdlet_values, listed_by
from .targets import fits, relative, words_in_braces

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .targets import Picks

_FEEDERS = ("xargs", "parallel", "find", "fd", "fdfind")
_PLACEHOLDER = r"\{\}|\$\{?[\w@*]+\}?(\.(?i:FullName|PSPath|Path|Name))?"
_EXPAND_GLOBS = ("rimraf", "del", "del-cli", "rd", "rmdir", "erase")
_STRING = r"""(?:'[^']*'|"[^"]*")"""
_RSYNC_DELETES = ("--del", "--delete")
_EMPTY = ("/dev/null", "/dev/zero", "/dev/urandom", "/dev/random", "nul")


class Removal:
    """`listing` is None if the targets can't be known. `written` is for the reason."""

    def __init__(self, listing: Selection | None, written: str, *, is_tree: bool) -> None:
        self.listing, self.written, self.is_tree = listing, written, is_tree
        self.is_bulk = bool(listing and listing.picks)
        self.is_remote = False


class RemovalReader:
    def __init__(self, line: str, commands: list[ShellCommand]) -> None:
        self._line, self._commands = line, commands

    def removals_by(self, command: ShellCommand) -> Iterator[Removal]:
        program, has = command.program, command.has_option
        if program == "rm":
            is_tree = has("-r", "-R", "--recursive")
            yield from self._of(command, command.operands(), is_tree)
        elif program in ("unlink", "shred", "srm", "wipe"):
            names = command.operands("-n -s --iterations --size --random-source")
            yield from self._of(command, names, has("-r", "-R"))
        elif program in ("rimraf", "del-cli", "premove"):
            yield from self._of(command, command.operands(), True)
        elif program in ("pnpm", "yarn", "bun") and (inner := package_program(command)):
            yield from self.removals_by(inner)
        elif program == "find" and "-delete" in command.arguments:
            yield from self._fed(listed_by(command, self._line), "find", False)
        elif program in ("rd", "rmdir", "del", "erase", "deltree"):
            yield from self._by_cmd(command)
        elif program == "remove-item":
            yield from self._by_remove_item(command)
        elif program in ("rsync", "robocopy"):
            yield from _by_mirroring(command)
        elif program in ("mv", "move") and command.operands()[-1:] == ["/dev/null"]:
            yield from self._of(command, command.operands()[:-1], True)
        elif emptied := _emptied_by(command):
            yield from self._of(command, emptied, False)

    def _of(self, command: ShellCommand, words: list[str], is_tree: bool) -> Iterator[Removal]:
        """The removal of these operands, and of those that `xargs` or the like adds."""
        feeder, is_appended = command.parent, True
        while feeder and feeder.program not in _FEEDERS:
            is_appended &= not feeder.program.endswith("sh")  # a shell's code says where they go
            feeder = feeder.parent
        is_xargs = feeder and feeder.program == "xargs"
        marks = feeder.option_values("-I", "-J", "--replace") if feeder and is_xargs else []
        for word in words:
            if command.program in _EXPAND_GLOBS:
                word = "".join(word)  # its quotes were only for the shell
            for mark in (one for one in marks if one and one in word):
                word = word.replace(mark, "{}")
            is_appended &= "{}" not in word
            yield from self._of_word(command, feeder, word, is_tree)
        if feeder and feeder.program != "find" and is_appended and not marks:
            yield from self._fed(self._fed_to(feeder), f"what {feeder.program} is given", is_tree)

    def _of_word(
        self, command: ShellCommand, feeder: ShellCommand | None, word: str, is_tree: bool
    ) -> Iterator[Removal]:
        place = re.match(_PLACEHOLDER, word)
        if isinstance(word, Substitution) and (listed := self._printed(word)) is not None:
            yield from self._fed(listed, word, is_tree)
        elif place and feeder and re.match(r"\{\}|\$\{?[\d@*]", word):
            yield from self._fed(self._fed_to(feeder), word, is_tree, word[place.end() :])
        elif place and (names := self._passed_to_a_function(command, place[0])):
            for name in filter(None, (one + word[place.end() :] for one in names)):
                yield Removal(Selection(name, command), name, is_tree=is_tree)
        elif place and (names := self._written_out(command, place[0])):
            listed = [Selection(name, command) for name in names]
            yield from self._fed(listed, word, is_tree, word[place.end() :])
        elif place and (source := self._source_of(command, place[0])):
            yield from self._fed(listed_by(source, self._line), word, is_tree, word[place.end() :])
        elif feeder and "{}" in word:
            removal = Removal(
                Selection(word.replace("{}", "${unknown}"), command), word, is_tree=is_tree
            )
            removal.is_bulk = True
            yield removal
        else:
            removal = Removal(Selection(word, command), word, is_tree=is_tree)
            removal.is_bulk = isinstance(word, Substitution) and command.shell == "posix"
            yield removal

    def _printed(self, word: Substitution) -> list[Selection] | None:
        sources = word.stream.sources
        return listed_by(sources[-1] if sources else None, self._line)

    def _fed_to(self, feeder: ShellCommand) -> list[Selection] | None:
        if feeder.program not in ("xargs", "parallel"):
            return listed_by(feeder, self._line)
        if ":::" in feeder.arguments:
            words = feeder.arguments[feeder.arguments.index(":::") + 1 :]
            return [Selection(word, feeder) for word in words]
        if feeder.stdin and not feeder.piped_from:
            return [Selection(word, feeder) for word in feeder.stdin.split()]
        return listed_by(feeder.piped_from, self._line)

    def _passed_to_a_function(self, command: ShellCommand, variable: str) -> list[str]:
        """What `$1` may be: that argument of each call of any function of the line."""
        number = variable.strip("${}")
        if not (command._runs_later and number.isdigit() and int(number)) or command.parent:
            return []
        defined = re.findall(r"function\s+([\w:.-]+)|(?<![\w:.-])([\w:.-]+) ?\( ?\)", self._line)
        names = {"".join(pair).lower() for pair in defined}
        if re.search(r"\b(shift|eval|set\s+--)", self._line):
            return []
        calls = (one for call in self._commands if call.program in names for one in call._expanded)
        return ["".join(one.arguments[int(number) - 1 :][:1]) for one in calls]

    def _written_out(self, command: ShellCommand, variable: str) -> list[str]:
        """The strings that a loop of PowerShell goes through."""
        if command.shell != "powershell":
            return []
        if variable == "$_":
            return command.stdin.splitlines()
        loop = re.search(
            rf"(?i){re.escape(variable)} in [@(]*({_STRING}(?:, *{_STRING})*)\)", self._line
        )
        return [one[1:-1] for one in re.findall(_STRING, loop[1])] if loop else []

    def _source_of(self, command: ShellCommand, variable: str) -> ShellCommand | None:
        """The command whose lines a loop puts in the variable."""
        name = variable.strip("${}").partition(".")[0]
        if name.lower() in ("_", "psitem"):
            return command.piped_from
        for one in self._commands:
            if one.program == "read" and name in one.arguments:
                return one.piped_from or one
            if one.program == "for" and one._words[:1] == [name]:
                streams = [word.stream for word in one._words if isinstance(word, Substitution)]
                if len(one._words) == 3 and streams and streams[0].sources:
                    source: ShellCommand = streams[0].sources[-1]
                    return source
        return None

    def _fed(
        self, listed: list[Selection] | None, written: str, is_tree: bool, suffix: str = ""
    ) -> Iterator[Removal]:
        """A removal in bulk, of what another command lists."""
        if listed is None:
            yield Removal(None, written, is_tree=is_tree)
        for listing in listed or ():
            removal = Removal(
                listing.with_suffix(suffix) if suffix else listing, listing.word, is_tree=is_tree
            )
            removal.is_bulk = True
            yield removal

    def _by_cmd(self, command: ShellCommand) -> Iterator[Removal]:
        recurses = command.has_option("/s") or command.program == "deltree"
        names = [
            word for word in command._words if not re.fullmatch(r"(/+[a-zA-Z](:\S*)?)+|-.*", word)
        ]
        if command.program in ("rd", "rmdir", "deltree"):  # without /s they take only empty folders
            yield from self._of(command, names, True) if recurses else ()
            return
        for name in names:  # `del` takes the files of a folder, and with /s a name at any depth
            name = re.sub(r"^([a-zA-Z]:)(?![\\/])", r"\1/", name)
            folder, _, last = name.replace("\\", "/").rpartition("/")
            is_a_folder = last in ("", ".", "..") or os.path.isdir(
                joined(command.cwd or "/", f"{folder or '.'}/{last}")
            )
            if (
                command.program == "del"
                and command.shell == "posix"
                and not command.has_option("/s", "/q", "/f")
            ):
                yield from self._of(command, [name], True)  # the program of the package del-cli
            elif is_a_folder or (recurses and not re.search(r"[*?.]", last)):
                yield Removal(
                    Selection(name, command, _files_named("*", recurses)), name, is_tree=False
                )
            elif recurses:
                start = name[: len(folder) + 1] if "/" in name.replace("\\", "/") else "."
                yield Removal(
                    Selection(start, command, _files_named(last, True)), name, is_tree=False
                )
            else:
                yield from self._of(command, [name.replace("*.*", "*")], False)

    def _by_remove_item(self, command: ShellCommand) -> Iterator[Removal]:
        is_tree = command.has_option("-Recurse")
        paths = cmdlet_values(command)[""]
        if not paths:
            named = [Selection(name, command) for name in command.stdin.splitlines()]
            yield from self._fed(
                named or listed_by(command.piped_from, self._line),
                "what the pipeline gives",
                is_tree,
            )
        elif command.has_option("-Include", "-Exclude", "-Filter"):
            yield from self._fed(child_items(command, lists_children=False), paths[0], is_tree)
        else:
            files = [
                one for one in paths if not re.match(r"(?i)(env|variable|alias|function):", one)
            ]
            yield from self._of(command, files, is_tree)


def package_program(command: ShellCommand) -> ShellCommand | None:
    """`pnpm rimraf` and `yarn workspace web rimraf` start a package's program by its name."""
    words = command.operands("-C -F --dir --cwd --filter")
    words = words[2:] if words[:1] == ["workspace"] else words
    if words[:1] != ["rimraf"]:
        return None
    inner = ShellCommand(words, shell=command.shell)
    is_elsewhere = command.has_option("-C", "-F", "-r", "--dir", "--cwd", "--filter")
    is_elsewhere |= "workspace" in command.arguments
    inner.cwd, inner._likely_cwd = None if is_elsewhere else command.cwd, command._likely_cwd
    return inner


def _files_named(pattern: str, recurses: bool) -> Picks:
    def picks(root: str, path: str) -> bool:
        names = relative(root, path) or [os.path.basename(path)]
        is_named = pattern == "*.*" or fits(names[-1], pattern, ignores_case=True)
        return is_named and (recurses or len(names) == 1)

    return picks


def has_an_empty_file(command: ShellCommand) -> bool:
    return any(word.rpartition("=")[2].lower() in _EMPTY for word in command.arguments)


def _emptied_by(command: ShellCommand) -> list[str]:
    """The files whose text the command would drop, with nothing in its place."""
    program = command.program
    if program == "truncate":
        sizes = command.option_values("-s", "--size")
        shrinks = not any(size[:1] in ("+", ">", "%") for size in sizes)
        return command.operands("-s --size -r --reference") if shrinks else []
    if program == "clear-content":
        return cmdlet_values(command)[""]
    if program in ("cp", "copy") and command.operands()[:1] in (["/dev/null"], ["nul"]):
        return command.operands()[1:]
    if program == "dd" and has_an_empty_file(command):
        return [
            word[3:] for word in command.arguments if word[:3] == "of=" and word[3:8] != "/dev/"
        ]
    return []


def _by_mirroring(command: ShellCommand) -> Iterator[Removal]:
    """A mirror removes what its source lacks."""
    words = [word.lower() for word in command.arguments]
    if command.program == "rsync":
        deletes = any(
            word.startswith(_RSYNC_DELETES) and word != "--delay-updates" for word in words
        )
        if not deletes or command.has_option("-n", "--dry-run", "--list-only", "-b", "--backup"):
            return
        *sources, to = command.operands() or [""]
        keeps = [] if "--delete-excluded" in words else command.option_values("--exclude")
    else:
        if not {"/mir", "/purge", "//mir"} & set(words) or "/l" in words:
            return
        names = [word for word in command._words if not re.fullmatch(r"/+\w+(:.*)?", word)]
        sources, to, keeps = [f"{one}/" for one in names[:1]], "".join(names[1:2]), names[2:]
    for source in sources if to else ():
        source = source.replace("\\", "/")
        name = "" if source.endswith(("/", "/.")) or source == "." else source.rpartition("/")[2]
        picks = _absent_from(joined(command.cwd or "/", os.path.expanduser(source)), keeps)
        is_remote = bool(re.match(r"[^/\\]{2,}:", to)) and not to.startswith("$env:")
        path = to.partition(":")[2] or "." if is_remote else to
        removal = Removal(Selection(f"{path}/{name}", command, picks), to, is_tree=False)
        removal.is_remote = is_remote
        yield removal


def _absent_from(source: str, excluded: list[str]) -> Picks:
    patterns = [one.strip("/") for word in excluded for one in words_in_braces(word)]

    def picks(root: str, path: str) -> bool:
        names = relative(root, path)
        starts = ["/".join(names[:end]) for end in range(1, len(names) + 1)]
        is_kept = any(fits(name, pattern) for name in names + starts for pattern in patterns)
        return not is_kept and not os.path.lexists("/".join([source, *names]))

    return picks
