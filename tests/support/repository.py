"""A scratch repository, the command line run inside it, and its registered commands."""

import contextlib
import io
import json
import os
import re
import shutil
import subprocess
import textwrap
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import hookgen_events
from hookgen.cli import main
from hookgen.configs.entries import entries_in
from hookgen.configs.registered import launcher_of
from hookgen.own_files.stubs import python_stubs
from hookgen.schema import load_schema
from support.folder import Folder
from support.payloads import shell_call

CHECKOUT = Path(__file__).parents[2]
PRELUDE = "from __future__ import annotations\nfrom hookgen_events import *\n"
GUARD = """
@on_pre_tool_use(tools=["shell"])
def guard(event):
    if "forbidden" in event.tool.command:
        return PreToolUseOutput.deny("Ask the platform team.")
"""


@dataclass
class Done:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def text(self):
        return self.out + self.err


def hookgen(*arguments, cwd, status=0):
    """In this process, for speed. Any exception but an exit is a traceback, and fails the test."""
    out, err, before = io.StringIO(), io.StringIO(), os.getcwd()
    os.chdir(cwd)
    try:
        with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
            main(list(map(str, arguments)))
    except SystemExit as stop:
        done = Done(stop.code or 0, out.getvalue(), err.getvalue())
    finally:
        os.chdir(before)
    assert status is None or done.status == status, done.text
    return done


def write_few_stubs(monkeypatch):
    """The type stubs are hundreds of files, and only a type checker reads them."""

    def few(archive):
        kept = ("/.gitignore", "/_types.pyi", "/_wire/tool.pyi")
        return {name: data for name, data in python_stubs(archive).items() if name.endswith(kept)}

    monkeypatch.setattr("hookgen.install.plan.python_stubs", few)


class Repository(Folder):
    def __init__(self, root):
        super().__init__(root)
        self.hooks = root / ".agents/hooks"
        if not root.exists():
            root.mkdir(parents=True)
            self.git("init", "-q")

    def git(self, *arguments):
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
        command = ["git", *identity, *map(str, arguments)]
        return subprocess.check_output(command, cwd=self.root, stderr=subprocess.PIPE, text=True)

    def worktree(self, to):
        self.git("add", "-A")
        self.git("commit", "-q", "--allow-empty", "-m", "Add hooks")
        self.git("worktree", "add", "-q", "--detach", to)
        return Repository(to)

    def clone(self, to, *options):
        self.git("add", "-A")
        self.git("commit", "-qm", "Add hooks")
        self.git("clone", "-q", *options, ".", to)
        return Repository(to)

    def run(self, *arguments, status=0):
        return hookgen(*arguments, cwd=self.root, status=status)

    def script(self, name, body):
        # Only the names in use are imported, since compiling every event's module is slow.
        used = ", ".join(sorted(set(re.findall(r"\w+", body)) & set(hookgen_events.__all__)))
        prelude = PRELUDE.replace("*", used or "*")
        return self.write(f".agents/hooks/{name}.py", prelude + textwrap.dedent(body))

    def install(self, *options, **scripts):
        for name, body in scripts.items():
            self.script(name, body)
        return self.run("install", *options)

    def without_python(self):
        """Variables with a PATH that holds only what an entry starts."""
        folder = self.root.parent / "no python"
        if not folder.exists():
            folder.mkdir()
            for name in ("sh", "bash", "git", "ls", "test", "echo"):
                (folder / name).symlink_to(shutil.which(name, path=os.defpath))
        return {"PATH": str(folder)}

    def let_no_python_start(self):
        """For a real host, whose PATH has Pythons: each now fails before the launcher's mark."""
        (self.hooks / "hookgen_launcher.py").write_text("raise SystemExit(1)\n")

    def settle(self):
        """The first call makes ignored folders, and calls soon after a change also look at git."""
        self.call("claude", shell_call("claude"))
        for path in (self.hooks, *self.hooks.iterdir()):
            os.utime(path, (0, 0))

    def read_json(self, name):
        return json.loads((self.root / name).read_bytes())

    def snapshot(self):
        paths = (
            path for path in self.root.rglob("*") if ".git" not in path.relative_to(self.root).parts
        )
        return {
            str(path.relative_to(self.root)): path.is_file() and path.read_bytes() for path in paths
        }

    def entry(self, host, event="PreToolUse"):
        dialect = load_schema().hosts[host]
        entries = entries_in(self.read_json(dialect.config.file))
        (found,) = (
            e for steps, e in entries if steps[1] == dialect.wires[event].name and launcher_of(e)
        )
        return found

    def start(
        self, host, event="PreToolUse", *, env=None, cwd=None, stdin=subprocess.PIPE, command=None
    ):
        """Start the registered command, as that host does."""
        variables = dict.fromkeys(load_schema().hosts[host].loading.variables, str(self.root))
        return subprocess.Popen(
            ["/bin/sh", "-c", command or self.entry(host, event)["command"]],
            cwd=cwd or self.root,
            env={**os.environ, **variables, **(env or {})},
            stdin=stdin,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
        )

    def call(self, host, payload, event="PreToolUse", **options):
        data = (
            payload
            if isinstance(payload, bytes)
            else json.dumps(payload, ensure_ascii=False).encode()
        )
        with self.start(host, event, **options) as process:
            out, err = process.communicate(data, timeout=60)
        lines = err.decode(errors="replace").replace("\r\n", "\n")  # Windows Python prints CRLF
        assert "Segmentation fault" not in lines, lines
        return Done(process.returncode, out.decode("ascii"), lines)

    def calls(self, host, payloads):
        """All at the same time."""
        with ThreadPoolExecutor(len(payloads)) as pool:
            return list(pool.map(lambda payload: self.call(host, payload), payloads))


def denial(host, done):
    """The reason, if this is a deny in that host's dialect. Spelt out here, as a second opinion."""
    has_status_too = host in ("codex", "gemini", "qwen") and done.out
    assert done.status == 0 or (has_status_too and done.status == 2), done.text
    answer = json.loads(done.out or "{}")
    if host == "gemini":
        return answer["reason"] if answer.get("decision") == "block" else None
    if host == "cursor":
        return answer["agent_message"] if answer.get("permission") == "deny" else None
    if host != "copilot":
        answer = answer.get("hookSpecificOutput", {"hookEventName": "PreToolUse"})
        assert answer["hookEventName"] == "PreToolUse"
    return (
        answer["permissionDecisionReason"] if answer.get("permissionDecision") == "deny" else None
    )
