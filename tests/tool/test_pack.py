"""`hookgen pack`: what goes into a plugin, how its entries run, and what packing again touches."""

import json
import os
import shutil

import pytest

from hookgen.pack import contents
from support.archive import packed_text
from support.packs import PLUGIN_PLACES, call_plugin, entry_in, write_policy
from support.repository import GUARD, Repository, denial

REASON = "Ask the platform team."


@pytest.fixture
def out(repo, tmp_path):
    write_policy(repo)
    return tmp_path / "the team's pack"


@pytest.fixture
def app(tmp_path):
    return Repository(tmp_path / "an app")


def pack(repo, out, *options, status=0):
    return repo.run("pack", "--name", "guards", "--out", out, *options, status=status)


def files_in(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def config_files_of(out):
    return {name for name in files_in(out / "guards/code") if not name.startswith("hookgen")}


def version_of(out):
    return json.loads((out / "gemini-extension.json").read_text())["version"]


def test_every_hosts_entry_guards_fails_closed_and_leaves_nothing_behind(repo, out, app):
    pack(repo, out)
    (app.root / ".claude").mkdir()
    for host in PLUGIN_PLACES:
        done = call_plugin(out, host, app, "forbidden", CLAUDE_PROJECT_DIR=app.root)
        assert denial(host, done) == REASON, host
    assert set(app.snapshot()) == {".claude", "calls"}
    assert denial("claude", call_plugin(out, "claude", app, "ls")) is None
    pack(repo, out, "--check")

    shutil.rmtree(out / "guards/code")
    assert {call_plugin(out, host, app, "ls").status for host in PLUGIN_PLACES} == {2}


def test_it_names_the_hosts_that_it_does_not_serve(repo, out):
    assert pack(repo, out).out.partition("Not supported")[2].endswith(": OpenCode, pi, Kilo.\n")


def test_the_layout_avoids_each_hosts_traps(repo, out):
    pack(repo, out, "--description", 'Say "no" to {name} é', "--marketplace", "team")
    files = files_in(out)
    assert [name for name in files if name.endswith("/guard.py")] == ["guards/code/guard.py"]
    for name in ("hooks/hooks.json", "hooks.json", "plugin.json", "settings.json"):
        assert f"guards/{name}" not in files
    assert entry_in(out / "guards/entries/copilot.json", "copilot")["cwd"] == "."
    listing = json.loads(files[".claude-plugin/marketplace.json"])
    assert listing["name"] == "team"
    assert listing["plugins"] == [
        {"name": "guards", "source": "./guards", "description": 'Say "no" to {name} é'}
    ]


def test_a_repository_tunes_disables_and_logs_a_plugins_hook(repo, out, app):
    pack(repo, out)
    app.write(".agents/hooks/settings.json", {"word": "local"})
    assert denial("codex", call_plugin(out, "codex", app, "forbidden")) is None
    assert denial("codex", call_plugin(out, "codex", app, "local")) == REASON
    calls = app.run("log", "--json").json
    assert [call["scripts"][0]["decision"] == "deny" for call in calls] == [False, True]
    app.run("disable", "guard")
    assert denial("codex", call_plugin(out, "codex", app, "local")) is None


def test_the_same_input_gives_the_same_bytes_wherever_it_is(repo, out, tmp_path):
    pack(repo, out)
    clone = repo.clone(tmp_path / "clone")
    clone.run("install", "--host", "claude", "--no-shell")
    pack(clone, tmp_path / "again")
    assert files_in(tmp_path / "again") == files_in(out)
    assert "Nothing to change" in pack(repo, out).out


def test_line_endings_from_a_windows_checkout_are_no_drift(repo, out):
    pack(repo, out)
    for path in (repo.hooks / "settings.json", out / "hooks/hooks.json", out / "hookgen-pack.json"):
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    pack(repo, out, "--check")


def test_check_finds_drift_and_any_change_moves_the_version(repo, out):
    pack(repo, out, "--check", status=1)
    assert not out.exists()
    pack(repo, out, "--version", "2.1.0")
    before, version = files_in(out), version_of(out)
    repo.write(".agents/hooks/settings.json", {"word": "other"})
    assert "settings.json" in pack(repo, out, "--version", "2.1.0", "--check", status=1).out
    assert files_in(out) == before
    pack(repo, out, "--version", "2.1.0")
    assert version_of(out) != version
    assert version_of(out).startswith("2.1.0+")

    (out / "guards/code/extra.py").write_text(GUARD)
    assert "extra.py" in pack(repo, out, "--version", "2.1.0", "--check", status=1).out


def test_packing_again_touches_only_its_own_files(repo, out):
    old = repo.script("old", GUARD)
    pack(repo, out)
    theirs = {"README.md": b"Ours.", "guards/skills/a/SKILL.md": b"A skill."}
    for name, data in theirs.items():
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        (out / name).write_bytes(data)
    old.unlink()
    pack(repo, out)
    assert config_files_of(out) == {"guard.py", "settings.json"}
    repo.run("pack", "--name", "renamed", "--out", out)
    assert files_in(out / "guards") == {"skills/a/SKILL.md": b"A skill."}
    assert (out / "README.md").read_bytes() == b"Ours."


@pytest.mark.parametrize(("was_packed", "cause"), [(True, "was edited"), (False, "not from this")])
def test_someone_elses_text_is_replaced_only_by_force(repo, out, was_packed, cause):
    pack(repo, out) if was_packed else (out / "hooks").mkdir(parents=True)
    (out / "hooks/hooks.json").write_text("{}")
    before = files_in(out)
    assert cause in pack(repo, out, status=1).err
    assert files_in(out) == before
    pack(repo, out, "--force")
    pack(repo, out, "--check")


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        ('{"format": 1, "files": {"../victim": "0"}}', "leads out of"),
        ('{"format": 2, "files": {}}', "upgrade hookgen"),
        ("[]", "upgrade hookgen"),
    ],
)
def test_a_record_that_cannot_be_followed_is_refused(repo, out, record, cause):
    out.mkdir()
    (out / "hookgen-pack.json").write_text(record)
    (out.parent / "victim").write_text("mine")
    assert cause in pack(repo, out, "--force", status=1).err
    assert (out.parent / "victim").exists()


