"""Reads what a launcher reported of a rehearsal."""

import json
import re

from hookgen.runtime import Failure

# A launcher copied by release 0.1.0 reports only on stderr. Its wording can no longer change.
_FIRST_RELEASE = re.compile(
    r"(?m)^hookgen: The hook (.+?)(?:, line (\d+),)? (failed|could not read its input): (.*)"
)


def read_report(report: bytes, stderr: str) -> tuple[list[Failure], bool]:
    """The failures, and whether the launcher came to an answer.

    `report` is the file that `HOOKGEN_REPORT` named. Only a launcher that wrote nothing there is
    judged by its stderr.
    """
    lines = [json.loads(line) for line in report.splitlines()]
    if not lines:
        return [_of_first_release(*found) for found in _FIRST_RELEASE.findall(stderr)], False
    failures = [Failure(**facts) for kind, facts in lines if kind == "failure"]
    return failures, any(kind == "answered" for kind, _ in lines)


def _of_first_release(script: str, line: str, verb: str, cause: str) -> Failure:
    if verb != "failed":
        return Failure(script, None, "input", cause)
    is_import = cause.startswith(("ModuleNotFoundError", "ImportError"))
    return Failure(script, int(line) if line else None, "import" if is_import else "other", cause)
