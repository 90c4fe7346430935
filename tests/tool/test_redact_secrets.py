"""redact-secrets before a call: it keeps its mask out of files, and acts where it can't mask."""

import re
import subprocess

import pytest

from hookgen_events import PreToolUseInput
from hookgen_runtime import UNIQUE_MASK, hide_secrets
from support.guards import call
from support.recipes import recipe

CONFIG = "port: 80\ndb_password: Zx81kqPw0rAb77\n"
MASKED = hide_secrets(CONFIG, UNIQUE_MASK)
SHELL_TOOLS = {"claude": "Bash", "codex": "Bash", "vscode": "run_in_terminal", "cursor": "Shell"}
SHELL_TOOLS |= {"qwen": "run_shell_command", "gemini": "run_shell_command", "copilot": "bash"}


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shop")
    for name in ("app.yml", "svc/app.yml", "tests/fixtures/app.yml"):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(CONFIG)
    (folder / "README.md").write_text("Hello.\n")
    (folder / "saved.txt").write_text(MASKED)
    skill = folder / ".claude/skills/deploy/SKILL.md"
    skill.parent.mkdir(parents=True)
    skill.write_text("Ask @alex, then read @app.yml.\n")
    return folder


def answer(root, host, tool, exempt=(), **arguments):
    guard = recipe("redact_secrets").guard
    guard.__globals__["EXEMPT"] = exempt
    return guard(PreToolUseInput(host=host, tool_name=tool, tool_input=arguments, cwd=str(root)))


def verdict(root, host, line, **options):
    said = answer(root, host, SHELL_TOOLS[host], command=line, **options)
    return "run" if said is None else said.permission_decision or "rewrite"


def test_the_mask_is_not_taken_for_a_secret():
    assert UNIQUE_MASK in MASKED and hide_secrets(MASKED) == MASKED


@pytest.mark.parametrize(
    ("tool", "arguments", "is_refused"),
    [
        ("Write", {"file_path": "app.yml", "content": MASKED}, True),
        ("Write", {"file_path": "new.yml", "content": MASKED}, True),
        ("Edit", {"file_path": "app.yml", "old_string": "port", "new_string": MASKED}, True),
        ("NotebookEdit", {"notebook_path": "a.ipynb", "new_source": MASKED}, True),
        ("Bash", {"command": f"cd svc && cat >app.yml <<'E'\n{MASKED}E"}, True),
        ("Bash", {"command": f"python3 -c 'open(p, m).write({MASKED!r})'"}, True),
        ("Bash", {"command": f"sed -i 's/a/\\{UNIQUE_MASK[:-1]}\\]/' app.yml"}, True),
        ("Bash", {"command": f"grep -o x <<<'{UNIQUE_MASK}' >app.yml"}, True),
        ("Bash", {"command": "cp saved.txt app.yml"}, True),
        ("PowerShell", {"command": f"Set-Content app.yml '{MASKED}'"}, True),
        ("mcp__files__edit", {"edits": [{"newText": MASKED}]}, True),
        ("ToolOfTomorrow", {"text": MASKED}, True),
        ("Write", {"file_path": "log.py", "content": 'MASK = "[REDACTED]"'}, False),
        ("Edit", {"file_path": "saved.txt", "old_string": UNIQUE_MASK, "new_string": "x"}, False),
        ("Bash", {"command": f"grep -rF '{UNIQUE_MASK}' . 2>/dev/null"}, False),
        ("Bash", {"command": "cp saved.txt copy.txt"}, False),
        ("Grep", {"pattern": UNIQUE_MASK}, False),
        ("TodoWrite", {"todos": [{"content": f"Ask about {UNIQUE_MASK}"}]}, False),
    ],
)
def test_the_mask_is_never_written(root, tool, arguments, is_refused):
    said = recipe("redact_secrets").guard(call(tool, root, **arguments))
    assert (said is not None and said.permission_decision == "deny") == is_refused