def test_the_policys_own_repository_can_be_the_marketplace(repo, out):
    repo.install()
    pack(repo, repo.root)
    pack(repo, repo.root, "--check")
    repo.run("install", "--check")
    assert "overlap" in pack(repo, repo.hooks / "dist", status=2).err


def test_modules_and_data_are_packed_and_private_files_are_not(repo, out):
    kept = {
        "lib/words.py": "",
        "lib/table.bin": b"\xff\0\r\n",
        "rules.md": "é",
        "test_a.json": "[]",
    }
    private = [".env", "test_guard.py", "guard.py.bak", "audit.jsonl", "env/pyvenv.cfg", "key.pem"]
    private += ["tests/helper.py"]
    for name, content in (kept | dict.fromkeys(private, "x = 1")).items():
        repo.write(f".agents/hooks/{name}", content)
    repo.write(".gitignore", "*.pem\n")
    repo.script("reviewer", "# hookgen-agent: .github/agents/reviewer.agent.md\n" + GUARD)
    (repo.hooks / "linked.txt").symlink_to(repo.write("shared.txt", "shared"))
    done = pack(repo, out)
    assert config_files_of(out) == {*kept, "guard.py", "settings.json", "linked.txt"}
    assert (out / "guards/code/lib/table.bin").read_bytes() == b"\xff\0\r\n"
    assert not (out / "guards/code/linked.txt").is_symlink()
    assert ".env is left out, because it may be private" in done.err
    assert "key.pem is left out, because git ignores it" in done.err
    assert "reviewer.py is left out, because it belongs to one custom agent" in done.err


def test_a_script_in_another_language_runs_from_the_plugin(repo, out, app):
    answer = json.dumps({"permission_decision": "deny", "permission_decision_reason": "From sh."})
    repo.write(".agents/hooks/screen.sh", f"#!/bin/sh\n# hookgen: PreToolUse\necho '{answer}'\n")
    pack(repo, out)
    assert os.access(out / "guards/code/screen.sh", os.X_OK)
    assert denial("claude", call_plugin(out, "claude", app, "ls")) == "From sh."


def test_programs_still_start_after_packing(repo, out):
    repo.write(".agents/hooks/bin/judge", b"#!/bin/sh\r\nexit 0\r\n")
    repo.write(".agents/hooks/bin/scanner", b"\x7fELF\0\r\n").chmod(0o755)
    pack(repo, out)
    programs = out / "guards/code/bin"
    assert files_in(programs) == {"judge": b"#!/bin/sh\nexit 0\n", "scanner": b"\x7fELF\0\r\n"}
    assert all(os.access(path, os.X_OK) for path in programs.iterdir())


