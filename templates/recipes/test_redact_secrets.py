from pathlib import Path

import pytest
from hookgen.testing import Hook, read, shell, write

hook = Hook.beside(__file__)


@pytest.mark.parametrize(
    ("line", "secret"),
    [
        ("DB_PASSWORD=hunter2", "hunter2"),
        ("postgres://shop:hunter2@db/shop", "hunter2"),
        ("using ghp_" + "a" * 36, "a" * 36),
    ],
)
def test_it_hides_the_secret_and_keeps_the_rest(line: str, secret: str) -> None:
    verdict = hook.run_on("claude", shell("env", result=f"PORT=80\n{line}"))
    seen = verdict.obeyed["modified_result"]["stdout"]
    assert secret not in seen and seen.startswith("PORT=80\n")


def test_it_leaves_a_clean_result_alone() -> None:
    verdicts = hook.run(shell("ls", result="password_reset.py"))
    assert not any(verdict.obeyed for verdict in verdicts.values())


def test_it_keeps_the_mask_out_of_files() -> None:
    verdict = hook.run_on("claude", shell("cat app.yml", result="DB_PASSWORD=hunter2"))
    call = write("app.yml", text=verdict.obeyed["modified_result"]["stdout"])
    hook.run(call).expect("deny", reason="would destroy that secret")


def test_it_denies_a_read_whose_result_can_not_be_masked(tmp_path: Path) -> None:
    (tmp_path / "app.yml").write_text("DB_PASSWORD=hunter2\n")
    verdict = Hook.beside(__file__, cwd=tmp_path).run_on("vscode", read("app.yml"))
    verdict.expect("deny", reason="holds a password")
