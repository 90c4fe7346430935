"""`check` reports a setting's value that can match nothing."""

import re

import pytest

from hookgen.check.setting_values import KINDS, misfits
from hookgen.project.location import find_project
from support.repository import CHECKOUT, GUARD

VALUES = {
    "tools": (
        ["shell", "Bash", "run_in_terminal", "mcp__github__get_issue"],
        ["Shell", "BASH", "edits", "run_shell_command", "mcp__github__*", "Edit|Write"],
    ),
    "paths": (
        ["*.pem", "/build", "./a/b", "~/.ssh/", "**/a[0-9].yml", "!a.pub", r"\#a", r"a\ b", "a..b"],
        [
            *("../a", "./../a", "/Users/ann/app/.env", "C:/app/.env", r"config\a.yml", "a//b"),
            *("$HOME/.ssh", "*.{pem,key}", "a[b", "#a", r".*\.pem$"),
        ],
    ),
    "domains": (
        ["Example.com", "localhost", "::1", "10.0.0.1"],
        ["https://a.com", "a.com/docs", "a.com:443", "*.a.com", ".a.com", "a.com b.com"],
    ),
    "regexes": ([r"\bCUST-\d+", "[[a]"], ["(a", "*a", "\bword"]),
    "programs": (["psql", "Invoke-Sqlcmd", "python3.12"], ["/bin/psql", "psql.exe", "git push"]),
    "branches": (
        ["main", "release/*", "v[0-9].*"],
        ["refs/heads/main", "origin/main", "^main$", "main|master", "release/", "a b"],
    ),
    "suffixes": ([".py", ".js .jsx"], ["py", ".js jsx", "*.py", ".js,.ts", ".PY", ".d.ts"]),
}


@pytest.mark.parametrize("kind", KINDS)
def test_values_that_can_and_cannot_match(repo, monkeypatch, kind):
    monkeypatch.chdir(repo.root)
    project = find_project(None, user=False)
    project.manifest.hosts = ["vscode", "claude"]
    good, bad = VALUES[kind]
    found = {value: one.is_certain for value, one in misfits(project, kind, good + bad)}
    assert found == dict.fromkeys(bad, True)


def test_the_runtime_and_the_docs_name_the_same_kinds():
    source = (CHECKOUT / "runtime/hookgen_runtime/_files/settings.py").read_text()
    assert re.findall(r"\w+", re.search(r"_Of = Literal\[(.*?)\]", source)[1]) == list(KINDS)
    manual = (CHECKOUT / "docs/settings.md").read_text()
    assert all(f'| `"{kind}"` |' in manual for kind in KINDS)


def test_check_names_the_file_that_holds_the_value(repo):
    reads = (
        "from hookgen_runtime import setting\n"
        'setting("tools", {"read"}, of="tools")\n'
        'setting("rules", {"(": "why"}, of="regexes")\n'
        'setting("typo", [], of="tool")\n'
    )
    repo.install("--host", "claude", guard=reads + GUARD)
    repo.write(".agents/hooks/settings.json", {"tools": ["Shell", "NewTool"]})
    findings = repo.run("check", "--json", status=1).json["findings"]
    assert [(one["file"].rpartition("/")[2], one["kind"], one["is_note"]) for one in findings] == [
        ("settings.json", "dead-setting", False),
        ("guard.py", "dead-setting", False),
        ("guard.py", "bad-setting", False),
        ("settings.json", "dead-setting", True),
    ]
    assert findings[0]["fix"] == 'Write "shell"'
