from pathlib import Path

from hookgen.testing import Hook, event


def test_it_blocks_three_times_and_then_gives_up(tmp_path: Path) -> None:
    (tmp_path / "test_cart.py").write_text("def test_total(): assert False")
    hook = Hook.beside(__file__, cwd=tmp_path)
    stops = [
        event("Stop", stop_hook_active=again) for again in (False, True, True, True)
    ]
    actions = [hook.run_on("claude", stop).action for stop in stops]
    assert actions == ["block", "block", "block", "run"]


def test_it_lets_the_agent_stop_when_the_tests_pass(tmp_path: Path) -> None:
    (tmp_path / "test_cart.py").write_text("def test_total(): assert True")
    Hook.beside(__file__, cwd=tmp_path).run_on("claude", event("Stop")).expect("run")


def test_it_runs_no_test_in_a_turn_that_changed_no_file(tmp_path: Path) -> None:
    (tmp_path / "test_cart.py").write_text("def test_total(): assert False")
    hook = Hook.beside(__file__, cwd=tmp_path)
    for again in (False, True, True, True):  # a turn that ends with the tests failing
        hook.run_on("claude", event("Stop", stop_hook_active=again))
    hook.run_on("claude", event("Stop")).expect("run")
