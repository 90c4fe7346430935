"""Reads the searches of a call: from a search tool's arguments, or from a shell line."""

from __future__ import annotations

import re

from .._wire.json_rules import holds, strings
from .._wire.paths import absolute, split_globs
from .searches import Search
from .uses import folder_of, paths_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._shell import ShellCommand
    from .._wire.tables import Json, SearchPlaces
    from .._wire.tool import Tool

_GREPS = ("grep", "egrep", "fgrep", "zgrep", "ugrep")
_CODE_SEARCHERS = ("rg", "ag", "ack")
_PRINTERS = ("cat", "head", "tail", "nl", "bat", "strings", "get-content")
_LISTERS = ("find", "fd", "ls", "get-childitem", "git")
# These take in text and print none of it.
_SILENT = ("wc", "md5sum", "sha1sum", "sha256sum", "shasum", "cksum", "measure-object", "out-null")
_CONTEXT = ("-A", "-B", "-C", "--after-context", "--before-context", "--context")
_VALUED = " ".join(_CONTEXT) + " -e -f -m --regexp --file --max-count --max-depth --threads"
_GREP_VALUED = f"{_VALUED} -d -D --include --exclude --exclude-dir --directories --label"
_RG_VALUED = f"{_VALUED} -g -t -T -r -j -M -d -E --glob --iglob --type --type-not --replace"
_RG_VALUED += " --color --sort --encoding --max-columns --max-filesize --ignore-file --type-add"
_CMDLET_VALUED = "-Pattern -Path -LiteralPath -Include -Exclude -Filter -Context -Encoding -Depth"


def searches_in(tool: Tool) -> list[Search]:
    if places := tool._entry.get("search"):
        return [_by_a_tool(tool, places)]
    commands, found = tool.commands, []
    for at, command in enumerate(commands):
        search = _by_a_command(command, tool, _lister_for(at, commands))
        if search:
            later = piped_to(command, commands)
            search.prints_lines &= not any(prints_nothing(one, tool) for one in later)
            search.filters = [one for c in later if (one := _by_a_command(c, tool))]
            found.append(search)
    return found


def piped_to(command: ShellCommand, commands: list[ShellCommand]) -> list[ShellCommand]:
    """The commands that its output passes through, in order."""
    chain = [command]
    for later in commands:
        if later.piped_from is chain[-1]:
            chain.append(later)
    return chain[1:]


def prints_nothing(command: ShellCommand, tool: Tool) -> bool:
    """Whether the command shows none of the text that it reads, as `wc` and `grep -q` do."""
    search = _by_a_command(command, tool)
    return command.program in _SILENT or (search is not None and not search.prints_lines)


def _by_a_tool(tool: Tool, places: SearchPlaces) -> Search:
    entry, cwd = tool._entry, tool.cwd
    given = tool._values.get("tool_input")
    arguments = given if isinstance(given, dict) else {}

    def is_met(conditions: list[Json]) -> bool:
        return any(holds(one, arguments) for one in conditions)

    names = [name for name in strings(arguments, *entry.get("paths", ())) if name] or ["."]
    prefix = entry.get("path_prefix", "")
    paths = [absolute(one, cwd) for name in names for one in (name, name.removeprefix(prefix))]
    search = Search(list(dict.fromkeys(paths)))
    # Some tools can be told to take the pattern literally, so both readings count.
    patterns = strings(arguments, places["pattern"])
    search.patterns = [one for text in patterns for one in _readings(text)]
    search.prints_lines = not is_met(places.get("names_only", []))
    search.ignores_case = is_met(places.get("ignores_case", []))
    search.scope = "all" if is_met(places.get("sees_ignored", [])) else "not ignored"
    search.file_types = strings(arguments, places.get("file_type", ""))
    globs = strings(arguments, *entry.get("globs", ()))
    _take_globs(search, [glob.removeprefix(f"{cwd}/") for glob in globs if glob != cwd])
    return search


def _readings(pattern: str) -> list[str]:
    try:
        re.compile(pattern)
    except (re.error, OverflowError, RecursionError):
        # What is no pattern in any dialect can only be meant literally.
        return [pattern if "\\" in pattern or "(?" in pattern else re.escape(pattern)]
    return [pattern, re.escape(pattern)]


def _take_globs(search: Search, lists: list[str]) -> None:
    globs = [glob for text in lists for glob in split_globs(text)]
    search.included += [glob for glob in globs if not glob.startswith("!")]
    search.excluded += [glob[1:] for glob in globs if glob.startswith("!")]


