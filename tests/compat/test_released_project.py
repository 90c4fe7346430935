"""A project that the first release wrote works with this tool, before its upgrade and after."""

import json
import shutil

import pytest
from ruamel.yaml import YAML

from compat.release import AGENT, HOSTS, RECORDED_COMMANDS, python, shell_payload, stop_payload
from support.repository import Repository, denial

DENIALS = {
    "forbidden": "Ask the platform team.",
    "screened": "Screened by bash.",
    "git push --force": "forced push",
}
SCRIPTS = ["guard.py", "block_dangerous.py", "reviewer_only.py"]
TESTS = [f"test_{name}.py" for name in ("guard", "screen", "block_dangerous", "reviewer_only")]


@pytest.fixture
def released(repo, release):
    shutil.copytree(release / "team", repo.root, dirs_exist_ok=True)
    return repo


@pytest.fixture(params=["released copies", "upgraded"])
def project(request, released):
    if request.param == "upgraded":
        released.run("install")
    return released


class OpenSession(Repository):
    """A host that read its entries when the session began, and goes on using those."""

    def __init__(self, repo):
        super().__init__(repo.root)
        events = ("PreToolUse", "Stop")
        self.entries = {(h, event): repo.entry(h, event) for h in HOSTS for event in events}

    def entry(self, host, event="PreToolUse"):
        return self.entries[host, event]


class CustomAgent(Repository):
    """VS Code, with the entry that the agent's frontmatter holds now."""

    def __init__(self, repo):
        super().__init__(repo.root)
        self.frontmatter = YAML().load((repo.root / AGENT).read_text().split("---\n")[1])

    def entry(self, host, event="PreToolUse"):
        (found,) = self.frontmatter["hooks"][event]
        return found


def reason_for(repo, host, command, **fields):
    return denial(host, repo.call(host, shell_payload(host, command, **fields)))


def assert_every_script_runs(repo, agent):
    for host in HOSTS:
        for command, reason in DENIALS.items():
            assert reason in (reason_for(repo, host, command) or ""), (host, command)
        assert reason_for(repo, host, "ls", risk_score=0.9) == "Too risky.", host
        assert reason_for(repo, host, "touch a") is None, host
    assert reason_for(agent, "vscode", "touch a") == "Reviewers only read."
    assert reason_for(agent, "vscode", "forbidden") is None
    assert reason_for(repo, "claude", "npm install") is None
    for host in HOSTS:
        done = repo.call(host, stop_payload(host), "Stop")
        assert done.status in (0, 2) and "Installs: 1." in done.out, (host, done)


def files_in(folder):
    paths = (path for path in folder.rglob("*") if "__pycache__" not in path.parts)
    return {path.relative_to(folder): path.read_bytes() for path in paths if path.is_file()}


def copies_in(repo):
    files = files_in(repo.hooks).items()
    return {path: data for path, data in files if path.parts[0].startswith("hookgen_")}


def test_the_projects_own_tests_pass(project):
    """Pytest puts the folder first on the path, so `hookgen.testing` meets the copies there."""
    python("-m", "pytest", "-q", *(project.hooks / name for name in TESTS), cwd=project.root)


def test_the_test_of_require_tests_still_finds_pytest(released, release, monkeypatch):
    """That recipe looked beside `sys.executable`, which is now the host's Python."""
    for name in ("require_tests.py", "test_require_tests.py"):
        shutil.copy(release / "tool/hookgen/data/templates/recipes" / name, released.hooks)
    monkeypatch.setenv("PATH", "/usr/bin:/bin")
    python("-m", "pytest", "-q", released.hooks / "test_require_tests.py", cwd=released.root)


def test_try(project):
    def tried(script, *options):
        verdicts = project.run("try", project.hooks / script, *options, "--json").json
        return {verdict["host"]: (verdict["action"], verdict["reason"]) for verdict in verdicts}

    for script, command in (("guard.py", "forbidden"), ("screen.sh", "screened")):
        assert tried(script, "--shell", command) == dict.fromkeys(HOSTS, ("deny", DENIALS[command]))
    risky = tried("guard.py", "--shell", "ls", "--field", "risk_score=0.9", "--host", "claude")
    assert risky == {"claude": ("deny", "Too risky.")}


def test_the_recording_replays_and_shows_a_change(project):
    calls = len(RECORDED_COMMANDS) + 1
    assert project.run("replay", "--json").json == {"replayed": calls, "changed": []}
    guard = project.hooks / "guard.py"
    guard.write_text(guard.read_text().replace("forbidden", "banned"))
    (changed,) = project.run("replay", "--json", status=1).json["changed"]
    assert (changed["then"]["action"], changed["now"]["action"]) == ("deny", "run")


def test_uninstall_gives_peoples_files_back(project, release):
    project.run("uninstall")
    theirs = files_in(release / "before")
    assert {path: (project.root / path).read_bytes() for path in theirs} == theirs
    assert not (project.root / ".github/hooks").exists()
    assert copies_in(project) == {}
    for name in [*SCRIPTS, "screen.sh", *TESTS]:
        if "block_dangerous" in name:  # an upgrade replaces a recipe and its test
            assert (project.hooks / name).is_file()
            continue
        kept = release / "team/.agents/hooks" / name
        mark = f"# hookgen-agent: {AGENT}\n".encode()  # the one line that an upgrade may add
        assert (project.hooks / name).read_bytes().removeprefix(mark) == kept.read_bytes()


