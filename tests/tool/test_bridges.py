"""What the commands do with a bridge's file. tests/live runs the code in it."""

import shutil
import subprocess
from pathlib import Path

import pytest

from hookgen.install.formats.bridge_editor import BridgeEditor
from hookgen.own_files.stamps import COPY_STAMP
from hookgen.testing import Hook, mcp
from support.repository import GUARD, hookgen

BRIDGES = {"opencode": ".opencode/plugins/hookgen.js", "pi": ".pi/extensions/hookgen.js"}
BOTH = ("--host", "opencode", "--host", "pi")
PI = BRIDGES["pi"]
STOP = "@on_stop()\ndef stop(event):\n    return StopOutput.block('More.')\n"


def table_in(path):
    return BridgeEditor(path.read_bytes().decode(), path).value["hooks"]


def test_a_bridge_names_no_script_and_uninstall_leaves_nothing(repo):
    repo.script("guard", GUARD)
    repo.write("web/app.js", "")
    before = repo.snapshot()
    repo.run("install", *BOTH, "--subfolder", "web")
    texts = {name: (repo.root / name).read_bytes() for name in BRIDGES.values()}
    assert (repo.root / "web" / PI).read_bytes() == texts[PI]
    assert not (repo.root / "web/.opencode").exists()  # it looks upward by itself

    repo.install(second=GUARD)
    assert {name: (repo.root / name).read_bytes() for name in texts} == texts

    (repo.hooks / "second.py").unlink()
    repo.run("uninstall")
    assert repo.snapshot() == before


@pytest.mark.parametrize("host", BRIDGES)
def test_a_file_of_someone_elses_is_never_replaced(repo, host):
    repo.script("guard", GUARD)
    repo.write(BRIDGES[host], 'export default () => ({ hooks: "hookgen_launcher.py" });\n')
    before = repo.snapshot()
    for options in ([], ["--force"]):
        done = repo.run("install", "--host", host, *options, status=1)
        assert f"{BRIDGES[host]} is not hookgen's" in done.err
    assert repo.snapshot() == before

    repo.run("install", "--host", "claude")
    assert BRIDGES[host] not in repo.run("check").text
    repo.run("uninstall")
    assert repo.snapshot() == before


def test_edited_code_is_kept_until_force(repo):
    repo.install("--host", "pi", guard=GUARD)
    original = (repo.root / PI).read_text()
    edited = repo.write(PI, original.replace("block: true", "block: false")).read_text()
    assert edited != original
    assert "was edited" in repo.run("install", status=1).err
    assert "was edited" in repo.run("check", status=1).out
    repo.run("install", "--force")
    assert (repo.root / PI).read_text() == original

    repo.write(PI, edited)
    repo.run("uninstall")
    assert "block: false" in (repo.root / PI).read_text()
    assert BridgeEditor((repo.root / PI).read_text(), repo.root / PI).value == {}


def test_an_older_bridge_is_renewed_and_a_newer_format_is_refused(repo, monkeypatch):
    with monkeypatch.context() as older:
        older.setattr("hookgen.install.formats.bridge_editor.render", lambda *_, **__: "old();")
        repo.install("--host", "pi", guard=GUARD)
    repo.run("install", "--check", status=1)
    repo.run("install")
    text = (repo.root / PI).read_text()
    assert "old();" not in text and list(table_in(repo.root / PI)) == ["PreToolUse"]

    repo.write(PI, text.replace("Bridge format 1", "Bridge format 2"))
    assert "newer hookgen" in repo.run("install", status=1).err


def test_an_older_bridge_stays_while_it_starts_a_folder_from_0_2_0(repo, monkeypatch):
    with monkeypatch.context() as older:
        older.setattr("hookgen.install.formats.bridge_editor.render", lambda *_, **__: "old();")
        repo.install("--host", "pi", guard=GUARD)
        repo.write("more/guard.py", (repo.hooks / "guard.py").read_text())
        repo.run("install", "--host", "pi", "--dir", "more")
    copy = repo.write("more/hookgen_runtime/_call.py", f"# {COPY_STAMP}\n")
    repo.run("install", "--dir", ".agents/hooks")
    assert "old();" in (repo.root / PI).read_text()
    copy.unlink()
    repo.run("install", "--dir", ".agents/hooks")
    assert "old();" not in (repo.root / PI).read_text()


def with_prettier(path):
    if shutil.which("prettier") is None:
        pytest.skip("needs prettier")
    options = ["--single-quote", "--no-semi", "--use-tabs", "--arrow-parens", "avoid"]
    subprocess.run(["prettier", "--write", *options, path], check=True, capture_output=True)


@pytest.mark.parametrize(
    "save",
    [
        lambda path: path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n")),
        lambda path: path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().rstrip()),
        with_prettier,
    ],
    ids=["crlf", "bom", "prettier"],
)
def test_a_bridge_as_other_tools_save_it_is_still_ours(repo, save):
    repo.install(*BOTH, guard=GUARD)
    paths = [repo.root / name for name in BRIDGES.values()]
    for path in paths:
        save(path)
    repo.run("install", "--check")
    repo.install(stop=STOP)
    assert [list(table_in(path)) for path in paths] == [["PreToolUse", "Stop"]] * 2
    repo.run("uninstall")
    assert not any(path.exists() for path in paths)


