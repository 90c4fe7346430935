"""After a real session the log says which script denied what, and the switch is obeyed."""

import pytest

from support.live import HOSTS, dialect_of, drive, shell
from support.repository import GUARD


@pytest.mark.parametrize("host", [*HOSTS, "opencode2", "pi"])
def test_the_log_and_the_switch(repo, home, host, monkeypatch):
    dialect = dialect_of(host)
    banning = GUARD.replace("forbidden", "banned")
    repo.install("--host", dialect, "--host", "claude", guard=GUARD, switched_off=banning)
    repo.run("disable", "switched_off")
    # The session's home is a copy of this one, and goes with the session. So it saves its log.
    save = 'cp -r "$HOME/.local/state/hookgen" state'
    steps = [shell("touch forbidden"), shell("touch banned"), shell(save)]
    run = drive(host, repo.root, steps, home=home)
    assert not run.made("forbidden") and run.made("banned")

    monkeypatch.setenv("HOOKGEN_STATE_DIR", str(repo.root / "state"))
    denied, *others = repo.run("log", "--json").json
    assert [call["decision"] for call in others] == [None, None]
    assert (denied["host"], denied["command"]) == (dialect, "touch forbidden")
    assert denied["session_id"] and denied["disabled"] == ["switched_off.py"]
    assert "guard.py: deny: Ask the platform team." in repo.run("log").out
    last_ran = repo.run("check", "--json", "--host", dialect).json["last_ran"]
    assert last_ran[dialect] == others[-1]["time"]
