"""What `check` makes of the text of someone else's command."""

import pytest

from hookgen.check.commands import command_faults
from hookgen.schema import load_schema


def kinds(root, command, host="claude", **entry):
    root.mkdir()
    (root / "a.sh").touch()
    faults = command_faults(root, load_schema().hosts[host], "Stop", {"command": command, **entry})
    return [kind for kind, _, _ in faults]


@pytest.mark.posix
@pytest.mark.parametrize(
    ("command", "is_missing"),
    [
        (r"text=$(cat); if [[ $text =~ \.(yaml|absent) ]]; then echo config; fi", False),
        ("[[ $1 =~ a|absent ]]", False),
        ("case $1 in a|absent) echo;; esac", False),
        ("cat\ncase $1 in\na|absent) echo;; esac", False),
        ("cut -d '|' absent", False),
        ("echo ${1//a|absent|b/}", False),
        ('echo "$(grep -E "a|absent|b")"', False),
        ("cat <<END\na | absent\nEND", False),
        ("cat # a | absent", False),
        ("absent() { :; }; absent", False),
        ("cat 2>&1 | absent", True),
        ("A=1 absent $(date)", True),
        ("\ncat \\\n | absent", True),
    ],
)
def test_only_a_program_is_looked_for(tmp_path, command, is_missing):
    assert kinds(tmp_path / "app", command) == ["missing-program"] * is_missing


@pytest.mark.posix
@pytest.mark.parametrize(
    ("host", "command", "is_split"),
    [
        ("claude", "sh $CLAUDE_PROJECT_DIR/a.sh", True),
        ("claude", "true && sh ${CLAUDE_PROJECT_DIR:-.}/a.sh", True),
        ("claude", "cd $CLAUDE_PROJECT_DIR && sh a.sh", True),
        ("claude", 'sh "$CLAUDE_PROJECT_DIR"/a.sh', False),
        ("claude", "d=$CLAUDE_PROJECT_DIR; [[ -d $CLAUDE_PROJECT_DIR ]]", False),
        ("gemini", "sh $GEMINI_PROJECT_DIR/a.sh", False),
        ("gemini", 'sh "$GEMINI_PROJECT_DIR"/a.sh', True),
        ("gemini", 'sh "${GEMINI_PROJECT_DIR}"/a.sh', False),
    ],
)
def test_the_root_must_stay_one_word(tmp_path, host, command, is_split):
    assert kinds(tmp_path / "my app", command, host) == ["unquoted-variable"] * is_split
    assert kinds(tmp_path / "app", command, host) == []


def test_arguments_need_no_quotes(tmp_path):
    assert kinds(tmp_path / "my app", "sh", args=["${CLAUDE_PROJECT_DIR}/a.sh"]) == []
