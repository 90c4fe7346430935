import json
from pathlib import Path

from hookgen.testing import Hook, shell


def test_it_logs_a_call_and_masks_only_its_secret(tmp_path: Path) -> None:
    hook = Hook.beside(__file__, cwd=tmp_path)
    hook.run_on("claude", shell("API_TOKEN=hunter2 make deploy")).expect("run")

    (log,) = tmp_path.rglob("*.jsonl")
    record = json.loads(log.read_text())
    assert record["arguments"]["command"] == "API_TOKEN=[REDACTED] make deploy"
