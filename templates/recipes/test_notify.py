import os
import sys
from pathlib import Path

import pytest
from hookgen.testing import Hook, event

pytestmark = pytest.mark.skipif(os.name == "nt", reason="the fake needs a #! line")
FAKE_NOTIFIER = f"""#!{sys.executable}
import sys
open(sys.argv[0] + ".log", "a").write(sys.argv[-1] + "\\n")
"""


def test_it_shows_waiting_and_stopping(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    (tmp_path / "notify-send").write_text(FAKE_NOTIFIER)
    (tmp_path / "notify-send").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    hook = Hook.beside(__file__)

    for kind in ("permission_prompt", "auth_success"):
        call = event("Notification", notification_type=kind, message="Run $(make)?")
        hook.run_on("claude", call).expect("run")
    hook.run_on("claude", event("Stop")).expect("run")

    shown = (tmp_path / "notify-send.log").read_text().splitlines()
    assert shown == ["Run $(make)?", "The agent has stopped."]
