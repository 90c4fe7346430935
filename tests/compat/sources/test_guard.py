import pytest

from hookgen.testing import Hook, event, shell, write
from hookgen_events import StopInput

hook = Hook.beside(__file__)


def test_it_denies() -> None:
    hook.run(shell("forbidden")).expect("deny", reason="platform team")


def test_it_leaves_other_tools_alone() -> None:
    assert hook.run_on("codex", write("forbidden")).action == "run"


def test_it_reads_the_overlays_field() -> None:
    call = event("PreToolUse", tool_name="Bash", risk_score=0.9)
    assert hook.run_on("claude", call).reason == "Too risky."


def test_it_remembers_an_install() -> None:
    hook.run_on("claude", shell("npm install")).expect("run")
    hook.run_on("claude", StopInput(stop_hook_active=False)).expect("block", reason="Installs: 1")


def test_a_crash_is_no_working_deny() -> None:
    verdict = hook.run_on("claude", shell("crash"))
    assert verdict.action == "deny" and verdict.has_failed
    with pytest.raises(AssertionError):
        verdict.expect("deny")
