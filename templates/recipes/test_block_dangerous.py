import pytest
from hookgen.testing import Hook, shell

hook = Hook.beside(__file__)


@pytest.mark.parametrize(
    "command",
    [
        "rm -rf build",
        "cd src && sudo /bin/rm -f --recursive .",
        "sh -c 'rm -fR build'",
        "git push origin +main",
        "echo 'drop table users' | psql shop",
    ],
)
def test_it_denies(command: str) -> None:
    hook.run(shell(command)).expect("deny", reason="is blocked here")


@pytest.mark.parametrize(
    "command",
    ["echo 'rm -rf x'", "rm -r build", "git push", "grep 'DROP TABLE' up.sql"],
)
def test_it_lets_through(command: str) -> None:
    hook.run(shell(command)).expect("run")
