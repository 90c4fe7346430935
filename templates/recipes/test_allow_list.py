from hookgen.testing import Hook, tool, write

hook = Hook.beside(__file__)


def test_it_denies_a_tool_that_is_not_listed() -> None:
    hook.run(tool("send_email")).expect("deny", reason="not on the allow list")


def test_it_lets_a_listed_kind_through() -> None:
    hook.run(write("notes.md")).expect("run")
