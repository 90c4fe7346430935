"""The folder that each command of a line starts in."""

import os
import subprocess

import pytest

from hookgen_events import PreToolUseInput
from hookgen_runtime import shell_commands

# Bash itself says where `pwd` starts in each of these.
KNOWN = """pwd
cd a && pwd; cd b; pwd; cd ../..; pwd
(cd a; pwd); pwd
{ cd a; }; pwd
echo "$(cd a)" `cd a` >/dev/null; pwd
cd a | cat; pwd
cd a && true & wait; pwd
cd a; cd b; cd - >/dev/null; pwd
pushd a >/dev/null; cd b; pwd; popd >/dev/null; pwd
cd a || exit; pwd
true &&⏎cd a⏎pwd
cd -P -- "$PWD/a"; pwd
sh -c 'cd a; pwd'; pwd
eval 'cd a'; pwd
builtin cd a; pwd
env -C a pwd; env --chdir=a/b pwd; pwd
if false; then cd a; else pwd; fi
if true; then cd a; pwd; fi
for n in 1; do (cd a; pwd); done; pwd
f() { pwd; }; f
test -d a && cd a && pwd
cd a >/dev/null; false || pwd""".splitlines()


def folders(line, program="x", **options):
    commands = shell_commands(line.replace("⏎", "\n"), **options)
    return [command.cwd for command in commands if command.program == program]


@pytest.mark.posix
@pytest.mark.parametrize("line", KNOWN)
def test_bash_agrees(tmp_path, line):
    (tmp_path / "a/b").mkdir(parents=True)
    words = ["bash", "-c", line.replace("⏎", "\n")]
    printed = subprocess.run(words, cwd=tmp_path, capture_output=True, text=True).stdout
    assert folders(line, "pwd", cwd=str(tmp_path)) == printed.splitlines()


@pytest.mark.parametrize(
    "line",
    [
        'cd "$DIR"; x',
        "cd $DIR; cd a; x",
        "cd `cat f`; x",
        "cd a*; x",
        "cd -; x",
        "popd; x",
        "cd a && y || x",
        "y || cd a; x",
        "[ -d a ] && cd a; x",
        "if y; then cd a; fi; x",
        "if y; then cd a; else y; fi; x",
        "case $1 in a) cd a;; esac; x",
        "while y; do x; cd a; done",
        "f() { x; }; cd a; f",
        "f() { cd a; }; f; x",
        "trap x EXIT; cd a",
        "ssh box 'cd /srv; x'",
        "docker exec web x",
        "sudo -i x",
        "find . -execdir x {} +",
        "git submodule foreach x",
        "pnpm -r exec x",
        "cd a; " * 600 + "x",
    ],
)
def test_only_the_shell_can_tell(line):
    assert set(folders(line, cwd="/p")) == {None}


@pytest.mark.parametrize(
    ("shell", "line", "folder"),
    [
        ("posix", "cd /d/work; x", r"D:\work"),
        ("posix", "cd $A; cd D:/work; x", r"D:\work"),
        ("posix", "uv run --directory a x -C b", r"C:\p\a"),
        ("posix", "env A=1 x -C b", r"C:\p"),
        ("powershell", r"cd a\b; cd..; x", r"C:\p\a"),
        ("powershell", "(Set-Location -LiteralPath a); x", r"C:\p\a"),
        ("powershell", "Push-Location a; Pop-Location; x", r"C:\p"),
        ("powershell", "pwsh -WorkingDirectory a -Command x", r"C:\p\a"),
        ("powershell", "if ($a) { cd a }; x", None),
        ("powershell", "cd (git rev-parse --show-toplevel); x", None),
        ("cmd", r"cd /d D:\my work & x", r"D:\my work"),
        ("cmd", "cd & (cd a) & x", r"C:\p\a"),
        ("cmd", "cd %A% & x", None),
    ],
)
def test_on_windows(shell, line, folder):
    assert folders(line, shell=shell, cwd=r"C:\p") == [folder]


@pytest.mark.posix
def test_the_home_folder_and_a_line_with_no_start():
    assert folders("cd; x; cd /; cd $HOME; x") == [os.path.expanduser("~")] * 2
    assert folders('x; cd "$(pwd)/a"; x; cd ../..; x') == [".", "a", ".."]


def test_a_tools_commands_start_in_the_folder_that_the_call_names():
    arguments = {"command": "cd b && git push", "dir_path": "a"}
    event = PreToolUseInput(
        host="gemini", tool_name="run_shell_command", tool_input=arguments, cwd="/p"
    )
    assert [command.cwd for command in event.tool.commands] == ["/p/a", "/p/a/b"]
