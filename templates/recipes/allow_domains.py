#!/usr/bin/env python3
"""Deny a fetch from any domain that is not listed.

It sees the addresses that a tool names, and those given to curl, git and the like. It
sees neither a web search, nor a redirect, nor what a script fetches.
"""

from __future__ import annotations

from hookgen_events import PreToolUseInput, PreToolUseOutput, on_pre_tool_use
from hookgen_runtime import domains_fetched, run, setting

# Each domain includes its subdomains.
ALLOWED = setting(
    "allowed_domains",
    [
        *("localhost", "127.0.0.1", "::1", "github.com", "githubusercontent.com"),
        *("python.org", "pypi.org", "pythonhosted.org", "npmjs.com", "npmjs.org"),
        "developer.mozilla.org",
    ],
    of="domains",
)


@on_pre_tool_use()
def guard(event: PreToolUseInput) -> PreToolUseOutput | None:
    for host in domains_fetched(event.tool):
        if not any(f".{host}".endswith(f".{domain.lower()}") for domain in ALLOWED):
            problem = f"{host} is not an allowed domain."
            if not host:
                problem = "This call doesn't show its domain. Write the URL out."
            return PreToolUseOutput.deny(f"{problem} Allowed: {', '.join(ALLOWED)}.")
    return None


if __name__ == "__main__":
    run(guard)
