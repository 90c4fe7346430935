"""Checks a folder's rule files: their mistakes, their examples and their names."""

from collections.abc import Iterator
from pathlib import Path

from hookgen.check.findings import Finding, place_of
from hookgen.rules.examples import wrong_examples
from hookgen.rules.files import parse_rule_file
from hookgen.runtime import RULES_SUFFIX, is_rule_file, may_be_source

_WHILE_BROKEN = (
    "Correct it. Until then, this file denies every tool call, except calls that read or edit it"
)


def rule_findings(folder: Path) -> Iterator[Finding]:
    for path in sorted(filter(Path.is_file, folder.iterdir())) if folder.is_dir() else ():
        if is_rule_file(path.name) and may_be_source(path.name):
            yield from _in_file(path)
        elif path.name.lower() == RULES_SUFFIX or path.name.lower().endswith(f"{RULES_SUFFIX}.txt"):
            problem = "These rules never run, because the file is not named NAME.rules.toml"
            yield Finding("unregistered", path, "", problem, f"Name it NAME{RULES_SUFFIX}")


def _in_file(path: Path) -> Iterator[Finding]:
    try:
        file = parse_rule_file(path, path.read_bytes())
    except OSError:  # reported with the other files that can't be read
        return
    for mistake in file.mistakes:
        yield Finding("bad-rule", path, place_of(mistake), _sentence(mistake.cause), _WHILE_BROKEN)
    if file.mistakes:
        return
    if not file.tables:
        yield Finding("bad-rule", path, "", "It has no rule", "", is_note=True)
    for wrong in wrong_examples(file):
        fix = "Change the rule's conditions, or the example"
        yield Finding("wrong-example", path, place_of(wrong), _sentence(wrong.cause), fix)


def _sentence(cause: str) -> str:
    return cause[:1].upper() + cause[1:]
