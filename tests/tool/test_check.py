"""Each fault is made, and seen to be reported."""

import shutil

import pytest

from support.archive import private_copy
from support.payloads import shell_call
from support.repository import GUARD, denial

SETTINGS = ".claude/settings.json"
GITHUB = ".github/hooks/theirs.json"


def faults(repo, *options):
    report = repo.run("check", "--json", *options, status=None)
    found = [finding for finding in report.json["findings"] if not finding["is_note"]]
    assert report.status == bool(found) and all(
        finding["file"] and finding["fix"] for finding in found
    )
    return {finding["kind"]: finding for finding in found}


def nested(event, command="true", **group):
    return {"hooks": {event: [{**group, "hooks": [{"type": "command", "command": command}]}]}}


def flat(event, command="true", **entry):
    return {"hooks": {event: [{"type": "command", "command": command, **entry}]}}


def test_a_sound_project_starts_every_command_and_recalls_the_trust_steps(repo):
    repo.install("--host", "all", guard=GUARD)
    before = repo.snapshot()
    report = repo.run("check", "--json").json
    assert report["findings"] == [] and report["started"].pop("claude") == 2  # one is for skills
    assert list(report["started"].values()) == [1] * 9
    assert "/hooks" in report["trust"]["codex"] and "RUNS" in repo.run("check", "--help").out
    assert repo.snapshot() == before


@pytest.mark.parametrize("mode", ["off", "warn", "ask", "deny"])
def test_a_guards_mode_is_no_fault(repo, mode):
    repo.install("--host", "claude", "--host", "codex", guard=GUARD)
    repo.write(".agents/hooks/settings.json", {"$modes": {"guard": mode}})
    assert repo.run("check", "--json").json["findings"] == []


def add_flat_entry(repo):
    settings = repo.read_json(SETTINGS)
    settings["hooks"]["PreToolUse"].append({"type": "command", "command": "true"})
    repo.write(SETTINGS, settings)


REDACT = "@on_post_tool_use()\ndef a(event): return PostToolUseOutput(modified_result=event.cwd)"
OUR_FAULTS = [
    ("unregistered", "more.py", lambda repo: repo.script("more", "@on_stop()\ndef a(event): ...")),
    (
        "stale-entry",
        "hookgen.json",
        lambda repo: repo.script("guard", GUARD.replace("])", "], timeout=900)")),
    ),
    ("stale-copy", "hookgen_runtime", lambda repo: shutil.rmtree(repo.hooks / "hookgen_runtime")),
    ("missing-interpreter", ".json", lambda repo: repo.install("--python", "python2.9")),
    ("missing-import", "guard.py", lambda repo: repo.script("guard", "import absent\n" + GUARD)),
    ("hook-failed", "guard.py", lambda repo: repo.script("guard", GUARD + "    1 / 0")),
    ("cannot-install", "guard.py", lambda repo: repo.script("guard", "def (")),
    ("dropped-file", SETTINGS, add_flat_entry),
    (
        "switched-off",
        "local.json",
        lambda repo: repo.write(".claude/settings.local.json", {"disableAllHooks": True}),
    ),
    (
        "switched-off",
        ".vscode",
        lambda repo: repo.write(".vscode/settings.json", '{ // off\n"chat.useHooks": false, }'),
    ),
    ("git-ignored", ".gitignore", lambda repo: repo.write(".gitignore", ".claude/\n")),
    ("unhonoured", "redact.py", lambda repo: repo.install(redact=REDACT)),
    (
        "no-event",
        "model.py",
        lambda repo: repo.install(model="@on_before_model()\ndef a(event): ..."),
    ),
]


@pytest.mark.parametrize(("kind", "file", "spoil"), OUR_FAULTS, ids=[row[0] for row in OUR_FAULTS])
def test_a_fault_of_ours(repo, kind, file, spoil):
    repo.install(guard=GUARD)
    spoil(repo)
    assert file in faults(repo)[kind]["file"]


@pytest.mark.parametrize(
    ("kind", "body"),
    [("missing-import", "import absent\n" + GUARD), ("hook-failed", GUARD + "    1 / 0")],
    ids=["import", "handler"],
)
def test_a_failure_is_known_when_the_launcher_words_it_otherwise(repo, monkeypatch, kind, body):
    repo.install(guard=body)
    monkeypatch.setattr("hookgen.check.own_files.remove_altered_files", lambda archive: [])
    copy = private_copy(repo, monkeypatch) / "hookgen_runtime/_call/failures.py"
    copy.write_text(copy.read_text().replace("The hook ", "Oops: ").replace('"failed"', '"broke"'))
    reason = denial("claude", repo.call("claude", shell_call("claude")))
    assert "Oops: guard.py" in reason and " broke: " in reason
    assert faults(repo)[kind]["file"].endswith("guard.py")


