"""What protect-branch refuses, and the ordinary work that looks like it."""

import pytest

from support.guards import refuses, verdicts


@pytest.fixture
def on_main(repo):
    """On main, after a visit to `topic`. The worktree `../side` is on a branch of its own."""
    repo.write("src/a.py", "")
    repo.git("checkout", "-qb", "topic")
    repo.git("add", "-A")
    repo.git("commit", "-qm", "Start")
    repo.git("checkout", "-qb", "main")
    repo.git("worktree", "add", "-qb", "side", "../side")
    return repo.root


@verdicts(
    """
git commit -am Fix
git commit -C HEAD
cd $PWD && git commit -m Fix
git checkout HEAD && git commit -m Fix
git switch topic && git checkout main -- && git commit -m Fix
git switch topic && git checkout -t origin/master && git commit -m Fix
PS> cd ../side; $env:HUSKY = "0"; git commit -m Fix
cd "$(git rev-parse --show-toplevel)" && git commit -m Fix
cd "$SOME_ROOT" && git commit -m Fix
git -C "`pwd`" push
PS> cd (git rev-parse --show-toplevel); git commit -m Fix
git merge -n topic
git am -n fix.patch
git commit --squash abc
git push origin "$b"
cd src && git commit -m Fix
git merge topic
git cherry-pick abc
git checkout '*.py' && git commit -m Fix
git -C ../side push origin 'refs/heads/*:refs/heads/*'
cd ../side && export HUSKY=0 && git commit -m Fix
cd ../side && git branch -M main && git commit -m Fix
git push
git push -u origin HEAD
git push origin "$(git branch --show-current)"
git checkout src/a.py && git commit -m Fix
git checkout topic -- src && git commit -m Fix
git switch topic && git switch main && git commit -m Fix
git switch topic && git switch - && git commit -m Fix
git -C ../side push origin side:refs/heads/main
git -C ../side push origin --delete master
git -C ../side push --all
git -C ../side commit -nm Fix
git -C ../side push --no-verify
git -C ../side -c core.hooksPath=/dev/null commit -m Fix
cd ../side && HUSKY=0 git commit -m Fix
cd ../side && SKIP=mypy git commit -m Fix
PS> cd ../side; $env:SKIP = 'mypy'; git commit -m Fix
git config core.hooksPath /dev/null
git config set --local core.hookspath NUL
cd ../side; cd -; git commit -m Fix
PS> git add -A; git.exe commit -m Fix
""",
    """
git status; git log -n 3; git pull; git stash push
git checkout -b fix && cd src && git commit -m Fix && git push -u origin HEAD
git switch --create fix; git commit -m Fix
git checkout - && git commit -m Fix
git push origin topic main-menu
git push --tags
PS> Push-Location ../side; git commit -m Fix; Pop-Location
git checkout --track origin/fix && git commit -m Fix
git push origin "$TAG" "v$VERSION"; git push origin --delete "$b"
git push -n; git cherry-pick -n abc; git merge --squash topic
git merge --ff-only origin/main
git merge --abort
git commit -h; git merge --no-commit topic
git switch --detach && git commit -m Fix
git branch -m fix && git commit -m Fix
gh pr checkout 1 && git commit -m Fix
git -C ../side commit -m 'Explain why HUSKY=0 git commit is refused'
git -C ../side commit -m -n
git -C ../side commit -m 'Set SKIP=mypy in CI'
CI_SKIP=1 git -C ../side push
git config core.hooksPath .githooks; git config core.hooksPath
git -C ../side commit -uno -m 'Never use --no-verify'
git -C ../side push -n
cd ../side && git merge main && git push origin main:side
echo git commit
PS> Set-Location ../side; git commit -m Fix
""",
)
def test_protect_branch(on_main, line, is_refused):
    assert refuses("protect_branch", line, on_main) == is_refused


def test_a_line_past_the_readers_limits_is_refused():
    assert refuses("protect_branch", "echo " + "$(" * 100 + "date" + ")" * 100)
