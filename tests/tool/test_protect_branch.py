"""What protect-branch refuses, and the ordinary work that looks like it."""

import subprocess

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
(cd ../side && git status); git commit -m Fix
cd ../side | cat; git commit -m Fix
cd nowhere; git commit -m Fix
mkdir new && cd new && git commit -m Fix
cd ../side; env -C "../my project" git commit -m Fix
git -C ../side --git-dir "../my project/.git" commit -m Fix
git switch nowhere; git commit -m Fix
git switch -c topic; git commit -m Fix
git switch main || git switch -c fix; git commit -m Fix
git rebase topic
git rebase -i origin/main
git rebase --root
git -C ../side rebase topic main
git merge --ff-only topic
git pull origin topic
git reset --hard topic
git reset topic
git switch topic && git branch -f main topic
git switch topic && git branch -D main
git switch topic && git checkout -B main
git -C ../side fetch . side:main
git -C ../side update-ref refs/heads/main side
git -C ../side push origin side:heads/main
git switch topic && git worktree add ../w main && cd ../w && git commit -m Fix
git -c alias.ci=commit ci -m Fix
git -c 'alias.save=!git add -A && git commit' save -m Fix
git -C ../side -c 'alias.quick=commit -n' quick
ssh box git push origin main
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
cd ../side; (cd "../my project" && git status); git commit -m Fix
git switch -c topic || git switch topic; git commit -m Fix
git branch fix && git switch fix && git commit -m Fix
git fetch && git checkout theirs && git commit -m Fix
git worktree add -b fix ../w && cd ../w && git commit -m Fix
git clone . ../copy && cd ../copy && git switch -c fix && git commit -m Fix
mkdir demo && cd demo && git init && git commit -m Start
git rebase origin/main; git rebase; git rebase --continue; git pull --rebase origin main
git pull origin "$(git branch --show-current)"; git fetch origin main:main topic
git -C ../side rebase main; git rebase main topic
git merge origin/main; git reset --hard origin/main; git checkout -B main origin/main
git reset; git reset --hard; git reset src/a.py; git reset topic -- src; git reset HEAD src
git branch -D topic; git branch -f topic main; git branch -M main; git branch -u origin/main
git -c alias.st=status st; git lfs pull
ssh box 'cd /srv && git commit -m Fix'
""",
)
def test_protect_branch(on_main, line, is_refused):
    assert refuses("protect_branch", line, on_main) == is_refused


def test_a_line_past_the_readers_limits_is_refused():
    assert refuses("protect_branch", "echo " + "$(" * 100 + "date" + ")" * 100)


SETTINGS = [
    "push.default=simple",
    "push.default=current",
    "push.default=upstream",
    "push.default=matching",
    "remote.origin.push=HEAD:refs/heads/main",
    "remote.origin.push=refs/heads/side:refs/heads/main",
    "remote.origin.push=refs/heads/*:refs/heads/*",
    "remote.origin.push=refs/heads/*:refs/heads/me/*",
    "remote.origin.mirror=true",
]


def test_a_push_is_refused_when_git_itself_would_send_it_to_main(on_main, repo):
    side = on_main.parent / "side"
    repo.git("init", "-q", "--bare", "../remote.git")
    repo.git("remote", "add", "origin", str(on_main.parent / "remote.git"))
    repo.git("push", "-q", "origin", "main")
    repo.git("branch", "-qu", "origin/main", "side")
    reached = set()
    for setting in SETTINGS:
        repo.git("config", *setting.split("="))
        for push in ("push", "push origin side", "push origin HEAD:side", "push origin :"):
            words = ["git", *push.split(), "--dry-run", "--porcelain"]
            plan = subprocess.run(words, cwd=side, capture_output=True, text=True)
            if plan.returncode == 0:
                reached.add(reaches_main := ":refs/heads/main\t" in plan.stdout)
                assert refuses("protect_branch", f"git {push}", side) == reaches_main, (
                    setting,
                    push,
                )
        repo.git("config", "--unset", setting.partition("=")[0])
    assert reached == {True, False}

    repo.git("config", "push.default", "upstream")
    assert refuses("protect_branch", "git switch -c fix origin/main && git push", on_main)
    assert not refuses("protect_branch", "git switch -c fix && git push", on_main)
