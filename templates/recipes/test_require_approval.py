from hookgen.testing import Hook, shell, write

hook = Hook.beside(__file__)


def test_it_asks_for_a_command() -> None:
    for verdict in hook.run(shell("make deploy")).values():
        assert verdict.action in ("ask", "deny")  # a host that can't ask denies
        assert "needs your approval" in verdict.reason


def test_it_has_no_opinion_on_an_edit() -> None:
    hook.run(write("notes.md")).expect("run")
