"""The API reference has every public name, and its examples run."""

import doctest
import importlib
import inspect
import re
import subprocess
import sys

import pytest

from hookgen.targets.reference.api import API_PAGES, public_entries
from support.repository import CHECKOUT, Repository

FILE = re.compile(r"`([\w./]+)`:\n\n```\w+\n(.*?)```", re.DOTALL)
SESSION = re.compile(r"```pycon\n(.*?)```", re.DOTALL)
each_page = pytest.mark.parametrize(("page", "module"), API_PAGES.items())


def text_of(page):
    return (CHECKOUT / f"generated/reference/{page}.md").read_text("utf-8")


def members_of(value, public):
    """Those that hookgen defines, except in a base class that has an entry of its own."""
    covered = {one for base in value.__mro__[1:] if base in public for one in base.__mro__}
    ours = [one for one in {*value.__mro__} - covered if one.__module__.startswith("hookgen")]
    names = {name for one in ours for name in [*vars(one), *inspect.get_annotations(one)]}
    return {name for name in names if not name.startswith("_")}


@each_page
def test_every_public_name_has_an_entry(page, module):
    imported = importlib.import_module(module)
    public = {name: getattr(imported, name) for name in imported.__all__}
    sections = dict(re.findall(r"(?ms)^### `(\w+)`\n(.*?)(?=^###? |\Z)", text_of(page)))
    assert sorted(sections) == sorted(public), f"edit templates/reference/{page}.md.jinja"
    for name, value in public.items():
        assert sections[name].partition("\n#### ")[0].count("```") > 2, f"{name} has no example"
        if inspect.isclass(value):
            shown = re.findall(rf"(?m)^#### `{name}\.(\w+)`", sections[name])
            assert members_of(value, list(public.values())) <= set(shown), name


@each_page
def test_every_public_name_has_a_docstring(page, module):
    entries = public_entries(module).values()
    lacking = [entry.name for entry in entries if not entry.docstring]
    lacking += [f"{e.name}.{one.name}" for e in entries for one in e.members if not one.docstring]
    assert lacking == []


@each_page
def test_a_signature_has_the_functions_own_parameters(page, module):
    for name, entry in public_entries(module).items():
        value = getattr(importlib.import_module(module), name)
        if inspect.isfunction(value):
            scope = {}
            exec(f"from __future__ import annotations\ndef {entry.signature}: ...", scope)
            shown, real = (inspect.signature(one).parameters for one in (scope[name], value))
            assert [(one.name, one.kind, one.default) for one in shown.values()] == [
                (one.name, one.kind, one.default) for one in real.values()
            ]


def with_files_of(page, root):
    repo = Repository(root)
    for name, text in FILE.findall(text_of(page)):
        repo.write(name, text)
    return repo


def test_the_runtimes_examples_print_what_the_page_shows(tmp_path, home, monkeypatch):
    """In a process of their own, as the runtime remembers its folder and its settings."""
    repo = with_files_of("runtime-api", tmp_path / "shop")
    repo.run("new", "Stop", "--host", "claude")
    monkeypatch.setenv("PYTHONPATH", str(repo.hooks))
    session = tmp_path / "session.txt"
    session.write_text("\n".join(SESSION.findall(text_of("runtime-api"))), "utf-8")
    command = [sys.executable, "-m", "doctest", session]
    done = subprocess.run(command, cwd=repo.root, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stdout) == (0, ""), done.stdout + done.stderr


def test_the_test_kits_examples_print_what_the_page_shows(tmp_path, home, monkeypatch):
    monkeypatch.chdir(with_files_of("testing-api", tmp_path / "shop").root)
    monkeypatch.setattr("hookgen.testing.print", lambda verdicts: None, raising=False)
    session = "\n".join(SESSION.findall(text_of("testing-api")))
    examples = doctest.DocTestParser().get_doctest(session, {}, "testing-api", None, 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert attempted and not failed


def test_the_scaffold_names_members_that_a_command_has(repo):
    repo.run("new", "PreToolUse", "--name", "guard", "--host", "claude")
    comment = (repo.hooks / "guard.py").read_text().partition("Each of event.tool.commands has")[2]
    named = set(re.findall(r" \.(\w+)", comment.partition("event.")[0]))
    members = {one.name for one in public_entries("hookgen_runtime")["ShellCommand"].members}
    assert {"program", "arguments", "matches"} <= named <= members
