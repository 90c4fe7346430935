"""`hookgen adopt` moves entries without losing one, and `uninstall` gives them back."""

import json
import random
from pathlib import Path

import pytest

from hookgen.adopt.config_edits import given_back, taken_out
from hookgen.adopt.hooks import Adopted
from hookgen.configs.entries import entries_in
from hookgen.configs.registered import launcher_of
from hookgen.files import changes
from hookgen.project.location import Project
from hookgen.project.manifest import Manifest
from hookgen.runtime import Record
from support.adoption import group, records, survey_of, write_claudes_hooks, write_geminis_hook
from support.payloads import shell_call
from support.repository import GUARD, Repository, denial
from support.saved import as_saved

CLAUDE, GEMINI = ".claude/settings.json", ".gemini/settings.json"


def commands_in(repo, name=CLAUDE):
    entries = entries_in(repo.read_json(name))
    return [entry.get("command") for _, entry in entries if not launcher_of(entry)]


def project_in(repo):
    return Project(repo.root, repo.hooks, Manifest())


def test_it_moves_entries_says_what_they_gain_and_gives_them_back(repo):
    config = {
        "permissions": {"deny": ["Read(.env)"]},
        "hooks": {
            "PreToolUse": [group("touch ran; ./guard.sh", "Read|Write")],
            "Notification": [group("notify-me")],
            "Stop": [{"hooks": [{"type": "prompt", "prompt": "Done?"}]}],
        },
    }
    repo.write(CLAUDE, config)
    before = repo.snapshot()

    assert "Would adopt 2 hooks" in repo.run("adopt", "--host", "all", "--dry-run").out
    assert repo.snapshot() == before
    said = repo.run("adopt", "--host", "codex", "--host", "gemini").out
    assert "guard.sh: PreToolUse (Read|Write), for Claude Code" in said
    assert "gains codex, gemini\n  on codex: no tool like Read" in said
    assert "gains gemini\n  not on codex: no such event" in said
    assert "stays where it is: only command hooks can be adopted, and its type is prompt" in said
    assert commands_in(repo) == [None]

    listed = {hook["name"]: hook for hook in repo.run("list", "--json").json["hooks"]}
    assert listed["guard.sh"]["origin"] == "adopted"
    assert listed["guard.sh"]["events"][0]["hosts"] == ["claude", "codex", "gemini"]
    findings = repo.run("check", "--json", "--host", "claude", status=1).json["findings"]
    assert [f["problem"] for f in findings] == ["The program notify-me is not installed here"]
    assert not (repo.root / "ran").exists(), "no command runs anybody's hook"

    assert "gave guard.sh back" in repo.run("uninstall").out
    assert {k: v for k, v in repo.snapshot().items() if v} == {CLAUDE: before[CLAUDE]}


def test_a_second_run_adds_what_is_new_and_doubles_nothing(repo):
    original = write_claudes_hooks(repo).read_bytes()
    repo.install("--host", "claude", guard=GUARD)
    assert not list(repo.hooks.rglob("adopted")), "only a project that adopts gets that code"
    repo.run("adopt")
    first = repo.snapshot()
    assert "no hook to adopt" in repo.run("adopt").out
    assert repo.snapshot() == first

    # A merge brings the old entries back, and a new one.
    config = json.loads(original)
    config["hooks"]["Stop"] = [group("make test")]
    repo.write(CLAUDE, config)
    findings = repo.run("check", "--json", status=1).json["findings"]
    assert sum(finding["kind"] == "runs-twice" for finding in findings) == 2
    repo.run("adopt")
    assert (len(records(repo)), commands_in(repo)) == (3, [])
    repo.run("uninstall")
    assert repo.read_json(CLAUDE) == config


def test_dropping_a_host_gives_it_its_hooks_back(repo):
    original = write_geminis_hook(repo).read_bytes()
    repo.run("adopt", "--host", "claude")
    repo.run("uninstall", "--host", "gemini")
    assert (repo.root / GEMINI).read_bytes() == original
    assert not list(repo.hooks.rglob("adopted"))


