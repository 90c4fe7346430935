"""Works out the branches that a line of git commands would change."""

from __future__ import annotations

import os
import re

from .git_calls import COMMITS, GitCall, git_calls, inside

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._shell import ShellCommand
    from .._wire.tool import Tool
    from .checkouts import Checkout

_CHANGES_NOTHING = ("--abort", "--quit", "--dry-run", "--help", "-h")
_REBASE_STEPS = ("--continue", "--skip", "--edit-todo", "--show-current-patch")
_FOLLOWED = {*COMMITS, "push", "pull", "fetch", "rebase", "reset", "update-ref", "branch"}
_FOLLOWED |= {"switch", "checkout", "worktree", "init", "clone", "remote"}


def branches_changed(tool: Tool) -> list[str]:
    """The branches that a call would commit to, move, delete or push to, by their short names.

    It follows `cd`, `git switch`, git's aliases and its push settings. Bringing a branch up to date
    with the remote branch of the same name, as `git pull` does, is not counted.
    """
    line = _Line(tool)
    names = dict.fromkeys(name for command in tool.commands for name in line.run(command))
    return [name for name in names if name and not name.startswith(("tags/", "remotes/"))]


class _Line:
    def __init__(self, tool: Tool) -> None:
        self._tool = tool
        self._checkouts: dict[str, Checkout] = {}  # by their roots
        self._made: dict[str, Checkout] = {}  # those that the line itself makes
        self._has_cloned = False

    def run(self, command: ShellCommand) -> list[str]:
        if command.program == "gh":
            self._has_cloned |= command.arguments[:1] == ["repo"]
            if command.arguments[:2] == ["pr", "checkout"]:
                self._checkout_of(GitCall(command)).switch_to("")
        calls = (call for call in git_calls(command) if call.action.program in _FOLLOWED)
        return [name for call in calls for name in self._run_git(call)]

    def _checkout_of(self, call: GitCall) -> Checkout:
        from .checkouts import Checkout

        for root, checkout in self._made.items():
            if os.path.join(call.folder or "", "").startswith(os.path.join(root, "")):
                return checkout
        if call.is_in_a_missing_folder() and not self._has_cloned:
            call.folder = self._tool.cwd  # the `cd` fails, or leads to a new folder of this one
        key = call.ask("rev-parse", "--absolute-git-dir")
        if key not in self._checkouts:
            self._checkouts[key] = Checkout(call.ask("branch", "--show-current"))
        return self._checkouts[key]

    def _run_git(self, call: GitCall) -> list[str]:
        action = call.action
        if action.has_option(*_CHANGES_NOTHING):
            return []
        if action.program in ("init", "clone", "worktree"):
            self._note_new_checkout(call)
            return []
        checkout = self._checkout_of(call)
        changed = _changed_by(call, checkout)
        if action.program in ("switch", "checkout"):
            checkout.follow_switch(call)
        checkout.may_have_other_branches |= action.program in ("fetch", "pull", "branch", "remote")
        return changed

    def _note_new_checkout(self, call: GitCall) -> None:
        from .checkouts import Checkout

        action, valued = call.action, "-b -B --initial-branch --reason"
        names = action.operands(valued)
        if action.program == "clone":
            self._has_cloned = True
        elif call.folder and action.program == "init":
            root = inside(call.folder, names[:1])
            if not os.path.exists(os.path.join(root, ".git")):
                self._made[root] = Checkout("")
        elif call.folder and names[:1] == ["add"] and names[1:]:
            branch = [*action.option_values("-b", "-B"), *names[2:], os.path.basename(names[1])][0]
            root = inside(call.folder, names[1:2])
            if root != call.folder:  # as it is when only the shell knows the path
                self._made[root] = Checkout("" if action.has_option("--detach", "-d") else branch)


