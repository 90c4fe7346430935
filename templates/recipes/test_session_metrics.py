import json
from pathlib import Path

from hookgen.testing import Hook, event, prompt, shell


def test_it_reports_at_the_end_and_not_before(tmp_path: Path) -> None:
    hook = Hook.beside(__file__, cwd=tmp_path)
    for call in (event("SessionStart"), prompt("Tidy up"), shell("ls"), shell("pwd")):
        hook.run_on("claude", call).expect("run")
    assert not list(tmp_path.rglob("*.json"))

    hook.run_on("claude", event("SessionEnd", reason="logout"))

    (report,) = tmp_path.rglob("*.json")
    metrics = json.loads(report.read_text())
    assert metrics.pop("seconds") >= 0
    assert metrics == {"prompts": 1, "tool_calls": 2, "reason": "logout"}
