import random

import pytest

from hookgen_runtime import shell_commands


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("A=1 /bin/LS 'a b' c\\ d # e", [["ls", "a b", "c d"]]),
        ("a | b && c; d &\ne", [["a"], ["b"], ["c"], ["d"], ["e"]]),
        ("sudo -n tee x", [["sudo", "-n", "tee", "x"], ["tee", "x"], ["x"]]),
        ("sh -c 'a \"b\"'", [["sh", "-c", 'a "b"'], ["a", "b"]]),
        ("a `b` c", [["a", "c"], ["b"]]),
        ("", []),
    ],
)
def test_commands(line, expected):
    assert [[one.program, *one.arguments] for one in shell_commands(line)] == expected


def test_redirections_are_no_arguments():
    (command,) = shell_commands("a <in 2>&1 >>'o ut' b &>all <<E\ntext\nE")
    assert (command.arguments, command.reads, command.writes) == (["b"], ["in"], ["o ut", "all"])
    assert command.stdin == "text\n"


def test_no_line_fails_or_hides_what_comes_before_it():
    chance = random.Random(7)
    pieces = [*"'\"`\\()$<>|&;#\n ", "<<E\n", "\nE\n", "sh ", "sudo ", "eval ", "a"]
    for _ in range(2000):
        line = "first; " + "".join(chance.choices(pieces, k=chance.randrange(30)))
        assert "first" in [command.program for command in shell_commands(line)]
