"""The files that commands use. A row has the use of the operands, or `name` if there is none.

`_` is a pattern that comes first. `-o=write` is the use of a value, and `-i:write` changes the row.
"""

from __future__ import annotations

import os
import re

from .command import ShellCommand
from .runners import started_by

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

_GREP = "_ unknown -e= -f=read -A= -B= -C= -m= --regexp= --include=unknown"
_GREP += " --file=read --context= --after-context= --before-context= --max-count="
_DIFF = "-S= -G= --grep= --stat:name --numstat:name --name-only:name --name-status:name"
_ANY = " --exclude= --exclude-dir= --env-file= -Exclude= -Value= -Encoding= -ErrorAction="
_ANY += " --title= --body= --search= --message= --jq= --sort="
_ANY += " --kubeconfig= --key-file= --cred-file="  # the program signs in with these
_GIVE_THE_PATTERN = {"-e", "-f", "--regexp", "--file", "-Pattern"}
_REVISION = r"\A[^.:]*\Z|\w\.\.\.?\w"  # a branch or a range, unless there is such a file
_ROWS = {
    "echo printf ls dir test [ [[ stat file wc du cd mkdir basename dirname realpath readlink fd "
    "tree export git ssh-add locate sha256sum md5sum test-path resolve-path get-item get-childitem "
    "write-output write-host write-warning write-error": "name",
    "git-show git-diff git-blame git-cat-file": f"read {_DIFF}",
    "cat head tail less more bat nl xxd base64 cut dd diff type get-content git-add tac od hexdump "
    "strings paste column fold rev uniq zcat": "read",
    "git-log": f"name -p:read --patch:read {_DIFF}",
    "grep egrep fgrep ugrep git-grep findstr": _GREP, "unzip": "unknown -d=write",
    "rg ag ack": f"{_GREP} -t= -T= -g=unknown --type= --glob=unknown --iglob=unknown --files:name",
    "select-string": "_ read -Pattern= -Path=read -Context=",
    "sed awk gawk": "_ read -e= -f=read -v= -F= -i:write --in-place:write",
    "jq": "_ unknown", "yq": "_ unknown -o= -p= -i:write",
    "perl": "unknown -e= -M= -i:write", "zip": "unknown -x=",
    "curl sort": "unknown -o=write --output=write -d=unknown --cacert= --cert= --key=",
    "wget invoke-webrequest": "unknown -O=write -OutFile=write", "find": "name -delete:write",
    "tee sponge touch truncate chmod chown ed vi vim nano set-content add-content "
    "clear-content out-file new-item tee-object": "write",
    "doctl hcloud scw rclone s3cmd vultr-cli": "unknown --config=",
    "patch": "name",  # its files are in the patch
    "copy xcopy": "copy", "scp": "copy -i= -o= -F= -P=", "rsync": "copy -e= --rsh=",
    "git-checkout git-restore git-clean": "write -b= -e= --staged:name --worktree:write",
    "rm rmdir unlink shred trash rimraf del erase rd remove-item git-rm": "remove --cached:name",
    "cp ln install copy-item": "copy -t=write -Destination=write",
    "mv move ren git-mv move-item rename-item": "move -t=write -Destination=write",
}  # fmt: skip
_ROW_OF = {name: row for names, row in _ROWS.items() for name in names.split()}
_NO_PART = r"^:[!^(].*|^(\w+=)?(@|\S{2,}:(?![/\\]))?"  # git's :!a, and of=a, @a or HEAD:a


def files_used(commands: list[ShellCommand]) -> list[tuple[str, str]]:
    """The files that these commands use, as pairs of a path and a use.

    A relative path starts from the folder that the line starts in. The use is `read`, `write`,
    `remove` or `unknown`. In a handler, prefer `file_uses`, which covers file tools too.
    """
    start = os.path.join(commands[0]._likely_cwd or ".", "") if commands else ""
    found: list[tuple[str, str]] = []
    for command, uses in uses_by_command(commands):
        folder = os.path.join(command._likely_cwd or start, "").removeprefix(start)
        found += [(os.path.join(folder, os.path.expanduser(name)), use) for name, use in uses]
    return found


