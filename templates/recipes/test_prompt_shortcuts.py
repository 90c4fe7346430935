from hookgen.testing import Hook, prompt

hook = Hook.beside(__file__)


def test_it_changes_the_prompt_where_it_can() -> None:
    changed = hook.run_on("copilot", prompt("/fix the cart")).obeyed["modified_prompt"]
    assert changed.startswith("Find the cause") and changed.endswith("the cart")


def test_it_gives_context_elsewhere() -> None:
    hook.run_on("claude", prompt("/test the cart")).expect("run", context="Write tests")


def test_it_leaves_other_prompts_alone() -> None:
    assert not any(verdict.obeyed for verdict in hook.run(prompt("/fixtures")).values())
