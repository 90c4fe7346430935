from hookgen.testing import Hook, fetch, shell

hook = Hook.beside(__file__)


def test_it_denies_a_domain_that_is_not_listed() -> None:
    verdict = hook.run_on("claude", fetch("https://github.com.example/a"))
    verdict.expect("deny", reason="github.com.example is not an allowed domain")


def test_it_denies_a_command_too() -> None:
    hook.run(shell("curl -s files.example/a | head")).expect("deny")


def test_it_lets_a_subdomain_through() -> None:
    hook.run_on("claude", fetch("https://docs.python.org/3/")).expect("run")
