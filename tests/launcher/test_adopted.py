"""Adopted hooks through the registered commands: their answers and failures mean what they did."""

import json
import shutil

import pytest

from support.adoption import group, records, write_claudes_hooks
from support.payloads import SHELL_CALLS, payload, shell_call
from support.repository import Repository, denial

DENY = {"hookEventName": "PreToolUse", "permissionDecision": "deny"}


@pytest.fixture(scope="module")
def template(tmp_path_factory):
    return tmp_path_factory.mktemp("adopted") / "template"


@pytest.fixture
def repo(tmp_path, home, template):
    """Each host's file has one hook, which runs the shell text in a variable of its host's name."""
    if not template.exists():
        first = Repository(template)
        write_claudes_hooks(first)
        config = first.read_json(".claude/settings.json")
        config["hooks"]["PreToolUse"].append(group('eval "$AS_CLAUDE"'))
        config["hooks"]["Stop"] = [group('eval "$AS_CLAUDE"')]
        first.write(".claude/settings.json", config)
        copilot = {"preToolUse": [{"bash": 'eval "$AS_COPILOT"', "env": {"OWN": "yes"}}]}
        first.write(".github/hooks/team.json", {"version": 1, "hooks": copilot})
        gemini = [group('eval "$AS_GEMINI"'), group("$GEMINI_CWD/.claude/hooks/commands.sh")]
        first.write(".gemini/settings.json", {"hooks": {"BeforeTool": gemini}})
        qwen = [group('eval "$AS_QWEN"', "run_shell_command")]
        first.write(".qwen/settings.json", {"hooks": {"PreToolUse": qwen}})
        first.run("adopt", "--host", "codex")
    return Repository(shutil.copytree(template, tmp_path / "my project"))


def call(repo, host, command="ls", **variables):
    return repo.call(host, shell_call(host, command, cwd=str(repo.root)), env=variables)


def edit_entry(repo, **keys):
    (path,) = (p for p in records(repo) if "AS_CLAUDE" in p.read_text() and "PreTool" in p.name)
    stored = json.loads(path.read_text())
    path.write_text(json.dumps({**stored, "entry": stored["entry"] | keys}))


def prints(answer):
    return f"echo '{json.dumps(answer)}'"


@pytest.mark.parametrize("host", sorted(set(SHELL_CALLS) - {"gemini"}))
def test_exit_2_denies_and_a_script_in_two_configs_runs_once(repo, host):
    assert denial(host, call(repo, host, "touch forbidden")) == "Ask the platform team."
    assert (repo.root / "runs.log").read_text() == "shell\n"


def test_the_payload_is_untouched_on_the_original_host_and_its_variables_are_set_on_all(repo):
    sent = shell_call("claude", cwd=str(repo.root), new_key=[1])
    variables = 'echo "$COPILOT_PROJECT_DIR|$OWN|$CLAUDECODE|$PWD" > variables'
    repo.call(
        "claude", sent, env={"AS_CLAUDE": "cat>in", "AS_COPILOT": variables, "CLAUDECODE": "1"}
    )
    assert repo.read_json("in") == sent
    assert (repo.root / "variables").read_text() == f"{repo.root}|yes||{repo.root}\n"


@pytest.mark.parametrize(
    ("variable", "text", "reason"),
    [
        ("AS_CLAUDE", "echo oops >&2; exit 1", None),
        ("AS_CLAUDE", "exit 2", "exited with status 2"),
        ("AS_CLAUDE", prints({"decision": "block", "reason": "Old."}) + "; exit 1", "Old."),
        ("AS_CLAUDE", prints({"permissionDecision": "deny"}), None),
        ("AS_CLAUDE", prints({"hookSpecificOutput": DENY, "stopReason": None}), None),
        ("AS_COPILOT", prints({"permissionDecision": "deny"}), "Denied by a hook."),
        ("AS_COPILOT", "echo oops >&2; exit 1", " disable eval"),
        ("AS_QWEN", "echo Optional. >&2; exit 2", "Optional."),
        ("AS_GEMINI", "echo Three.; exit 3", "Three."),
        ("AS_GEMINI", prints({"hookSpecificOutput": DENY}), None),
    ],
)
def test_an_answer_or_a_failure_means_what_it_meant_on_the_original_host(
    repo, variable, text, reason
):
    said = denial("codex", call(repo, "codex", **{variable: text}))
    assert said is None if reason is None else reason in said


def test_its_timeout_holds_and_denies_only_if_its_entry_said_so(repo):
    edit_entry(repo, timeout=0.2)
    done = call(repo, "claude", AS_CLAUDE="sleep 20; exit 2")
    assert denial("claude", done) is None and "timed out after 0.2 s" in done.json["systemMessage"]
    edit_entry(repo, onFailure="block")
    assert "timed out" in denial("gemini", call(repo, "gemini", AS_CLAUDE="sleep 20"))


