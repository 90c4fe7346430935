"""Judges the removal of files."""

from __future__ import annotations

import os
import re
from itertools import islice

from .._files.places import below, checkout_around, entry, has_drive, holds, is_folder, joined, real
from .builds import has_an_outputs_name, is_precious
from .containers import new_container_of
from .earlier import EarlierGit
from .listings import Selection
from .removals import Removal, RemovalReader, has_an_empty_file
from .rules import MOST_COUNTED, denial, listed
from .targets import relative

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .._rules.matches import RuleMatch
    from .._shell import ShellCommand
    from .line import JudgedLine
    from .targets import NamedPath

_SYSTEM_FOLDERS = ("/etc", "/private/etc", "/boot", "/bin", "/sbin", "/lib", "/usr/bin", "/usr/lib")
_PRINTS_NOTHING = (":", "true", "echo", "printf")


def judge_files(command: ShellCommand, line: JudgedLine) -> Iterator[RuleMatch]:
    removals = [*RemovalReader(line.text, line.commands).removals_by(command)]
    removals += [
        Removal(Selection(name, command), name, is_tree=False)
        for name in _overwritten(command, line)
    ]
    for removal in removals:
        yield from judge_removal(removal, line)
    keeps_old = command.program == "ln" or command.has_option("-n", "-b", "-i", "--backup")
    for source, to in () if keeps_old or not command._likely_cwd else line.moves_by(command):
        is_an_edit = not os.path.lexists(source)  # the line writes a new version, and moves it in
        if not is_an_edit and all(to != moved for moved, _ in line.moves):
            yield from _judge_file(to, line)


def _overwritten(command: ShellCommand, line: JudgedLine) -> Iterator[str]:
    """The files that a redirection empties, and those of the system that it replaces."""
    prints_nothing = command.program in _PRINTS_NOTHING and not "".join(command.operands())
    prints_nothing |= command.program in ("cat", "type") and has_an_empty_file(command)
    for name in command.writes:
        written = rf"""\s*["']?{re.escape(name)}"""
        if re.search(f">>{written}", line.text) or name.startswith("/dev/"):
            continue
        is_bare = not command.program and re.search(rf"(^|[;&|\n])\s*>\|?{written}", line.text)
        is_the_systems = any(holds(folder, name) for folder in _SYSTEM_FOLDERS)
        is_a_profile = re.fullmatch(r"(~|\$\{?HOME\}?)/(\.[^/]+|\.ssh/.+)", name)
        if prints_nothing or is_bare or is_the_systems or is_a_profile:
            yield name


def judge_removal(removal: Removal, line: JudgedLine) -> Iterator[RuleMatch]:
    listing = removal.listing
    if listing is None:
        yield denial("unknown-target", target=removal.written)
        return
    container = None if removal.is_remote else new_container_of(listing.command)
    has_moved = any(one.program in ("cd", "pushd") and not one._likely_cwd for one in line.earlier)
    if container and (mounted := container.outside(listing, has_moved=has_moved)) is not None:
        for one in mounted:
            on_the_host = Removal(one, removal.written, is_tree=removal.is_tree)
            on_the_host.is_bulk = removal.is_bulk
            yield from judge_removal(on_the_host, line)
        return
    is_remote = removal.is_remote or listing.command._likely_cwd is None
    folder = None if removal.is_remote else line.folder_of(listing.command)
    targets = line.targets.named_by(listing.word, listing.command.shell, folder)
    is_many = removal.is_tree or removal.is_bulk or bool(re.search(r"[*?]", listing.word))
    if is_remote:
        is_temporary = targets is not None and all(
            _is_temporary_elsewhere(one, line) for one in targets
        )
        if is_many and not is_temporary:
            yield denial("outside-project", target=f"{removal.written}, on another machine")
        elif not is_temporary and is_precious(listing.word):
            yield denial(
                "irreplaceable-file", file=listing.word, reason="holds secrets or a database"
            )
    elif targets is None:
        names = re.split(r"[\\/]", listing.word)
        is_plain = ".." not in names and not re.search(r"[$`%(]", listing.word)
        # In whichever folder the command starts, a build's output has the same name.
        if is_many and not (is_plain and any(map(has_an_outputs_name, names))):
            where = "" if folder or not is_plain else ", in a folder that only the shell knows"
            yield denial("unknown-target", target=removal.written + where)
    else:
        for target in targets:
            yield from _judge_target(target, removal, listing, line)


def _is_temporary_elsewhere(target: NamedPath, line: JudgedLine) -> bool:
    folders = line.places.temporary_folders
    is_inside = target.matches is not None or target.path not in folders
    return is_inside and any(holds(folder, target.path) for folder in folders)


