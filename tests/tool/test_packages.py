"""A hook gets a third-party package from its interpreter, and `check` names one that it lacks."""

import subprocess
import sys

import pytest

from hookgen.project.imports import imports_in

GUARD = """
@on_pre_tool_use(tools=["edit"])
def guard(event):
    import limits
    return PreToolUseOutput.deny(limits.REASON)
"""
HEADER = '# /// script\n# dependencies = ["acme-rules{}"]\n# ///\n'


def make_environment(repo):
    """One in the project, with a package laid out as an installer would."""
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", repo.root / ".venv"], check=True)
    (site,) = repo.root.glob(".venv/lib/python*/site-packages")
    repo.write(site / "acme_rules.py", "REASON = 'Acme says no.'\n")
    repo.write(site / "acme_rules-1.2.dist-info/METADATA", "Name: acme-rules\nVersion: 1.2\n")
    repo.run("install", "--python", ".venv/bin/python")


def findings(repo, status):
    found = repo.run("check", "--json", status=status).json["findings"]
    return [(one["kind"], one["file"], one["problem"], one["is_note"]) for one in found]


def test_a_package_is_missed_although_no_sample_call_imports_it(repo):
    repo.write(".agents/hooks/limits.py", "import json\nfrom acme_rules import REASON\n")
    repo.install("--host", "claude", guard=GUARD)
    ((kind, file, problem, _),) = findings(repo, 1)
    assert (kind, file) == ("missing-import", ".agents/hooks/limits.py")
    assert "imports acme_rules" in problem
    make_environment(repo)
    assert findings(repo, 0) == []
    assert "Acme says no." in repo.run("try", repo.hooks / "guard.py", "--write", "a").out


def test_a_header_that_is_ignored_is_a_fault_until_its_packages_are_there(repo):
    script = repo.script("guard", "@on_stop()\ndef stop(event): ...\n")
    body = script.read_text()
    script.write_bytes((HEADER.format(">=2") + body).replace("\n", "\r\n").encode())
    repo.run("install", "--host", "claude")
    make_environment(repo)
    ((kind, _, problem, _),) = findings(repo, 1)
    assert kind == "ignored-header"
    assert "lacks acme-rules>=2" in problem
    script.write_text(HEADER.format(">=1") + body)
    assert [(kind, is_note) for kind, *_, is_note in findings(repo, 0)] == [
        ("ignored-header", True)
    ]


def test_a_program_with_an_interpreter_of_its_own_is_not_held_to_ours(repo):
    text = f"#!{sys.executable}\n# hookgen: Stop\n{HEADER.format('')}import jinja2\n"
    repo.write(".agents/hooks/stop.py", text)
    repo.run("install", "--host", "claude")
    assert findings(repo, 0) == []


@pytest.mark.parametrize(
    ("source", "is_optional", "is_conditional"),
    [
        ("def f():\n import a.b", False, False),
        ("try:\n import a\nexcept ImportError: pass", True, False),
        ("try:\n import a\nexcept KeyError: pass", False, False),
        ("with suppress(ImportError):\n from a import b", True, False),
        ("if TYPE_CHECKING:\n import a", True, False),
        ("if TYPE_CHECKING: pass\nelse:\n import a", False, False),
        ("if sys.platform == 'win32':\n import a", False, True),
    ],
)
def test_an_import_that_may_fail_is_told_apart(source, is_optional, is_conditional):
    (one,) = imports_in(source.encode())
    assert (one.module, one.is_optional, one.is_conditional) == ("a", is_optional, is_conditional)


def test_a_package_that_a_sample_call_misses_is_named_once(repo):
    repo.install("--host", "claude", guard="import acme_rules\n@on_stop()\ndef stop(event): ...\n")
    ((kind, _, problem, _),) = findings(repo, 1)
    assert (kind, "acme_rules" in problem) == ("missing-import", True)
