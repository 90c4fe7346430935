import pytest
from hookgen.testing import Hook, shell

hook = Hook.beside(__file__)


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        ("rm -rf .", "the whole project"),
        ("cd src && sudo /bin/rm -f --recursive /srv/shop", "outside the project"),
        ('rm -rf "$target"/', "can't be known"),
        ("git push origin +main", "forced push"),
        ("echo 'drop table users' | psql shop", ""),
    ],
)
def test_it_denies(command: str, reason: str) -> None:
    hook.run(shell(command)).expect("deny", reason=reason)


@pytest.mark.parametrize(
    "command",
    [
        "echo 'rm -rf /'",
        "rm -rf __pycache__ /tmp/probe",
        "git push",
        "grep 'DROP TABLE' up.sql",
    ],
)
def test_it_lets_through(command: str) -> None:
    hook.run(shell(command)).expect("run")
