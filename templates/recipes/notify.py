#!/usr/bin/env python3
"""Show a desktop notice when the agent waits for you, or stops."""

from __future__ import annotations

import html
import os
import shutil
import subprocess

from hookgen_events import (
    NotificationInput,
    PermissionRequestInput,
    StopInput,
    on_notification,
    on_permission_request,
    on_stop,
)
from hookgen_runtime import Input, hide_secrets, run, setting

# The kinds of notification that mean waiting, in the hosts' own words.
WAITING = setting(
    "waiting_notifications",
    ["permission_prompt", "idle_prompt", "elicitation_dialog", "ToolPermission"],
)
HAS_NO_NOTIFICATION = ["codex"]
LONGEST_TEXT = 200
# The text reaches these scripts in variables, so that it is never taken for code.
ON_MACOS = """
var app = Application.currentApplication(); app.includeStandardAdditions = true;
var env = $.NSProcessInfo.processInfo.environment.js;
app.displayNotification(env.NOTICE_TEXT.js, {withTitle: env.NOTICE_TITLE.js})
"""
ON_WINDOWS = """
Add-Type -AssemblyName System.Windows.Forms, System.Drawing;
$icon = New-Object System.Windows.Forms.NotifyIcon;
$icon.Icon = [System.Drawing.SystemIcons]::Information; $icon.Visible = $true;
$icon.ShowBalloonTip(5000, $env:NOTICE_TITLE, $env:NOTICE_TEXT, 'Info');
Start-Sleep 2; $icon.Dispose()
"""


@on_notification(timeout=10)
def waits(event: NotificationInput) -> None:
    if event.notification_type in WAITING:
        show(event, event.message or "The agent is waiting for you.")


@on_permission_request(timeout=10, on_error="ignore")
def asks(event: PermissionRequestInput) -> None:
    if event.host in HAS_NO_NOTIFICATION:
        show(event, f"{event.tool.name} needs your approval.")


@on_stop(timeout=10)
def stops(event: StopInput) -> None:
    if not event.agent_id:  # Copilot raises Stop for subagents too
        show(event, "The agent has stopped.")


def show(event: Input, message: str) -> None:
    if event.rehearsal in ("try", "check", "replay"):
        return
    title = f"{event.host}: {os.path.basename(event.project_dir)}"
    text = hide_secrets(message).replace("\0", "")[:LONGEST_TEXT]
    # notify-send reads markup and backslashes in the text.
    escaped = html.escape(text, quote=False).replace("\\", "\\\\")
    notifiers = {
        "notify-send": ["--", title, escaped],
        "osascript": ["-l", "JavaScript", "-e", ON_MACOS],
        "powershell": ["-NoProfile", "-Command", ON_WINDOWS],
    }
    variables = {**os.environ, "NOTICE_TITLE": title, "NOTICE_TEXT": text}
    for name, arguments in notifiers.items():
        if program := shutil.which(name):
            subprocess.run([program, *arguments], env=variables, check=False)
            return
    print(f"No notice was shown: none of {', '.join(notifiers)} is installed.")


if __name__ == "__main__":
    run(waits, asks, stops)
