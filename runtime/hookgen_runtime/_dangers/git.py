"""Asks git what a checkout holds, within a time limit and without changing anything."""

from __future__ import annotations

import os
import time

from .._files.places import checkout_around

MOST_SECONDS = 8.0  # for all the questions about one line
_MOST_FILES_COMPARED = 200
_MOST_COPIES_TRIED = 50
_NO_FILE = "000000"
_QUIET_SETTINGS = ("core.fsmonitor=false", "core.quotePath=true", "protocol.allow=never")
_INHERITED = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR")


class NoAnswer(Exception):
    """Git failed or time ran out, so nobody knows what would be lost."""


class Clock:
    def __init__(self) -> None:
        self._end = time.monotonic() + MOST_SECONDS

    def seconds_left(self) -> float:
        return max(self._end - time.monotonic(), 0.001)

    def check(self) -> None:
        if time.monotonic() > self._end:
            raise NoAnswer(f"the files could not be listed in {MOST_SECONDS:g} seconds")


class StatusEntry:
    """A line of `git status`. `kind` is `?` for untracked, `!` for ignored, or two letters."""

    def __init__(self, path: str, kind: str, staged_blob: str = "") -> None:
        self.path, self.kind, self.staged_blob = path, kind, staged_blob
        self.is_tracked = kind not in ("?", "!")
        self.is_unmerged = kind == "UU"
        self.has_staged_text = self.is_tracked and kind[0] not in ".D"
        self.has_unstaged_text = self.is_tracked and kind[1] not in ".D"


