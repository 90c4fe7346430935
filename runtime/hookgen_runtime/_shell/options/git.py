"""The options of git. `__init__.py` explains the rows."""

_COMMON = "-q|--quiet -v|--verbose"
_MERGING = "-s|--strategy= -X|--strategy-option= -S|--gpg-sign? --cleanup= --no-verify"
_STEPS = "--continue --abort --skip --quit"
_PATHS = "--pathspec-from-file= --pathspec-file-nul"
_HUNKS = "-U|--unified= --inter-hunk-context="
_FETCHING = (
    "--depth= --deepen= --shallow-since= --shallow-exclude= --upload-pack= --filter= "
    "--negotiation-restrict= --negotiation-include= "
    "-o|--server-option= --negotiation-tip= --refmap= -f|--force -p|--prune -t|--tags --all "
    "--dry-run --unshallow --recurse-submodules?"
)
_DIFFS = (
    "-S= -G= -O= -I|--ignore-matching-lines= -U|--unified? -M|--find-renames? -C|--find-copies? "
    "-B? -l= --diff-filter= --output= --src-prefix= --dst-prefix= --find-object= --anchored= "
    "--diff-algorithm= --word-diff-regex= --word-diff? --color? -p|-u|--patch -s|--no-patch --stat "
    "--name-only --name-status --numstat --cached|--staged -w|--ignore-all-space --no-index --check"
)
_HISTORY = (
    "-n|--max-count= --skip= --since|--after= --until|--before= --author= --committer= --grep= -L= "
    "--date= --exclude= --glob= --format? --pretty? --oneline --graph --all --follow --reverse"
)
_REFS = "--contains= --no-contains= --merged= --no-merged= --points-at= --sort= --format="

