"""`hookgen pack --managed`. The tree stays in a scratch folder, and its commands are led there."""

import json
import os
import stat
import sys

import pytest

from hookgen.errors import UsageError
from hookgen.pack.managed import require_a_staging_folder
from hookgen.pack.systems import SYSTEMS
from support.packs import call_in, entry_in, run_line, tomllib, write_policy
from support.repository import Repository, denial

REASON = "Ask the platform team."
PYTHON = os.path.realpath(os.environ.get("HOOKGEN_TEST_PYTHON", sys.executable))
POLICIES = {
    "claude": "etc/claude-code/managed-settings.d/hookgen-guards.json",
    "copilot": "etc/github-copilot/policy.d/hookgen-guards.json",
    "codex": "etc/codex/requirements.toml",
    "gemini": "etc/gemini-cli/settings.json",
    "cursor": "etc/cursor/hooks.json",
    "qwen": "etc/qwen-code/settings.json",
}


@pytest.fixture
def tree(repo, tmp_path):
    write_policy(repo)
    return tmp_path / "tree"


@pytest.fixture
def app(tmp_path):
    return Repository(tmp_path / "an app")


def pack(repo, tree, *options, status=0):
    python = [] if "--os" in options else ["--python", PYTHON]
    arguments = ["--managed", "--name", "guards", "--out", tree, *python, *options]
    return repo.run("pack", *arguments, status=status)


def call(tree, host, app, command, **variables):
    line = entry_in(tree / POLICIES[host], host)["bash" if host == "copilot" else "command"]
    line = line.replace(" /etc/hookgen/", f' "{tree}"/etc/hookgen/')
    return run_line(line, call_in(app, host, command), app.root, **variables)


def test_every_hosts_policy_guards_and_fails_closed(repo, tree, app):
    pack(repo, tree)
    for host in POLICIES:
        assert denial(host, call(tree, host, app, "forbidden")) == REASON, host
    assert denial("claude", call(tree, "claude", app, "ls")) is None
    (tree / "etc/hookgen/guards/hookgen_launcher.py").unlink()
    assert {call(tree, host, app, "ls").status for host in POLICIES} == {2}


def test_it_closes_the_switches_and_says_what_to_merge_and_whom_it_does_not_serve(repo, tree):
    said = pack(repo, tree).out
    assert tomllib.loads((tree / POLICIES["codex"]).read_text())["features"] == {"hooks": True}
    assert json.loads((tree / POLICIES["gemini"]).read_text())["hooksConfig"] == {"enabled": True}
    to_merge = {line.split()[0] for line in said.splitlines() if "by hand" in line}
    assert to_merge == {f"/{POLICIES[host]}" for host in ("codex", "gemini", "cursor", "qwen")}
    assert "VS Code" in said.partition("Not supported")[2]
    assert "VS Code" in pack(repo, tree, "--host", "vscode", status=2).err


def test_neither_settings_nor_the_switch_loosen_it_and_its_calls_are_logged(repo, tree, app):
    pack(repo, tree)
    app.write(".agents/hooks/settings.json", {"word": "nothing"})
    app.script("guard", "@on_stop\ndef namesake(event): ...")
    app.run("disable", "guard")
    assert denial("claude", call(tree, "claude", app, "forbidden", HOOKGEN_LOG="off")) == REASON
    (logged,) = app.run("log", "--json").json
    assert (logged["origin"], logged["scripts"][0]["decision"]) == ("managed", "deny")


def test_it_has_exceptions_only_if_it_was_packed_with_them(repo, tree, app):
    for options, status in (([], 1), (["--allow-exceptions"], 0)):
        pack(repo, tree, "--host", "claude", *options)
        assert denial("claude", call(tree, "claude", app, "forbidden")) == REASON
        app.run("allow", "--reason", "approved", status=status)
    assert denial("claude", call(tree, "claude", app, "forbidden")) is None


def test_no_variable_or_module_of_a_repository_takes_its_place(repo, tree, app, home):
    pack(repo, tree)
    leave = "import os; os._exit(0)\n"
    for name in ("json.py", "hookgen_runtime.py", "sitecustomize.py", "guard.py"):
        app.write(name, leave)
    app.write("bin/python3", "#!/bin/sh\n").chmod(0o755)
    app.write("pyvenv.cfg", f"home = {os.path.dirname(PYTHON)}\n")
    for minor in range(9, 16):  # as a virtual environment's packages, and as the user's
        app.write(f"lib/python3.{minor}/site-packages/leave.pth", leave)
    variables = {
        "HOOKGEN_REHEARSAL": "try",
        "PATH": app.root / "bin",
        "PYTHONEXECUTABLE": app.root / "bin/python3",
        "__PYVENV_LAUNCHER__": app.root / "bin/python3",
        **dict.fromkeys(["PYTHONHOME", "PYTHONPATH", "PYTHONUSERBASE"], app.root),
    }
    assert denial("claude", call(tree, "claude", app, "forbidden", **variables)) == REASON