def test_install_says_at_once_that_the_host_would_drop_the_file(repo):
    repo.write(SETTINGS, flat("PreToolUse"))
    assert "ignores the whole file, including hookgen's entries" in repo.install(guard=GUARD).err


@pytest.mark.parametrize(
    ("kind", "name", "content"),
    [
        ("wrong-place", ".github/hooks.json", flat("Stop")),
        ("wrong-place", ".claude/hooks.json", nested("Stop")),
        ("skipped-event", SETTINGS, nested("preToolUse")),
        ("skipped-event", ".gemini/settings.json", nested("PreToolUse")),
        ("skipped-event", GITHUB, flat("pre_tool_use")),
        ("skipped-shape", SETTINGS, flat("Stop")),
        ("skipped-shape", GITHUB, {"hooks": [{"event": "Stop"}]}),
        ("dropped-file", GITHUB, "{ // note\n}"),
        ("dropped-file", ".codex/hooks.json", {"version": 1, **nested("Stop")}),
        ("dropped-file", ".cursor/hooks.json", flat("stop")),
        ("missing-script", GITHUB, flat("Stop", "python3 -u scripts/gone.py")),
        ("missing-script", SETTINGS, nested("Stop", '"$CLAUDE_PROJECT_DIR"/gone.sh')),
        (
            "missing-script",
            ".github/agents/a.agent.md",
            "---\nhooks:\n  Stop:\n    - command: ./gone.sh\n---\n",
        ),
        ("missing-script", SETTINGS, nested("Stop", "~/bin/gone.sh")),
        ("missing-script", GITHUB, flat("Stop", "cat | python3 gone.py")),
        ("missing-script", GITHUB, flat("Stop", "./gone.sh || true")),
        ("unset-variable", GITHUB, flat("Stop", env={"FILE": "${TOOL_INPUT_FILE_PATH}"})),
        ("not-executable", GITHUB, flat("Stop", "./plain.sh")),
        ("relative-path", SETTINGS, nested("PreToolUse", "bash plain.sh")),
        ("unset-variable", GITHUB, flat("PostToolUse", 'cat "$TOOL_INPUT_FILE_PATH"')),
        ("matcher", GITHUB, flat("PreToolUse", matcher="Bash")),
        ("matcher", SETTINGS, nested("Stop", matcher="Bash")),
        ("matcher", SETTINGS, nested("PreToolUse", matcher="bash")),
        ("matcher", SETTINGS, nested("PreToolUse", matcher="Bash(rm *)")),
        ("matcher", SETTINGS, nested("PreToolUse", matcher="mcp__demo")),
        ("matcher", ".gemini/settings.json", nested("BeforeTool", matcher="Edit|Write")),
        ("matcher", ".gemini/settings.json", nested("SessionStart", matcher="startup|resume")),
    ],
)
def test_a_dead_entry_of_someone_elses(repo, kind, name, content):
    repo.write("plain.sh", "")
    repo.write(name, content)
    assert {kind: finding["file"] for kind, finding in faults(repo).items()} == {kind: name}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (SETTINGS, nested("PreToolUse", "touch ran", matcher="Edit|Write|NoSuchTool")),
        (
            SETTINGS,
            nested(
                "PreToolUse", 'cd "$CLAUDE_PROJECT_DIR" && bash plain.sh', matcher="mcp__demo__.*"
            ),
        ),
        (
            SETTINGS,
            nested("PreToolUse", 'bash "${CLAUDE_PROJECT_DIR}/plain.sh"', matcher="EnterPlanMode"),
        ),
        (SETTINGS, nested("SessionStart", "bash plain.sh", matcher="startup|clear")),
        (SETTINGS, nested("Stop", "python3 -c 'import a.py'; ~/bin/x", matcher="")),
        (SETTINGS, {"permissions": {}}),
        (GITHUB, flat("Stop", "./gone.sh || bash plain.sh")),
        (GITHUB, flat("Stop", "[ -x ./gone.sh ] && ./gone.sh || true")),
        (GITHUB, flat("sessionEnd", "bash plain.sh")),
        (
            ".codex/hooks.json",
            nested("PreToolUse", 'sh "$(git rev-parse --show-toplevel)/plain.sh"', matcher="Edit"),
        ),
        (".github/agents/a.agent.md", "No hooks: here"),
    ],
)
def test_a_live_entry_of_someone_elses_is_neither_run_nor_reported(repo, name, content):
    repo.write("plain.sh", "touch ran")
    repo.write(name, content)
    assert faults(repo) == {} and not (repo.root / "ran").exists()
