"""A checkout as the earlier commands of a line would leave it."""

from __future__ import annotations

import os
import re

from .git_calls import GitCall, inside

CREATES_A_BRANCH = ("-b", "-c", "--create", "--orphan")
RESETS_A_BRANCH = ("-B", "-C", "--force-create")
SWITCH_VALUED = " ".join((*CREATES_A_BRANCH, *RESETS_A_BRANCH))


class Checkout:
    def __init__(self, branch: str) -> None:
        self.branch = branch  # empty if there is none, or it can't be known
        self.previous: str | None = None  # None until the line switches
        self.upstreams: dict[str, str] = {}  # of the branches that the line creates
        self.may_have_other_branches = False  # than those that git lists now
        self.has_just_switched = False

    def switch_to(self, branch: str) -> None:
        self.previous, self.branch, self.has_just_switched = self.branch, branch, True

    def follow_switch(self, call: GitCall) -> None:
        """Follows `git switch` or `git checkout`, unless it is sure to fail or not to run."""
        action = call.action
        if call.follows_a_failure and self.has_just_switched:
            return
        self.has_just_switched = False
        names = action.operands(SWITCH_VALUED)
        created = action.option_values(*CREATES_A_BRANCH, valued=SWITCH_VALUED)
        if created and not self.may_have_other_branches and created[0] in local_branches(call):
            return
        if new := created or action.option_values(*RESETS_A_BRANCH, valued=SWITCH_VALUED):
            is_tracking = names and not action.has_option("--no-track", valued=SWITCH_VALUED)
            start = call.ask("rev-parse", "--symbolic-full-name", *names[:1]) if is_tracking else ""
            self.upstreams[new[0]] = "".join(re.findall(r"^refs/remotes/[^/]+/(.+)", start))
            self.switch_to(new[0])
        elif action.has_option("--detach", "-d"):
            self.switch_to("")
        elif len(names) != 1 or "--" in action.arguments[:-1] or names[0] in ("HEAD", "@"):
            return
        elif action.has_option("-t", "--track"):
            self.switch_to(names[0].partition("/")[2])
        elif names[0] in ("-", "@{-1}"):
            asked = ("rev-parse", "--abbrev-ref", "@{-1}")
            self.switch_to(call.ask(*asked) if self.previous is None else self.previous)
        elif self._can_switch_to(call, names[0]):
            self.switch_to(names[0])

    def _can_switch_to(self, call: GitCall, name: str) -> bool:
        if name in self.upstreams or call.ask("show-ref", "--", name):
            return True
        if call.action.program == "checkout":  # it also takes files, and commits
            is_there = call.folder and os.path.exists(inside(call.folder, [name]))
            if "$" not in name and (is_there or call.ask("ls-files", "--", name)):
                return False
            if call.ask("rev-parse", "--verify", "--quiet", f"{name}^{{commit}}"):
                return True
        return self.may_have_other_branches or not call.folder or bool(re.search(r"[$`]", name))


def local_branches(call: GitCall) -> list[str]:
    return call.ask("for-each-ref", "--format=%(refname:lstrip=2)", "refs/heads").split()


def short_name(ref: str) -> str:
    return ref.lstrip("+").removeprefix("refs/").removeprefix("heads/")
