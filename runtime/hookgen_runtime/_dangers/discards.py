"""Judges the git commands that throw away changes in a checkout."""

from __future__ import annotations

import os
import re
from itertools import islice

from .._files.cleaning import names_cleaned
from .._files.places import checkout_around, holds, joined, real
from .._recipes.checkouts import SWITCH_VALUED
from .earlier import EarlierGit
from .rules import MOST_COUNTED, denial, listed
from .targets import words_in_braces

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from .._rules.matches import RuleMatch
    from .git import StatusEntry
    from .git_commands import GitCommand

_MOST_NAMES_SHOWN = 3


def judge_discard(git: GitCommand) -> Iterator[RuleMatch]:
    action, program = git.action, git.action.program
    has, names = action.has_option, action.operands()
    is_asked = has("-p", "--patch") and not (git.command.stdin or git.command.piped_from)
    if program == "reset" and has("--hard"):
        yield from discards(git, [], staged=True, source="".join(names[:1]))
    elif program == "reset" and has("--merge") and not git.is_merging():
        yield from discards(git, [], staged=True, unstaged=False)
    elif program == "checkout" and not is_asked:
        yield from _by_checkout(git)
    elif program == "switch" and has("-f"):
        yield from discards(git, [], staged=True, source="".join(names[:1]))
    elif program == "restore" and not is_asked and (has("-W") or not has("-S")):
        source = "".join(action.option_values("-s", "--source")[-1:])
        if names or git.gets_more_operands or has("--pathspec-from-file"):
            yield from discards(git, names, staged=has("-S"), source=source)
    elif program == "rm" and has("-f", "--force") and not has("--cached", "-n", "--dry-run"):
        yield from discards(git, names, staged=True)
    elif program == "read-tree" and has("--reset") and has("-u") and not has("-n", "--dry-run"):
        yield from discards(git, [], staged=True, source="".join(names[:1]))
    elif program == "checkout-index" and has("-f", "--force") and not has("--prefix", "--temp"):
        yield from discards(git, names or ["."], staged=False)
    elif program == "clean" and not has("-n") and (has("-f") or _needs_no_force(git)):
        yield from _by_clean(git)
    elif program == "worktree" and names[:1] == ["remove"] and has("-f", "--force"):
        yield from _by_worktree_removal(git, names[1:])
    elif program == "submodule" and has("-f", "--force") and names[:1] in (["deinit"], ["update"]):
        yield from _in_submodules(git, names[1:], removes=names[0] == "deinit")


def _by_checkout(git: GitCommand) -> Iterator[RuleMatch]:
    action = git.action
    names = action.operands(SWITCH_VALUED + " --conflict --pathspec-from-file")
    is_forced = action.has_option("-f")
    if "--" in action.arguments:
        count = len(action.arguments) - action.arguments.index("--") - 1
        source, paths = "".join(names[: len(names) - count][:1]), names[len(names) - count :]
    elif action.has_option("-b", "-B", "--orphan", "--detach", "-t"):
        source, paths = "".join(names[:1]), []
    elif len(names) == 1 and not is_forced and not _may_name_files(git, names[0]):
        return  # a branch, or a file that is gone already
    elif names and git.can_be_checked and not git.repository.commit(names[0]) and names[0] != "-":
        is_a_branch = is_forced and len(names) == 1 and not _may_name_files(git, names[0])
        source, paths = "", [] if is_a_branch else names
    elif names[:1] == ["."]:
        source, paths = "", names
    else:
        source, paths = "".join(names[:1]), names[1:]
    is_fed = git.gets_more_operands and (not source or "--" in action.arguments)
    if paths or is_forced or is_fed or action.has_option("--pathspec-from-file", "-p"):
        yield from discards(git, paths, staged=bool(source) or not paths, source=source)


def _may_name_files(git: GitCommand, word: str) -> bool:
    if word == "." or re.search(r"[*?]|^:|\{.*,|^\$\(git (diff|ls-files|status)", word):
        return True
    return bool(git.folder) and os.path.lexists(joined(git.folder or "", word.replace("\\", "/")))


def _pathspecs(git: GitCommand, words: list[str]) -> list[str]:
    """What only the shell knows may be any file."""
    if git.gets_more_operands:
        return []
    found = []
    for word in words:
        word = word.replace("\\", "/") if git.command.shell != "posix" else word
        if re.search(r"[$`]|^~|^\{\}", word) and not os.path.lexists(
            joined(git.folder or "/", word)
        ):
            paths = git.line.paths_of(word, git.command)
            if not paths:
                return []
            found += paths
        else:
            found += words_in_braces(word)
    return list(filter(None, found))


def discards(
    git: GitCommand, words: list[str], *, staged: bool, unstaged: bool = True, source: str = ""
) -> Iterator[RuleMatch]:
    if not git.can_be_checked:
        yield from git.unchecked()
        return
    repository, earlier, pathspecs = git.repository, git.earlier, _pathspecs(git, words)
    if earlier.upset_by:
        yield _denial(git, f"the changes that `{earlier.upset_by}` leaves in the checkout", [])
        return
    takes_a_side = git.action.has_option("--ours", "--theirs", "-m", "--conflict")
    files = []
    entries = repository.status(pathspecs, others=False)
    for one in entries:
        if earlier.has_saved(one.path, "changed") or (one.is_unmerged and takes_a_side):
            continue
        if git.line.unsaved.removable.matches(one.path):
            continue
        if unstaged and one.has_unstaged_text:
            files.append((one.path, ""))
        if staged and one.has_staged_text and not one.is_unmerged:
            files.append((one.path, one.staged_blob))
    files += [(path, "") for path in _untracked_in_the_way(git, source, pathspecs)]
    lost = git.without_copies(files)
    if git.action.has_option("--recurse-submodules"):
        lost += [one.path for folder in repository.submodules() for one in _changed_in(git, folder)]
    if lost:
        names = [git.line.places.shown(path) for path in lost]
        yield _denial(git, f"the uncommitted changes to {listed(names)}", lost)


