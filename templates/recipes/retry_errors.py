#!/usr/bin/env python3
"""Retry recoverable model errors, and notify the user of the rest.

No host was seen to act on this answer. Copilot takes it, as its SDK's page describes,
but neither retried nor notified.
"""

from __future__ import annotations

from hookgen_events import ErrorOccurredInput, ErrorOccurredOutput, on_error_occurred
from hookgen_runtime import run, setting

RETRIES = setting("retries", 3)


@on_error_occurred()
def handle(event: ErrorOccurredInput) -> ErrorOccurredOutput:
    if event.recoverable and event.error_context == "model_call":
        return ErrorOccurredOutput(error_handling="retry", retry_count=RETRIES)
    return ErrorOccurredOutput(
        user_notification=f"The agent met an error: {event.error}"
    )


if __name__ == "__main__":
    run(handle)
