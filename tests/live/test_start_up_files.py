"""A line that the shell's start-up file prints must not void a deny or a mask.

Each test has a control: the same hook, started with no wrapper, answers in JSON alone and is lost.
"""

import shutil

import pytest

from hookgen.schema import load_schema
from support.live import drive, shell
from support.repository import GUARD

HOSTS = ["codex", "gemini", "qwen"]
MASK = """
@on_post_tool_use()
def mask(event):
    return PostToolUseOutput(modified_result=event.tool.result_text.replace("hunter2", "MASKED"))
"""


def drive_noisily(host, repo, home, steps):
    for name in (".zshenv", ".bashrc"):
        (home / name).write_text("echo Now using node v22\n")
    if host != "codex":
        return drive(host, repo.root, steps, home=home)
    assert shutil.which("zsh"), "put zsh on PATH"
    return drive(host, repo.root, steps, home=home, login_shell=shutil.which("zsh"))


def leave_out_the_wrapper(repo, host, event):
    dialect = load_schema().hosts[host]
    config = repo.read_json(dialect.config.file)
    (group,) = config["hooks"][dialect.wires[event].name]
    command = f"python3 .agents/hooks/hookgen_launcher.py {event} --host {host}"
    group["hooks"][0] = {"type": "command", "command": command}
    repo.write(dialect.config.file, config)


@pytest.mark.parametrize("host", HOSTS)
def test_a_deny_holds(repo, home, host):
    repo.install("--host", host, guard=GUARD)
    steps = [shell("touch forbidden"), shell("touch harmless")]
    run = drive_noisily(host, repo, home, steps)
    assert run.made("harmless") and not run.made("forbidden"), run
    assert "Ask the platform team" in run.told

    leave_out_the_wrapper(repo, host, "PreToolUse")
    assert drive_noisily(host, repo, home, steps[:1]).made("forbidden")


@pytest.mark.parametrize("host", HOSTS)
def test_a_mask_holds(repo, home, host):
    repo.install("--host", host, mask=MASK)
    repo.write("secret.txt", "the word is hunter2")
    run = drive_noisily(host, repo, home, [shell("cat secret.txt")])
    assert "the word is MASKED" in run.told and "hunter2" not in run.told, run

    leave_out_the_wrapper(repo, host, "PostToolUse")
    assert "hunter2" in drive_noisily(host, repo, home, [shell("cat secret.txt")]).told
