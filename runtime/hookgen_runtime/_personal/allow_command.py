"""`allow`."""

from __future__ import annotations

import sys
from argparse import Namespace

from .exceptions import EXCEPTION_MINUTES, Exceptions
from .files import PersonalFiles
from .log import kept
from .place import CommandPlace
from .terminal import CommandError, say
from .times import local_time


def allow(place: CommandPlace, options: Namespace) -> None:
    if not options.reason.strip():
        raise CommandError('Say why, for the log, as in --reason "the release is approved".')
    exceptions = Exceptions(PersonalFiles(place.root).exceptions)
    denied = exceptions.denied
    if not denied or not (denied["rules"] or denied["obstacle"]):
        raise CommandError("No denied call is waiting in this project.", status=1)
    say(f"Denied at {local_time(denied['time'])}, in {denied['cwd']}:")
    say(f"    {denied['tool']}: {denied['text']}")
    if not denied["rules"]:
        raise CommandError(f"That call can't be allowed, since {denied['obstacle']}.", status=1)
    rule, *others = denied["rules"]
    say(f"    {rule}: {denied['rules'][rule]}")
    if sys.stdin and sys.stdin.isatty() and not _is_confirmed():
        raise CommandError("Nothing was allowed.", status=1)
    exceptions.grant(denied["call"], rule, kept(options.reason.strip(), place.root))
    say(f"{rule} is lifted for this call, once, within {EXCEPTION_MINUTES} minutes.")
    if others:
        say(f"{others[0]} denied it too. Run this command again to lift that rule as well.")
    else:
        say("Tell the agent to make the same call again.")


def _is_confirmed() -> bool:
    try:
        return input("Allow this call once? [y/N] ").strip().lower() in ("y", "yes")
    except (EOFError, KeyboardInterrupt):
        return False
