"""Judges the git commands that delete or move a ref, and so may leave commits with no name."""

from __future__ import annotations

import re

from .._files.disk import text_in
from .._files.git import git_folder
from .._files.places import checkout_around, real
from .._recipes.checkouts import RESETS_A_BRANCH, SWITCH_VALUED
from .rules import MOST_COUNTED, denial, listed
from .targets import fits, words_in_braces

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .._rules.matches import RuleMatch
    from .git_commands import GitCommand

_BRANCHES = "refs/heads/"
_CURRENT = ""  # in place of a ref's name: the branch that is checked out


def judge_commits(git: GitCommand) -> Iterator[RuleMatch]:
    changes = _changes_by(git)
    if changes and not git.can_be_checked:
        yield from git.unchecked()
        return
    moves = [(ref, to) for name, to in changes for ref in _refs_named(git, name)]
    git.line.deleted_refs.update(ref for ref, to in moves if not to)
    for ref, to in moves:
        if lost := _commits_lost(git, ref, to):
            name = ref.split("/", 2)[-1]
            yield denial("git-commits", name=name, commits=listed(lost))


def _changes_by(git: GitCommand) -> list[tuple[str, str]]:
    """Each ref that would change, with the revision that it would get, or none if it is deleted."""
    action, program = git.action, git.action.program
    has, names = action.has_option, action.operands()
    fed = ["$unknown"] * git.gets_more_operands
    if (
        program == "reset"
        and has("--hard", "--keep", "--merge")
        and names[:1] not in ([], ["HEAD"])
    ):
        return [(_CURRENT, names[0])]
    if program == "branch" and has("-f", "-D", "-M", "-C") and not has("-r"):
        if has("-d", "-D"):
            return [(_BRANCHES + name, "") for name in names + fed]
        if has("-m", "-M", "-c", "-C"):
            return [(_BRANCHES + name, ["HEAD", *names][-2]) for name in names[-1:]]
        return [(_BRANCHES + name, [*names, "HEAD"][1]) for name in names[:1]]
    if program == "tag" and has("-d", "--delete"):
        return [(f"refs/tags/{name}", "") for name in names + fed]
    if program == "update-ref" and (names := action.operands("-m")):
        ref = _CURRENT if names[0] == "HEAD" else names[0]
        return [(ref, "")] if has("-d") else [(ref, to) for to in names[1:2]]
    if program in ("checkout", "switch"):
        start = [*action.operands(SWITCH_VALUED), "HEAD"][0]
        if reset := action.option_values(*RESETS_A_BRANCH, valued=SWITCH_VALUED):
            return [(_BRANCHES + reset[0], start)]
        if len(names) == 1 and "--" not in action.arguments and _leaves_a_detached_head(git):
            return [("HEAD", start)]
    return []


def _leaves_a_detached_head(git: GitCommand) -> bool:
    root = git.folder and checkout_around(real(git.folder))
    is_detached = root and not text_in(f"{git_folder(root)}/HEAD").startswith("ref:")
    return bool(is_detached) and not git.is_merging() and not git.earlier.branch()


def _refs_named(git: GitCommand, name: str) -> list[str]:
    if name == _CURRENT:
        branch = git.earlier.branch()
        return [_BRANCHES + branch if branch else "HEAD"]
    if not re.search(r"[$`]|\{\}", name):
        return words_in_braces(name)
    # The names come from other commands, so they are any that those may list.
    feeders = (git.command.parent or git.command)._fed_by + git.command._fed_by
    feeders = feeders or git.line.earlier
    if any(one.program == "git" and one.has_option("--merged") for one in feeders):
        return []
    kind = "/".join(name.split("/")[:2]) + "/"
    current = _BRANCHES + git.earlier.branch()
    refs = [ref for ref in git.repository.refs() if ref.startswith(kind) and ref != current]
    for one in feeders:
        words = one.operands()
        if one.program == "grep" and len(words) == 1 and re.fullmatch(r"[\w/-]+", words[0]):
            refs = [ref for ref in refs if (words[0] in ref[len(kind) :]) != one.has_option("-v")]
        elif one.program == "git" and one.has_option("--list", "-l") and words[1:]:
            refs = [ref for ref in refs if any(fits(ref[len(kind) :], word) for word in words[1:])]
    return refs


def _commits_lost(git: GitCommand, ref: str, to: str) -> list[str]:
    """The commits that only the ref leads to, each as its short hash and its subject."""
    repository, earlier = git.repository, git.earlier
    is_current = ref in ("HEAD", _BRANCHES + earlier.branch())
    if is_current and earlier.has_new_commit and to not in ("HEAD", "@"):
        return ["the commit that this line makes"]
    tip = repository.commit(ref)
    if not tip or ref == "refs/stash":
        return ["every stash"] if tip else []
    current = earlier.branch() or "HEAD"
    new = repository.commit(re.sub(r"^(HEAD|@)(?![\w{])", lambda _: current, to))
    is_checkout = git.action.program in ("checkout", "switch")
    if to and not new and is_checkout and ref == "HEAD":
        return []  # a file, and no branch
    gone = {ref, *git.line.deleted_refs}
    kept = [one for name, one in repository.refs().items() if name not in gone]
    kept += filter(None, [new, *map(repository.commit, earlier.kept)])
    if not is_current and current == "HEAD":
        kept += filter(None, [repository.commit("HEAD")])
    asked = ("rev-list", "--stdin", "--oneline", f"--max-count={MOST_COUNTED}")
    wanted = "".join([f"{tip}\n", *(f"^{one}\n" for one in kept)])
    lost = repository.ask(*asked, stdin=wanted).splitlines()
    others = (
        [new, *(repository.commit(one) for one in (current, "origin/HEAD", "main", "master"))]
        if lost
        else []
    )
    if any(_has_the_changes(git, other, tip) for other in {*others} - {"", tip}):
        return []
    return [f'"{one[:80]}"' for one in lost]


def _has_the_changes(git: GitCommand, other: str, tip: str) -> bool:
    """Whether the work was squashed or rebased into the other commit."""
    repository = git.repository
    base = repository.ask("merge-base", other, tip, may_say_no=True).strip()
    changed = repository.changes(base, tip) if base and base != other else {}
    if not changed:
        return False
    if changed.keys().isdisjoint(repository.changes(tip, other)):
        return True
    return not repository.ask("rev-list", "--cherry-pick", "--right-only", "-1", f"{other}...{tip}")
