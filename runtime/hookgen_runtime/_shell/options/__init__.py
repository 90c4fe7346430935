"""The option table: which options take a value, and which are spellings of one option.

Each module here has `ROWS`, from a program or a subcommand to its options:

    ROWS = {
        "docker, podman": "-H|--host= --context= -D|--debug",
        "docker rm, docker container rm": "-f|--force -v|--volumes",
        "docker ps, docker logs": "",
    }

    -f|--force      one option in its spellings, with no value
    -m|--message=   it takes a value, joined to it or in the next word
    -S|--gpg-sign?  it may have a value, but only one that is joined to it
    -D>-d,-f        it is short for these options together

A subcommand has the options of the rows above it too. An empty row says that the word is a
subcommand, and so never the value of an option that the table lacks. These words may stand in a
row, and hold for its subcommands as well:

    abbreviates   `--rec` is short for `--recursive`
    whole-words   `-name` is one option and not four, and `--name` is the same
    slashes       options are written `/s` or `/mir`, in any letter case. List them in lower case
    not-inherited this row's options are not those of its subcommands, as with `git -C`

A module may also have `SAME_AS`, from a program to the one whose rows it shares.

To add a program, write its rows and name it in `MODULES`. Rows of one name are joined, also across
modules. A module is loaded only when one of its programs is asked about.
"""

from __future__ import annotations

MODULES = {
    "git": "git",
    "packages": (
        "npm npx pnpm yarn bun bunx pip pip3 pipx uv uvx poetry cargo go make gmake just pytest "
        "gradle gradlew mvn mvnw mise sudo docker podman nerdctl finch kubectl oc k kubecolor"
    ),
    "files": (
        "rm rmdir cp mv ln mkdir find rsync chmod chown chgrp sed patch del erase rd copy move "
        "xcopy robocopy remove-item copy-item move-item rename-item new-item get-childitem "
        "get-content set-content add-content clear-content out-file mktemp"
    ),
    "downloads": "curl wget invoke-webrequest invoke-restmethod",
    "services": (
        "docker podman nerdctl finch docker-compose podman-compose kubectl oc k kubecolor helm "
        "terraform tofu aws awslocal gcloud gsutil az rclone restic vault bao gh glab iptables "
        "ip6tables crontab systemctl lvresize shutdown"
    ),
    "databases": (
        "psql createdb dropdb createuser dropuser pg_restore mysql mariadb mysqladmin "
        "mariadb-admin redis-cli valkey-cli keydb-cli alembic migrate"
    ),
}


class Option:
    def __init__(self, entry: str) -> None:
        names, _, others = entry.partition(">")
        self.spellings = names.rstrip("=?").split("|")
        self.takes_value, self.may_join_value = names[-1] == "=", names[-1] == "?"
        self.short_for = others.split(",") if others else []


class Row:
    """The options of a program or of a subcommand. It is empty for one that the table lacks."""

    def __init__(self, name: str = "", texts: dict[str, str] | None = None) -> None:
        self._name, self._texts = name, texts or {}
        self._below: dict[str, Row] = {}
        self.options: dict[str, Option] = {}
        self.traits: set[str] = set()
        for entry in self._texts.get(name, "").split():
            if entry[0] in "-/":
                option = Option(entry)
                self.options.update(dict.fromkeys(option.spellings, option))
            else:
                self.traits.add(entry)

    def __bool__(self) -> bool:
        return bool(self._texts)

    def has_subcommand(self, word: str) -> bool:
        return f"{self._name} {word}" in self._texts

    def below(self, word: str) -> Row:
        """The row that holds after this operand."""
        word = word if self.has_subcommand(word) else ""
        is_inherited = "not-inherited" not in self.traits
        if is_inherited and not word:
            return self
        if word not in self._below:
            row = self._below[word] = Row(f"{self._name} {word}", self._texts)
            row.traits |= self.traits - {"not-inherited"}
            row.options = {**self.options, **row.options} if is_inherited else row.options
        return self._below[word]

    def find(self, given: str, *, is_cmdlet: bool = False) -> Option | None:
        """The option that is written so, in full or abbreviated."""
        if given in self.options:
            return self.options[given]
        if given[:1] == "/":
            return self.options.get(given.lower())
        if "whole-words" in self.traits:
            return self.options.get(given[1:] if given[:2] == "--" else f"-{given}")
        if is_cmdlet:
            names = [name for name in self.options if name.lower().startswith(given.lower())]
            names = [name for name in names if len(name) == len(given)] or names
        elif "abbreviates" in self.traits:
            names = [name for name in self.options if is_short_for(given, name)]
        else:
            return None
        found = {self.options[name] for name in names}
        return found.pop() if len(found) == 1 else None


def is_short_for(given: str, name: str) -> bool:
    """`--rec` is short for `--recursive`, but `--force` is not for `--force-with-lease`."""
    is_start = len(given) > 2 and given[:2] == "--" and name.startswith(given)
    return is_start and name[len(given) :][:1] != "-"


NO_ROW = Row()
_loaded: dict[str, Row] = {}


def row_of(program: str) -> Row:
    if program not in _loaded:
        names = [name for name, programs in MODULES.items() if program in programs.split()]
        if not names:
            return NO_ROW
        modules = [__import__(f"{__name__}.{name}", fromlist=["ROWS"]) for name in names]
        shared = (getattr(module, "SAME_AS", {}).get(program) for module in modules)
        own = next(filter(None, shared), program)
        texts: dict[str, str] = {}
        for keys, text in (row for module in modules for row in module.ROWS.items()):
            for first, *rest in (key.split() for key in keys.split(", ")):
                if first in (own, program):
                    key = " ".join([program, *rest])
                    texts[key] = f"{texts.get(key, '')} {text}"
                    for end in range(len(rest)):  # `a b c` makes `a b` a subcommand too
                        texts.setdefault(" ".join([program, *rest[:end]]), "")
        _loaded[program] = Row(program, texts)
    return _loaded[program]
