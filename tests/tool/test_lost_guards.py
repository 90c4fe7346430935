"""A guard that never runs, or whose deny never arrives, fails the checks."""

import pytest

from hookgen.check.installation import lost_guards
from hookgen.install.plan import plan_install
from hookgen.project.location import find_project
from hookgen.project.passed_over import passed_over
from hookgen.project.scanner import scan
from hookgen.schema import load_schema
from support.repository import GUARD, PRELUDE, Repository

PYTHON = PRELUDE + GUARD
SHELL = "#!/bin/sh\n# hookgen: PreToolUse\nexit 2\n"
TYPESCRIPT = '// hookgen: PreToolUse\nimport { run } from "./hookgen_events.mts";\n'
SHARED = PRELUDE + "def guarded(function):\n    return on_pre_tool_use()(function)\n"
THROWAWAY = PRELUDE + "def test_it():\n    @on_stop()\n    def stop(event): ...\n"


@pytest.mark.parametrize(
    ("files", "lost"),
    [
        ({"require_test.py": PYTHON}, ["require_test.py"]),
        ({"a_test.py": PYTHON.replace("def guard", "def test_first")}, ["a_test.py"]),
        ({"a_test.py": PYTHON + "    tests_ran()\ndef tests_ran(): ..."}, ["a_test.py"]),
        ({"guards/a.py": PYTHON, "test_a.py": "import guards.a"}, ["guards/a.py"]),
        ({"guards/a.py": PYTHON, "b.py": PYTHON + "import a\n# guards/a.py"}, ["guards/a.py"]),
        ({"s.py": SHARED, "x/a.py": "from s import guarded\n@guarded\ndef a(e): ..."}, ["x/a.py"]),
        ({"test_gate.sh": SHELL, "x/y/a.sh": SHELL}, ["test_gate.sh", "x/y/a.sh"]),
        ({"a.spec.mts": TYPESCRIPT, "x/a.mts": TYPESCRIPT}, ["a.spec.mts", "x/a.mts"]),
        ({"test_a.py": THROWAWAY, "tests/helpers.py": THROWAWAY, "conftest.py": PYTHON}, []),
        ({"test_a.py": PYTHON + "class TestIt:\n    def test_it(self): ..."}, []),
        ({"test_a.py": f'def test_it():\n    write("""\n{SHELL}""")'}, []),
        ({"test_a.sh": f"#!/bin/sh\ncat > a <<'END'\n{SHELL}END\n"}, []),
        ({"a.test.mts": f"const hook = `\n{TYPESCRIPT}`;"}, []),
        ({".off/a.py": PYTHON, "x/notes.yml": "# hookgen: Stop"}, []),
        ({"a.py": PYTHON + "import x", "x/__init__.py": "from . import b", "x/b.py": PYTHON}, []),
        ({"a.sh": SHELL + 'exec "$(dirname "$0")/x/b.sh"', "x/b.sh": SHELL}, []),
    ],
)
def test_a_handler_in_a_file_that_is_passed_over(tmp_path, files, lost):
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    found = passed_over(load_schema(), tmp_path, scan(load_schema(), tmp_path))
    assert [one.path for one in found if one.is_lost] == [tmp_path / name for name in lost]


@pytest.fixture
def problems(repo, monkeypatch):
    monkeypatch.chdir(repo.root)
    return lambda: " ".join(map(str, lost_guards(plan_install(find_project(None, user=False)))))


def with_entry(repo, host, change):
    """`None` removes a key."""
    dialect = load_schema().hosts[host]
    config = repo.read_json(dialect.config.file)
    (item,) = config["hooks"][dialect.wires["PreToolUse"].name]
    entry = item.get("hooks", [item])[0]
    entry |= change
    for key in [key for key, value in change.items() if value is None]:
        del entry[key]
    repo.write(dialect.config.file, config)