@pytest.mark.parametrize(
    ("name", "config", "reason"),
    [
        (CLAUDE, {"PreToolUse": [group("x", "Bash", **{"if": "Bash(git *)"})]}, "its `if`"),
        (CLAUDE, {"Stop": [group("x", **{"async": True})]}, "in the background"),
        (CLAUDE, {"FileChanged": [group("x", ".env")]}, "only Claude Code has this event"),
        (CLAUDE, {"BeforeTool": [group("x")]}, "no such event"),
        (CLAUDE, {"PreToolUse": [group("x", "bash")]}, "matches nothing"),
        (CLAUDE, {"PreToolUse": [group("x", "(")]}, "matches nothing"),
        (CLAUDE, {"PreToolUse": [group("x"), {"command": "y"}]}, "it ignores"),
        (".claude/settings.local.json", {"Stop": [group("x")]}, "config is personal"),
        (GEMINI, {"disabled": ["a"], "AfterAgent": [group("x", name="a")]}, "as disabled"),
        (GEMINI, {"AfterAgent": [group("x", timeout=10)]}, "skips this entry"),
        (".github/hooks/a.json", {"Stop": [{"powershell": "x"}]}, "no command for Linux"),
    ],
)
def test_what_would_not_do_the_same_is_left(repo, name, config, reason):
    repo.write(name, {"hooks": config})
    before = repo.snapshot()
    assert reason in repo.run("adopt").out
    assert repo.snapshot() == before


def test_hooks_that_are_off_or_ignored_by_git_are_left(repo):
    repo.write(CLAUDE, {"disableAllHooks": True, "hooks": {"Stop": [group("x")]}})
    write_geminis_hook(repo)
    repo.write(".gitignore", ".gemini/\n")
    reasons = [left.reason for left in survey_of(project_in(repo)).left]
    assert "turns hooks off" in reasons[0] and "config is personal" in reasons[1]


@pytest.mark.parametrize(
    "data", [b'{"hooks": {', b'{"hooks": {},}', '{"hooks": {}}'.encode("utf-16")], ids=range(3)
)
def test_a_config_that_cannot_be_parsed_is_named_and_left_alone(repo, data):
    path = repo.write(".codex/hooks.json", data)
    write_geminis_hook(repo)
    done = repo.run("adopt", "--host", "gemini", status=1)
    assert ".codex/hooks.json" in done.err and "left alone" in done.err
    assert (path.read_bytes(), len(records(repo))) == (data, 1)


@pytest.mark.parametrize("command", ["adopt", "list"])
def test_hooks_in_toml_or_in_a_subfolders_config_are_named(repo, command):
    repo.write(".codex/config.toml", '[[hooks.Stop]]\n[[hooks.Stop.hooks]]\ncommand = "x"\n')
    repo.write(f"my web/{CLAUDE}", {"hooks": {"Stop": [group("x")]}})
    repo.write(f"api/{CLAUDE}", {"permissions": {}})
    repo.git("add", "-A")
    nested, toml = repo.run(command).err.splitlines()
    assert f"my web/{CLAUDE} are for sessions that start in that subfolder" in nested
    assert ".codex/config.toml are in TOML" in toml


def test_names_are_the_scripts_and_tell_commands_apart(repo):
    lines = ["uv run a/guard.py", "python3 b/guard.py", "cli.sh", "jq .", "../../$(x)", "'"]
    repo.write(CLAUDE, {"hooks": {"Stop": list(map(group, [*lines, "uv run ./a/guard.py"]))}})
    repo.write(".agents/hooks/cli.sh", "")
    names = [hook.record.name for hook in survey_of(project_in(repo)).hooks]
    assert names[0] == names[-1] == "guard.py" and names[3:6] == ["jq", "x", "hook"]
    assert names[1].startswith("guard-") and names[2].startswith("cli-")


def test_a_shared_file_belongs_first_to_the_host_that_reads_all_of_the_entry(repo):
    hooks = {"preToolUse": [{"bash": "a"}], "PreToolUse": [{"command": "b"}, group("c", "Bash")]}
    repo.write(".github/hooks/team.json", {"version": 1, "hooks": hooks})
    hosts = [hook.record.hosts for hook in survey_of(project_in(repo)).hooks]
    assert hosts == [["copilot", "vscode"], ["vscode", "copilot"], ["copilot", "vscode"]]


def moved_and_back(repo, name, edit=lambda text: text, edit_record=lambda stored: stored):
    """The config's text after both steps, without the rest of `install`, which is slow."""
    project = project_in(repo)
    found = survey_of(project).hooks
    *written, config = taken_out(repo.root, repo.hooks, found, [], found)
    repo.write(name, edit(config.new))
    stored = [(str(one.path), edit_record(json.loads(one.new))) for one in written]
    hooks = [Adopted.of(project.schema, Record(*one)) for one in stored]
    return given_back(repo.root, hooks)[repo.root / name]