@pytest.mark.parametrize(
    ("module", "file", "cause"),
    [("test_names", "test_names.py", "named like a test"), ("lib", "lib/a.py", "git ignores it")],
)
def test_an_import_that_would_stay_behind_is_refused(repo, out, module, file, cause):
    repo.write(".gitignore", "lib/\n")
    repo.write(f".agents/hooks/{file}", "")
    repo.write(".agents/hooks/shared.py", f"import {module}\n")
    repo.script("second", "import shared\n" + GUARD)
    said = pack(repo, out, status=1).err
    assert f"shared.py:1: imports {module}" in said and cause in said
    assert not out.exists()


def test_it_names_what_each_machine_needs_and_what_git_would_not_publish(repo, out):
    assert "machine" not in pack(repo, out).err
    repo.script("second", "import yaml\n" + GUARD)
    repo.write(".agents/hooks/screen.sh", "#!/bin/sh\n# hookgen: PreToolUse\n")
    Repository(other := out.with_name("other")).write(".gitignore", "*.sh\n")
    said = pack(repo, other).err
    assert "import yaml" in said and "interpreter of screen.sh." in said
    assert "git ignores 1 file of the pack" in said
    assert "/usr/local/bin:/usr/bin:/bin" in pack(repo, out.with_name("tree"), "--managed").err


def test_added_hooks_are_packed_with_their_settings_and_without_their_address(repo, out, app):
    middle = Repository(out.with_name("middle"))
    middle.run("add", repo.hooks, "--source-dir", ".")
    pack(middle, out)
    assert denial("claude", call_plugin(out, "claude", app, "forbidden")) == REASON
    assert not any(repo.root.name.encode() in data for data in files_in(out).values())


def test_an_overlays_models_are_packed(repo, out):
    field = {"ticket": {"type": "string", "description": "The ticket at hand."}}
    overlay = {"x-extends": "hookgen", "$defs": {"StopInput": {"properties": field}}}
    repo.write("overlay.json", overlay)
    repo.write(".agents/hooks/hookgen.json", {"format": 1, "schema": "overlay.json"})
    pack(repo, out)
    assert "ticket" in packed_text(out / "guards/code", "hookgen_events/stop.py")


@pytest.mark.parametrize("target", ["/", ".", "../..", "missing"])
def test_a_link_that_leaves_the_project_or_circles_is_refused(repo, out, target):
    (repo.hooks / "lib").mkdir()
    (repo.hooks / "lib/link").symlink_to(target)
    assert "lib/link is a link" in pack(repo, out, status=1).err


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("settings.json", "{,}", "settings.json:1"),
        ("settings.json", "[]", "must be one object"),
        ("guard.py", GUARD.encode("utf-16") + "hookgen".encode("utf-16-le"), "UTF-8"),
        ("guard.py", "x = 1", "no hook to pack"),
        ("hookgen.json", {"format": 1, "hookgen": "99.0"}, "Upgrade hookgen"),
        ("big.txt", "x" * (1 << 20), "limit of"),
    ],
    ids=range(6),
)
def test_a_folder_that_would_not_work_is_refused(repo, out, monkeypatch, name, content, cause):
    monkeypatch.setattr(contents, "MAX_MEGABYTES", 1)
    repo.write(f".agents/hooks/{name}", content)
    assert cause in pack(repo, out, status=1).err
    assert not out.exists()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--name", "../up"], "lower-case"),
        (["--name", "Team Guards"], "lower-case"),
        (["--name", "nul"], "Windows"),
        (["--name", "hooks"], "Gemini CLI reads hooks/hooks.json"),
        (["--marketplace", "a@b"], "--marketplace"),
        (["--version", "1"], "1.2.0"),
        (["--os", "macos"], "--managed"),
        (["--managed", "--version", "1.0.0"], "used with --managed"),
        (["--python", ".venv/bin/python"], "a path in this project"),
    ],
)
def test_bad_options_are_refused(repo, out, options, cause):
    assert cause in pack(repo, out, *options, status=2).err
    assert not out.exists()


@pytest.mark.parametrize("python", [".venv/bin/python", "uv run"])
def test_an_interpreter_that_depends_on_the_project_is_not_inherited(repo, out, python):
    repo.install("--python", python)
    assert "--python" in pack(repo, out, status=2).err
    pack(repo, out, "--python", "python3.12", "--python", "windows=py -3")
    wrapper = (out / "guards/code/hookgen.sh").read_text()
    assert "exec python3.12 " in wrapper and "program=py && chosen() { exec py -3 " in wrapper


def test_it_says_what_a_packed_host_cannot_do_though_the_project_never_chose_it(repo, out):
    repo.install("--host", "claude", setup="@on_setup\ndef prepare(event): ...")
    assert "gemini" in pack(repo, out).err
    assert pack(repo, out, "--host", "claude").err == ""
    assert not (out / "hooks").exists()
