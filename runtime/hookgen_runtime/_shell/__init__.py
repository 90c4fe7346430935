"""Splits a shell line into the commands that it starts, for guards to look at.

It reads only the line's text, so a script, an alias or a variable from elsewhere gets past it. It
never fails on a line that a shell would refuse, and in doubt it names one command too many.
"""

from .command import ShellCommand
from .files import files_used
from .line import shell_commands

__all__ = ["ShellCommand", "files_used", "shell_commands"]
