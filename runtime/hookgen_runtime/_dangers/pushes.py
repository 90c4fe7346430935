"""Judges a push."""

from __future__ import annotations

import re

from .rules import denial, listed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .._rules.matches import RuleMatch
    from .git_commands import GitCommand

_USUAL_DEFAULTS = ("main", "master", "trunk")


def judge_push(git: GitCommand) -> Iterator[RuleMatch]:
    has, names = git.action.has_option, git.action.operands()
    if has("-n", "--dry-run"):
        return
    specs = names if has("--repo") else names[1:]
    deleted = specs if has("-d") else [one[1:] for one in specs if re.match(r"\+?:.", one)]
    if has("-f", "--mirror") or any(re.match(r"\+(?!:.)", one) for one in names):
        yield denial("forced-push", onto="")
    elif deleted or has("-d", "--prune"):
        yield denial("deleting-push", refs=listed(deleted) or "branches")
    elif has("--force-with-lease") and (branch := _default_branch_among(git, names)):
        yield denial("forced-push", onto=f" onto the default branch, {branch},")


def _default_branch_among(git: GitCommand, names: list[str]) -> str | None:
    from .._recipes.checkouts import Checkout, short_name
    from .._recipes.pushes import pushed_to

    if not git.can_be_checked or not git.is_in_a_checkout:
        branches = [short_name(spec.rpartition(":")[2]) for spec in names[1:]]
        return next((name for name in branches if name in _USUAL_DEFAULTS), None)
    heads = git.repository.ask("for-each-ref", "--format=%(symref:lstrip=3)", "refs/remotes/*/HEAD")
    defaults = heads.split() or _USUAL_DEFAULTS
    git.call.folder = git.folder
    branches = pushed_to(git.call, Checkout(git.earlier.branch()))
    return next((name for name in branches if name in defaults), None)
