"""What the earlier git commands of a line would have done to one checkout."""

from __future__ import annotations

from .._files.places import checkout_around, holds, joined, real
from .._recipes.checkouts import SWITCH_VALUED, Checkout

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._recipes.git_calls import GitCall
    from .._shell import ShellCommand
    from .git import Repository
    from .line import JudgedLine

_STASH_VERBS = (
    *("push", "save", "pop", "apply", "drop", "clear", "branch", "list", "show"),
    *("create", "store"),
)


def stash_verb(action: ShellCommand) -> tuple[str, list[str]]:
    """What `git stash` is to do, and the operands after that."""
    names = action.operands()
    if names and names[0] in _STASH_VERBS and action.arguments[0] != "--":
        return names[0], names[1:] * (names[0] != "save")
    return "push", names


class EarlierGit:
    def __init__(self, line: JudgedLine, root: str, repository: Repository | None = None) -> None:
        self._line, self._root = line, root
        self._repository = repository or line.unsaved.repository(root)
        self.upset_by = ""  # a command after which the present state proves nothing
        self.new_stashes: list[list[tuple[str, str]]] = []  # what each holds, as in `_saved`
        self.applied_stashes: list[str] = []
        self.has_dropped_a_stash = self.has_discarded = False
        self.has_new_commit = False  # that only the current branch has
        self.kept: list[str] = []  # the revisions that the line merges, pushes or names anew
        self._saved: list[tuple[str, str]] = []  # each a kind of file and the path it is under
        self._added: list[str] = []
        self._switches: list[GitCall] = []
        for call in line.earlier_git:
            is_here = call.folder and checkout_around(real(joined("/", call.folder))) == root
            if is_here and not call.action.has_option("--dry-run", "--help"):
                self._follow(call)

    def has_saved(self, file: str, kind: str) -> bool:
        saved = [*self._saved, *(one for stash in self.new_stashes for one in stash)]
        return any(kind == one and holds(path, file) for one, path in saved)

    def branch(self) -> str:
        """The branch that the checkout would be on, or an empty string."""
        checkout = Checkout(self._repository.ask("branch", "--show-current").strip())
        for call in self._switches:
            checkout.follow_switch(call)
        return checkout.branch

    def _paths(self, call: GitCall, words: list[str]) -> list[str]:
        folder = real(joined("/", call.folder or self._root))
        return [joined(folder, word) for word in words] or [self._root]

    def _follow(self, call: GitCall) -> None:
        action, program = call.action, call.action.program
        names, has = action.operands(), action.has_option
        if program == "stash":
            self._follow_stash(call)
        elif program == "add" and not has("-p", "-n", "-N", "-u"):
            self._added += self._paths(call, names) if names or has("-A", "--all") else []
        elif program == "commit":
            self.has_new_commit = True
            if self._line.runs_only_after_success:  # one of git's hooks may refuse a commit
                changed = self._paths(call, names) if names or has("-a", "--all") else self._added
                self._saved += [("changed", path) for path in changed]
                self._saved += [("untracked", path) for path in self._added]
                self.upset_by = "" if self._root in changed else self.upset_by
        elif program == "reset":
            self.has_discarded |= has("--hard")
            if not has("--hard", "--keep") and self._moves_head(call):
                self.upset_by, self._saved = "git reset", []
        elif program in ("checkout", "switch"):
            self._switches.append(call)
            self.has_discarded |= program == "checkout"
            if action.option_values("-b", "-c", "--create", valued=SWITCH_VALUED):
                self._keep(action.operands(SWITCH_VALUED)[:1])
        elif program in ("restore", "clean"):
            self.has_discarded = True
        elif program in ("branch", "tag") and names and not has("-d", "-D", "-l", "-m", "-M"):
            self._keep(names[1:2])
        elif program in ("merge", "rebase", "cherry-pick") and not has("--abort"):
            self.kept += names if self._line.runs_only_after_success else []
        elif program == "push" and not has("-n", "-d"):
            self._keep([name.partition(":")[0] for name in names[1:]])

    def _keep(self, revisions: list[str]) -> None:
        self.kept += [
            one if one != "HEAD" else self.branch() or one for one in revisions or ["HEAD"]
        ]
        self.has_new_commit &= (
            bool(revisions) and "HEAD" not in revisions and self.branch() not in revisions
        )

    def _moves_head(self, call: GitCall) -> bool:
        names, repository = call.action.operands(), self._repository
        commit = repository.commit(names[0]) if len(names) == 1 else ""
        return bool(commit) and commit != repository.commit("HEAD")

    def _follow_stash(self, call: GitCall) -> None:
        verb, names = stash_verb(call.action)
        has = call.action.has_option
        if verb == "push" and not has("-p", "-S") and not call.follows_a_failure:
            kinds = ["changed", *["untracked"] * has("-u", "-a"), *["ignored"] * has("-a")]
            self.new_stashes.append(
                [(kind, path) for kind in kinds for path in self._paths(call, names)]
            )
            self.upset_by = self.upset_by if names else ""
        elif verb in ("pop", "apply", "branch"):
            if self.new_stashes and names in ([], ["stash@{0}"], ["0"]):
                if verb != "apply":
                    self.new_stashes.pop()
                    return
            elif verb != "apply":
                self.upset_by, self.has_dropped_a_stash = f"git stash {verb}", True
            self.applied_stashes.append("".join(names[-1:]) or "stash@{0}")
        elif verb in ("drop", "clear"):
            self.has_dropped_a_stash = True
            del self.new_stashes[-1 if verb == "drop" else 0 :]