def uses_by_command(
    commands: list[ShellCommand],
) -> Iterator[tuple[ShellCommand, list[tuple[str, Any]]]]:
    """Each command with its files, which count from the folder that it starts in."""
    listed: list[str] = []
    for before, one in zip([ShellCommand([]), *commands], commands):
        listed = listed if one.piped_from or "{}" in one.arguments else []
        is_fed = "{}" in one.arguments or before.program == "xargs" or one._is_cmdlet
        fed = listed if is_fed and is_known(one) else []
        uses = [use for expanded in one._expanded for use in _uses(expanded, fed)]
        if one.program in ("find", "ls", "get-childitem", "get-item"):
            sought = {name for each in one._expanded for name in _sought("\0".join(each.arguments))}
            listed = [n for n, use in uses if use and n in sought and n not in (".", "./")][:20]
        for expanded in one._expanded:
            uses += [(name, "read") for name in expanded.reads]
            uses += [(name, "write") for name in expanded.writes]
        yield one, [(str(name), use) for name, use in uses if use not in ("", "name")]


def is_known(command: ShellCommand) -> bool:
    """Whether the table says what the program does with its files."""
    return command.program in _ROW_OF


def _sought(words: str) -> set[str]:
    """The words of a `find`, joined by NUL, without its actions and what it leaves out."""
    pruned, _, rest = words.rpartition("\0-prune\0-o\0")
    words = re.split("\0[-(]", pruned)[0] + "\0" + rest
    return set(re.split("\0(?:-exec|-not|!)", words)[0].split("\0"))


def _uses(command: ShellCommand, listed: list[str]) -> list[tuple[str, str]]:
    row = _ROW_OF.get(command.program) or ("name" if any(started_by(command)) else "unknown")
    folder, takes_revisions = "", False
    if command.program == "git":
        words, command = command.arguments, command.subcommand()
        own = ShellCommand(["git", *words[: -len(command.arguments) - 1]])
        folder = os.path.join("", *own.option_values("-C")[-20:])[-1000:]
        row = _ROW_OF.get(f"git-{command.program}", row)
        takes_revisions = command.program in ("show", "diff", "checkout") and "--" not in words
    elif command.program == "yq" and command.operands()[:1] in (["e"], ["eval"]):
        command = ShellCommand(["yq", *(w for w in command.arguments if w not in ("e", "eval"))])
    elif command.program == "jq":  # these options take two words
        line = re.sub("\0--arg(json)?(\0[^\0]*){2}", "", "\0".join(["jq", *command.arguments]))
        command = ShellCommand(line.split("\0"))
    use, *options = (row.removeprefix("_ ") + _ANY).split()
    values = dict(one.split("=") for one in options if "=" in one)
    for option, other in (one.split(":") for one in options if ":" in one):
        use = other if command.has_option(option, valued=" ".join(values)) else use
    given = list(command._parts([*values], tuple(values)))
    meant = [(v, next((n for n in values if command._means(o, n)), "")) for _, o, v in given if o]
    uses = [(v, values.get(option, "unknown")) for v, option in meant if v and use != "name"]
    start = row[0] == "_" and _GIVE_THE_PATTERN.isdisjoint(option for _, option in meant)
    end = 1 if command.program in ("set-content", "add-content") else None  # then comes the text
    names = [value for _, option, value in given if value and not option][start:end] + listed
    if use in ("copy", "move"):
        to = {how: n for n, how in uses}.get("write") or (names.pop() if names[1:] else ".")
        uses += [(to, "write"), *((f"{to}/{os.path.basename(name)}", "write") for name in names)]
        use = "read" if use == "copy" else "remove"
    uses = [(name, "write" if name[:3] == "of=" else use) for name in names] + uses
    if takes_revisions and use != "name":
        uses = [(n, how and "unknown" if re.search(_REVISION, n) else how) for n, how in uses]
    return [(os.path.join(folder, _file_in(name)), use) for name, use in uses]


def _file_in(word: str) -> str:
    return re.sub(_NO_PART, "", word) if ":" in word or "=" in word or "@" in word else word