def scattered(value, chance):
    """JSON with comments and any spacing, as Gemini CLI reads it."""

    def gap():
        return chance.choice(["", " ", "\n  ", "\r\n\t", " // note, ]\n", " /* é */ "])

    if isinstance(value, dict):
        parts = [f"{json.dumps(k)}{gap()}:{gap()}{scattered(v, chance)}" for k, v in value.items()]
    elif isinstance(value, list):
        parts = [scattered(item, chance) for item in value]
    else:
        return json.dumps(value)
    inside = ",".join(gap() + part + gap() for part in parts) or gap()
    return f"{{{inside}}}" if isinstance(value, dict) else f"[{inside}]"


def test_any_layout_comes_back_byte_for_byte(repo):
    chance = random.Random(5)

    def entry():
        return chance.choice(
            [{"type": "plugin"}, *({"type": "command", "command": c} for c in "ab")]
        )

    def groups():
        sizes = [chance.randrange(4) for _ in range(chance.randrange(4))]
        return [{"matcher": "*", "hooks": [entry() for _ in range(size)]} for size in sizes]

    for _ in range(25):
        hooks = {"BeforeTool": groups(), "AfterAgent": [group("c")], "AfterTool": groups()}
        text = scattered({"a": 1, "hooks": hooks, "z": 2}, chance)
        repo.write(GEMINI, text)
        assert moved_and_back(repo, GEMINI) == text


CONFIG = {"hooks": {"PreToolUse": [group("é", "Bash"), group("b")], "Stop": [group("c")]}}


@pytest.mark.parametrize("text", list(as_saved(CONFIG)), ids=range(4))
def test_as_people_save_it(repo, text):
    repo.write(CLAUDE, text)
    assert moved_and_back(repo, CLAUDE) == text


def test_the_line_ends_follow_the_checkout(repo):
    text = json.dumps(CONFIG, indent=2)
    repo.write(CLAUDE, text)
    crlf = moved_and_back(repo, CLAUDE, lambda text: text.replace("\n", "\r\n"))
    assert crlf == text.replace("\n", "\r\n")


@pytest.mark.parametrize("left", ["", "{}", '{"hooks": {"Stop": []}}'])
@pytest.mark.parametrize("cuts", [None, {}, {"entry": {"text": "1"}, "group": 3, "event": {}}])
def test_entries_return_although_config_and_record_were_edited(repo, left, cuts):
    repo.write(CLAUDE, CONFIG)

    def edited(stored):
        entry = {**stored["entry"], "timeout": 9}
        return {**stored, "entry": entry, "cuts": stored["cuts"] if cuts is None else cuts}

    config = json.loads(moved_and_back(repo, CLAUDE, lambda _: left, edited))
    groups = [group("é", "Bash", timeout=9), group("b", timeout=9)]
    assert config == {"hooks": {"PreToolUse": groups, "Stop": [group("c", timeout=9)]}}


@pytest.mark.parametrize("command", ["adopt", "uninstall"])
def test_at_every_moment_a_killed_run_has_lost_no_hook(repo, monkeypatch, command):
    write_claudes_hooks(repo)
    repo.write(".github/hooks/a.json", {"hooks": {"preToolUse": [{"bash": "./a.sh"}]}})
    starts = {CLAUDE: CLAUDE, ".github/hooks/a.json": ".github/hooks/hookgen.json"}
    counts = {name: len(commands_in(repo, name)) for name in starts}
    if command == "uninstall":
        repo.run("adopt")
    commit, moments = changes._commit, []

    def checked(change):
        commit(change)
        if change.path.suffix != ".py" or "adopted" in change.path.parts:
            kept = [json.loads(path.read_bytes())["config"] for path in records(repo)]
            code = ("hookgen.pyz", "hookgen_launcher.py", "hookgen.sh")
            assert not kept or all((repo.hooks / name).exists() for name in code)
            for name, start in starts.items():
                is_started = (repo.root / start).exists() and (
                    any(launcher_of(entry) for _, entry in entries_in(repo.read_json(start)))
                )
                assert len(commands_in(repo, name)) + kept.count(name) * is_started >= counts[name]
            moments.append(Path(change.path).name)

    monkeypatch.setattr(changes, "_commit", checked)
    repo.run(command)
    assert {"a.json", "settings.json", "hookgen.json"} <= set(moments)


