"""The recipes' rules, in more cases than their own short tests hold."""

import json
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from hookgen_events import (
    NotificationInput,
    PermissionRequestInput,
    PostToolUseInput,
    PreToolUseInput,
    StopInput,
    UserPromptSubmitInput,
)
from hookgen_runtime import project_facts
from support.payloads import shell_call
from support.recipes import program, recipe
from support.workshop import denials


def bash(command, cwd="/p", **fields):
    return PreToolUseInput(
        host="claude", tool_name="Bash", tool_input={"command": command}, cwd=cwd, **fields
    )


DANGEROUS = """rm -fr x
rm -r -f x
rm x -Rf
rm --force --recursive x
rm --rec --for x
\\rm -rf x
"rm" '-rf' x
true;rm -rf x
ls|xargs rm -rf
true||(rm -rf x)
sudo -u root -- rm -rf /
A=1 env B=2 rm -rf x
bash -lc "cd a && sudo rm -rf x"
sh -c "sh -c 'rm -rf x'"
eval rm -rf x
echo "$(rm -rf x)"
echo `rm -rf x`
echo 'rm -rf x' | sh
find . -exec rm -rf {} +
if true; then rm -rf x; fi
>log rm -rf x
> /dev/null rm -rf x
rm -r 2>&1 -f x
rm $(ls) -rf
echo $(echo $(rm -rf x))
echo "a $(echo "b" $(rm -rf x))"
bash -ec 'rm -rf x' # it's fine
ssh host rm -rf x
Remove-Item -Recurse -Force x
git push -f
git -C a push origin main --force-with-lease
git push -uf origin main
mysql -e "DELETE  FROM users"
sqlite3 a.db 'Drop Table t'
docker exec db psql -c 'drop table t'""".splitlines()
DANGEROUS += [
    "ls\nrm -rf x",
    "rm \\\n -rf x",
    "psql <<E\nDELETE FROM t; -- it's\nE",
    "# it's old\nrm -rf x\n# that's it",
    "cat >a <<E\nit's\nE\nsh -c 'rm -rf x'",
    "cat >a <<E\nit's\nE\nrm -rf x\ncat >b <<E\nit's\nE",
    "sudo bash <<'E'\nrm -rf x\nE",
    "cat <<E | sh\nrm -rf x\nE",
]
HARMLESS = """echo 'rm -rf x'
echo rm -rf x
echo '$(rm -rf x)'
git commit -m "never rm -rf; git push --force"
rm -f x; ls -r
rm -r -- -f
git push --follow-tags
git push origin feature-fix
grep -rf patterns .
psql -c 'select 1'
echo "DROP TABLE t" > notes.md
bash build.sh
ls # rm -rf x
echo "$(date) rm -rf x"
echo it's""".splitlines()
HARMLESS += [
    "cat > notes.md <<'E'\nrm -rf x\nE",
    'git commit -m "$(cat <<\'E\'\nDon\'t use "this":\nrm -rf x\nE\n)"',
]


@pytest.mark.parametrize("command", [*DANGEROUS, *HARMLESS])
def test_block_dangerous(command):
    assert bool(denials(command, "/p", with_those_off=True)) != (command in HARMLESS)


TOUCHING = """echo x > .env
echo x>>sub/../.ENV
cat <.env.local
cat ~/.ssh/id_rsa
echo x | sudo tee .claude/settings.local.json
make 2>.codex/hooks.json
cd .claude && echo {} > settings.json
sed -i s/a/b/ .agents/hooks/guard.py
rm -r .claude
mv .agents x
sh -c 'echo x > server.pem'
echo x > link
echo x > folder/settings.json
dd of=.env
tee "my folder/.env"
cat "my prod.env"
cp /tmp/settings.json .claude/
mv x .claude/settings.json
git rm .codex/hooks.json
bash -ec 'cat .env'
sudo -u root tee .claude/settings.json
grep KEY .env""".splitlines()
TOUCHING += ["# it's\necho x > .env\n# that's", "apply_patch <<E\n*** Update File: .codex/x\nE"]
LEAVING = [
    "cat .claude/settings.json",
    "echo x > env.py 2>&1",
    "git commit -m 'ignore .env'",
    "rm .github/workflows/ci.yml",
    "ls .env",
    "grep -rn process.env src",
    "jq .api.key a.json",
    "mv a.txt .",
    "cp .claude/settings.json backup.json",
]


@pytest.mark.posix
@pytest.mark.parametrize("command", [*TOUCHING, *LEAVING])
def test_protect_files(tmp_path, command):
    (tmp_path / "my prod.env").touch()
    (tmp_path / "link").symlink_to(".env")
    (tmp_path / "folder").symlink_to(".claude")
    assert (recipe("protect_files").guard(bash(command, str(tmp_path))) is None) == (
        command in LEAVING
    )


