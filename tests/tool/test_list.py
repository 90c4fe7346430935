"""`hookgen list` says what runs where, from the files as they are."""

from hookgen.listing import list_hooks
from hookgen.project.location import find_projects
from hookgen.runtime import LogReader
from support.repository import GUARD, Repository

TOKEN = "ghp_" + "Zq9Xk7" * 6


def listed(repo, *options):
    return {hook["name"]: hook for hook in repo.run("list", "--json", *options).json["hooks"]}


def entry(command, matcher=None):
    group = {"hooks": [{"type": "command", "command": command}]}
    return {**group, "matcher": matcher} if matcher else group


def test_a_script_runs_where_a_config_starts_it(repo):
    hosts = ["--host", "claude", "--host", "codex", "--host", "gemini"]
    repo.install(*hosts, guard=GUARD + "@on_setup()\ndef setup(event): ...\n")
    repo.script("late", "@on_stop()\ndef stop(event):\n    '''Added since.'''\n")
    repo.script("shared", "LIMIT = 1\n")
    repo.write(".gemini/settings.json", "{")
    hooks = listed(repo)

    assert list(hooks) == ["guard.py", "late.py"]
    assert (hooks["guard.py"]["origin"], hooks["guard.py"]["source"]) == (
        "project",
        ".agents/hooks",
    )
    before, setup = hooks["guard.py"]["events"]
    assert (before["tools"], before["hosts"]) == (["shell"], ["claude", "codex"])
    assert before["not_on"]["gemini"] == ".gemini/settings.json is broken"
    assert "copilot" in before["borrowed_by"]
    assert (setup["hosts"], setup["not_on"]["codex"]) == (["claude"], "no such event")
    (stop,) = hooks["late.py"]["events"]
    assert stop["hosts"] == [] and "hookgen install" in stop["not_on"]["claude"]
    text = repo.run("list").out
    assert "PreToolUse (shell) on claude, codex" in text and "Added since." in text


def test_a_hosts_own_switch_shows(repo):
    repo.install(guard=GUARD)
    settings = {**repo.read_json(".claude/settings.json"), "disableAllHooks": True}
    repo.write(".claude/settings.json", settings)
    assert "disableAllHooks" in listed(repo)["guard.py"]["events"][0]["not_on"]["claude"]


def test_a_broken_file_hides_no_other_and_none_is_run(repo):
    repo.install(guard="open('ran', 'w')\n" + GUARD)
    repo.script("broken", GUARD + "def broken(:\n")
    repo.write(".agents/hooks/empty.py", "")
    repo.write(".codex/hooks.json", '{"hooks": {')
    repo.write(".cursor/hooks.json", {"version": 1, "hooks": {"stop": [{"command": "a.sh"}]}})
    before, hooks = repo.snapshot(), listed(repo)
    assert list(hooks) == ["broken.py", "empty.py", "guard.py", "a.sh"]
    assert "broken.py:" in hooks["broken.py"]["problem"] and hooks["empty.py"]["problem"]
    (event,) = hooks["guard.py"]["events"]
    assert event["answers"] == ["deny"]
    assert hooks["broken.py"]["events"] == [event | {"answers": []}]
    assert ".codex/hooks.json" in repo.run("list").err and repo.snapshot() == before

    repo.write(".agents/hooks/hookgen.json", "<<<<<<< HEAD\n")
    assert "merge conflict" in repo.run("list", status=1).err


def test_other_peoples_entries(repo):
    assert "No hooks were found" in repo.run("list").out
    odd = f"notify \x1b[2J --token {TOKEN}"
    events = {
        "PreToolUse": [entry("guard.sh", "Bash"), entry("dead.sh", "bash")],
        "Stop": [entry("guard.sh"), entry(odd), {"hooks": [{"type": "prompt", "prompt": "Done?"}]}],
        "OnSave": [entry("never.sh")],
    }
    repo.write(".claude/settings.json", {"hooks": events})
    hooks = listed(repo)

    before, stop = hooks["guard.sh"]["events"]
    assert (hooks["guard.sh"]["origin"], stop["event"]) == ("config", "Stop")
    assert (before["tools"], before["hosts"]) == (["Bash"], ["claude"])
    assert before["not_on"]["gemini"] == "it does not read this file"
    assert "vscode" in before["borrowed_by"] and "(prompt hook)" in hooks
    assert hooks["dead.sh"]["events"][0]["not_on"]["claude"] == "the matcher matches nothing"
    assert hooks["never.sh"]["events"][0]["not_on"]["claude"] == "no such event"
    assert r"notify \x1b[2J --token [REDACTED]" in repo.run("list").out
    assert "hookgen adopt" in repo.run("disable", "guard.sh", status=2).err


def test_a_custom_agents_script(repo):
    repo.write(".github/agents/review.agent.md", "---\nname: review\n---\n")
    repo.install(guard="# hookgen-agent: .github/agents/review.agent.md\n" + GUARD)
    (event,) = listed(repo)["guard.py"]["events"]
    assert (event["hosts"], event["agents"]) == ([], [".github/agents/review.agent.md"])


def test_what_is_one_persons_shows_in_list_and_is_not_for_publishing(repo, home, monkeypatch):
    Repository(home).script("mine", GUARD)
    repo.run("install", "--user")
    repo.install(guard=GUARD)
    repo.write(".claude/settings.local.json", {"hooks": {"Stop": [entry("local.sh")]}})
    repo.write(".gitignore", "*.local.json\n")
    repo.run("disable", "guard", "--for", "2d")
    hooks = listed(repo)

    states = {name: (hook["origin"], hook["enabled"]) for name, hook in hooks.items()}
    assert states == {
        "guard.py": ("project", False),
        "local.sh": ("config", True),
        "mine.py": ("user", True),
    }
    assert "claude" in hooks["mine.py"]["events"][0]["hosts"]
    assert "guard.py  [off until " in repo.run("list").out and hooks["guard.py"]["disabled_until"]
    assert list(listed(repo, "--user")) == ["mine.py"]
    monkeypatch.chdir(repo.root)
    published = list_hooks(find_projects(), is_personal=False).hooks
    assert [(hook.name, hook.enabled) for hook in published] == [("guard.py", True)]


def test_a_log_that_cannot_be_read_hides_no_hook_of_the_project(repo):
    repo.install(guard=GUARD)
    log = LogReader(repo.root).path
    log.mkdir(parents=True)
    done = repo.run("list")
    assert "guard.py  [on]" in done.out and f"{log} can't be read" in done.err