def test_a_damaged_record_stops_install_and_is_never_deleted(repo):
    write_claudes_hooks(repo)
    repo.run("adopt", "--host", "claude")
    damaged = records(repo)[0]
    damaged.write_text("<<<<<<< ours\n{}\n=======\n")
    for command in ("install", "adopt", "uninstall"):
        assert (
            f"{damaged.name} is damaged, because it holds a merge"
            in repo.run(command, status=1).err
        )
    assert "merge conflict" in repo.run("list").out
    repo.run("uninstall", "--force")
    assert (records(repo), commands_in(repo)) == ([damaged], ["python3 .claude/hooks/keys.py"])


def test_two_branches_adoptions_merge_and_serve_a_worktree_and_a_crlf_clone(repo, tmp_path):
    originals = {CLAUDE: write_claudes_hooks(repo).read_bytes()}
    repo.install("--host", "claude", "--host", "gemini", guard=GUARD.replace("forbidden", "zzz"))
    repo.git("add", "-A")
    repo.git("commit", "-qm", "Start")
    repo.git("worktree", "add", "-b", "other", tmp_path / "other")
    other = Repository(tmp_path / "other")
    config = other.read_json(GEMINI)
    originals[GEMINI] = write_geminis_hook(other).read_bytes()
    config["hooks"]["BeforeTool"][:0] = other.read_json(GEMINI)["hooks"]["BeforeTool"]
    other.write(GEMINI, config)
    for branch in (repo, other):
        branch.run("adopt")
        branch.git("add", "-A")
        branch.git("commit", "-qm", "Adopt")
    assert "Gemini's" in denial("claude", other.call("claude", shell_call("claude", "forbidden")))

    repo.git("merge", "-X", "theirs", "other")  # the entries' timeouts differ; no record does
    repo.run("install")
    repo.write("more", "")
    clone = repo.clone(tmp_path / "clone", "--config", "core.autocrlf=true")
    assert len(records(clone)) == 3 and b"\r\n" in records(clone)[0].read_bytes()
    clone.run("install", "--check")
    assert "Gemini's" in denial("claude", clone.call("claude", shell_call("claude", "forbidden")))
    clone.run("uninstall")
    assert (clone.root / CLAUDE).read_bytes() == originals[CLAUDE].replace(b"\n", b"\r\n")
    assert clone.read_json(GEMINI) == json.loads(originals[GEMINI])


@pytest.mark.parametrize(
    ("name", "event", "options", "seconds"),
    [
        (CLAUDE, "Stop", {}, 600),
        (CLAUDE, "UserPromptSubmit", {}, 30),
        (GEMINI, "AfterAgent", {"timeout": 5000}, 5),
        (".qwen/settings.json", "Stop", {"timeout": 10}, 10),
        (".qwen/settings.json", "Stop", {"timeout": 5000}, 5),
        (".github/copilot/settings.json", "Stop", {"timeout": 9, "timeoutSec": 4}, 4),
    ],
)
def test_a_timeout_is_read_as_on_the_original_host(repo, name, event, options, seconds):
    repo.write(name, {"hooks": {event: [group("x", **options)]}})
    (hook,) = survey_of(project_in(repo)).hooks
    assert hook.record.seconds_in(hook.profile) == seconds


def test_a_pack_says_that_it_leaves_them_out(repo):
    write_geminis_hook(repo)
    repo.script("guard", GUARD)
    repo.run("adopt", "--host", "gemini")
    said = repo.run("pack", "--name", "team", "--out", "out", "--host", "claude").err
    assert "left out, because an adopted hook" in said
    assert not list((repo.root / "out").rglob("adopted"))


@pytest.mark.parametrize(
    ("line", "program"),
    [
        ("no-such-uv run a.py", "no-such-uv"),
        ("A=1 env no-such-uv", "no-such-uv"),
        ("cat | no-such-jq .", "no-such-jq"),
        ("no-such-uv || python3 -V", None),
        ("command -v no-such-uv && no-such-uv", None),
        ("PATH=~/bin no-such-uv", None),
        ("if true; then no-such-uv; fi", None),
    ],
)
def test_check_finds_a_program_that_is_not_installed(repo, line, program):
    repo.write(CLAUDE, {"hooks": {"Stop": [group(line)]}})
    findings = repo.run("check", "--json", status=int(bool(program))).json["findings"]
    assert [f["problem"].split()[2] for f in findings] == [program] * bool(program)
