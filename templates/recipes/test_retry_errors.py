import json

from hookgen.testing import Call, Hook, event

hook = Hook.beside(__file__)


def sent_for(error: Call) -> object:
    return json.loads(hook.run_on("copilot", error).outcome.stdout)


def test_it_asks_to_retry_a_recoverable_model_error() -> None:
    error = event("ErrorOccurred", error_context="model_call", recoverable=True)
    assert sent_for(error) == {"errorHandling": "retry", "retryCount": 3}


def test_it_notifies_of_any_other() -> None:
    error = event("ErrorOccurred", error="disk full", error_context="system")
    assert sent_for(error) == {"userNotification": "The agent met an error: disk full"}