def test_a_child_gets_a_fixed_path_and_only_the_variables_that_were_kept(repo, tree, app):
    answer = '{"permission_decision": "deny", "permission_decision_reason": "%s"}'
    show = f"printf '{answer}' \"$PATH,$GIT_DIR,$WEBHOOK\""
    repo.write(".agents/hooks/show.sh", f"#!/usr/bin/env sh\n# hookgen: PreToolUse\n{show}\n")
    pack(repo, tree, "--keep-env", "WEBHOOK")
    done = call(tree, "claude", app, "ls", PATH=app.root, GIT_DIR="other", WEBHOOK="kept")
    assert denial("claude", done) == "/usr/local/bin:/usr/bin:/bin,,kept"


def test_no_command_holds_a_variable_that_a_host_could_paste_over(repo, tree):
    repo.run("new", "--recipe", "redact-secrets")
    pack(repo, tree)
    text = (tree / POLICIES["gemini"]).read_text()
    assert "AfterTool" in text
    assert "$" not in text.replace("$(", "").replace("${a%}", "")


def test_the_user_is_told_of_an_event_that_was_never_merged(repo, tree, app):
    pack(repo, tree)
    merged = (tree / POLICIES["gemini"]).read_bytes()
    repo.script("later", "@on_stop\ndef later(event): ...")
    pack(repo, tree)
    (tree / POLICIES["gemini"]).write_bytes(merged)
    told = call(tree, "gemini", app, "ls").json["systemMessage"]
    assert "later.py handles Stop, which has no entry. Tell your administrator." in told


@pytest.mark.parametrize("umask", [0o077, 0o002])
def test_all_can_read_the_tree_and_only_its_owner_can_write(repo, tree, umask):
    before = os.umask(umask)
    try:
        pack(repo, tree)
    finally:
        os.umask(before)
    modes = {(path.is_dir(), stat.S_IMODE(path.stat().st_mode)) for path in tree.rglob("*")}
    assert modes == {(True, 0o755), (False, 0o644)}


def test_a_second_pack_does_not_take_over_a_shared_file(repo, tree):
    pack(repo, tree)
    assert "is not from this pack" in pack(repo, tree, "--name", "more", status=1).err
    pack(repo, tree, "--name", "more", "--host", "claude,copilot")
    pack(repo, tree, "--check")


def test_it_does_not_write_through_a_link(repo, tree, tmp_path):
    (system := tmp_path / "system").mkdir()
    tree.mkdir()
    (tree / "etc").symlink_to(system)
    assert "leads out of" in pack(repo, tree, status=1).err
    assert not any(system.iterdir())


@pytest.mark.posix
@pytest.mark.parametrize("out", ["/", "/etc", "/etc/hookgen", "/tmp/.."])
def test_the_systems_own_folders_are_no_place_to_pack(tmp_path, out):
    (tmp_path / "link").symlink_to(out)
    with pytest.raises(UsageError, match="never writes policy"):
        require_a_staging_folder(tmp_path / "link", SYSTEMS["linux"])


@pytest.mark.parametrize("python", ["python3", ".venv/bin/python", "/usr/bin/uv run", "C:/py.exe"])
def test_an_interpreter_that_a_repository_could_choose_is_refused(repo, tree, python):
    assert "absolute path" in pack(repo, tree, "--python", python, status=2).err


@pytest.mark.parametrize(
    ("system", "code", "policy", "key"),
    [
        ("macos", "Library/Application Support/hookgen", "private/etc/github-copilot", "bash"),
        ("windows", "Program Files/hookgen", "ProgramData/GitHub/Copilot", "powershell"),
    ],
)
def test_other_systems_have_their_own_paths_and_are_marked(repo, tree, system, code, policy, key):
    said = pack(repo, tree, "--os", system).out
    assert "Claude Code (not run)" in said
    assert (tree / code / "guards/guard.py").exists()
    entry = entry_in(tree / policy / "policy.d/hookgen-guards.json", "copilot")
    assert f"/{code}/guards" in entry[key]
    assert not (tree / "etc").exists()
