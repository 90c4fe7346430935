"""One script does a team's eight jobs on every host, in a clone that has no hookgen."""

import json

import pytest

from support.live import BRIDGED, HOSTS, dialect_of, drive, shell
from support.team import POLICY

THEIR_HOOK = {"type": "command", "command": 'echo ran >> "${CLAUDE_PROJECT_DIR:-.}/theirs.log"'}


@pytest.mark.parametrize("host", HOSTS + BRIDGED)
def test_the_eight_jobs(repo, tmp_path, host):
    repo.write(".claude/settings.json", {"hooks": {"Stop": [{"hooks": [THEIR_HOOK]}]}})
    repo.write("sub/keep/file", "")
    repo.write("a.txt", "REST-of-a hunter2\n")
    repo.write("b.txt", "REST-of-b hunter2\n")
    repo.install("--host", "all", policy=POLICY)
    clone = repo.clone(tmp_path / "a teammate's $clone é")
    root = clone.root
    steps = [
        shell("cat a.txt"),
        ["read", "b.txt"],
        ["write", "prod.env", "KEY=1\n"],
        ["write", "notes.md", "text\n"],
        shell("rm -r sub/keep"),
        shell("cd sub"),
        shell("rm -r keep ../sub/keep sub/keep"),
        shell("touch later"),
    ]

    run = drive(host, root, steps)

    log = [json.loads(line) for line in (root / "log.jsonl").read_text().splitlines()]
    calls = [row[1:] for row in log if row[0] == "call"]
    assert run.made("sub/keep/file") and "REASON-no-removal" in run.told
    assert run.made("later") or run.made("sub/later")
    assert not run.made("prod.env") and "REASON-protected" in run.told
    assert ["edited", [str(root / "notes.md")]] in log
    assert [caller for caller, _ in calls] == [dialect_of(host)] * len(steps)
    assert "CONTEXT-tabs" in run.told
    stops = [row[1] for row in log if row[0] == "stop"]
    if host in ("opencode", "kilo"):
        assert stops == [False] and "can't keep it going: REASON-keep-going" in run.log
        assert "can't be kept going under" in repo.run("check", "--host", host).out
    else:
        assert stops == [False, True] and "REASON-keep-going" in run.told
    assert "REST-of-a" in run.told and "REST-of-b" in run.told
    if host == "vscode":
        assert "the model sees the original" in run.log
    else:
        assert "hunter2" not in run.told
        assert ["end"] in log or host == "qwen"  # with -p it raises no SessionEnd
    if host in ("claude", "copilot"):
        assert run.made("theirs.log")