ROWS = {
    "git": (
        "abbreviates not-inherited -C= -c= --git-dir= --work-tree= --namespace= --config-env= "
        "--attr-source= --super-prefix= --exec-path? -p|--paginate -P|--no-pager --bare "
        "--no-optional-locks --literal-pathspecs --glob-pathspecs --noglob-pathspecs "
        "--icase-pathspecs --no-replace-objects --no-lazy-fetch --no-advice -v|--version -h|--help"
    ),
    "git add": (
        f"{_PATHS} -A|--all -u|--update -f|--force -n|--dry-run -p|--patch -i|--interactive "
        "-N|--intent-to-add -v|--verbose --chmod="
    ),
    "git am, git apply": (
        f"{_STEPS} -p= -C= --directory= --exclude= --include= --whitespace= -3|--3way "
        "-R|--reverse --check --stat --numstat --summary --apply --cached --index"
    ),
    "git am": "-n|--no-verify --quoted-cr= --patch-format= --empty=",
    "git apply": "--build-fake-ancestor=",
    "git add, git checkout, git commit, git reset, git restore, git stash": _HUNKS,
    "git blame": (
        "-L= -S= --contents= --date= --ignore-rev= --ignore-revs-file= --diff-algorithm= -M? -C?"
    ),
    "git branch": (
        f"{_COMMON} {_REFS} -d|--delete -f|--force -D>-d,-f -m|--move -M>-m,-f -c|--copy -C>-c,-f "
        "-r|--remotes -a|--all -l|--list -u|--set-upstream-to= -t|--track? --no-track "
        "--unset-upstream --show-current --delete-merged= --forked="
    ),
    "git checkout": (
        f"{_PATHS} -b= -B= --orphan= --conflict= -f|--force -m|--merge -p|--patch -q|--quiet "
        "-t|--track? --no-track -d|--detach -2|--ours -3|--theirs"
    ),
    "git cherry-pick, git revert": (
        f"{_STEPS} -m|--mainline= --strategy= -X|--strategy-option= -S|--gpg-sign? --cleanup= "
        "-n|--no-commit -e|--edit -s|--signoff -x --empty="
    ),
    "git clean": "-f|--force -n|--dry-run -i|--interactive -q|--quiet -e|--exclude= -d -x -X",
    "git clone": (
        f"{_COMMON} -b|--branch= -o|--origin= -c|--config= -u|--upload-pack= -j|--jobs= --depth= "
        "--reference= --reference-if-able= --separate-git-dir= --template= --filter= "
        "--shallow-since= --shallow-exclude= --server-option= --bare --mirror -n|--no-checkout "
        "--revision= --ref-format= --bundle-uri="
    ),
    "git commit": (
        f"{_COMMON} {_PATHS} -m|--message= -F|--file= -C|--reuse-message= -c|--reedit-message= "
        "-t|--template= --author= --date= --fixup= --squash= --cleanup= --trailer= -a|--all "
        "-S|--gpg-sign? -u|--untracked-files? -n|--no-verify -s|--signoff -e|--edit -p|--patch "
        "-i|--include -o|--only --amend --allow-empty --dry-run"
    ),
    "git config": (
        "-f|--file= --blob= -t|--type= --default= --comment= --value= --global --system --local "
        "--worktree -l|--list -e|--edit --get --get-all --get-regexp --add --unset --unset-all"
    ),
    "git diff, git diff-tree, git diff-index": _DIFFS,
    "git fetch": (
        f"{_COMMON} {_FETCHING} -j|--jobs= -n|--no-tags -P|--prune-tags -u|--update-head-ok"
    ),
    "git filter-branch": (
        "--env-filter= --tree-filter= --index-filter= --parent-filter= --msg-filter= --setup= "
        "--commit-filter= --tag-name-filter= --subdirectory-filter= --original= -d= -f|--force"
    ),
    "git gc": (
        "--prune? --no-prune --aggressive --auto --force -q|--quiet --max-cruft-size= --expire-to="
    ),
    "git grep": (
        "-e= -f= -A|--after-context= -B|--before-context= -C|--context= -m|--max-count= "
        "--max-depth= --threads= -O|--open-files-in-pager? -i|--ignore-case -n|--line-number "
        "-l|--files-with-matches|--name-only -q|--quiet -c|--count"
    ),
    "git init": (
        "-b|--initial-branch= --template= --separate-git-dir= --object-format= --ref-format= --bare"
    ),
    "git log, git show, git rev-list, git whatchanged": f"{_DIFFS} {_HISTORY}",
    "git ls-files": (
        "-x|--exclude= -X|--exclude-from= --exclude-per-directory= --with-tree= --format= "
        "--exclude-standard"
    ),
    "git merge": (
        f"{_COMMON} {_MERGING} {_STEPS} -m|--message= -F|--file= --into-name= --squash --ff "
        "--no-ff --ff-only --no-commit -n|--no-stat -e|--edit"
    ),
    "git mv": "-f|--force -n|--dry-run -v|--verbose -k",
    "git notes": "-m|--message= -F|--file= -C|--reuse-message= -c|--reedit-message= --ref=",
    "git prune": "-n|--dry-run -v|--verbose --expire=",
    "git pull": (
        f"{_COMMON} {_MERGING} {_FETCHING} -j|--jobs? -r|--rebase? --ff --ff-only --autostash"
    ),
    "git push": (
        f"{_COMMON} -f|--force --force-with-lease? --force-if-includes -d|--delete -n|--dry-run "
        "-u|--set-upstream -o|--push-option= --repo= --receive-pack|--exec= --recurse-submodules= "
        "--all|--branches --mirror --tags --follow-tags --prune --atomic --no-verify --signed?"
    ),
    "git rebase": (
        f"{_COMMON} {_MERGING} {_STEPS} --onto= -x|--exec= -C= --whitespace= --empty= --root "
        "-i|--interactive -r|--rebase-merges? -f|--force-rebase --autosquash --autostash --trailer="
    ),
    "git read-tree": "--prefix= --index-output= --exclude-per-directory= --reset -u -n|--dry-run",
    "git checkout-index": "--prefix= --stage= --temp -f|--force -a|--all",
    "git reflog": "--all",
    "git reflog expire, git reflog delete": "-n|--dry-run --expire= --expire-unreachable=",
    "git reflog show": _HISTORY,
    "git remote": "-v|--verbose",
    "git remote add": "-t|--track= -m|--master= -f|--fetch",
    "git remote prune": "-n|--dry-run",
    "git reset": f"{_PATHS} --hard --soft --mixed --merge --keep -p|--patch -q|--quiet",
    "git restore": (
        f"{_PATHS} -s|--source= -S|--staged -W|--worktree -p|--patch -q|--quiet -m|--merge "
        "--conflict= -2|--ours -3|--theirs"
    ),
    "git rm": f"{_PATHS} -f|--force -n|--dry-run -q|--quiet -r --cached --ignore-unmatch",
    "git stash": (
        f"{_PATHS} -m|--message= -u|--include-untracked -a|--all -k|--keep-index -p|--patch "
        "-S|--staged -q|--quiet --index"
    ),
    "git status": "-s|--short -b|--branch -u|--untracked-files? --porcelain? --ignored?",
    "git submodule": "-q|--quiet -f|--force --all --init --recursive --remote",
    "git submodule add, git submodule update": "-b|--branch= --name= --reference= --depth= --jobs=",
    "git switch": (
        "-c|--create= -C|--force-create= --orphan= --conflict= -f|--force|--discard-changes "
        "-d|--detach -m|--merge -q|--quiet -t|--track? --no-track"
    ),
    "git tag": (
        f"{_REFS} -m|--message= -F|--file= -u|--local-user= --cleanup= -a|--annotate -s|--sign "
        "-d|--delete -f|--force -l|--list -v|--verify -n? --trailer="
    ),
    "git update-ref": "-m= -d --no-deref --stdin",
    "git worktree": f"{_COMMON} -f|--force -n|--dry-run --reason= --expire=",
    "git worktree add": "-b= -B= -d|--detach --orphan --lock",
    "git bisect, git cat-file, git describe, git help, git ls-remote, git rev-parse": "",
}
