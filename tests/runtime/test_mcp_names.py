"""An MCP tool's name is split by the servers in the host's configs."""

import json
import os

import pytest

from hookgen_events import PreToolUseInput
from hookgen_runtime._files import mcp_servers as mcp
from support.folder import Folder

NAME, RIGHT = "context7-resolve-library-id", ("context7", "resolve-library-id")
GUESS = ("context7-resolve-library", "id")
CONFIG = '{"mcpServers": {"context7": {"url": "https://a.test/*"}}}'
SERVERS = ["github", "github_mirror", "a", "a-b", "a__b", "My Documentation Set", "my-docs"]


@pytest.fixture
def repo(tmp_path, home):
    """The usual `repo` needs the tool, and these tests also run without it."""
    (tmp_path / "my project/.git").mkdir(parents=True)
    return Folder(tmp_path / "my project")


def names(repo, host, name, **fields):
    cwd = repo.root / "src/deep"
    tool = PreToolUseInput(host=host, tool_name=name, cwd=str(cwd), **fields).tool
    assert tool.kind == "mcp"
    return tool.mcp_server, tool.mcp_tool


@pytest.mark.parametrize(
    ("host", "name", "server", "tool"),
    [
        ("copilot", "a-b-c-d", "a-b", "c-d"),
        ("copilot", "a-b", "a", "b"),
        ("copilot", "a/b-c", "a", "b-c"),
        ("copilot", "github-mirror-x", "github", "mirror-x"),
        ("copilot", "github-mcp-server-get_me", "github-mcp-server", "get_me"),
        ("vscode", "mcp_github_mirror_get_issue", "github_mirror", "get_issue"),
        ("vscode", "mcp_github_get_issue", "github", "get_issue"),
        ("vscode", "mcp_my_documentat_find_page", "My Documentation Set", "find_page"),
        ("vscode", "mcp_unknown_get_issue", "unknown", "get_issue"),
        ("claude", "mcp__a__b__c", "a__b", "c"),
        ("codex", "mcp__my_docs__find", "my-docs", "find"),
        ("gemini", "mcp_github_mirror_get", "github_mirror", "get"),
        ("cursor", "MCP:a-b-c", "", "a-b-c"),
    ],
)
def test_the_longest_server_wins(repo, host, name, server, tool):
    servers = {one: {} for one in SERVERS}
    repo.write(
        ".gemini/settings.json" if host == "gemini" else ".mcp.json", {"mcpServers": servers}
    )
    repo.write(".codex/config.toml", "".join(f'[mcp_servers."{one}".env]\n' for one in SERVERS))
    assert names(repo, host, name) == (server, tool)


def test_a_server_that_the_host_names_wins(repo):
    repo.write(".mcp.json", {"mcpServers": {"a__b": {}}})
    assert names(repo, "claude", "mcp__a__b__c", mcp_server={"name": "a"}) == ("a", "b__c")


def test_servers_that_are_cut_to_one_name_pass_for_no_other(repo):
    servers = ["github", "github_mirror_eu", "github_mirror_us"]
    repo.write(".vscode/mcp.json", {"servers": {one: {} for one in servers}})
    for spelt in ("github_mirror", "github_mirror2", "github_mirro2"):
        assert names(repo, "vscode", f"mcp_{spelt}_get") == (spelt, "get")


def test_the_users_own_configs_count_and_a_file_above_the_project_does_not(repo, home, monkeypatch):
    repo.write("../.mcp.json", CONFIG)
    assert names(repo, "copilot", NAME) == GUESS
    (home / "mcp-config.json").write_text(CONFIG)
    monkeypatch.setenv("COPILOT_HOME", str(home))
    assert names(repo, "copilot", NAME) == RIGHT
    local = {"projects": {str(repo.root): {"mcpServers": {"a__b": {}}}}}
    (home / ".claude.json").write_text(json.dumps(local))
    assert names(repo, "claude", "mcp__a__b__c") == ("a__b", "c")


@pytest.mark.parametrize(
    "content",
    [
        CONFIG.encode("utf-8-sig"),
        CONFIG.encode("utf-16"),
        '// a "note\r\n' + CONFIG.replace("}}}", "}, /* two */ },}"),
        '{"context7": {}}',
    ],
)
def test_a_config_as_people_save_it(repo, content):
    repo.write("src/.mcp.json", content)
    assert names(repo, "copilot", NAME) == RIGHT


@pytest.mark.parametrize(
    "content",
    ["", "{", "[]", '{"mcpServers": 1}', b"\xff\0", "[" * 10**5, '"\\' * 10**5, None, "huge"],
    ids=lambda content: repr(content)[:12],
)
def test_a_broken_config_is_skipped(repo, content):
    if content is None:
        os.mkfifo(repo.root / ".mcp.json")
    else:
        repo.write(".mcp.json", CONFIG + " " * (4 << 20) if content == "huge" else content)
    assert names(repo, "copilot", NAME) == GUESS
    repo.write(".github/mcp.json", CONFIG)
    assert names(repo, "copilot", NAME) == RIGHT


def test_configs_are_read_only_for_the_names(repo, monkeypatch):
    opened = []
    monkeypatch.setattr(mcp, "_listed_in", lambda path, keys: opened.append(path) or [])
    tool = PreToolUseInput(host="copilot", tool_name=NAME, cwd=str(repo.root)).tool
    assert (tool.kind, tool.paths, opened) == ("mcp", [], [])
    assert tool.mcp_tool and opened


@pytest.mark.parametrize(
    "file",
    [".config/Code - Insiders/User/profiles/1f/mcp.json", ".vscode-server/data/User/mcp.json"],
)
def test_a_vscode_profile_counts(repo, home, file):
    repo.write(home / file, {"servers": {"github_mirror": {}}})
    assert names(repo, "vscode", "mcp_github_mirror_get") == ("github_mirror", "get")


def test_a_dev_containers_servers_count(repo):
    config = {"customizations": {"vscode": {"mcp": {"servers": {"github_mirror": {}}}}}}
    repo.write(".devcontainer/devcontainer.json", config)
    assert names(repo, "vscode", "mcp_github_mirror_get") == ("github_mirror", "get")


@pytest.mark.parametrize(
    "text",
    [
        "[mcp_servers.my-docs]\r\nurl = 'a'\r\n",
        "mcp_servers.'my-docs'.url = 'a'\n",
        '[mcp_servers]\r\n\r\n"my-docs" = {url = "a"}\r\n[other]\r\nmy_docs = 1\r\n',
    ],
)
def test_each_way_to_write_a_toml_table(repo, text):
    repo.write(".codex/config.toml", text)
    assert names(repo, "codex", "mcp__my_docs__find") == ("my-docs", "find")
