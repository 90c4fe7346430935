"""Finds the git URL from which the site's readers can install hookgen."""

import json
import re
from importlib.metadata import distribution

from hookgen.errors import UsageError

# The login and the query are matched only to be left out. What is kept is safe in a shell line.
_URL = re.compile(
    r"(?:git\+)?(?P<scheme>https?|ssh|git)://(?:(?P<login>[^/\s]*)@)?"
    r"(?P<place>\w[\w.-]*(?::\d+)?/[\w./~%+@-]+)(?:[?#]\S*)?",
    re.ASCII,
)
_SSH_SHORT_FORM = re.compile(r"^([\w.-]+@[\w.-]+):/?")


def install_source(given: str | None) -> str | None:
    """The URL in pip's form: the given one, or else the one that hookgen was installed from."""
    if given is None:
        return _public_url(_installed_from())
    if url := _public_url(given):
        return url
    raise UsageError(
        "--source takes a git URL that others can reach, such as https://example.com/hookgen.git."
    )


def _installed_from() -> str:
    """Installers record a git URL in `direct_url.json`. A folder or a wheel gives nothing."""
    record = json.loads(distribution("hookgen").read_text("direct_url.json") or "{}")
    version_control = record.get("vcs_info", {})
    if version_control.get("vcs") != "git":
        return ""
    return "@".join(filter(None, [record["url"], version_control.get("requested_revision")]))


def _public_url(text: str) -> str | None:
    """Over SSH, the user `git` is part of the address and is nobody's login."""
    found = _URL.fullmatch(_SSH_SHORT_FORM.sub(r"ssh://\1/", text))
    if found is None:
        return None
    user = "git@" if (found["scheme"], found["login"]) == ("ssh", "git") else ""
    return f"git+{found['scheme']}://{user}{found['place']}"
