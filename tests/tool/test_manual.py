"""The manual's and the reference's examples run."""

import json
import os
import re
import runpy
import shlex
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from hookgen.schema import load_schema
from hookgen.schema.examples import example_of
from hookgen_events import read_input
from support.repository import CHECKOUT

BLOCK = re.compile(r"(?:`([\w./]+)`:\n\n)?```(\w+)\n(.*?)```", re.DOTALL)
PAGES = sorted(CHECKOUT.glob("docs/*.md"))


@pytest.fixture(scope="module")
def warm_tool():
    """A folder for the PATH. The manual runs `hookgen` hundreds of times."""
    script = CHECKOUT / "tests/support/warm_tool.py"
    # Not in pytest's folder, whose path may be too long for a socket.
    with tempfile.TemporaryDirectory() as folder, socket.socket(socket.AF_UNIX) as listener:
        address, command = Path(folder, "socket"), Path(folder, "hookgen")
        words = shlex.join([sys.executable, "-IS", str(script), str(address)])
        command.write_text(f'#!/bin/sh\nexec {words} "$@"\n')
        command.chmod(0o755)
        listener.bind(str(address))
        listener.listen()
        serving = [sys.executable, "-I", script, "serve", str(listener.fileno())]
        with subprocess.Popen(serving, pass_fds=[listener.fileno()]) as server:
            listener.close()  # so that a command fails, and does not wait, if the server has died
            yield folder
            server.kill()


@pytest.mark.parametrize(
    "page", [page for page in PAGES if "```sh" in page.read_text()], ids=lambda page: page.name
)
def test_a_page_of_the_manual(repo, page, warm_tool):
    """A block after "`name`:" is that file, an sh block is run, and a text block was printed."""
    printed = ""
    environment = os.environ | {
        "PATH": os.pathsep.join([warm_tool, str(Path(sys.executable).parent), os.environ["PATH"]]),
        **dict.fromkeys(("GIT_AUTHOR_NAME", "GIT_COMMITTER_NAME"), "Test"),
        **dict.fromkeys(("GIT_AUTHOR_EMAIL", "GIT_COMMITTER_EMAIL"), "test@example.com"),
    }
    for name, language, text in BLOCK.findall(page.read_text()):
        if name:
            repo.write(name, text)
        elif language == "sh":
            done = subprocess.run(
                ["bash", "-eo", "pipefail", "-c", text],
                cwd=repo.root,
                env=environment,
                capture_output=True,
                text=True,
                check=False,
            )
            assert done.returncode == 0, text + done.stdout + done.stderr
            printed = done.stdout
        else:
            assert language == "console" or text in printed


def test_the_readme_shows_what_its_first_commands_print(repo):
    (_, _, commands), (_, _, shown), *_ = BLOCK.findall((CHECKOUT / "README.md").read_text())
    _install, scaffold, trial = commands.split(" &&\n")
    repo.run(*shlex.split(scaffold)[1:])
    assert shown in repo.run(*shlex.split(trial)[1:]).out


@pytest.mark.parametrize("page", [CHECKOUT / "README.md", *PAGES], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\((?!https://)([^)#]+)", page.read_text()):
        assert (page.parent / target).exists(), target
    assert page.name == "README.md" or f"(docs/{page.name})" in (CHECKOUT / "README.md").read_text()


@pytest.mark.parametrize(
    "page", [*sorted(CHECKOUT.glob("*.md")), *PAGES], ids=lambda page: page.name
)
def test_a_link_into_the_manual_names_a_heading(page):
    for target, anchor in re.findall(r"\]\(([\w./-]*)#([^)]+)\)", page.read_text()):
        path = (page.parent / target).resolve() if target else page
        if path in PAGES:
            headings = re.findall(r"^#+ (.*)", path.read_text(), re.MULTILINE)
            anchors = [re.sub(r"[^\w -]", "", one.lower()).replace(" ", "-") for one in headings]
            assert anchor in anchors, f"{target}#{anchor}"


@pytest.mark.filterwarnings("ignore:.* on .*")
@pytest.mark.parametrize("name", load_schema().events)
def test_an_events_example_gives_the_answers_that_its_page_shows(tmp_path, name):
    page = (CHECKOUT / f"generated/reference/events/{name}.md").read_text()
    (tmp_path / "example.py").write_text(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1])
    handle = runpy.run_path(str(tmp_path / "example.py"))["handle"]
    outputs = load_schema().events[name].outputs.values()
    for section in page.split("\n### ")[1:]:
        examples = re.findall(r"(?ms)^(\*\*[^\n]+):\n\n```json\n(.*?)```", section)
        assert len(examples) == section.count("```json"), "each example says what it is"
        sent = next(text for label, text in examples if label.startswith("**An input**"))
        event = read_input(json.loads(sent))
        assert event.hook_event_name == name and section.startswith(
            load_schema().hosts[event.host].title
        )
        for label, shown in examples:
            if label.endswith("prints this"):
                assert handle(event).to_host(event) == json.loads(shown)
            elif not label.startswith("**An input**"):
                (field,) = (f for f in outputs if f"`{f.attribute}`" in label)
                call = read_input(json.loads(sent))
                if "for an MCP tool" in label:
                    spelling = load_schema().hosts[call.host].tools.mcp_name
                    call.tool_name = spelling.format(server="server", tool="tool")
                output = type(handle(event)).from_dict({field.name: example_of(field.schema)})
                assert output.to_host(call) == json.loads(shown)
