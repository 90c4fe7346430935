"""Each host's Windows key, in its own shell, with Linux standing in. This is not Windows."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from hookgen.check.rehearsal import command_of
from hookgen.schema import load_schema
from support.packs import entry_in, plugin_entry
from support.payloads import shell_call
from support.repository import GUARD, Done, denial

REASON = "Ask the platform team."
STORE_STUB = "#!/bin/sh\necho 'Python was not found' >&2\nexit 49\n"
CURSORS = {"cursor_version": "3", "hook_event_name": "preToolUse", "tool_name": "Shell"}
SHELLS = [(host, "pwsh") for host in ("vscode", "copilot", "codex", "gemini", "cursor")]


@pytest.fixture
def programs(tmp_path):
    """The PATH: Git's programs, a `python` that works, and the Store's `python3` stub."""
    folder = tmp_path / "programs"
    folder.mkdir()
    (folder / "python").symlink_to(os.path.realpath(sys.executable))
    for name in ("git", "sh", "bash", "test", "echo", "dirname"):  # conda's pwsh needs dirname
        (folder / name).symlink_to(shutil.which(name, path=os.defpath))
    (folder / "python3").write_text(STORE_STUB)
    (folder / "python3").chmod(0o755)
    return folder


def run(repo, host, shell, programs, command, cwd=None, packed=None):
    assert shutil.which("pwsh"), "put PowerShell's pwsh on PATH"
    dialect = load_schema().hosts[host]
    is_cursor = host == "cursor"
    call = (
        CURSORS | {"tool_input": {"command": command}} if is_cursor else shell_call(host, command)
    )
    file = programs / "payload.json"
    file.write_text(json.dumps(call, ensure_ascii=False))
    entry, of_the_pack = packed or (repo.entry(host), {})
    words = command_of(dialect, entry, repo.root, file, "win32")
    if shell == "bash":
        words = ["/bin/bash", "-c", entry["command"]]
    variables = dict.fromkeys(dialect.loading.variables, str(repo.root)) | {
        "PATH": str(programs),
        "OS": "Windows_NT",
        "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1",
        "POWERSHELL_TELEMETRY_OPTOUT": "1",
        "POWERSHELL_UPDATECHECK": "Off",
    }
    done = subprocess.run(
        [shutil.which("pwsh") if shell == "pwsh" else words[0], *words[1:]],
        input=b"" if is_cursor else file.read_bytes(),
        cwd=cwd or repo.root,
        env=os.environ | variables | of_the_pack,
        capture_output=True,
        check=False,
    )
    return Done(done.returncode, done.stdout.decode(), done.stderr.decode())


def is_refused(host, done):
    """Spelt out from the hosts' sources, as a second opinion."""
    if done.status == 0:
        return denial(host, done) is not None or (host == "cursor" and not done.out.strip())
    needs_text = host in ("codex", "gemini", "qwen")
    return done.status == 2 and bool(done.err.strip() or not needs_text)


@pytest.mark.parametrize(("host", "shell"), [*SHELLS, ("claude", "bash"), ("qwen", "bash")])
def test_the_default_entry_guards_and_fails_closed(repo, programs, host, shell):
    folder = "team's [hooks] $x é \u2019"
    repo.write(f"{folder}/guard.py", repo.script("guard", GUARD).read_text())
    repo.run("install", "--host", host, "--dir", folder)
    inside = repo.write("src/[id]/page.ts", "").parent

    assert denial(host, run(repo, host, shell, programs, "forbidden é", inside)) == REASON
    assert not is_refused(host, run(repo, host, shell, programs, "ls"))

    (programs / "python").rename(programs / "other")
    assert is_refused(host, run(repo, host, shell, programs, "ls"))

    repo.run("install", "--python", "windows=other -I")
    assert denial(host, run(repo, host, shell, programs, "forbidden")) == REASON

    shutil.rmtree(repo.root / folder)
    done = run(repo, host, shell, programs, "ls", inside)
    assert not is_refused(host, done)


@pytest.mark.parametrize(("host", "shell"), [*SHELLS, ("claude", "bash")])
def test_a_plugins_entry_guards_and_fails_closed(repo, programs, tmp_path, host, shell):
    repo.script("guard", GUARD)
    out = tmp_path / "the team's [pack] é"
    repo.run("pack", "--name", "guards", "--out", out)
    packed = plugin_entry(out, host)
    assert denial(host, run(repo, host, shell, programs, "forbidden", packed=packed)) == REASON
    (programs / "python").unlink()
    assert is_refused(host, run(repo, host, shell, programs, "ls", packed=packed))


@pytest.mark.parametrize(("host", "shell"), [*SHELLS[1:], ("claude", "bash")])
def test_a_managed_entry_guards_and_fails_closed(repo, programs, host, shell):
    repo.script("guard", GUARD)
    drive = programs.with_name("drive")  # stands in for C:
    options = ["--os", "windows", "--python", "C:/Python/python.exe", "--host", host]
    repo.run("pack", "--managed", "--name", "guards", "--out", drive, *options)
    (drive / "Python").mkdir()
    (drive / "Python/python.exe").symlink_to(programs / "python")
    layout = load_schema().hosts[host].managed
    file = drive / layout.folders["windows"].removeprefix("C:/") / layout.file.format(name="guards")
    entry = json.loads(json.dumps(entry_in(file, host)).replace("C:/", f"{drive}/"))
    assert denial(host, run(repo, host, shell, programs, "forbidden", packed=(entry, {}))) == REASON
    (programs / "python").unlink()
    done = run(repo, host, shell, programs, "ls", packed=(entry, {}))
    # The host itself must refuse, which Gemini CLI does not: docs/plugins.md says so.
    by_host = {"cursor": entry.get("failClosed") and not done.out, "copilot": done.status}
    is_denied = by_host.get(host, done.status and entry.get("onFailure") == "block")
    assert bool(is_denied) == (host != "gemini"), done