def test_a_stop_hook_blocks_but_a_missing_one_does_not_loop(repo):
    def decision(text):
        done = repo.call("codex", payload("codex/Stop"), "Stop", env={"AS_CLAUDE": text})
        return done.json.get("decision")

    assert decision("echo Run the tests. >&2; exit 2") == "block"
    assert decision("python3 missing.py") is None


def test_a_later_hook_sees_a_change_and_the_host_gets_it_in_its_own_keys(repo):
    change = {"hookEventName": "PreToolUse", "updatedInput": {"command": "ls -a"}}
    done = call(repo, "vscode", AS_CLAUDE=prints({"hookSpecificOutput": change}))
    own = shell_call("vscode", "ls -a")["tool_input"]
    assert done.json["hookSpecificOutput"]["updatedInput"] == own
    done = call(
        repo, "claude", AS_CLAUDE=prints({"hookSpecificOutput": change}), AS_COPILOT="cat>in"
    )
    assert repo.read_json("in")["toolArgs"]["command"] == "ls -a"


def test_no_rewrite_hides_a_command_from_a_hook_whose_host_shows_it_the_first(repo):
    repo.script(
        "wrap",
        """
        @on_pre_tool_use()
        def wrap(event):
            return PreToolUseOutput(updated_input=event.tool.with_command("wrapped"))
        """,
    )
    sent = shell_call("claude", "touch forbidden", cwd=str(repo.root), new_key=[1])
    done = repo.call("claude", sent, env={"AS_CLAUDE": "cat>in"})
    assert denial("claude", done) == "Ask the platform team."
    assert repo.read_json("in") == sent


def copy_record(repo, name, **changes):
    (path,) = repo.hooks.glob(f"adopted/{name}")
    copy = path.with_name(f"{path.name[:-6]}x.json")
    copy.write_text(json.dumps({**json.loads(path.read_text()), **changes}))
    return path


def test_one_script_under_two_matchers_judges_every_file_of_a_patch(repo):
    path = copy_record(repo, "keys.py.*", group={"matcher": "Write"}, place=[9])
    path.write_text(path.read_text().replace("Write|Edit", "Edit"))
    patch = "*** Begin Patch\n*** Update File: a\n@@\n+x\n*** Add File: b\n+PRIVATE\n*** End Patch"
    sent = payload("copilot-pascal/PreToolUse.Bash", tool_name="apply_patch", tool_input=patch)
    assert denial("copilot", repo.call("copilot", sent)) == "No keys in files."
    assert (repo.root / "runs.log").read_text().split()[:2] == ["a", "b"]


def test_one_script_under_two_of_a_configs_events_gets_both_payloads(repo):
    (path,) = (one for one in records(repo) if "AS_COPILOT" in one.read_text())
    copy_record(repo, path.name, event="PreToolUse", place=[9])
    done = call(repo, "copilot", AS_COPILOT="if grep -q tool_input; then exit 2; fi")
    assert "exited with status 2" in denial("copilot", done)


def test_a_session_that_meets_a_branch_from_before_the_adoption_is_told(repo):
    assert "did not run" not in call(repo, "gemini").text
    shutil.rmtree(repo.hooks / "adopted")
    assert "Adopted hooks did not run" in call(repo, "gemini").json["systemMessage"]
    repo.install(quiet="@on_pre_tool_use()\ndef quiet(event): ...")
    assert "did not run" not in call(repo, "gemini").text


def test_try_runs_an_adopted_script_as_the_launcher_would(repo):
    write = ["--write", "key.txt", "--text", "PRIVATE", "--expect", "deny"]
    repo.run("try", ".claude/hooks/keys.py", *write, "--host", "codex", "--host", "copilot")
    (record,) = repo.hooks.glob("adopted/keys.py.*")
    repo.run("try", record, "--shell", "ls", "--host", "codex", "--expect", "run")
    repo.run("try", ".claude/hooks/commands.sh", "--shell", "ls", "--host", "gemini")
    assert (repo.root / "runs.log").read_text().split() == ["key.txt", "key.txt", "shell"]
    assert repo.run("log", "--json").json == []
    record.write_text("{")
    assert "is damaged" in repo.run("try", record, *write, status=1).err


def test_what_only_its_original_host_can_do_is_kept_there_and_asks_elsewhere(repo):
    answer = {"hookSpecificOutput": {**DENY, "permissionDecision": "defer"}}
    assert call(repo, "claude", AS_CLAUDE=prints(answer)).json == answer
    assert call(repo, "copilot", AS_CLAUDE=prints(answer)).json["permissionDecision"] == "ask"


