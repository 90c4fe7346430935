import gc
import os
import shutil
import sys
import venv
from pathlib import Path

import pytest

INHERITED = ("CLAUDE", "CODEX", "COPILOT", "CURSOR", "GEMINI", "XDG_", "PYTHONPATH", "GIT_")


def pytest_configure():
    """Thousands of processes start, and each would compile the same modules again."""
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    gc.set_threshold(50_000)  # a worker holds many schemas, and each collection walks them


@pytest.fixture(scope="session", autouse=True)
def mypy_cache(tmp_path_factory):
    """One for all of a worker's projects, so that the standard library is checked once."""
    os.environ["MYPY_CACHE_DIR"] = str(tmp_path_factory.mktemp("mypy"))


@pytest.fixture(scope="session", autouse=True)
def runtime_cache(tmp_path_factory):
    """One for all of a worker's projects, so that the archive is unpacked and compiled once."""
    os.environ["HOOKGEN_CACHE_DIR"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture(scope="session")
def interpreter_folder(tmp_path_factory):
    """Hooks run on a Python with no package installed, or on HOOKGEN_TEST_PYTHON."""
    folder = tmp_path_factory.mktemp("python")
    if chosen := os.environ.get("HOOKGEN_TEST_PYTHON"):
        for name in ("python3", "python"):
            (folder / name).symlink_to(os.path.realpath(chosen))
        return folder
    venv.create(folder, symlinks=True)
    (packages,) = folder.glob("lib/*/site-packages")
    shutil.copy(Path(__file__).parent / "support/compile_once.py", packages / "sitecustomize.py")
    return folder / "bin"


@pytest.fixture
def home(tmp_path_factory, monkeypatch, interpreter_folder):
    """No test may touch the real home folder, or take itself for the agent that started it."""
    folder = tmp_path_factory.mktemp("home")
    for name in [name for name in os.environ if name.startswith(INHERITED)]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(folder))
    # When a test breaks the launcher, the wrapper tries every Python, and pyenv's shims are slow.
    path = [one for one in os.get_exec_path() if not ("pyenv" in one and one.endswith("shims"))]
    monkeypatch.setenv("PATH", os.pathsep.join([str(interpreter_folder), *path]))
    return folder


@pytest.fixture
def repo(tmp_path, home, request, monkeypatch):
    from support.repository import Repository, write_few_stubs

    is_quick = request.path.parent.name in ("launcher", "tool")
    if is_quick and not request.node.get_closest_marker("all_stubs"):
        write_few_stubs(monkeypatch)
    return Repository(tmp_path / "my project")


def pytest_collection_modifyitems(items):
    """`home` needs POSIX: it makes symlinks and moves only HOME, and its tests start /bin/sh."""
    for item in items:
        needs_posix = "home" in item.fixturenames or item.get_closest_marker("posix")
        if needs_posix and sys.platform == "win32":
            item.add_marker(pytest.mark.skip(reason="needs a POSIX system"))


def pytest_addoption(parser):
    parser.addoption(
        "--latest", action="store_true", help="run tests/live on the hosts' latest releases"
    )
