"""Reads a rule file with the code that a hook call uses."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from hookgen.errors import FileError
from hookgen.rules.format import rule_format
from hookgen.runtime import (
    DECISIONS,
    RuleFileError,
    line_of,
    mistakes_in,
    name_without_suffix,
    parse_tables,
)


@dataclass(frozen=True)
class ParsedRuleFile:
    path: Path
    source: bytes
    tables: dict[str, Any]  # by the rule's name
    mistakes: list[FileError]

    def require_valid(self) -> None:
        for mistake in self.mistakes:
            raise mistake

    def decision_of(self, rule: str) -> str:
        return next(key for key in DECISIONS if key in self.tables[rule])

    def line_of(self, rule: str, key: str = "") -> int:
        return line_of(self.source, rule, key) or 1

    def summary(self) -> list[str]:
        """A paragraph on the whole file, then one for each rule."""
        count, prefix = len(self.tables), name_without_suffix(self.path.name)
        paragraphs = [f"{count} rule{'s' * (count != 1)}: {', '.join(self.tables) or 'none yet'}."]
        for name, table in self.tables.items():
            decision = self.decision_of(name)
            state = f"{decision}, off" if "mode" in table else decision
            about = table.get("description") or table[decision]
            paragraphs.append(f"`{prefix}/{name}` ({state}): {about}")
        return paragraphs


def parse_rule_file(path: Path, source: bytes) -> ParsedRuleFile:
    try:
        tables = parse_tables(source)
        mistakes = list(mistakes_in(source, tables, rule_format()))
    except RuleFileError as mistake:
        tables, mistakes = {}, [mistake]
    errors = [FileError(path, str(mistake), mistake.line) for mistake in mistakes]
    return ParsedRuleFile(path, source, tables, errors)
