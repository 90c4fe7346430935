"""No text of other people's can steer the terminal, and the test kit warns of nothing."""

import subprocess
import sys

from support.repository import GUARD

CODES = "\x1b[2J\x07\x9b\u202e"


def test_control_codes_are_spelt_out_by_every_command(repo):
    script = repo.script(f"e{CODES}", GUARD.replace("Ask", ascii(CODES)[1:-1]))
    for arguments in (
        ["install", "--host", "claude"],
        ["try", script, "--shell", "forbidden"],
        ["list"],
        ["try", f"missing{CODES}.py"],  # an error of hookgen's
        ["install", f"--unknown{CODES}"],  # an error of the parser's
    ):
        said = repo.run(*arguments, status=None).text
        assert r"\x1b[2J" in said, arguments
        assert set(said).isdisjoint("\x1b\x07\x9b\u202e"), arguments


def test_the_test_kit_passes_with_warnings_as_errors(repo):
    repo.run("new", "PreToolUse", "--host", "claude")
    repo.write(
        ".agents/hooks/test_dropped.py",
        "import gc\nfrom hookgen.testing import Hook, shell\n\n"
        "def test_a_hook_is_collected():\n"
        "    hook = Hook('.agents/hooks/pre_tool_use.py')\n"
        "    hook.run(shell('ls'))\n"
        "    scratch = hook.cwd\n"
        "    del hook\n"
        "    gc.collect()\n"
        "    assert not scratch.exists()\n",
    )
    command = [sys.executable, "-W", "error", "-m", "pytest", "-q", "-W", "error", repo.hooks]
    done = subprocess.run(command, cwd=repo.root, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (0, ""), done.stdout
