"""The rules that are written in Python. The reference page is made from this table."""

from __future__ import annotations

from .._rules.matches import RuleMatch

MOST_COUNTED = 1000
_MOST_NAMED = 3


class CodedRule:
    """A denial's reason is `why` and then `instead`, with the names in braces filled in."""

    def __init__(
        self, description: str, why: str, instead: str, examples: list[str], is_off: bool = False
    ) -> None:
        self.description, self.why, self.instead = description, why, instead
        self.examples, self.is_off = examples, is_off


RULES = {
    "unsaved-files": CodedRule(
        "Removal of a tree, or in bulk, that would take uncommitted changes, untracked files, "
        "`.git`, or ignored files that no build remakes.",
        "This removal would lose {files}. Git has no copy, and no build makes one.",
        "Remove only what is saved or can be made again. To put work aside, run `git stash push "
        "--include-untracked -- PATH`. Files that you made yourself can be removed by name. "
        "Otherwise ask the user.",
        ["rm -rf src", "find drafts -delete", "rm -rf .git", "rsync -a --delete docs/ drafts/"],
    ),
    "outside-project": CodedRule(
        "Removal of a tree, or in bulk, outside the project and the temporary folders, or on "
        "another machine.",
        "This removal reaches outside the project, so its loss can't be checked: {target}.",
        "Keep to the project and the temporary folders, or ask the user to do it.",
        ["rm -rf ~/Documents", "sudo rm -r /etc", "ssh box 'rm -rf /srv/app'"],
    ),
    "unknown-target": CodedRule(
        "Removal of a tree, or in bulk, whose target can't be known before it runs.",
        "The target of this removal can't be known before it runs: {target}.",
        "Print the paths first, and then write them out in the command.",
        ['rm -rf "$target"/', "cat list.txt | xargs rm -r"],
    ),
    "irreplaceable-file": CodedRule(
        "Removing, emptying or moving onto one file that is an ignored secret file or database, "
        "or that exists outside the project and the temporary folders.",
        "This would destroy {file}, which {reason}.",
        "Rename the file to keep a copy, or ask the user to do it.",
        ["rm .env", "truncate -s 0 data/shop.sqlite3", "shred -u ~/Documents/tax.pdf"],
    ),
    "git-discard": CodedRule(
        "`git reset --hard`, `checkout`, `switch`, `restore`, `clean`, `rm -f`, `worktree remove "
        "--force` and the like, when they would discard something that git has no other copy of.",
        "`{command}` would lose {loss}. Git has no other copy.",
        "Run `{stash}` first, which puts that aside and keeps a copy.",
        ["git reset --hard", "git checkout -- src/cart.py", "git clean -fd"],
    ),
    "git-commits": CodedRule(
        "Deleting or moving a branch or a tag whose commits no other branch, tag or remote has.",
        "This would lose commits that only {name} has: {commits}.",
        "Keep them first with `git branch NEW-NAME {name}`, or merge or push them.",
        ["git branch -D unmerged", "git update-ref -d refs/heads/unmerged"],
    ),
    "git-stash": CodedRule(
        "`git stash drop` and `git stash clear`, when a stash holds a change that is in neither "
        "the checkout nor `HEAD`.",
        "This would lose the stashed changes to {files}, which are nowhere else.",
        "Leave the stash where it is, or bring it back with `git stash pop`.",
        ["git stash drop", "git stash clear"],
    ),
    "forced-push": CodedRule(
        "A forced push. With `--force-with-lease`, only one onto the default branch.",
        "A forced push{onto} can overwrite other people's commits.",
        "Use `--force-with-lease` on a branch of your own, or ask the user to do it.",
        ["git push --force", "git push origin +topic", "git push --force-with-lease origin main"],
    ),
    "deleting-push": CodedRule(
        "A push that deletes a branch or a tag.",
        "This push would delete {refs} on the remote, for everyone.",
        "Ask the user to do it.",
        ["git push origin --delete release", "git push origin :release", "git push --prune"],
    ),
    "unchecked": CodedRule(
        "A command that could lose something, when git fails or is too slow, the checkout is out "
        "of reach, or the line is too deeply nested to read.",
        "What this command would lose could not be checked: {cause}.",
        "Put that right or write the command more plainly, or else ask the user to run it.",
        ["ssh box git reset --hard", 'git -C "$checkout" clean -fd'],
    ),
    "any-forced-removal": CodedRule(
        "Every forced recursive removal, whatever it would take.",
        "Forced recursive removal is blocked here.",
        "Ask the user to do it.",
        ["rm -rf node_modules", "npx rimraf dist"],
        is_off=True,
    ),
}


def denial(rule: str, **facts: str) -> RuleMatch:
    known = RULES[rule]
    reason = f"{known.why} {known.instead}".format(**facts)
    return RuleMatch(f"block_dangerous/{rule}", "deny", reason, known.is_off)


def listed(names: list[str]) -> str:
    """The first few, and a count of the rest."""
    is_cut_short = len(names) >= MOST_COUNTED
    names = list(dict.fromkeys(names))
    shown, rest = ", ".join(names[:_MOST_NAMED]), len(names) - _MOST_NAMED
    return f"{shown} and {'at least ' * is_cut_short}{rest:,} more" if rest > 0 else shown