def _judge_target(
    target: NamedPath, removal: Removal, listing: Selection, line: JudgedLine
) -> Iterator[RuleMatch]:
    places, is_pattern = line.places, target.matches is not None
    follows = target.follows_link or is_pattern
    path = line.through_new_links(target.path, follows_last=follows)
    path = real(path) if follows else entry(path)
    is_a_file = os.path.lexists(path) and not is_folder(path)
    if not (is_pattern or removal.is_bulk) and (is_a_file or not removal.is_tree):
        yield from _judge_file(path, line)
        return
    paths = [path]
    if target.matches is not None:
        paths = [real(one) if target.follows_link else entry(one) for one in target.matches]
    paths = [one for one in paths if removal.is_tree or listing.picks or not is_folder(one)]
    searches_temp = (is_pattern or listing.picks) and path in places.temporary_folders
    reached = [one for one in (path, *paths) if one != path or not searches_temp]
    takes_all = removal.is_tree and not listing.picks
    if outside := next((one for one in reached if _is_outside(one, line)), None):
        yield denial("outside-project", target=outside)
    elif takes_all and any(_is_the_project_itself(one, line) for one in paths):
        yield denial("unsaved-files", files="the whole project")
    else:
        lost = (file for one in paths for file in _lost_under(one, removal, listing, line))
        if files := list(islice(lost, MOST_COUNTED)):
            yield denial("unsaved-files", files=_described(files, line))


def _is_the_project_itself(path: str, line: JudgedLine) -> bool:
    project = line.places.project
    is_its_history = holds(f"{project}/.git", path) and holds(path, f"{project}/.git")
    return holds(path, project) or (is_its_history and (has_drive(path) or os.path.exists(path)))


def _is_outside(path: str, line: JudgedLine) -> bool:
    places = line.places
    if holds(path, places.home) and not holds(path, places.project):
        return True
    if places.project_around(path) or places.is_temporary(path):
        return False
    return not (is_listed_as_removable(path, line) or line.has_made(path))


def is_listed_as_removable(path: str, line: JudgedLine) -> bool:
    """A folder that holds the project or the home folder never is."""
    holds_much = holds(path, line.places.project) or holds(path, line.places.home)
    return not holds_much and line.unsaved.removable.matches(path)


def _lost_under(
    path: str, removal: Removal, listing: Selection, line: JudgedLine
) -> Iterator[tuple[str, str]]:
    """Each file that would be lost, with the word for its state."""
    places = line.places
    start = places.project if holds(path, places.project) else path  # as `find /tmp` may reach it
    if places.project_around(start) and os.path.lexists(start):
        root = checkout_around(start)
        earlier = EarlierGit(line, root) if root and line.earlier_git else None
        moved_away = [old for old, new in line.moves if not holds(path, new)]
        for file, kind in line.unsaved.under(start):
            is_safe = any(holds(old, file) for old in moved_away)
            is_safe |= bool(earlier and earlier.has_saved(file, kind))
            is_listed = listing.kinds is None or kind in listing.kinds
            if is_listed and not is_safe and _is_taken(path, file, removal, listing):
                yield file, kind
        if earlier and earlier.upset_by and line.unsaved.tracks_files_under(start):
            yield start, f"may have changes after `{earlier.upset_by}`"
    yield from _moved_into(path, line)


def _moved_into(path: str, line: JudgedLine) -> Iterator[tuple[str, str]]:
    for old, new in line.moves:
        if holds(path, new) or holds(new, path):
            source = joined(old, below(new, path) or ".") if holds(new, path) else old
            if line.places.project_around(source):
                yield from line.unsaved.under(source)
            elif os.path.lexists(source) and _is_outside(source, line):
                yield source, "outside the project"


def _is_taken(root: str, file: str, removal: Removal, listing: Selection) -> bool:
    if listing.picks is None:
        return True
    names = relative(root, file)
    depths = range(len(names) + 1) if removal.is_tree else [len(names)]
    return any(listing.picks(root, "/".join([root, *names[:depth]])) for depth in depths)


def _described(files: list[tuple[str, str]], line: JudgedLine) -> str:
    names = []
    for file, kind in files:
        if kind == "history":
            names.append(line.places.shown(file.rpartition("/.git")[0] + "/.git") + " (history)")
        else:
            names.append(f"{line.places.shown(file)} ({kind})")
    return listed(names)


def _judge_file(path: str, line: JudgedLine) -> Iterator[RuleMatch]:
    places = line.places
    if not os.path.lexists(path) or is_folder(path) or is_listed_as_removable(path, line):
        return
    if places.project_around(path) and not holds(places.project, places.home):
        if is_precious(path) and not os.path.islink(path):
            kind = line.unsaved.kind_of(path)
            if kind == "ignored" or (kind and not checkout_around(path)):
                why = "holds secrets or a database, and git has no copy"
                yield denial("irreplaceable-file", file=places.shown(path), reason=why)
    elif not places.is_temporary(path) and path not in ("/dev/null", "/dev/stdout", "/dev/stderr"):
        yield denial("irreplaceable-file", file=path, reason="is outside the project")