def _lister_for(at: int, commands: list[ShellCommand]) -> ShellCommand | None:
    """The command that lists this one's files, as in `find | xargs grep` and `find -exec grep`."""
    command = commands[at]
    is_fed = "{}" in command.arguments or (at > 0 and commands[at - 1].program == "xargs")
    if not is_fed:
        source = command.piped_from if command._is_cmdlet else None
        return source if source and source.program == "get-childitem" else None
    return next((one for one in reversed(commands[max(at - 5, 0) : at]) if _is_lister(one)), None)


def _is_lister(command: ShellCommand) -> bool:
    return command.program in _LISTERS and (
        command.program != "git" or "ls-files" in command.arguments
    )


def _by_a_command(
    command: ShellCommand, tool: Tool, lister: ShellCommand | None = None
) -> Search | None:
    search, folder = Search([], command), folder_of(command, tool)
    if command.program in _GREPS:
        names = _read_grep(search, command)
    elif command.program in _CODE_SEARCHERS:
        names = _read_code_searcher(search, command)
    elif command.program == "git" and "grep" in command.arguments:
        action = command.subcommand()
        if action.program != "grep":
            return None
        names = _read_git_grep(search, action)
    elif command.program == "select-string":
        names = _read_select_string(search, command)
    elif command.program == "findstr":
        names = _read_findstr(search, command)
    elif command.program in _PRINTERS and lister:
        names = []
    else:
        return None
    if lister:
        names = _read_lister(search, lister)
    elif not names and search.recurses and not (command.piped_from or command.reads):
        names = ["."]
    paths = (path for name in [*names, *command.reads] for path, _ in paths_for(name, folder))
    search.places = [absolute(path, "") for path in paths]
    return search


def _read_common_options(search: Search, command: ShellCommand, valued: str) -> list[str]:
    """Fills in what grep and its successors spell alike. Returns the paths."""

    def has(*options: str) -> bool:
        return command.has_option(*options, valued=valued)

    operands = command.operands(valued)
    search.patterns = command.option_values("-e", "--regexp", valued=valued)
    if has("-f", "--file"):  # its patterns may be any
        search.patterns = []
    elif not search.patterns:
        search.patterns, operands = operands[:1], operands[1:]
    if any("$" in one[:-1].replace("$|", "").replace("\\$", "") for one in search.patterns):
        search.patterns = []  # a variable may hold anything
    search.patterns = [line for one in search.patterns for line in one.split("\n")]
    search.syntax = "literal" if has("-F", "--fixed-strings") else search.syntax
    search.ignores_case = has("-i", "--ignore-case")
    search.is_inverted = has("-v", "--invert-match")
    search.takes_whole_words = has("-w", "--word-regexp")
    counts = command.option_values(*_CONTEXT, valued=valued)
    counts += [word[1:] for word in command.arguments if word[:1] == "-"]
    search.context = max((int(one[:9]) for one in counts if one.isdecimal()), default=0)
    quiet = ("-l", "-c", "-q", "--files-with-matches", "--count", "--quiet", "--silent")
    search.prints_lines = not has(*quiet, "--files-without-match", "--help")
    return operands


def _read_grep(search: Search, command: ShellCommand) -> list[str]:
    valued = _GREP_VALUED
    is_extended = command.has_option(
        "-E", "-P", "--extended-regexp", "--perl-regexp", valued=valued
    )
    search.syntax = "extended" if is_extended or command.program == "egrep" else "basic"
    search.syntax = "literal" if command.program == "fgrep" else search.syntax
    names = _read_common_options(search, command, valued)
    search.prints_lines &= not command.has_option("-L", "--name-only", valued=valued)
    search.recurses = "recurse" in command.option_values("-d", "--directories", valued=valued)
    search.recurses |= command.has_option(
        "-r", "-R", "--recursive", "--dereference-recursive", valued=valued
    )
    _take_globs(search, command.option_values("--include", valued=valued))
    excluded = command.option_values("--exclude", "--exclude-dir", valued=valued)
    search.excluded = [one for text in excluded for one in split_globs(text)]
    return names


def _read_git_grep(search: Search, action: ShellCommand) -> list[str]:
    names = _read_grep(search, action)
    search.recurses = True
    if not action.has_option("--no-index", "--no-exclude-standard"):
        search.scope = "not ignored" if action.has_option("--untracked") else "tracked"
    search.excluded += [re.sub(r"^:([!^]|\(exclude\))", "", one) for one in names if one[:1] == ":"]
    search.included += [name for name in names if "*" in name and name[:1] != ":"]
    return [name for name in names if "*" not in name and name[:1] != ":"]


