"""A shortened result loses nothing, and leaks nothing."""

import os

import pytest

from hookgen_events import PostToolUseInput
from support.guards import TOKEN, call
from support.recipes import recipe

CODE = "".join(f"value_{number} = {number}\n" for number in range(1000))
NUMBERED = "".join(f"{at:6}\t{line}" for at, line in enumerate(CODE.splitlines(True)))


def trimmed(root, result, tool="Bash", **arguments):
    event = PostToolUseInput(
        host="codex", tool_name=tool, tool_input=arguments, tool_response=result, cwd=str(root)
    )
    answer = recipe("trim_results").trim(event)
    return answer and answer.modified_result


def is_refused(root, tool, **arguments):
    return recipe("trim_results").guard(call(tool, root, **arguments)) is not None


@pytest.mark.parametrize(
    ("command", "result", "is_shortened"),
    [
        ("cat src/a.py", CODE, False),
        ("cd src && nl -ba a.py | sed -n 1,999p", NUMBERED, False),
        ("cat src/*.py", CODE.replace("\n", "\r\n"), False),
        ("python src/a.py", "working\n" * 2000, True),
        ("cat src/a.log", CODE, True),
    ],
    ids=range(5),
)
def test_the_text_of_a_file_stays_whole(tmp_path, command, result, is_shortened):
    (tmp_path / "src").mkdir()
    for name in ("a.py", "a.log"):
        (tmp_path / "src" / name).write_text(CODE)
    assert bool(trimmed(tmp_path, result, command=command)) == is_shortened
    assert trimmed(tmp_path, CODE, "mcp__files__read", name="src/a.py") is None


def test_a_shortened_result_is_never_written(tmp_path):
    short = trimmed(tmp_path, CODE, command="git show main:a.py")
    assert is_refused(tmp_path, "Write", file_path="a.py", content=short)
    assert is_refused(tmp_path, "Bash", command=f"cat > a.py <<'E'\n{short}E")
    assert is_refused(tmp_path, "mcp__github__push_files", files=[{"content": short}])
    assert not is_refused(tmp_path, "Write", file_path="a.py", content=CODE)


def test_the_kept_copy_holds_no_secret_and_its_mask_never_replaces_one(tmp_path):
    trimmed(tmp_path, CODE + "DB_PASSWORD=hunter2\n", command="make")
    kept = next(tmp_path.rglob("*.txt"))
    assert kept.read_text() == CODE + "DB_PASSWORD=[hookgen:secret-not-kept]\n"
    assert os.name == "nt" or kept.stat().st_mode & 0o077 == 0

    (tmp_path / "config").write_text("DB_PASSWORD=hunter2\n")
    assert is_refused(tmp_path, "Write", file_path="config", content=kept.read_text())
    assert is_refused(tmp_path, "Bash", command=f"cp '{kept}' config")
    assert not is_refused(tmp_path, "Bash", command=f"grep value '{kept}' 2>/dev/null > new")
    assert trimmed(tmp_path, kept.read_text(), command=f"cat '{kept}'") is None


def test_no_secret_is_cut_in_two(tmp_path):
    text = "a" * 3980 + f" {TOKEN} " + "b" * 500 + f" {TOKEN} " + "c" * 3980
    assert "Zq9X" not in trimmed(tmp_path, text, command="make")


def test_a_copy_is_removed_after_a_week(tmp_path):
    trimmed(tmp_path, CODE, command="make")
    old = next(tmp_path.rglob("*.txt"))
    os.utime(old, (0, 0))
    trimmed(tmp_path, NUMBERED, command="make")
    assert not old.exists() and len(list(tmp_path.rglob("*.txt"))) == 1
