from pathlib import Path

from hookgen.testing import Hook, shell


def test_it_shortens_a_long_result_and_keeps_the_whole(tmp_path: Path) -> None:
    long = "line\n" * 10_000
    verdict = Hook.beside(__file__, cwd=tmp_path).run_on(
        "claude", shell("make", result=long)
    )

    seen = verdict.obeyed["modified_result"]["stdout"]
    (whole,) = tmp_path.rglob("*.txt")
    assert len(seen) < len(long) and whole.name in seen
    assert whole.read_text() == long


def test_it_leaves_a_short_result_alone() -> None:
    verdicts = Hook.beside(__file__).run(shell("make", result="done"))
    assert not any(verdict.obeyed for verdict in verdicts.values())
