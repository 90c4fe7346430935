"""A TypeScript hook under a real Node: on a full disk, with changed files, and when it throws."""

import os

import pytest

from support.payloads import payload, shell_call
from support.repository import denial
from support.typescript import install


@pytest.fixture(autouse=True)
def new_node(repo, monkeypatch):
    monkeypatch.setenv("PATH", f"{os.environ['HOOKGEN_HOSTS']}/node/bin", os.pathsep)


def test_it_gives_its_own_answer_on_a_full_disk(repo):
    install(repo)
    command = f"ulimit -f 0; {repo.entry('claude')['command']}"
    calls = [shell_call("claude", line) for line in ("ls", "forbidden")]
    reasons = [denial("claude", repo.call("claude", call, command=command)) for call in calls]
    assert reasons == [None, "Ask the platform team."]


def test_it_gets_the_changed_files(repo):
    install(repo, "run(Stop, (event) => Stop.block(event.changedFiles.join()));", "Stop")
    done = repo.call("claude", payload("claude/Stop", cwd=str(repo.root)), "Stop")
    assert str(repo.hooks / "guard.mts") in done.json["reason"]


def test_one_that_throws_can_be_mended(repo):
    install(repo, 'run(PreToolUse, () => { throw new Error("oops"); });')
    read = shell_call("claude", "cat .agents/hooks/guard.mts", cwd=str(repo.root))
    assert "oops" in denial("claude", repo.call("claude", shell_call("claude")))
    assert denial("claude", repo.call("claude", read)) is None


def test_a_broken_module_in_a_subfolder_can_be_mended(repo):
    repo.write(".agents/hooks/lib/shared.mts", "export const a: number = ;")
    install(repo, "import './lib/shared.mts'; run(PreToolUse, () => undefined);")
    reads = [f"cat .agents/hooks/lib/{name}.mts" for name in ("shared", "other")]
    calls = [shell_call("claude", line, cwd=str(repo.root)) for line in reads]
    assert [bool(denial("claude", repo.call("claude", call))) for call in calls] == [False, True]
