"""Turns a rule file's bytes into rules: plain data, which the cache can keep as JSON."""

from __future__ import annotations

import os
import sys

from .._location import PACKAGE
from .matches import DECISIONS
from .places import toml_mistake

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, TypedDict

    from .._wire.tables import Json
    from .matches import RuleDecision

    Conditions = dict[str, list[str]]

    class Rule(TypedDict):
        name: str  # of its table
        decision: RuleDecision
        reason: str
        is_off: bool
        when: Conditions
        unless: Conditions


MAX_RULE_FILE_BYTES = 1 << 20
_NO_CONDITIONS = (*DECISIONS, "unless", "examples", "counterexamples", "description", "mode")


class RuleFileError(ValueError):
    """A mistake in a rule file. The text names the rule and the fix."""

    def __init__(self, text: str, line: int | None = None) -> None:
        super().__init__(text)
        self.line = line


def parse_tables(source: bytes) -> Json:
    """The file's TOML, not yet validated."""
    if sys.version_info >= (3, 11):
        import tomllib
    else:
        # The archive has it beside this package, in a folder that is not on the path.
        sys.path.insert(0, beside := os.path.dirname(PACKAGE))
        try:
            import tomli as tomllib
        finally:
            sys.path.remove(beside)

    if len(source) > MAX_RULE_FILE_BYTES:
        limit = MAX_RULE_FILE_BYTES >> 20
        raise RuleFileError(f"it is larger than {limit} MB. Split it into several files.")
    if b"\0" in source:
        raise RuleFileError("it is not UTF-8 text, and may be UTF-16. Save it as UTF-8.")
    try:
        text = source.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = source.count(b"\n", 0, error.start) + 1
        raise RuleFileError("it is not UTF-8 text. Save it as UTF-8.", line) from None
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise RuleFileError("its lists or tables are nested too deeply. Flatten them.") from None
    except ValueError as error:
        raise RuleFileError(*toml_mistake(text, str(error))) from None


def as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def rule_from(name: str, table: Json) -> Rule:
    """The rule of a valid table."""
    decision = next(key for key in DECISIONS if key in table)
    return {
        "name": name,
        "decision": decision,
        "reason": table[decision].strip(),
        "is_off": table.get("mode") == "off",
        "when": {key: as_list(value) for key, value in table.items() if key not in _NO_CONDITIONS},
        "unless": {key: as_list(value) for key, value in table.get("unless", {}).items()},
    }
