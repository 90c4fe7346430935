"""Works out the branches that a push would change, from its words and from git's settings."""

from __future__ import annotations

import re

from .checkouts import Checkout, local_branches, short_name
from .git_calls import GitCall

# A variable may hold the current branch, unless it is named for a tag.
_CURRENT = r"(?is)HEAD|@|(?!.*(\b|_)(tag|version))[^$`]*[$`].*"


def pushed_to(call: GitCall, checkout: Checkout) -> list[str]:
    push, branch, settings = call.action, checkout.branch, call.settings()

    def last(key: str) -> str:
        return settings.get(key.lower(), [""])[-1]

    def destinations(name: str) -> list[str]:
        """Where a branch goes when the command doesn't say."""
        if mapped := [to for spec in configured for to in _mapped(spec, [name]) if ":" in spec]:
            return mapped
        upstream = checkout.upstreams.get(name, last(f"branch.{name}.merge"))
        goes_upstream = last("push.default") in ("upstream", "tracking")
        return [short_name(upstream) if goes_upstream and upstream else name]

    def expanded(spec: str) -> list[str]:
        source, sign, target = spec.lstrip("+").partition(":")
        if sign and not source and not target:  # every branch that both sides have
            return local_branches(call)
        if "*" in spec:
            return _mapped(spec, local_branches(call))
        name = short_name(target or source)
        if re.fullmatch(_CURRENT, name):
            return [branch]
        return [name] if sign else destinations(name)

    operands = push.operands()
    keys = f"branch.{branch}.pushRemote", "remote.pushDefault", f"branch.{branch}.remote"
    remote = next(filter(None, [*operands[:1], *map(last, keys)]), "origin")
    configured = settings.get(f"remote.{remote}.push".lower(), [])
    if push.has_option("-d", "--delete"):
        return [short_name(ref) for ref in operands[1:]]
    if push.has_option("--mirror") or last(f"remote.{remote}.mirror") == "true":
        theirs = call.ask("for-each-ref", "--format=%(refname:lstrip=3)", f"refs/remotes/{remote}")
        return [*local_branches(call), *theirs.split()]  # it deletes those that are only there
    if push.has_option("--all", "--branches"):
        return [*local_branches(call), branch]
    specs = operands[1:]
    if not specs and not push.has_option("--tags"):
        specs = configured or [":" if last("push.default") == "matching" else branch]
    return [name for spec in specs if spec for name in expanded(spec)]


def _mapped(spec: str, branches: list[str]) -> list[str]:
    """Where a refspec, which may have a `*`, sends these branches."""
    source, _, target = spec.lstrip("+").partition(":")
    pattern = re.escape(source).replace(r"\*", "(.*)", 1)
    found = (
        re.fullmatch(pattern, ref) for name in branches for ref in (name, f"refs/heads/{name}")
    )
    return [
        short_name((target or source).replace("*", "".join(match.groups())))
        for match in found
        if match
    ]
