"""Judges `git stash drop` and `git stash clear`."""

from __future__ import annotations

import re
from collections import Counter

from .._files.disk import text_in
from .earlier import stash_verb
from .rules import denial, listed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .._rules.matches import RuleMatch
    from .git_commands import GitCommand


def judge_stash(git: GitCommand) -> Iterator[RuleMatch]:
    verb, names = stash_verb(git.action)
    if verb not in ("drop", "clear"):
        return
    if not git.can_be_checked:
        yield from git.unchecked()
        return
    earlier, stashes = git.earlier, git.repository.stashes()
    number = _number_of("".join(names[:1]))
    is_one = verb == "drop" and number is not None and not git.gets_more_operands
    lost: list[str] = []
    if earlier.new_stashes and not earlier.applied_stashes and not (is_one and number):
        entries = git.repository.status([], others=True)
        kinds = {
            one.path: {"?": "untracked", "!": "ignored"}.get(one.kind, "changed") for one in entries
        }
        lost = [
            git.line.places.shown(path)
            for path, kind in kinds.items()
            if earlier.has_saved(path, kind)
        ]
    applied = {_number_of(name) for name in earlier.applied_stashes if not earlier.has_discarded}
    for at, stash in enumerate(stashes, len(earlier.new_stashes)):
        is_dropped = (
            not is_one or at == number or (earlier.has_dropped_a_stash and at > (number or 0))
        )
        if is_dropped and at not in applied and not lost:
            lost += _only_in(git, stash)
    if lost:
        yield denial("git-stash", files=listed(lost))


def _number_of(name: str) -> int | None:
    found = re.fullmatch(r"(?:(?:refs/)?stash(?:@\{(\d+)\})?|(\d+))?", name)
    return int(found[1] or found[2] or 0) if found else None


def _only_in(git: GitCommand, stash: str) -> list[str]:
    """The files with a change that neither the checkout nor `HEAD` has."""
    repository = git.repository
    changes = repository.changes(f"{stash}^1", stash)
    if repository.commit(f"{stash}^3"):  # its untracked files
        rows = repository.ask("ls-tree", "-r", "-z", "--full-tree", f"{stash}^3").split("\0")[:-1]
        changes |= {row.partition("\t")[2]: ("", row.split(None, 3)[2]) for row in rows}
    changes = {name: blobs for name, blobs in changes.items() if blobs[1]}
    asked = [one for name, blobs in changes.items() for one in (*blobs, f"HEAD:{name}")]
    texts = iter(text.decode("utf-8-sig", "replace") for text in repository.texts(asked))
    lost = []
    for name, before, after, committed in zip(changes, texts, texts, texts):
        on_disk = [] if git.earlier.has_discarded else [text_in(f"{repository.root}/{name}")]
        if not any(_has_the_change(text, before, after) for text in (committed, *on_disk)):
            lost.append(name)
    return lost


def _has_the_change(text: str, before: str, after: str) -> bool:
    """Whether the text has the lines that the change adds, and lacks those that it removes."""
    if text.splitlines() == after.splitlines():
        return True
    now, old, new = (Counter(one.splitlines()) for one in (text, before, after))
    has_added = all(now[line] >= new[line] for line in new - old)
    return old != new and has_added and all(now[line] <= new[line] for line in old - new)