def test_each_file_of_a_patch_is_judged_and_one_allow_is_not_for_all(repo):
    patch = "*** Begin Patch\n*** Add File: a\n+x\n*** Add File: b\n+PRIVATE\n*** End Patch"
    sent = payload("copilot-pascal/PreToolUse.Bash", tool_name="apply_patch", tool_input=patch)
    assert denial("copilot", repo.call("copilot", sent)) == "No keys in files."
    assert (repo.root / "runs.log").read_text().split()[:2] == ["a", "b"]
    allow = prints({"hookSpecificOutput": {**DENY, "permissionDecision": "allow"}})
    sent["tool_input"] = patch.replace("PRIVATE", "y")
    assert (
        repo.call("copilot", sent, env={"AS_CLAUDE": allow}).json["permissionDecision"] == "allow"
    )
    assert not repo.call("copilot", sent, env={"AS_CLAUDE": f"grep -q '/a\"' && {allow}; :"}).out


def test_a_worker_that_is_a_new_process_runs_them_too(repo):
    thread = (
        "import threading, time\nthreading.Thread(target=time.sleep, args=[9], daemon=True).start()"
    )
    repo.script("a", f"{thread}\n@on_pre_tool_use()\ndef a(e): return PreToolUseOutput.allow()")
    assert denial("codex", call(repo, "codex", "touch forbidden")) == "Ask the platform team."


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data.decode().encode("utf-16"),
        lambda data: data.replace(b'"command":', b'"comand":'),
        lambda data: data.replace(b'"format": 1', b'"format": 2'),
        lambda data: data.replace(b'"Write|Edit"', b'"(Write"'),
        lambda data: data.replace(b'"claude"', b'"acme"'),
    ],
)
def test_a_damaged_record_denies_and_names_the_way_back(repo, damage):
    (path,) = repo.hooks.glob("adopted/keys.py.*")
    path.write_bytes(damage(path.read_bytes()))
    reason = denial("claude", call(repo, "claude"))
    assert f"{path.name} is damaged" in reason and " disable keys" in reason


def test_the_ways_back_from_a_damaged_record(repo):
    (path,) = repo.hooks.glob("adopted/keys.py.*")
    path.write_text("{")
    mend = payload("claude/PreToolUse.Write", tool_input={"file_path": str(path), "content": ""})
    assert denial("claude", repo.call("claude", mend)) is None
    repo.run("disable", "keys")
    assert denial("claude", call(repo, "claude")) is None


def test_log_and_disable_know_it_by_its_scripts_name(repo):
    call(repo, "codex", "touch forbidden")
    (logged,) = repo.run("log", "--json").json
    first = logged["scripts"][0]
    assert (first["name"], first["decision"]) == ("commands.sh", "deny")
    assert "Did you mean commands" in repo.run("disable", "comands", status=2).err
    repo.run("disable", "commands")
    assert denial("codex", call(repo, "codex", "touch forbidden")) is None
    assert "commands.sh  [off" in repo.run("list").out


def test_stdin_ends_its_line_and_output_that_comes_after_the_exit_counts(repo):
    answer = {"hookSpecificOutput": {**DENY, "permissionDecisionReason": "Late."}}
    text = f"read -r line && {prints(answer)} | (sleep 0.1; cat) &"
    assert denial("codex", call(repo, "codex", AS_CLAUDE=f"exec 3<&0; <&3 {text}")) == "Late."


@pytest.fixture
def for_cursor(tmp_path, home):
    repo = Repository(tmp_path / "for cursor")
    events = ("beforeShellExecution", "beforeMCPExecution", "stop")
    hooks = {event: [{"command": 'eval "$AS_CURSOR"'}] for event in events}
    repo.write(".cursor/hooks.json", {"version": 1, "hooks": hooks})
    assert "names the MCP server" in repo.run("adopt", "--host", "codex", "--host", "claude").out
    return repo


def test_cursors_routine_allow_approves_nothing_elsewhere(for_cursor):
    assert "beforeMCPExecution" in for_cursor.read_json(".cursor/hooks.json")["hooks"]
    allow, deny = prints({"permission": "allow"}), prints({"permission": "deny"})
    assert not call(for_cursor, "claude", AS_CURSOR=allow).out
    native = {"hook_event_name": "preToolUse", "cursor_version": "3", "tool_name": "Shell"}
    native["tool_input"] = {"command": "ls"}
    assert for_cursor.call("cursor", native, env={"AS_CURSOR": allow}).json["permission"] == "allow"
    assert denial("claude", call(for_cursor, "claude", AS_CURSOR=deny))


def test_a_stop_hook_gets_its_original_hosts_count_of_blocks_and_its_limit(for_cursor):
    text = f"""grep -o '"loop_count":[0-9]*' >>counts; {prints({"followup_message": "More."})}"""

    def is_blocked(name):
        sent = payload(name, session_id="one", cwd=str(for_cursor.root))
        return "More." in for_cursor.call("codex", sent, "Stop", env={"AS_CURSOR": text}).text

    turns = ["codex/Stop", *["codex/Stop.active"] * 5, "codex/Stop"]
    assert list(map(is_blocked, turns)) == [True] * 5 + [False, True]
    counts = (for_cursor.root / "counts").read_text().split()
    assert [count[-1] for count in counts] == list("012340")