def _changed_by(call: GitCall, checkout: Checkout) -> list[str]:
    from .checkouts import RESETS_A_BRANCH, SWITCH_VALUED, short_name

    action, program, branch = call.action, call.action.program, checkout.branch
    may_hold_back = program in ("push", "cherry-pick", "revert")
    if may_hold_back and action.has_option("-n", "--no-commit"):
        return []
    if program == "push":
        from .pushes import pushed_to

        return pushed_to(call, checkout)
    if program in ("fetch", "pull"):
        specs = [spec.partition(":") for spec in action.operands()[1:]]
        changed = [
            short_name(to) for source, _, to in specs if short_name(to) != short_name(source)
        ]
        # A variable is taken to hold the current branch, as it is in a push.
        sources = [short_name(source) for source, _, _ in specs if "$" not in source]
        is_other = any(not _is_in_step(source, branch) for source in sources)
        return changed + ([branch] if program == "pull" and is_other else [])
    if program == "merge":
        names = action.operands()
        is_update = all(_is_in_step(name, branch, call) for name in names)
        is_update &= not action.has_option("--continue", "--no-ff")
        stops_short = action.has_option("--squash", "--no-commit")
        return [] if is_update or stops_short else [branch]
    if program == "rebase":
        return _rebased(call, checkout)
    if program == "reset":
        return _reset(call, branch)
    if program == "branch":
        return _by_branch_command(call, checkout)
    if program == "update-ref":
        refs = action.operands()[:1]
        return [branch if ref == "HEAD" else short_name(ref) for ref in refs]
    if program in ("switch", "checkout"):
        start = [*action.operands(SWITCH_VALUED), branch][0]
        names = action.option_values(*RESETS_A_BRANCH, valued=SWITCH_VALUED)
        return _replaced(call, names, start)
    return [branch] if program in COMMITS else []


def _is_in_step(revision: str, branch: str, call: GitCall | None = None) -> bool:
    """Whether the revision is the branch itself, or its namesake on a remote."""
    if revision in (branch, "HEAD", "@") or re.fullmatch(r"(HEAD)?@\{u(pstream)?\}", revision):
        return True
    remote, _, name = revision.removeprefix("refs/").removeprefix("remotes/").partition("/")
    return name == branch and call is not None and remote in ("origin", *call.ask("remote").split())


def _replaced(call: GitCall, names: list[str], start: str) -> list[str]:
    """Those of the branches that exist, and would get other commits."""
    from .checkouts import local_branches

    moved = [name for name in names if not _is_in_step(start, name, call) or start in ("HEAD", "@")]
    return [name for name in moved if name in local_branches(call)]


def _rebased(call: GitCall, checkout: Checkout) -> list[str]:
    action = call.action
    if action.has_option(*_REBASE_STEPS):
        return []
    names = action.operands()
    bases = 0 if action.has_option("--root") else 1
    if names[bases:] and names[bases] != "HEAD":
        checkout.switch_to(names[bases])
    rewrites = ("-i", "--interactive", "--onto", "--root", "-x", "--exec")
    is_update = all(_is_in_step(name, checkout.branch, call) for name in names[:bases])
    is_update &= not action.has_option(*rewrites)
    return [] if is_update else [checkout.branch]


def _reset(call: GitCall, branch: str) -> list[str]:
    """`git reset` moves the branch when it is given a commit, and no files."""
    action = call.action
    names = action.operands()
    if len(names) != 1 or "--" in action.arguments[:-1] or _is_in_step(names[0], branch, call):
        return []
    has_mode = action.has_option("--hard", "--soft", "--keep", "--merge")
    is_commit = has_mode or call.ask("rev-parse", "--verify", "--quiet", f"{names[0]}^{{commit}}")
    return [branch] if is_commit and not action.has_option("-p", "--patch") else []


def _by_branch_command(call: GitCall, checkout: Checkout) -> list[str]:
    action = call.action
    names, has = action.operands(), action.has_option
    if has("-d", "-D", "--delete"):
        return [] if has("-r", "--remotes") else names
    is_forced = has("-M", "-C", "-f", "--force")
    if names and has("-m", "-M", "--move", "-c", "-C", "--copy"):
        old, new = [checkout.branch, *names][-2:]
        if old == checkout.branch and has("-m", "-M", "--move"):
            checkout.branch = new
        return _replaced(call, [new], old) if is_forced else []
    return _replaced(call, names[:1], [*names[1:], checkout.branch][0]) if is_forced else []
