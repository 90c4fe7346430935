"""`find_program` prefers the project's own, and gives only what the system can start."""

import os
import sys

import pytest

from hookgen_runtime import find_program

pytestmark = pytest.mark.posix
PLACES = [".venv/bin", ".venv/Scripts", "node_modules/.bin", "on path", "python"]


@pytest.fixture
def root(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", f"/nowhere{os.pathsep}{tmp_path / 'on path'}")
    monkeypatch.setattr(sys, "executable", str(tmp_path / "python/python3"))
    return tmp_path


def program(path, mode=0o755):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch(mode)
    return str(path)


def test_the_first_place_that_has_it_wins(root):
    assert find_program("fmt", str(root)) is None
    for place in reversed(PLACES):
        path = program(root / place / "fmt")
        assert find_program("fmt", str(root)) == path


def test_a_folder_or_a_plain_file_of_that_name_is_passed_over(root):
    (root / ".venv/bin/fmt").mkdir(parents=True)
    program(root / "node_modules/.bin/fmt", 0o644)
    path = program(root / "on path/fmt")
    assert find_program("fmt", str(root)) == path


def test_a_name_with_a_folder_counts_from_the_root(root):
    path = program(root / "tools/fmt")
    program(root / ".venv/bin/tools/fmt")
    for name in ("tools/fmt", "./tools/fmt", path):
        assert os.path.samefile(find_program(name, str(root)), path)


def test_the_path_that_is_given_is_the_one_that_was_found(root, monkeypatch):
    path = program(root / "real/tools/fmt")
    (root / "real/project").mkdir()
    (root / "link").symlink_to(root / "real/project")
    assert os.path.samefile(find_program("../tools/fmt", str(root / "link")), path)
    monkeypatch.chdir(root / "real/tools")
    assert os.path.isabs(find_program("./fmt", "."))  # a bare name would be looked up on PATH


@pytest.mark.parametrize("name", ["fmt", "fmt.bat"])
@pytest.mark.parametrize("suffixes", [".COM;.EXE;.BAT;.CMD;", "", None])
def test_windows_gets_a_file_that_it_can_start_and_none_from_the_current_folder(
    root, monkeypatch, name, suffixes
):
    program(root / "fmt.exe")
    program(root / "node_modules/.bin/fmt")
    path = program(root / "node_modules/.bin/fmt.bat")
    with monkeypatch.context() as windows:
        windows.chdir(root)
        windows.setenv("PATHEXT", suffixes or "")
        if suffixes is None:  # as in a managed pack
            windows.delenv("PATHEXT")
        windows.setattr(sys, "platform", "win32")
        found = find_program(name, str(root))
    assert found == path
