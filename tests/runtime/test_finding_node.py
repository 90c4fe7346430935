"""Node is found under a version manager when the host's PATH lacks it."""

import pytest

from hookgen_runtime._typescript import nodes
from hookgen_runtime._typescript.nodes import Nodes

pytestmark = pytest.mark.posix_hook


@pytest.fixture(autouse=True)
def bare_environment(home, monkeypatch):
    monkeypatch.setenv("PATH", str(home / "bin"))
    for name in ("NVM_DIR", "FNM_DIR", "VOLTA_HOME", "MISE_DATA_DIR", "XDG_DATA_HOME"):
        monkeypatch.delenv(name, raising=False)


def node_in(folder):
    path = folder / "bin/node"
    path.parent.mkdir(parents=True)
    path.touch(0o755)
    return str(path)


def test_the_path_comes_first_and_then_the_newest_of_any_manager(home):
    folders = [
        ".",
        ".local/share/mise/installs/node/24.1.0",
        ".volta/tools/image/node/23.6.0",
        ".nvm/versions/node/v22.18.0",
        ".local/share/fnm/node-versions/v22.9.0/installation",
        "Library/Application Support/fnm/node-versions/v8.17.0/installation",
    ]
    wanted = [node_in(home / folder) for folder in folders]
    assert list(Nodes([]).paths) == wanted


def test_a_managers_variable_counts_but_never_names_a_folder_of_the_project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    node_in(tmp_path / "$VOLTA_HOME/tools/image/node/24.0.0")
    moved = node_in(tmp_path / "nvm [2]/versions/node/v22.18.0")
    monkeypatch.setenv("NVM_DIR", str(tmp_path / "nvm [2]"))
    assert list(Nodes([]).paths) == [moved]


def test_managed_hooks_take_no_node_from_the_users_home(home, tmp_path, monkeypatch):
    node_in(home / ".nvm/versions/node/v22.18.0")
    (tmp_path / "hookgen.json").write_text('{"packed": "managed"}')
    monkeypatch.setattr(nodes, "hooks_folder", lambda: str(tmp_path))
    assert list(Nodes([]).paths) == []
