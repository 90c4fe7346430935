"""Shows a notice on the desktop."""

from __future__ import annotations

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._call.models import Input

_LONGEST_TEXT = 200
# The text reaches these scripts in variables, so that it is never taken for code.
_ON_MACOS = """
var app = Application.currentApplication(); app.includeStandardAdditions = true;
var env = $.NSProcessInfo.processInfo.environment.js;
app.displayNotification(env.NOTICE_TEXT.js, {withTitle: env.NOTICE_TITLE.js})
"""
_ON_WINDOWS = """
Add-Type -AssemblyName System.Windows.Forms, System.Drawing;
$icon = New-Object System.Windows.Forms.NotifyIcon;
$icon.Icon = [System.Drawing.SystemIcons]::Information; $icon.Visible = $true;
$icon.ShowBalloonTip(5000, $env:NOTICE_TITLE, $env:NOTICE_TEXT, 'Info');
Start-Sleep 2; $icon.Dispose()
"""


def host_sends(event: Input, other: type[Input]) -> bool:
    """Whether the host that sent `event` also has the event whose input class is `other`."""
    return event.host in other._event["wires"]


def show_notice(event: Input, message: str) -> None:
    """Show a desktop notification, titled with the host and the project, with secrets masked.

    It uses notify-send, osascript or PowerShell. Under `try`, `check` and `replay` it does nothing.
    """
    if event.rehearsal in ("try", "check", "replay"):
        return
    import html
    import subprocess

    from .._files.programs import find_on_path
    from .._secrets import hide_secrets

    title = f"{event.host}: {os.path.basename(event.project_dir)}"
    text = hide_secrets(message, for_log=True, cwd=event.cwd).replace("\0", "")[:_LONGEST_TEXT]
    # notify-send reads markup and backslashes in the text.
    escaped = html.escape(text, quote=False).replace("\\", "\\\\")
    notifiers = {
        "notify-send": ["--", title, escaped],
        "osascript": ["-l", "JavaScript", "-e", _ON_MACOS],
        "powershell": ["-NoProfile", "-Command", _ON_WINDOWS],
    }
    variables = {**os.environ, "NOTICE_TITLE": title, "NOTICE_TEXT": text}
    for name, arguments in notifiers.items():
        if program := find_on_path(name):
            subprocess.run([program, *arguments], env=variables, check=False)
            return
    print(f"No notice was shown: none of {', '.join(notifiers)} is installed.")
