"""Finds the fields that a script in another language seems to read, by its text alone."""

import re
from collections.abc import Iterator
from pathlib import Path

from hookgen.project.inputs.reads import Read
from hookgen.runtime import camel
from hookgen.schema.model import Event

_COMMENT = re.compile(r"(?:^\s*(?:#|//|--\s|/?\*\s)|\s(?:#|//)\s).*")
_ACCESS = re.compile(
    r"""(?<![\w.$/\])?-])(?P<owner>[\w$]*)(?:\??\.(?P<dotted>\w+)|\.?\[["'](?P<quoted>\w+)["']\])"""
)
_UNPACKING = re.compile(r"\{(?P<names>[\w\s,]+)\}\s*=\s*(?P<owner>\w+)")
_INPUT_NAMES = ("", "event", "input", "payload", "data", "e")  # jq has no name for it


def text_reads(path: Path, event: Event) -> Iterator[Read]:
    fields = {key: name for name in event.inputs for key in (name, camel(name))}
    for number, line in enumerate(path.read_bytes().decode(errors="replace").split("\n"), 1):
        code = _COMMENT.sub("", line)
        found = [(m["owner"], m["dotted"] or m["quoted"]) for m in _ACCESS.finditer(code)]
        for match in _UNPACKING.finditer(code):
            found += [(match["owner"], key.strip()) for key in match["names"].split(",")]
        if re.search(r"\btool\.exit_?[cC]ode\b", code):
            yield Read(path, number, "exit code", "tool.exit_code")
        for owner, key in found:
            # Anything may have a `status` or an `error`, so one plain word needs more to go on.
            if key in fields and ("_" in fields[key] or owner.lstrip("$") in _INPUT_NAMES):
                yield Read(path, number, "field", fields[key])