def test_protect_files_starts_from_the_folder_that_the_call_names():
    arguments = {"command": "echo {} > settings.json", "dir_path": ".claude"}
    event = PreToolUseInput(
        host="gemini", tool_name="run_shell_command", tool_input=arguments, cwd="/p"
    )
    assert (
        "/p/.claude/settings.json"
        in recipe("protect_files").guard(event).permission_decision_reason
    )


def redacted(text):
    output = recipe("redact_secrets").redact(
        PostToolUseInput(host="codex", tool_name="Bash", tool_response=text)
    )
    return output.modified_result if output else text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('{"password": "a b", "port": 1}', '{"password": "[REDACTED]", "port": 1}'),
        ("AWS_SECRET_ACCESS_KEY=abc/def rest", "AWS_SECRET_ACCESS_KEY=[REDACTED] rest"),
        ("id AKIA" + "A" * 16, "id [REDACTED]"),
        ("Authorization: Bearer " + "x" * 20, "Authorization: Bearer [REDACTED]"),
        (
            "a\n-----BEGIN RSA PRIVATE KEY-----\nxx\n-----END RSA PRIVATE KEY-----\nb",
            "a\n[REDACTED]\nb",
        ),
        ("a\\nghp_" + "a" * 20, "a\\n[REDACTED]"),
        ("\x1b[32mghp_" + "a" * 20, "\x1b[32m[REDACTED]"),
        ("'password' => 'x',", "'password' => '[REDACTED]',"),
        ("Authorization: token " + "x" * 20, "Authorization: token [REDACTED]"),
        ("SECRET_KEY_BASE=abc", "SECRET_KEY_BASE=[REDACTED]"),
        ('log {"token":12345,"a":1}', 'log {"token":"[REDACTED]","a":1}'),
        (
            r'{"out": "PASSWORD=a\nb", "c": "token: "}',
            r'{"out": "PASSWORD=[REDACTED]\nb", "c": "token: "}',
        ),
        (r'["{\"secret\": \"a\"}"]', r'["{\"secret\": \"[REDACTED]\"}"]'),
        ("a -----BEGIN PRIVATE KEY-----\ncut off", "a [REDACTED]"),
        (
            "if token == other: task-runner-configuration",
            "if token == other: task-runner-configuration",
        ),
    ],
)
def test_redact_secrets(text, expected):
    assert redacted(text) == expected.replace("[REDACTED]", "[REDACTED_BY_HOOKGEN]")


def test_audit_log_is_safe_in_parallel_and_a_session_id_stays_in_its_folder(tmp_path):
    log_call = recipe("audit_log").log_call
    event = bash(
        "curl -H 'Authorization: Bearer abc' https://u:pw@h " + "x" * 1500,
        str(tmp_path),
        session_id="../../up",
    )
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(log_call, [event] * 200))
    (log,) = (tmp_path / ".agents/logs/audit").glob("*.jsonl")
    lines = log.read_text().splitlines()
    assert len(lines) == 200 and len(set(map(len, lines))) == 1
    assert "abc" not in lines[0] and ":pw@" not in lines[0]


@pytest.mark.parametrize(
    "command",
    [
        "curl -H 'Authorization: token hunter2'",
        "curl -u me:hunter2 h",
        "mysql -h a -phunter2",
        "acme login hunter2Zq9Xk7Lm4Tb8Wc",
    ],
)
def test_audit_log_masks(tmp_path, command):
    recipe("audit_log").log_call(bash(command, str(tmp_path)))
    logged = next(tmp_path.rglob("*.jsonl")).read_text()
    assert command.split()[0] in logged and "hunter2" not in logged


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("package.json", '{"author": {"name": "no"}, "name": "shop"}'),
        ("pyproject.toml", '[[tool.uv.index]]\r\nname = "no"\r\n[project]\r\nname = "shop"'),
    ],
)
def test_project_context_reads_the_projects_own_name(tmp_path, name, text):
    (tmp_path / name).write_text(text)
    assert project_facts(str(tmp_path))["name"] == "shop"


@pytest.mark.parametrize("other", ["<<<<<<< HEAD", "[]", '{"version": "9"}'])
def test_project_context_takes_the_name_and_the_version_from_one_sound_file(tmp_path, other):
    (tmp_path / "package.json").write_text(other)
    (tmp_path / "Cargo.toml").write_text('[package]\nname = "shop"\nversion = "1"')
    assert project_facts(str(tmp_path)) == {"name": "shop", "version": "1", "branch": ""}


def test_session_metrics_go_on_from_the_report_when_a_session_is_resumed(tmp_path, home):
    metrics, stop = recipe("session_metrics"), StopInput(cwd=str(tmp_path), session_id="a")
    for _ in range(2):
        metrics.count_call(bash("ls", str(tmp_path), session_id="a"))
        metrics.end_turn(stop)
        stop.state.clear()  # as the end of a session does
    assert json.loads((tmp_path / ".agents/logs/metrics/a.json").read_text())["tool_calls"] == 2


