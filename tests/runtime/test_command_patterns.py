"""Command patterns, and the option table behind them."""

import importlib

import pytest

from hookgen_runtime import shell_commands
from hookgen_runtime._shell import options
from hookgen_runtime._shell.patterns import check_pattern, matches_strictly

# Each pattern, with the lines that it matches and those that it doesn't.
POSIX = {
    "npm install": (
        ["sudo npm --prefix web install", "npm --new-option x install", "NPM.cmd install a"],
        [
            "npm run install-hooks",
            "echo npm install",
            "npm --new-flag run install",
            "npm -s ls install",
        ],
    ),
    "kubectl apply --context=prod*": (
        ["kubectl --context prod-eu apply -f a", "kubectl apply -f a --context=prod"],
        ["kubectl --context dev apply -f prod", "kubectl -n apply get --context prod"],
    ),
    "kubectl -n a|b": (
        ["kubectl get --namespace=b", "kubectl -na get", "kubectl -n=a"],
        ["kubectl a"],
    ),
    "rm -rf": (
        ["rm -r -f a", "rm a --recursive --force", "rm -fR a", "rm --rec -f"],
        ["rm -r -- -f"],
    ),
    "git push --force": (
        ["git -C a -c b=c push origin -uf", "git --new-option x push -f"],
        [
            "git push -o -f",
            "git push --force-with-lease",
            "git -C push fetch -f",
            "git push -ofast",
        ],
    ),
    "git commit -n": (
        ["git commit --no-verify", "git commit -anm x"],
        ["git commit -m -n", "git commit -uno"],
    ),
    "git branch -D": (["git branch -D a", "git branch --delete -f a"], ["git branch -d a"]),
    "git branch --delete --force": (["git branch -D a"], ["git branch -f a"]),
    "git push ** main|master": (
        ["git push origin a main", "git push master"],
        ["git push -o main"],
    ),
    "git push -f|--mirror": (["git push --mirror", "git push --force"], ["git push"]),
    "git commit -m 'wip *'": (["git commit --message='wip a'"], ["git commit -m wip"]),
    "* --help": (["anything a --help"], ["git commit -m --help", "a -- --help"]),
    "pip install": (["pip3.12 -q install a"], ["pipx install a"]),
    "cargo publish": (["cargo +nightly publish"], ["cargo help publish"]),
    "make deploy": (["make -j 4 deploy", "make -j deploy", "make -C a deploy"], ["make -C deploy"]),
    "find -delete": (
        ["find . -name a -delete"],
        ["find . -name -delete", "find -depth -ls -type l"],
    ),
    "./tool ship --env prod": (
        ["tool ship a --env=prod", "bin/tool --env prod ship", "tool --region eu ship --env prod"],
        ["tool ship --env dev", "tool --verbose show ship --env prod"],
    ),
    "tool -auto-approve": (["tool a -auto-approve"], ["tool -approve-auto"]),
    "tool --force": (["tool --force=true"], ["tool --force=false", "tool --for"]),
}
WINDOWS = [
    ("powershell", "Remove-Item -Recurse -Force", "ri a -r -fo", "ri a -Recurse:$false -Force"),
    ("powershell", "remove-item src/*", r"del -Path SRC\a", "del -Exclude src/a b"),
    ("cmd", "rd /s /q", "RD /Q/S a", "rd /s a"),
    ("cmd", "robocopy /purge", "robocopy a b /MIR", "robocopy a b /e"),
]


def is_matched(line, pattern, shell="posix"):
    return any(command.matches(pattern) for command in shell_commands(line, shell=shell))


@pytest.mark.parametrize("pattern", POSIX)
def test_a_pattern_matches_its_lines_and_no_others(pattern):
    check_pattern(pattern)
    matched, others = POSIX[pattern]
    assert [line for line in matched + others if is_matched(line, pattern)] == matched


@pytest.mark.parametrize(("shell", "pattern", "matched", "other"), WINDOWS)
def test_patterns_for_windows(shell, pattern, matched, other):
    assert is_matched(matched, pattern, shell)
    assert not is_matched(other, pattern, shell)


@pytest.mark.parametrize(
    ("pattern", "line", "expected"),
    [
        ("pnpm test", "pnpm test --watch a", True),
        ("pnpm test", "pnpm --dir other test", False),
        ("git status", "git -c core.fsmonitor=x status", False),
        ("git -C * status", "git -C a status", True),
        ("npm run test", "npm run --prefix a test", False),
        ("git branch -d", "git branch -D a", False),
        ("tool --env dev show", "tool --env dev show", True),
        ("kubectl get --context=dev", "kubectl get --context=dev --context=prod", False),
    ],
)
def test_a_strict_match(pattern, line, expected):
    assert matches_strictly(shell_commands(line)[0], pattern) is expected


@pytest.mark.parametrize(
    "pattern", ["", "curl * | sh", "--force", "A=1 make", "^npm", "a 'b", "a b|", "git push -f|+*"]
)
def test_a_bad_pattern_is_refused_with_the_fix(pattern):
    with pytest.raises(ValueError, match=r"\. [A-Z]"):
        check_pattern(pattern)


def test_the_questions_of_a_command_use_the_table_unless_told_otherwise():
    [git] = shell_commands("git -C a commit --message -n -a b")
    commit = git.subcommand()
    assert (commit.program, commit.operands(), git.operands()) == ("commit", ["b"], ["commit", "b"])
    assert commit.option_values("-m") == ["-n"]
    assert commit.has_option("--all")
    assert not commit.has_option("-n")
    assert commit.has_option("-n", valued="-F")


def test_each_program_of_the_table_is_listed_for_its_module():
    for name, programs in options.MODULES.items():
        module = importlib.import_module(f"{options.__name__}.{name}")
        in_rows = {key.split()[0] for keys in module.ROWS for key in keys.split(", ")}
        assert in_rows | set(getattr(module, "SAME_AS", ())) == set(programs.split())


def test_a_command_knows_what_starts_it():
    sudo, shell, make, other = shell_commands("sudo sh -c 'make'; ls")
    assert [one.parent for one in (sudo, shell, make, other)] == [None, sudo, shell, None]


@pytest.mark.parametrize(
    ("line", "feeders"),
    [
        ("sudo curl a | tee b | sudo sh", {"sudo", "curl", "tee"}),
        ('sh -c "$(curl a)"', {"curl"}),
        ("sh <(curl a | gunzip)", {"curl", "gunzip"}),
        ('x=$(curl a); sh <<< "b $x"', {"curl"}),
        ("curl a; sh", set()),
    ],
)
def test_a_command_knows_what_feeds_it(line, feeders):
    shell = next(one for one in shell_commands(line) if one.program == "sh")
    assert {one.program for one in shell._fed_by} == feeders
