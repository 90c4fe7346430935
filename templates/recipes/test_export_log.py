from hookgen.testing import Hook, event


def test_the_endpoint_is_usable_and_the_agent_may_stop() -> None:
    """A test sends nothing, but an endpoint that is no URL fails the hook."""
    Hook.beside(__file__).run(event("Stop")).expect("run")