def _changed_in(git: GitCommand, folder: str) -> list[StatusEntry]:
    entries = git.line.unsaved.repository(folder).status([], others=False)
    return [one for one in entries if one.has_staged_text or one.has_unstaged_text]


def _untracked_in_the_way(git: GitCommand, source: str, pathspecs: list[str]) -> Iterator[str]:
    """The files that git doesn't track now, and that the revision would replace."""
    repository = git.repository
    commit = repository.commit(source) if source not in ("", "HEAD") else ""
    if commit and repository.commit("HEAD"):
        for name in repository.changes("HEAD", commit, "--diff-filter=A", "--", *pathspecs):
            path = f"{repository.root}/{name}"
            kind = git.line.unsaved.kind_of(path) if os.path.isfile(path) else None
            if kind in ("untracked", "ignored") and not git.earlier.has_saved(path, kind or ""):
                yield path


def _denial(git: GitCommand, loss: str, files: list[str], option: str = "") -> RuleMatch:
    import shlex

    names = [os.path.relpath(path, real(git.folder or "")).replace(os.sep, "/") for path in files]
    which = f" -- {shlex.join(names)}" if 0 < len(names) <= _MOST_NAMES_SHOWN else ""
    stash = f"git stash push{option}{which}"
    return denial("git-discard", command=f"git {git.action.program}", loss=loss, stash=stash)


def _needs_no_force(git: GitCommand) -> bool:
    setting = git.call.settings().get("clean.requireforce", ["true"])[-1]
    return setting.lower() in ("false", "no", "off", "0")


def _by_clean(git: GitCommand) -> Iterator[RuleMatch]:
    if not git.can_be_checked:
        yield from git.unchecked()
        return
    names = names_cleaned(git.action, _pathspecs(git, git.action.operands()), git.repository.ask)
    paths = [joined(real(git.folder or ""), name) for name in names]
    found = _unsaved_under(git, paths)
    if lost := git.without_copies([(path, "") for path in found]):
        names_shown = [git.line.places.shown(path) for path in lost]
        option = " --all" if "ignored" in found.values() else " --include-untracked"
        yield _denial(git, f"{listed(names_shown)}, which git doesn't track", lost, option)


def _unsaved_under(git: GitCommand, paths: Iterable[str]) -> dict[str, str]:
    files = (one for path in paths for one in git.line.unsaved.under(path))
    moves = git.line.moves
    left = (one for one in files if not any(holds(old, one[0]) for old, _ in moves))
    return dict(islice((one for one in left if not git.earlier.has_saved(*one)), MOST_COUNTED))


def _by_worktree_removal(git: GitCommand, words: list[str]) -> Iterator[RuleMatch]:
    if not git.can_be_checked:
        yield from git.unchecked()
        return
    listing = git.repository.ask("worktree", "list", "--porcelain")
    linked = [real(path) for path in re.findall(r"(?m)^worktree (.*)$", listing)[1:]]
    chosen = linked if git.gets_more_operands else []
    for word in words:
        targets = git.line.targets.named_by(word, git.command.shell, git.folder)
        named = [real(path) for one in targets or () for path in one.matches or [one.path]]
        chosen += [
            one for one in linked if targets is None or one in named or one.endswith(f"/{word}")
        ]
    kept = [path for path in chosen if not git.line.places.is_temporary(path)]
    yield from _removes_checkouts(git, kept)


def _in_submodules(git: GitCommand, words: list[str], *, removes: bool) -> Iterator[RuleMatch]:
    if not git.can_be_checked:
        yield from git.unchecked()
        return
    named = [joined(real(git.folder or ""), word) for word in _pathspecs(git, words)]
    folders = git.repository.submodules()
    folders = [one for one in folders if not named or any(holds(path, one) for path in named)]
    if removes:
        yield from _removes_checkouts(git, folders)
    elif lost := [one.path for folder in folders for one in _changed_in(git, folder)]:
        names = listed([git.line.places.shown(path) for path in lost])
        loss, stash = f"the uncommitted changes to {names}", "git submodule foreach git stash push"
        yield denial("git-discard", command="git submodule", loss=loss, stash=stash)


def _removes_checkouts(git: GitCommand, folders: list[str]) -> Iterator[RuleMatch]:
    for folder in (one for one in folders if checkout_around(one) == one):
        earlier = EarlierGit(git.line, folder)
        found = _unsaved_under(git, [folder]).items()
        lost = [
            path for path, kind in found if kind != "history" and not earlier.has_saved(path, kind)
        ]
        if lost:
            names = listed([git.line.places.shown(path) for path in lost])
            stash = f"git -C {git.line.places.shown(folder)} stash push --all"
            yield denial(
                "git-discard", command=f"git {git.action.program}", loss=names, stash=stash
            )
