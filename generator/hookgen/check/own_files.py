"""Checks that what runs, here and in a clone, is what hookgen wrote."""

from collections.abc import Iterator

from hookgen.check.findings import Finding
from hookgen.install.plan import Plan
from hookgen.own_files.cache import remove_altered_files, remove_unused_copies
from hookgen.project.git import ask_git
from hookgen.runtime import ARCHIVE, WRAPPER

_RULES = {ARCHIVE: "binary !eol !filter", WRAPPER: "text eol=lf !filter"}


def cache_findings(plan: Plan) -> Iterator[Finding]:
    """This also repairs the cache, and removes the copies that are no longer used."""
    if plan.archive is None:
        return
    remove_unused_copies(plan.archive)
    for path in remove_altered_files(plan.archive):
        problem = f"This file of the unpacked runtime differed from {ARCHIVE}"
        fix = (
            "Remove it"
            if path.exists()
            else "The file was removed, and will be unpacked again. Find out what changed it"
        )
        yield Finding("altered-cache", path, "", problem, fix)


def altered_by_git(plan: Plan) -> Iterator[Finding]:
    """hookgen's .gitattributes prevents this, but a person's own file may be in its place."""
    folder = plan.project.folder
    for name, rule in _RULES.items():
        if plan.project.manifest.user or not (folder / name).exists():
            continue
        words = ask_git(folder, "check-attr", "-z", "text", "eol", "filter", "--", name).decode()
        values = words.split("\0")[2::3]
        if len(values) != 3:  # this is no git repository
            return
        text, eol, git_filter = values
        is_converted = text == "set" if name == ARCHIVE else text != "unset" and eol == "crlf"
        if is_converted or git_filter not in ("unspecified", "unset"):
            problem = f"Git's attributes would change {name} in a clone, so no hook would run there"
            fix = f"Add the line `/{name} {rule}`"
            yield Finding("git-attributes", folder / ".gitattributes", "", problem, fix)