class Repository:
    """The checkout that git finds from a folder. `options` are such as `--git-dir`."""

    def __init__(self, folder: str, clock: Clock, options: tuple[str, ...] = ()) -> None:
        self.folder, self._clock, self._options = folder, clock, options
        self._statuses: dict[tuple[object, ...], list[StatusEntry]] = {}
        self._answers: dict[tuple[object, ...], bytes] = {}

    @property
    def root(self) -> str:
        found = None if self._options else checkout_around(self.folder)
        return found or self.ask("rev-parse", "--show-toplevel").strip()

    def ask(self, *words: str, stdin: str = "", may_say_no: bool = False) -> str:
        return os.fsdecode(self._output(words, os.fsencode(stdin), may_say_no))

    def _output(self, words: tuple[str, ...], stdin: bytes, may_say_no: bool = False) -> bytes:
        key = (*words, stdin)
        if key not in self._answers:
            self._answers[key] = self._run(words, stdin, may_say_no)
        return self._answers[key]

    def _run(self, words: tuple[str, ...], stdin: bytes, may_say_no: bool) -> bytes:
        import subprocess

        from .._files.programs import find_on_path

        if not (git := find_on_path("git")):
            raise NoAnswer("git is not on the hook's PATH")
        settings = [*_QUIET_SETTINGS, *(self._without_filters() if words[0] == "status" else ())]
        command = [git, "--no-optional-locks", "-C", self.folder, *self._options]
        command += [word for setting in settings for word in ("-c", setting)]
        env = {name: value for name, value in os.environ.items() if name not in _INHERITED}
        try:
            done = subprocess.run(
                [*command, *words],
                input=stdin,
                capture_output=True,
                check=False,
                env={**env, "LC_ALL": "C", "GIT_NO_LAZY_FETCH": "1"},
                timeout=self._clock.seconds_left(),
            )
        except subprocess.TimeoutExpired:
            raise NoAnswer(f"git gave no answer in {MOST_SECONDS:g} seconds") from None
        except (OSError, ValueError) as error:
            raise NoAnswer(f"git could not be started: {error}") from None
        if done.returncode not in ((0, 1) if may_say_no else (0,)):
            said = done.stderr.decode(errors="replace").strip().partition("\n")[0]
            raise NoAnswer(f"`git {words[0]}` failed: {said or done.returncode}")
        return done.stdout

    def _without_filters(self) -> list[str]:
        """`git status` would run a filter on each file whose time has changed."""
        keys = self.ask("config", "--list", "--name-only", "-z").split("\0")
        names = {key.rpartition(".")[0] for key in keys if key.startswith("filter.")}
        ends = ("clean=", "process=", "required=false")
        return [f"{name}.{end}" for name in sorted(names) for end in ends]

    def commit(self, revision: str) -> str:
        """The commit's hash, or an empty string if there is none of that name."""
        if not revision or revision[0] == "-" or "\n" in revision:
            return ""
        try:
            asked = ("rev-parse", "--verify", "--quiet", f"{revision}^{{commit}}")
            return self.ask(*asked, may_say_no=True).strip()
        except NoAnswer:  # as `@{upstream}` does on a branch that has none
            self.ask("rev-parse", "--git-dir")
            return ""

    def refs(self) -> dict[str, str]:
        """Each branch, tag and remote branch with its hash, the newest first."""
        listed = self.ask(
            *(
                "for-each-ref",
                "--sort=-committerdate",
                "--format=%(refname) %(objectname) %(symref)",
            ),
            *("refs/heads", "refs/tags", "refs/remotes"),
        )
        rows = (line.split(" ") for line in listed.splitlines())
        return {name: hashed for name, hashed, link in rows if not link}

    def stashes(self) -> list[str]:
        """Their hashes, the newest first."""
        has_any = self.commit("refs/stash")
        return self.ask("rev-list", "--walk-reflogs", "refs/stash", "--").split() if has_any else []

    def status(self, pathspecs: list[str], *, others: bool) -> list[StatusEntry]:
        """What differs from `HEAD`, and with `others` the untracked and ignored files.

        A folder that is wholly untracked or ignored is one entry. Submodules are left out.
        """
        key = (others, *pathspecs)
        if key not in self._statuses:
            self._statuses[key] = self._read_status(pathspecs, others)
        return self._statuses[key]

    def _read_status(self, pathspecs: list[str], others: bool) -> list[StatusEntry]:
        shown = ("-unormal", "--ignored=matching") if others else ("-uno",)
        words = ("status", "--porcelain=v2", "-z", "--no-renames", "--ignore-submodules=all")
        entries, root = [], self.root
        for line in self.ask(*words, *shown, "--", *pathspecs).split("\0"):
            if line[:1] in ("?", "!"):
                entries.append(StatusEntry(f"{root}/{line[2:].rstrip('/')}", line[0]))
            elif line[:1] == "u":
                entries.append(StatusEntry(f"{root}/{line.split(' ', 10)[10]}", "UU"))
            elif line[:1] == "1":
                _, kind, _, _, _, _, _, staged, name = line.split(" ", 8)
                entries.append(StatusEntry(f"{root}/{name}", kind, staged))
        return entries

    def submodules(self) -> list[str]:
        """The folders of those that are checked out."""
        listing = f"{self.root}/.gitmodules"
        if not os.path.isfile(listing):
            return []
        asked = ("config", "-z", "--file", listing, "--get-regexp", r"^submodule\..*\.path$")
        rows = filter(None, self.ask(*asked, may_say_no=True).split("\0"))
        folders = [self.root + "/" + row.partition("\n")[2].strip("/") for row in rows]
        inside = (folder for folder in folders if not {".", "..", ""} & set(folder.split("/")[1:]))
        return [folder for folder in inside if os.path.exists(f"{folder}/.git")]

    def changes(self, old: str, new: str, *more: str) -> dict[str, tuple[str, str]]:
        """The files that differ between two commits, each with its blob before and after."""
        parts = self.ask("diff-tree", "-r", "-z", "--no-renames", old, new, *more).split("\0")
        found = {}
        for facts, name in zip(parts[::2], parts[1::2]):
            old_mode, new_mode, before, after, _ = facts[1:].split(" ")
            found[name] = before * (old_mode != _NO_FILE), after * (new_mode != _NO_FILE)
        return found

    def texts(self, names: list[str]) -> list[bytes]:
        """The content of each object, which is empty for one that doesn't exist."""
        asked = "".join(f"{name if name and name.isprintable() else '-'}\n" for name in names)
        output, at, found = self._output(("cat-file", "--batch"), os.fsencode(asked)), 0, []
        for _ in names:
            start = output.index(b"\n", at) + 1
            size = output[at:start].split()[-1]
            at = start + int(size) + 1 if size.isdigit() else start
            found.append(output[start : max(start, at - 1)])
        return found

    def without_copies(self, files: list[tuple[str, str]], gone: set[str]) -> list[str]:
        """The paths of those files whose text is in no branch, tag, remote or stash.

        Each file is a path and its blob, or no blob for the text on disk. `gone` has the refs and
        stashes that the line removes. Only the tips of the newest refs are tried.
        """
        paths = list(dict.fromkeys(path for path, _ in files))
        if not files or len(files) > _MOST_FILES_COMPARED or not all(map(str.isprintable, paths)):
            return paths
        tips = [one for name, one in self.refs().items() if name not in gone][:_MOST_COPIES_TRIED]
        stashes = [one for one in self.stashes() if one not in gone][:_MOST_COPIES_TRIED]
        copies = ["HEAD", *dict.fromkeys(tips), *stashes, *(f"{one}^3" for one in stashes)]
        names = [f"{copy}:{path[len(self.root) + 1 :]}\n" for path in paths for copy in copies]
        asked = ("cat-file", "--batch-check=%(objectname) %(objectsize)")
        rows = [row.rpartition(" ") for row in self.ask(*asked, stdin="".join(names)).splitlines()]
        sizes = {int(size) for _, _, size in rows if size.isdigit()}
        kept = {blob for blob, _, size in rows if size.isdigit()}
        on_disk = [path for path, blob in files if not blob and _size_of(path) in sizes]
        hashing = ("hash-object", "--no-filters", "--stdin-paths")
        hashed = self.ask(*hashing, stdin="\n".join(on_disk) + "\n").split() if on_disk else []
        blobs = dict(zip(on_disk, hashed))
        lost = (path for path, blob in files if (blob or blobs.get(path)) not in kept)
        return list(dict.fromkeys(lost))


def _size_of(path: str) -> int | None:
    return os.path.getsize(path) if os.path.isfile(path) else None