def test_an_edit_of_an_entry_is_a_fault_if_it_may_cost_a_deny(repo, problems):
    repo.install("--host", "claude,codex,copilot,cursor,gemini,qwen", guard=GUARD)
    for host, change, problem in [
        ("codex", {"command": "true; " + repo.entry("codex")["command"]}, "edited (command)"),
        ("codex", {"commandWindows": "exit 0"}, "edited (commandWindows)"),
        ("copilot", {"bash": "true"}, "edited (bash)"),
        ("claude", {"async": True}, '"async"'),
        ("claude", {"if": "Bash(git *)"}, '"if"'),
        ("claude", {"onFailure": None}, '"onFailure"'),
        ("cursor", {"failClosed": False}, '"failClosed"'),
        ("cursor", {"matcher": "Read"}, "matcher"),
        ("copilot", {"timeoutSec": 2}, "after 2 s"),
        ("gemini", {"timeout": 600}, "after 0.6 s"),
        ("qwen", {"timeout": 600}, ""),
        ("claude", {"statusMessage": "Checking", "timeout": 300, "async": False}, ""),
    ]:
        path = repo.root / load_schema().hosts[host].config.file
        before = path.read_bytes()
        with_entry(repo, host, change)
        assert problem in problems() if problem else not problems(), change
        path.write_bytes(before)

    settings = repo.read_json(".gemini/settings.json")
    off = {"hooksConfig": {"disabled": [repo.entry("gemini")["name"]]}}
    repo.write(".gemini/settings.json", settings | off)
    assert "turns off hookgen's entry for BeforeTool" in problems()


def test_an_edit_of_a_bridges_entry_is_a_fault(repo, problems):
    repo.install("--host", "pi", guard=GUARD)
    bridge = repo.root / load_schema().hosts["pi"].config.file
    bridge.write_text(bridge.read_text().replace('"on_failure"', '"unused"'))
    assert "on_failure" in problems()


def test_an_added_guard_that_was_edited_or_deleted_is_a_fault(repo, tmp_path, problems):
    source = Repository(tmp_path / "policy")
    source.install(theirs=GUARD)
    repo.install(guard=GUARD)
    repo.run("add", source.root)
    assert not problems()
    repo.script("theirs", GUARD.replace("forbidden", "other"))
    assert "was edited" in problems()
    (repo.hooks / "theirs.py").unlink()
    assert "is missing" in problems() and "is missing" in repo.run("install").err


def test_install_and_check_name_a_guard_that_never_runs(repo, problems):
    warnings = repo.install("--host", "claude", guard=GUARD, require_test=GUARD).err
    for text in (warnings, problems(), repo.run("check", status=1).out):
        assert "require_test.py" in text and "never runs" in text and "Rename it" in text


def test_install_check_fails_on_a_lost_guard(repo):
    repo.install(guard=GUARD, require_test=GUARD)
    assert "require_test.py" in repo.run("install", "--check", status=1).out


def lost_denies(repo):
    findings = repo.run("check", "--json", status=None).json["findings"]
    return {host for one in findings if one["kind"] == "lost-deny" for host in one["hosts"]}


def test_a_deny_is_sent_through_every_hosts_entry(repo):
    """No entry is edited here, so only a run can show the loss."""
    keeps_only_the_mark = 'python3 "$@" 2>/dev/null | grep -o ^hookgen-started:; echo "{}"'
    wrapper = repo.write("python.sh", f"#!/bin/sh\n{keeps_only_the_mark}\n")
    wrapper.chmod(0o755)
    repo.install("--host", "all", "--python", "./python.sh", guard=GUARD)
    assert lost_denies(repo) == set(load_schema().hosts)


def test_no_sound_entry_is_said_to_lose_a_deny(repo):
    events = [load_schema().events[name] for name in ("UserPromptSubmit", "PostToolUse")]
    body = "".join(f'@{e.decorator}(on_error="deny")\ndef {e.name}(event): ...\n' for e in events)
    repo.install("--host", "all", guard=body)
    assert lost_denies(repo) == set()
