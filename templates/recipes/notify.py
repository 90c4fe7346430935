#!/usr/bin/env python3
"""Show a desktop notice when the agent waits for you, or stops."""

from __future__ import annotations

from hookgen_events import (
    NotificationInput,
    PermissionRequestInput,
    StopInput,
    on_notification,
    on_permission_request,
    on_stop,
)
from hookgen_runtime import host_sends, run, setting, show_notice

# The kinds of notification that mean waiting, in the hosts' own words.
WAITING = setting(
    "waiting_notifications",
    ["permission_prompt", "idle_prompt", "elicitation_dialog", "ToolPermission"],
)


@on_notification(timeout=10)
def waits(event: NotificationInput) -> None:
    if event.notification_type in WAITING:
        show_notice(event, event.message or "The agent is waiting for you.")


@on_permission_request(timeout=10, on_error="ignore")
def asks(event: PermissionRequestInput) -> None:
    if not host_sends(event, NotificationInput):  # or the notice would come twice
        show_notice(event, f"{event.tool.name} needs your approval.")


@on_stop(timeout=10)
def stops(event: StopInput) -> None:
    if not event.agent_id:  # a host may raise Stop for subagents too
        show_notice(event, "The agent has stopped.")


if __name__ == "__main__":
    run(waits, asks, stops)
