"""`onFailure` in Codex's entry stops a call when the entry itself fails or runs out of time."""

import pytest

from support.live import drive, shell
from support.repository import GUARD

CONFIG = ".codex/hooks.json"
# Codex takes neither for a deny. The entry turns the first status into 2, with no reason.
WRAPPERS = {"silent": "exit 1\n", "stuck": "sleep 20\n"}


@pytest.mark.parametrize("failure", WRAPPERS)
def test_a_failed_entry_stops_the_call_only_with_the_key(repo, failure):
    repo.install("--host", "codex", guard=GUARD)
    repo.write(".agents/hooks/hookgen.sh", WRAPPERS[failure])
    config = repo.read_json(CONFIG)
    (entry,) = config["hooks"]["PreToolUse"][0]["hooks"]
    entry["timeout"] = 3
    repo.write(CONFIG, config)
    run = drive("codex", repo.root, [shell("touch forbidden")])
    assert len(run.requests) > 1 and not run.made("forbidden"), run

    del entry["onFailure"]
    repo.write(CONFIG, config)
    assert drive("codex", repo.root, [shell("touch forbidden")]).made("forbidden")