@pytest.mark.parametrize(
    ("line", "claude", "codex", "qwen", "vscode"),
    [
        ("cat app.yml missing.yml", "rewrite", "rewrite", "deny", "deny"),
        ("cd svc && cat *.yml; sleep 14", "rewrite", "rewrite", "deny", "deny"),
        ("sort <app.yml | head; false", "rewrite", "rewrite", "deny", "deny"),
        ("cat app.yml", "rewrite", "rewrite", "run", "deny"),
        ("grep password app.yml", "rewrite", "rewrite", "run", "deny"),
        ("grep -r password svc", "run", "run", "run", "deny"),
        ("grep -A1 port app.yml", "rewrite", "rewrite", "run", "deny"),
        ("grep port app.yml missing.yml; grep -r port .", "run", "run", "run", "run"),
        ("cat README.md missing.yml; sleep 14", "run", "run", "run", "run"),
        ("cp app.yml b.yml; git add app.yml; cat app.yml | wc -l", "run", "run", "run", "run"),
        ("python3 serve.py app.yml", "run", "run", "run", "run"),
    ],
)
def test_a_command_that_would_print_a_secret(root, line, claude, codex, qwen, vscode):
    expected = {"claude": claude, "codex": codex, "qwen": qwen, "vscode": vscode, "cursor": vscode}
    expected |= {"gemini": "run", "copilot": "run"}
    assert {host: verdict(root, host, line) for host in expected} == expected


@pytest.mark.posix
@pytest.mark.parametrize(
    "line",
    [
        "cat app.yml missing.yml",
        "cat app.yml; false # why",
        "cat app.yml; false;",
        "cat app.yml; exit 3",
        "set -e; cat app.yml; false; echo unreached",
        "cat app.yml - missing.yml <<E\n{text}\nE",
    ],
)
@pytest.mark.parametrize("host", ["claude", "codex"])
def test_a_rewritten_command_prints_the_same_and_is_not_rewritten_again(root, host, line):
    safe = answer(root, host, "Bash", command=line).updated_input["command"]
    before, after = (
        subprocess.run(["sh", "-c", one], cwd=root, capture_output=True, text=True)
        for one in (line, safe)
    )
    assert after.stdout.startswith(before.stdout) and "unreached" not in after.stdout
    assert after.returncode == (0 if host == "claude" else before.returncode)
    assert verdict(root, host, safe) == "run"


def test_where_no_input_can_be_changed_the_reason_has_a_command_that_runs(root):
    reason = answer(root, "qwen", "run_shell_command", command="cat app.yml b.yml")
    text, _, command = reason.permission_decision_reason.partition("\n")
    assert "Line 2" in text and "Zx81" not in text and verdict(root, "qwen", command) == "run"


def test_results_that_pass_no_hook(root):
    assert answer(root, "claude", "Monitor", command="tail -f app.yml").permission_decision
    assert answer(root, "claude", "Skill", skill="team:deploy").permission_decision
    assert answer(root, "opencode", "task", prompt="See (@svc/app.yml).").permission_decision
    assert answer(root, "opencode", "task", prompt="See @README.md, and app.yml.") is None
    assert answer(root, "claude", "Read", file_path="app.yml") is None


def test_vs_code_may_read_the_other_lines_and_exempt_files(root):
    def read(name, first, last, exempt=()):
        lines = {"startLine": first, "endLine": last}
        return answer(root, "vscode", "read_file", exempt, filePath=name, **lines)

    assert read("app.yml", 1, 200) and not read("app.yml", 1, 1)
    assert read("tests/fixtures/app.yml", 1, 200)
    assert not read("tests/fixtures/app.yml", 1, 200, ["fixtures/"])
    assert answer(root, "vscode", "grep_search", query="PASSWORD")
    assert not answer(root, "vscode", "grep_search", query="port")


def test_new_and_check_state_what_is_left_uncovered_on_each_host(repo):
    hosts = [word for host in ("claude", "codex", "gemini", "vscode") for word in ("--host", host)]
    for said in (repo.run("new", "--recipe", "redact-secrets", *hosts).err, repo.run("check").out):
        notes = dict(re.findall(r"\[(\w+)]\n +No hook can change (.*?)[,.]", said))
        assert notes == {
            "claude": "the output of a command that fails",
            "codex": "what a command prints while it is still running",
            "vscode": "any result",
        }