def test_check_asks_for_the_upgrade_and_nothing_else(released):
    before = released.run("check", "--json", status=None).json
    kinds = {finding["kind"] for finding in before["findings"]}
    assert kinds - {"stale-recipe"} == {"stale-copy", "stale-entry"}
    released.run("install")
    released.run("install", "--check")
    after = released.run("check", "--json").json
    assert after["findings"] == []
    assert all(report["started"][host] for report in (before, after) for host in HOSTS)


def test_every_script_runs_through_the_upgraded_entries(released):
    released.run("install")
    assert_every_script_runs(released, CustomAgent(released))


def test_every_script_runs_through_the_released_entries_after_an_upgrade(released):
    session, agent = OpenSession(released), CustomAgent(released)
    released.run("install")
    assert_every_script_runs(session, agent)


def test_a_new_entry_on_a_branch_with_the_released_copies_names_the_wrapper(released, release):
    """That branch has guards, so the call must not run without them."""
    released.run("install")
    session = OpenSession(released)
    shutil.rmtree(released.hooks)
    shutil.copytree(release / "team/.agents/hooks", released.hooks)
    for host in HOSTS:
        done = session.call(host, shell_payload(host, "ls"))
        assert done.status == 2 and "hookgen.sh" in done.err, host


def test_a_sessions_state_outlasts_the_upgrade(released):
    """Its file is named for the folder's real path, so the released copies write it here."""
    assert reason_for(released, "claude", "npm install") is None
    released.run("install")
    assert reason_for(released, "claude", "npm install") is None
    stop = released.call("claude", stop_payload("claude"), "Stop")
    assert stop.json["reason"] == "Commit the lock file. Installs: 2."


def test_the_scripts_pass_mypy_after_the_upgrade(released):
    released.run("install")
    python("-m", "mypy", "--strict", "--no-site-packages", *SCRIPTS, cwd=released.hooks)


@pytest.mark.parametrize("name", ["team", "starter"])
def test_an_upgrade_leaves_the_copies_of_a_fresh_install(repo, release, tmp_path, name):
    """With an overlay the models are generated, and without one they are copied."""
    shutil.copytree(release / name, repo.root, dirs_exist_ok=True)
    repo.run("install")
    fresh = Repository(tmp_path / "fresh")
    overlays = [shutil.copy(path, fresh.root) for path in repo.root.glob("*.overlay.json")]
    fresh.run("new", "PreToolUse", *(f"--schema={path}" for path in overlays))
    assert copies_in(repo) == copies_in(fresh) != {}


def test_an_upgrade_removes_the_old_bytecode_keeps_peoples_files_and_says_what_is_left(released):
    reason_for(released, "claude", "ls")
    theirs = released.write(".agents/hooks/hookgen_runtime/notes.py", "# mine\n")
    edited = released.hooks / "hookgen_events/stop.py"
    edited.write_text(edited.read_text() + "# mine\n")
    before = released.snapshot()
    assert "stop.py is hookgen's file, and was edited" in released.run("install", status=1).err
    assert released.snapshot() == before

    said = released.run("install", "--force").out

    assert all(step in said for step in ("Restart", "each worktree", "Codex CLI approve"))
    left = [path for path in released.hooks.glob("hookgen_*/**/*.py*") if path.suffix != ".pyi"]
    assert set(left) == {theirs, *released.hooks.glob("hookgen_*/__init__.py")}
    assert "Restart" not in released.run("install").out


def test_the_released_tool_does_not_replace_newer_copies(repo, release):
    def released_tool(*arguments, status):
        packages = [release / "tool"]
        return python("-m", "hookgen", *arguments, cwd=repo.root, packages=packages, status=status)

    shutil.copytree(release / "starter", repo.root, dirs_exist_ok=True)
    released_tool("install", "--check", status=0)
    repo.run("install")
    upgraded = repo.snapshot()
    assert "upgrade hookgen" in released_tool("install", status=1).err.lower()
    assert repo.snapshot() == upgraded


def test_a_whole_schema_that_the_release_printed_still_serves(repo, release):
    schema = json.loads((release / "hooks.schema.json").read_bytes())
    assert schema["x-format"] == 1
    schema["$defs"]["PreToolUseInput"]["properties"]["risk_score"] = {"type": "number"}
    repo.write(".agents/hooks/guard.py", (release / "team/.agents/hooks/guard.py").read_bytes())
    repo.run("install", "--host", "all", "--schema", repo.write("hooks.schema.json", schema))
    repo.run("generate", "--out", "generated")
    modules = {path.name for path in release.glob("tool/hookgen_events/[!_]*.py")}
    assert modules <= {path.name for path in repo.root.glob("generated/hookgen_events/*")}
    for host in HOSTS:
        assert reason_for(repo, host, "forbidden") == DENIALS["forbidden"], host
        assert reason_for(repo, host, "ls", risk_score=0.9) == "Too risky.", host
        assert reason_for(repo, host, "ls") is None, host


def test_the_switch_and_the_log_ask_for_the_upgrade_and_then_serve_an_open_session(released):
    session = OpenSession(released)
    assert "hookgen install" in released.run("disable", "guard").err
    assert "hookgen install" in released.run("log").out
    hooks = {hook["name"]: hook for hook in released.run("list", "--json").json["hooks"]}
    assert "claude" in hooks["block_dangerous.py"]["events"][0]["hosts"]
    released.run("install")
    call = shell_payload("claude", "forbidden")
    assert denial("claude", session.call("claude", call)) is None
    assert released.run("log", "--json").json[0]["disabled"] == ["guard.py"]