def test_audit_log_masks_a_value_by_its_key_and_on_the_cut(tmp_path):
    token = "ghp_" + "Zq9Xk7" * 6
    arguments = {"login": {"password": "swordfish"}, "notes": [" " * 1990 + token + " x" * 3000]}
    event = PreToolUseInput(
        host="claude", tool_name="mcp__a__b", tool_input=arguments, cwd=str(tmp_path)
    )
    recipe("audit_log").log_call(event)
    logged = json.loads(next(tmp_path.rglob("*.jsonl")).read_text())["arguments"]
    assert logged == {"login": {"password": "[REDACTED]"}, "notes": [" " * 1990 + "[REDACTED]"]}


@pytest.mark.parametrize(
    ("prompt", "is_blocked"),
    [("Use redis://:Zq9Xk7Zq9@cache", True), ("Call CUST-12", True), ("Add password: str", False)],
)
def test_prompt_filter_uses_the_finder_and_its_own_patterns(monkeypatch, prompt, is_blocked):
    screen = recipe("prompt_filter").screen
    monkeypatch.setitem(screen.__globals__, "BLOCKED", {r"CUST-\d": "it names a customer"})
    assert (screen(UserPromptSubmitInput(prompt=prompt)) is not None) == is_blocked


def fake_notifier(folder, name):
    """It keeps what it was given in a file beside itself."""
    given = "[sys.argv[1:], os.environ['NOTICE_TEXT']]"
    code = f"import json, os, sys; json.dump({given}, open(sys.argv[0] + '.json', 'w'))"
    folder.mkdir(exist_ok=True)
    (folder / name).write_text(f"#!{sys.executable}\n{code}\n")
    (folder / name).chmod(0o755)
    return folder / f"{name}.json"


@pytest.mark.posix
@pytest.mark.parametrize("name", ["notify-send", "osascript", "powershell"])
def test_notify_passes_the_message_as_text(tmp_path, monkeypatch, name):
    log = fake_notifier(tmp_path, name)
    monkeypatch.setenv("PATH", str(tmp_path))
    message = """-u "$(date)" 'a' <b> \\n PASSWORD=hunter2"""
    recipe("notify").waits(NotificationInput(notification_type="idle_prompt", message=message))

    arguments, text = json.loads(log.read_text())
    assert text == message.replace("hunter2", "[REDACTED]")
    if name == "notify-send":
        assert arguments[::2] == ["--", """-u "$(date)" 'a' &lt;b&gt; \\\\n PASSWORD=[REDACTED]"""]
    else:
        assert "date" not in " ".join(arguments)


@pytest.mark.posix
def test_notify_shows_no_notice_twice_and_none_for_a_subagent(tmp_path, monkeypatch):
    log, notify = fake_notifier(tmp_path, "notify-send"), recipe("notify")
    monkeypatch.setenv("PATH", str(tmp_path))
    notify.stops(StopInput(agent_id="1"))
    notify.asks(PermissionRequestInput(host="claude", tool_name="Bash"))
    assert not log.exists()
    notify.asks(PermissionRequestInput(host="codex", tool_name="Bash"))
    assert "Bash" in log.read_text()


def test_a_replay_adds_nothing_to_the_audit_log(repo):
    repo.run("new", "--recipe", "audit-log", "--host", "claude")
    repo.run("record")
    repo.call("claude", shell_call("claude", cwd=str(repo.root)))
    (log,) = repo.root.rglob("*.jsonl")
    before = log.read_text()
    assert repo.run("replay", "--json").json["replayed"] == 1
    assert log.read_text() == before


def test_a_trial_leaves_no_trace(repo, tmp_path, monkeypatch):
    notice = fake_notifier(tmp_path / "bin", "notify-send")
    monkeypatch.setenv("PATH", str(notice.parent), prepend=os.pathsep)
    for name in ("pytest", "ruff"):
        program(repo.root / ".venv/bin" / name, "touch ran")
    repo.write("a.py", "")
    trials = {
        "audit-log": ["--shell", "ls"],
        "format-on-edit": ["--write", "a.py", "--result", "done"],
        "notify": ["--event", "Stop"],
        "require-tests": ["--event", "Stop"],
        "session-metrics": ["--event", "SessionEnd"],
        "trim-results": ["--shell", "ls", "--result", "a\n" * 5000],
    }
    for name, options in trials.items():
        repo.run("new", "--recipe", name, "--host", "claude")
        repo.run("try", repo.hooks / f"{name.replace('-', '_')}.py", *options)
    repo.run("check")
    assert not any(map(Path.exists, (notice, repo.root / "ran", repo.root / ".agents/logs")))
