"""The Windows forms of the commands, under PowerShell on Linux. This is not Windows."""

import json
import os
import shlex
import shutil
import subprocess

import pytest

from support.payloads import shell_call
from support.repository import GUARD, Done, denial

PWSH = shutil.which("pwsh")


def run(repo, host, command, **env):
    assert PWSH, "put PowerShell's pwsh on PATH"
    entry = repo.entry(host)
    script = entry.get("powershell") or shlex.split(entry["commandWindows"])[-1]
    done = subprocess.run(
        [PWSH, "-NoProfile", "-Command", script],
        input=json.dumps(shell_call(host, command), ensure_ascii=False).encode(),
        cwd=repo.hooks if host == "codex" else repo.root,
        env=os.environ
        | {
            "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1",
            "POWERSHELL_TELEMETRY_OPTOUT": "1",
            "POWERSHELL_UPDATECHECK": "Off",
        }
        | env,
        capture_output=True,
        check=False,
    )
    return Done(done.returncode, done.stdout.decode(), done.stderr.decode())


@pytest.mark.parametrize("host", ["vscode", "copilot", "codex"])
def test_the_windows_form_guards_and_fails_closed(repo, host):
    name = "it's é \u2019" if host == "codex" else "it's $x; é \u2019"
    repo.install("--host", host, **{name: GUARD, "1st": GUARD})
    assert denial(host, run(repo, host, "forbidden é")) == "Ask the platform team."
    assert denial(host, run(repo, host, "ls")) is None

    repo.install("--python", "windows=no-such-python")
    assert run(repo, host, "ls").status == 2
