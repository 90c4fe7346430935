from pathlib import Path

import pytest
from hookgen.testing import Call, Hook, read, shell, write

hook = Hook.beside(__file__)


@pytest.mark.parametrize(
    "call",
    [
        write("src/../prod.env"),
        read(".env"),
        write(".claude/settings.json"),
        write(__file__),
        write(".agents/hooks/settings.json"),
        shell("echo {} >.github/hooks/hookgen.json"),
        shell("hookgen disable protect_files"),
    ],
)
def test_it_denies(call: Call) -> None:
    hook.run(call).expect("deny", reason="is protected")


def test_it_follows_symlinks(tmp_path: Path) -> None:
    (tmp_path / "notes.txt").symlink_to(".env")
    Hook.beside(__file__, cwd=tmp_path).run(write("notes.txt")).expect("deny")


@pytest.mark.parametrize(
    "call",
    [
        write(".env.example"),
        read(".claude/settings.json"),
        shell("echo .env >>.gitignore"),
        shell("chmod 600 .env"),
    ],
)
def test_it_lets_through(call: Call) -> None:
    hook.run(call).expect("run")
