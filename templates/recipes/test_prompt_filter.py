from hookgen.testing import Hook, prompt

hook = Hook.beside(__file__)


def test_it_blocks_a_password() -> None:
    hook.run(prompt("Log in with password=hunter2")).expect(
        "block", reason="a password"
    )


def test_it_lets_talk_of_passwords_through() -> None:
    hook.run(prompt("Add a password reset page")).expect("run")
