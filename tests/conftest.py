import os
import sys

import pytest

INHERITED = ("CLAUDE", "CODEX", "COPILOT", "CURSOR", "GEMINI", "XDG_STATE", "PYTHONPATH", "GIT_")


@pytest.fixture(scope="session")
def interpreter_folder(tmp_path_factory):
    """Hooks run on a Python outside the virtual environment, or on HOOKGEN_TEST_PYTHON."""
    folder = tmp_path_factory.mktemp("bin")
    python = os.path.realpath(os.environ.get("HOOKGEN_TEST_PYTHON", sys.executable))
    for name in ("python3", "python"):
        (folder / name).symlink_to(python)
    return folder


@pytest.fixture
def home(tmp_path_factory, monkeypatch, interpreter_folder):
    """No test may touch the real home folder, or take itself for the agent that started it."""
    folder = tmp_path_factory.mktemp("home")
    for name in [name for name in os.environ if name.startswith(INHERITED)]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(folder))
    monkeypatch.setenv("PATH", f"{interpreter_folder}{os.pathsep}{os.environ['PATH']}")
    return folder


@pytest.fixture
def repo(tmp_path, home):
    from support.repository import Repository

    return Repository(tmp_path / "my project")


def pytest_addoption(parser):
    parser.addoption(
        "--latest", action="store_true", help="run tests/live on the hosts' latest releases"
    )
