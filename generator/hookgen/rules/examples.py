"""Tries a valid rule file on its examples, in a process that can be stopped.

A regular expression that backtracks for ever can't be interrupted in any other way on Windows.
"""

import multiprocessing
from collections.abc import Iterator
from typing import Any

from hookgen.errors import FileError
from hookgen.rules.files import ParsedRuleFile
from hookgen.runtime import RULES_SECONDS, failed_examples, too_slow

_START_SECONDS = 60


def wrong_examples(file: ParsedRuleFile) -> Iterator[FileError]:
    """It stops at a rule that takes longer than a hook call may."""
    tried = [name for name, one in file.tables.items() if {"examples", "counterexamples"} & {*one}]
    if not tried:
        return
    with multiprocessing.Pool(1) as pool:
        pool.apply_async(_failures, ({}, "")).get(_START_SECONDS)
        for name in tried:
            try:
                failures = pool.apply_async(_failures, (file.tables, name)).get(RULES_SECONDS)
            except multiprocessing.TimeoutError:
                yield FileError(file.path, too_slow(name), file.line_of(name))
                return
            for _, key, text in failures:
                yield FileError(file.path, text, file.line_of(name, key))


def _failures(tables: dict[str, Any], name: str) -> list[tuple[str, str, str]]:
    return list(failed_examples(tables, only=name))
