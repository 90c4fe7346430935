from pathlib import Path

from hookgen.testing import Hook, shell, write

hook = Hook.beside(__file__)
TOKEN = "ghp_" + "Zq9Xk7" * 6  # in parts, so that this file holds no token


def test_it_denies_a_token_without_repeating_it() -> None:
    verdicts = hook.run(write("app.py", text=f"import os\nkey = '{TOKEN}'\n"))
    verdicts.expect("deny", reason="holds a GitHub token")
    assert not any(TOKEN in verdict.reason for verdict in verdicts.values())


def test_it_denies_a_command_that_writes_one() -> None:
    hook.run(shell(f"echo {TOKEN} >> notes.md")).expect("deny", reason="notes.md")


def test_it_lets_clean_text_through() -> None:
    hook.run(write("app.py", text="key = os.environ['API_KEY']\n")).expect("run")


def test_it_lets_a_file_keep_what_it_holds(tmp_path: Path) -> None:
    (tmp_path / "old.txt").write_text(TOKEN)
    call = write("old.txt", text=f"{TOKEN}\nmore\n")
    Hook.beside(__file__, cwd=tmp_path).run(call).expect("run")