def test_a_table_that_a_merge_broke_is_reported_with_its_line(repo):
    repo.install("--host", "pi", guard=GUARD)
    text = (repo.root / PI).read_text().replace('  "hooks": {', '<<<<<<< HEAD\n  "hooks": {')
    repo.write(PI, text)
    line = text.splitlines().index("<<<<<<< HEAD") + 1
    assert f"{PI}:{line}:" in repo.run("install", status=1).err


def test_a_conflict_in_the_first_line_is_called_one(repo):
    repo.install("--host", "pi", guard=GUARD)
    stamp, rest = (repo.root / PI).read_text().split("\n", 1)
    repo.write(PI, f"<<<<<<< HEAD\n{stamp}\n=======\n{stamp}0\n>>>>>>> topic\n{rest}")
    assert "merge conflict" in repo.run("install", status=1).err
    assert "merge conflict" in repo.run("check", status=1).out


@pytest.mark.parametrize(("to", "bridge"), [("claude", None), ("opencode", "opencode")])
def test_a_converted_payload_does_not_name_the_bridge_that_it_came_from(repo, to, bridge):
    payload = Path(__file__).parents[1] / "fixtures/payloads/pi/PreToolUse.bash.json"
    assert repo.run("convert", payload, "--to", to).json.get("bridge") == bridge


def test_two_folders_share_a_bridge_and_the_last_one_takes_it(repo):
    repo.install("--host", "pi", guard=GUARD)
    repo.write("more/guard.py", (repo.hooks / "guard.py").read_text())
    repo.run("install", "--host", "pi", "--dir", "more")
    assert len(table_in(repo.root / PI)["PreToolUse"]) == 2
    repo.run("uninstall", "--dir", ".agents/hooks")
    ((launcher, *_),) = (entry["arguments"] for entry in table_in(repo.root / PI)["PreToolUse"])
    assert launcher == "more/hookgen_launcher.py"
    repo.run("uninstall")  # the bridge alone tells where the folder is
    assert not (repo.root / PI).exists()


@pytest.mark.parametrize("is_moved", [False, True])
def test_a_users_own_bridges_go_where_the_hosts_look(repo, home, monkeypatch, is_moved):
    places = [".config/opencode/plugins", ".pi/agent/extensions"]
    if is_moved:
        monkeypatch.setenv("XDG_CONFIG_HOME", str(home / "xdg"))
        monkeypatch.setenv("PI_CODING_AGENT_DIR", str(home / "agent"))
        places = ["xdg/opencode/plugins", "agent/extensions"]
    repo.run("new", "PreToolUse", "--user", *BOTH)
    paths = [home / place / "hookgen.js" for place in places]
    assert all(table_in(path)["PreToolUse"][0]["in_home"] for path in paths)
    repo.run("uninstall", "--user")
    assert not any(path.parent.exists() for path in paths)


def test_check_starts_the_python_that_the_bridge_would(repo):
    repo.install(*BOTH, "--python", ".venv/bin/python", guard=GUARD)
    (entry,) = table_in(repo.root / PI)["PreToolUse"]
    assert (entry["python"], entry["windows"]) == ([".venv/bin/python"], [".venv/Scripts/python"])
    assert "does not start" in repo.run("check", status=1).out

    (repo.root / ".venv/bin").mkdir(parents=True)
    (repo.root / ".venv/bin/python").symlink_to(shutil.which("python3"))
    repo.write("web/app.js", "")
    report = hookgen("check", cwd=repo.root / "web").out
    assert "opencode: 1 command" in report and "pi: 1 command" in report
    assert "[pi]" in report and "--subfolder" in report


def test_check_finds_the_setting_that_makes_pi_skip_the_bridge(repo):
    repo.install("--host", "pi", guard=GUARD)
    repo.write(".pi/settings.json", {"extensions": ["-extensions/other.js"]})
    assert "turns hooks off" not in repo.run("check").out
    repo.write(".pi/settings.json", {"extensions": ["a.js", "-extensions/hookgen.js"]})
    assert "turns hooks off" in repo.run("check", status=1).out


def test_check_names_the_blocked_stop_that_opencode_1_lacks(repo):
    repo.install(*BOTH, stop=STOP)
    assert "OpenCode 1 can't be kept going" in repo.run("check").out


def test_the_test_kit_spells_an_mcp_tool_as_each_host_does(repo):
    hook = """
        @on_pre_tool_use(tools=["mcp"])
        def guard(event):
            return PreToolUseOutput.deny(f"{event.tool.mcp_server}|{event.tool.mcp_tool}")
    """
    repo.install(*BOTH, guard=hook)
    verdicts = Hook(repo.hooks / "guard.py").run(mcp("my-docs", "find-it"))
    verdicts["opencode"].expect("deny", reason="my-docs|find-it")
    verdicts["pi"].expect("deny", reason="my-docs|find_it")
