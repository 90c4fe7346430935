"""Every format that a release stored opens whole, before `hookgen install` and after."""

import json
import shutil
from pathlib import Path

import pytest

from compat.release import PACK, RELEASES, shell_payload
from hookgen.runtime import PersonalFiles
from support.payloads import shell_call
from support.repository import Repository, denial

DENIALS = {
    "git push --force": "forced push",  # a recipe
    "acmesql -c 'DROP TABLE carts'": "",  # the same, by the project's settings
    "curl https://github.com": "github.com",  # an added hook, by its source's settings
    "forbidden": "Ask the platform team.",  # an adopted hook
}
BRIDGES = [".opencode/plugins/hookgen.js", ".pi/extensions/hookgen.js"]


@pytest.fixture(params=[version for version in RELEASES if version != "0.1.0"])
def archive(request, unpacked):
    """0.1.0 stored none of these."""
    return unpacked(request.param)


@pytest.fixture
def stores(repo, archive):
    shutil.copytree(archive / "stores", repo.root, dirs_exist_ok=True)
    return repo


def reason_for(repo, host, command, entry=None):
    call = shell_call(host, command, cwd=str(repo.root))
    return denial(host, repo.call(host, call, command=entry))


def test_the_entries_settings_pin_and_adopted_hooks_outlast_an_upgrade(stores):
    open_session = stores.entry("codex")["command"]
    kinds = {one["kind"] for one in stores.run("check", "--json", status=1).json["findings"]}
    assert kinds.isdisjoint({"cannot-install", "edited-copy", "edited-entry", "bad-pin"})
    added = (stores.hooks / "allow_domains.py").read_bytes()
    stores.run("install")
    stores.run("install", "--check")
    assert (stores.hooks / "allow_domains.py").read_bytes() == added
    for command, reason in DENIALS.items():
        for entry in (open_session, None):
            said = reason_for(stores, "codex", command, entry)
            assert said and reason in said, (command, entry)
    assert reason_for(stores, "codex", "curl https://example.com") is None


def test_the_bridges_become_those_of_a_fresh_install(stores, tmp_path):
    stores.run("install")
    fresh = Repository(tmp_path / "fresh")
    shutil.copytree(stores.hooks, fresh.hooks)
    fresh.run("install")
    for name in BRIDGES:
        assert (stores.root / name).read_bytes() == (fresh.root / name).read_bytes()


def test_the_pin_updates_and_all_is_undone(stores, archive, tmp_path):
    policy = Repository(tmp_path / "policy")
    shutil.copytree(archive / "policy", policy.root, dirs_exist_ok=True)
    policy.write(".agents/hooks/settings.json", {"allowed_domains": ["github.com"]})
    policy.git("add", "-A")
    policy.git("commit", "-qm", "Allow another domain")
    stores.run("update")
    assert reason_for(stores, "claude", "curl https://github.com") is None
    stores.run("remove", "policy")
    stores.run("uninstall")
    before = (archive / "before-adopt.json").read_bytes()
    assert (stores.root / ".claude/settings.json").read_bytes() == before
    assert not any((stores.root / name).exists() for name in BRIDGES)


def test_the_pack_record_tells_a_stale_file_from_an_edited_one(stores):
    edited = stores.root / "plugin/guards/code/tools.py"
    packed = edited.read_bytes()
    edited.write_bytes(packed + b"# edited\n")
    assert "was edited" in stores.run(*PACK, status=1).err
    edited.write_bytes(packed)
    stores.run(*PACK)
    stores.run(*PACK, "--check")


def test_the_log_and_the_switch_are_found_and_read(stores, archive):
    """The released copies log a call here, since the files are named for the project's path."""
    stores.call("claude", shell_payload("claude", "ls"))
    files = PersonalFiles(str(stores.root))
    assert Path(files.log).is_file()
    for place, name in ((files.log, "log.jsonl"), (files.switch, "switch.json")):
        Path(place).parent.mkdir(exist_ok=True)
        shutil.copy(archive / "personal" / name, place)
    stores.run("install")
    (call,) = stores.run("log", "--json").json
    assert "git push --force" in json.dumps(call) and call["disabled"] == ["tools.py"]
    unlisted = {**shell_payload("claude", ""), "tool_name": "send_email", "tool_input": {}}
    assert denial("claude", stores.call("claude", unlisted)) is None
    stores.run("enable", "tools")
    assert "allow list" in denial("claude", stores.call("claude", unlisted))
