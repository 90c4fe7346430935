"""Tells cheaply whether a command could lose anything, so that an everyday line loads no more."""

from __future__ import annotations

from .._shell.inline_code import interpreter_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._shell import ShellCommand

REMOVAL_SIGNS = ("rm", "remove", "unlink", "delete", "rimraf", "emptyDir")
DOT_NET_SIGNS = ("::Delete", ".Delete(", "::delete", ".delete(")
_REMOVERS = {"rm", "unlink", "shred", "srm", "wipe", "rimraf", "del-cli", "premove", "rd", "rmdir"}
_REMOVERS |= {"del", "erase", "deltree", "remove-item", "rsync", "robocopy", "truncate", "dd"}
_REMOVERS |= {"clear-content", "mv", "move", "move-item"}
# These remove something only with one of these words.
_REMOVERS_WITH = {
    "find": ("-delete",),
    **dict.fromkeys(("cp", "copy", "cat", "type"), ("/dev/null", "nul")),
    **dict.fromkeys(("pnpm", "yarn", "bun"), ("rimraf",)),
}
_RISKY_PLACES = (
    *("/etc/", "/private/etc/", "/boot/", "/bin/", "/sbin/", "/lib/", "/usr/"),
    *("~/.", "$HOME/.", "${HOME}/."),
)
# Any other subcommand may be an alias.
_HARMLESS_GIT = """
    add am apply archive bisect blame bundle cat-file check-attr check-ignore cherry cherry-pick
    clone commit config count-objects describe diff diff-files diff-index diff-tree difftool fetch
    for-each-ref format-patch fsck gc grep hash-object help init lfs log ls-files ls-remote ls-tree
    merge merge-base merge-file merge-tree mv name-rev notes pull range-diff rebase reflog remote
    rev-list rev-parse revert shortlog show show-branch show-ref sparse-checkout status symbolic-ref
    update-index var verify-commit version whatchanged write-tree
"""


def may_lose_something(command: ShellCommand) -> bool:
    if command.program == "git" and _may_lose_in_git(command.subcommand()):
        return True
    return may_remove_files(command) or may_remove_in_code(command) or may_undo_changes(command)


def may_undo_changes(command: ShellCommand) -> bool:
    """As `git diff | git apply -R` and `git show HEAD:a > a` do."""
    if command.program not in ("git", "patch"):
        return False
    if command.piped_from and command.piped_from.program == "git":
        return command.matches("git apply -R|--reverse", "patch -R|--reverse")
    return any(word.endswith(f":{name}") for name in command.writes for word in command.arguments)


def _may_lose_in_git(action: ShellCommand) -> bool:
    if action.program == "push":
        return any(
            word[:1] in "-+:" and word not in ("-u", "--set-upstream") for word in action.arguments
        )
    if action.program in ("branch", "tag"):
        return action.has_option("-d", "-D", "-f", "-M", "-C", "--delete")
    if action.program == "stash":
        return "drop" in action.arguments or "clear" in action.arguments
    return bool(action.program) and action.program not in _HARMLESS_GIT.split()


def may_remove_files(command: ShellCommand) -> bool:
    if command.program in _REMOVERS:
        return True
    if any(word in command.arguments for word in _REMOVERS_WITH.get(command.program, ())):
        return True
    prints_nothing = command.program in ("", ":", "true", "echo", "printf") and not any(
        word and word[0] != "-" for word in command.arguments
    )
    files = [name for name in command.writes if not name.startswith("/dev/")]
    return any(prints_nothing or name.startswith(_RISKY_PLACES) for name in files)


def may_remove_in_code(command: ShellCommand) -> bool:
    texts = (*command.arguments, command.stdin) if interpreter_of(command.program) else ()
    return any(sign in text for text in texts for sign in REMOVAL_SIGNS)
