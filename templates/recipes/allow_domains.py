#!/usr/bin/env python3
"""Deny a fetch from any domain that is not listed.

It sees the web tools' addresses and those given to curl and the like. It sees neither
a web search, nor a redirect, nor what another program fetches.
"""

from __future__ import annotations

import re
from urllib.parse import urlsplit

from hookgen_events import PreToolUseInput, PreToolUseOutput, on_pre_tool_use
from hookgen_runtime import ShellCommand, run, setting

# Each domain includes its subdomains.
ALLOWED = setting(
    "allowed_domains",
    [
        *("localhost", "127.0.0.1", "::1", "github.com", "githubusercontent.com"),
        *("python.org", "pypi.org", "pythonhosted.org", "npmjs.com", "npmjs.org"),
        "developer.mozilla.org",
    ],
)
# The programs that fetch, and those of their options whose value is no address.
FETCHERS = {
    "curl": "-o -d -H -F -T -u -A -e -b -c -w -D -K -E -X -m --output --data --data-raw"
    " --data-binary --data-urlencode --json --header --form --upload-file --user"
    " --user-agent --referer --cookie --cookie-jar --write-out --cacert --cert --key"
    " --dump-header --config --data-ascii --stderr --trace --output-dir --unix-socket",
    "wget": "-O -o -a -P -U --output-document --header --post-data --post-file"
    " --output-file --directory-prefix --load-cookies --save-cookies --referer",
    "invoke-webrequest": "-OutFile -InFile -Body -Headers -UserAgent",
    "invoke-restmethod": "-OutFile -InFile -Body -Headers -UserAgent",
}
# Any other option's value may be a file's name, which looks like a domain.
FILE_NAME = r"[\w.-]+\.(log|txt|json|html?|xml|csv|ya?ml|cfg|conf|pem|crt|out|gz|tgz)"


@on_pre_tool_use(tools=["web", "shell"])
def guard(event: PreToolUseInput) -> PreToolUseOutput | None:
    urls = list(event.tool.urls)
    for command in event.tool.commands:
        if command.is_guess:
            return PreToolUseOutput.deny("This command is too deeply nested to check.")
        urls += fetched_by(command) if command.program in FETCHERS else []
    for host in map(host_of, urls):
        if not any(f".{host}".endswith(f".{domain.lower()}") for domain in ALLOWED):
            return PreToolUseOutput.deny(
                f"{host or 'This address'} is not an allowed domain. "
                f"These are: {', '.join(ALLOWED)}."
            )
    return None


def fetched_by(command: ShellCommand) -> list[str]:
    valued = FETCHERS[command.program]
    words = [
        one for one in command.operands(valued) if not re.fullmatch(FILE_NAME, one)
    ]
    words += command.option_values("--url", "-Uri", valued=valued)
    address = r"\w+://|([^\s/@]+@)?[\w-]+(\.[\w-]+)*\.([a-zA-Z]+|\d+\.\d+)([:/?]|$)"
    return [word for word in words if re.match(address, word)]


def host_of(url: str) -> str:
    """Empty where programs would disagree, as they do on a backslash before an `@`."""
    try:
        parts = urlsplit(url if re.match(r"\s*\w+:/", url) else f"//{url}")
    except ValueError:
        return ""
    return "" if "\\" in parts.netloc else (parts.hostname or "").rstrip(".")


if __name__ == "__main__":
    run(guard)
