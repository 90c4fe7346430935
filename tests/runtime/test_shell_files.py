"""Which files a line uses. The lines are only read, never run."""

import os
import random
from fnmatch import fnmatchcase

import pytest

from hookgen_runtime import files_used, matches_any, shell_commands

# A line, then each use with its files. PowerShell's lines start with `PS>`.
LINES = r"""
cat a b <c >d ⇒ read a b c, write d
ls a; test -f a; echo a; git status a; git rm --cached a; git restore --staged a ⇒
git log a; git diff --stat a; git log -S a ⇒
git log -p a; git show origin/main:b ⇒ read a b
git checkout -- a; git restore --staged --worktree b ⇒ write a b
grep -A 3 pattern a --exclude b ⇒ unknown a
grep -e one -e two -f a b ⇒ read a, unknown b
rg -t py pattern; jq -e .key a ⇒ unknown a
sed -e s/x/y/ a ⇒ read a
sed s/x/y/ a; sed -i.bak s/x/y/ b ⇒ read a, write b
cp a b ⇒ read a, write b b/a
mv a b ⇒ remove a, write b b/a
dd if=a of=b ⇒ read a, write b
curl -d @a -o b ⇒ unknown a, write b
sudo -u root rm a; env X=b ls c ⇒ remove a
tool --env-file a b --input=c ⇒ unknown b c
cd a && cat b; cd - && cat c ⇒ read a/b c
find . -name a; find . -name b | head ⇒
find . -name a -exec cat {} + ⇒ read a {}
find a ! -name b -exec grep pattern {} + ⇒ unknown a {}
find b -not -path c | xargs rm ⇒ remove b
PS> Set-Content -Path a -Value b; gc c ⇒ write a, read c
PS> Copy-Item -Destination b -Path a ⇒ read a, write b b/a
PS> gci a | ri ⇒ remove a
PS> sls -Pattern a -Path b; sls c d; sls -Path e f ⇒ read b d e
""".strip().splitlines()


@pytest.mark.parametrize("row", LINES)
def test_uses(row):
    line, _, uses = row.partition(" ⇒")
    shell = "powershell" if line.startswith("PS>") else "posix"
    found = files_used(shell_commands(line.removeprefix("PS>"), shell=shell))
    groups = [group.split() for group in uses.split(",") if group]
    expected = {(name, use) for use, *names in groups for name in names}
    assert {(path.replace(os.sep, "/"), use) for path, use in found} == expected


@pytest.mark.parametrize("line", ["cp", "mv -", "git", "cd", "xargs", "cd a; " * 3000 + "cat b"])
def test_an_odd_line_gives_no_error_and_no_path_without_end(line):
    assert all(len(path) < 2000 for path, _ in files_used(shell_commands(line)))


def test_the_shortcut_of_matches_any_never_hides_a_match():
    chance, matched = random.Random(1), 0
    for _ in range(5000):
        text = "".join(chance.choices("ab./[]!", k=chance.randint(0, 3)))
        pattern = "".join(chance.choices("ab./**?[]!-", k=chance.randint(0, 5)))
        assert matches_any(text, ["never", pattern]) == fnmatchcase(text, pattern), (text, pattern)
        matched += fnmatchcase(text, pattern)
    assert matched > 100


def test_arguments_hold_the_one_value_that_the_line_gives_a_variable():
    line = 'how=--force; to=a.txt; git push $how "$elsewhere" >$to; for x in a b; do rm $x; done'
    push, *_, removal = shell_commands(line)
    assert (push.arguments, push.writes) == (["push", "--force", "$elsewhere"], ["a.txt"])
    assert push.subcommand().has_option("--force") and removal.arguments == ["$x"]