def _read_code_searcher(search: Search, command: ShellCommand) -> list[str]:
    valued: str = _RG_VALUED

    def has(*options: str) -> bool:
        return command.has_option(*options, valued=valued)

    names = _read_common_options(search, command, valued)
    is_smart = command.program == "ag" or has("-S", "--smart-case")
    search.ignores_case |= is_smart and all(one == one.lower() for one in search.patterns)
    search.prints_lines &= not {"--files", "--type-list"} & set(command.arguments)
    # Each -u lifts one filter of ripgrep's. One lifts both of ag's.
    lifted = sum(
        option in ("-u", "--unrestricted") for _, option, _ in command._parts([*valued.split()])
    )
    lifted = 2 * lifted if command.program == "ag" else lifted
    search.sees_hidden = command.program == "ack" or lifted > 1 or has("--hidden", "-.")
    sees_ignored = command.program == "ack" or lifted or has("--no-ignore", "--no-ignore-vcs")
    search.scope = "all" if sees_ignored else "not ignored"
    search.file_types = command.option_values("-t", "--type", valued=valued)
    _take_globs(search, command.option_values("-g", "--glob", "--iglob", valued=valued))
    return names


def _read_select_string(search: Search, command: ShellCommand) -> list[str]:
    operands = command.operands(_CMDLET_VALUED)
    search.patterns = command.option_values("-Pattern", valued=_CMDLET_VALUED)
    if not search.patterns:
        search.patterns, operands = operands[:1], operands[1:]
    search.syntax = "literal" if command.has_option("-SimpleMatch") else "extended"
    search.ignores_case = not command.has_option("-CaseSensitive")
    search.is_inverted = command.has_option("-NotMatch")
    search.prints_lines = not command.has_option("-Quiet")
    search.recurses = False
    return operands + command.option_values("-Path", "-LiteralPath", valued=_CMDLET_VALUED)


def _read_findstr(search: Search, command: ShellCommand) -> list[str]:
    switches = [word.lower() for word in command.arguments if word[:1] == "/"]
    operands = [word for word in command.arguments if word[:1] != "/"]
    search.patterns = [word[3:] for word in command.arguments if word[:3].lower() == "/c:"]
    if not search.patterns:
        search.patterns, operands = " ".join(operands[:1]).split(), operands[1:]
    letters = "".join(word for word in switches if ":" not in word)
    search.syntax, search.ignores_case = "basic", "i" in letters
    search.is_inverted, search.prints_lines = "v" in letters, "m" not in letters
    search.recurses = "s" in letters
    if not search.recurses:
        return operands
    search.included = [name.replace("*.*", "*") for name in operands]
    return ["."]


def _read_lister(search: Search, lister: ShellCommand) -> list[str]:
    """Narrows the search to the files that the command lists. Returns where that starts."""
    words, search.recurses = lister.arguments, True
    if lister.program == "git":
        is_wide = lister.has_option("-o", "--others")
        search.scope = "not ignored" if is_wide else "tracked"
        return ["."]
    if lister.program == "fd":
        search.sees_hidden = lister.has_option("-H", "-u", "--hidden")
        search.scope = "all" if lister.has_option("-I", "-u", "--no-ignore") else "not ignored"
        search.file_types = lister.option_values("-e", "--extension")
        return ["."]
    if lister.program == "find":
        end = next((at for at, word in enumerate(words) if word[:1] in "-(!"), len(words))
        for at, word in enumerate(words[:-1]):
            if word in ("-name", "-iname", "-path", "-ipath"):
                glob = re.sub(r"^\*/", "**/", words[at + 1])
                is_left_out = words[at - 1] in ("!", "-not") or "-prune" in words[at + 2 : at + 3]
                (search.excluded if is_left_out else search.included).append(glob)
        return words[:end] or ["."]
    valued = _CMDLET_VALUED if lister._is_cmdlet else ""
    names = lister.operands(valued) + lister.option_values("-Path", valued=valued)
    search.sees_hidden = lister._is_cmdlet or lister.has_option("-a", "-A")
    if lister._is_cmdlet:
        _take_globs(search, lister.option_values("-Filter", "-Include", valued=valued))
        search.excluded += lister.option_values("-Exclude", valued=valued)
        search.included += [name for name in names if name.startswith("*.")]
    if not lister.has_option("-R", "-Recurse", valued=valued):
        search.excluded.append("/*/")
    return [name for name in names if name not in search.included] or ["."]
