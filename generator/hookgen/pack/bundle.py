"""A pack in memory."""

import hashlib
import re
from dataclasses import dataclass, field
from typing import Any

from hookgen.errors import UsageError
from hookgen.files.json_text import pretty_json

Files = dict[str, bytes]  # by path, with forward slashes

_LONGEST_NAME = 64


@dataclass
class Bundle:
    """Paths are from the pack's root."""

    files: Files
    code: str  # the folder that holds the launcher
    record: str  # the file that lists the others
    programs: set[str]  # the files that are executable
    instructions: list[str] = field(default_factory=list)
    is_managed: bool = False


def require_name(name: str, option: str) -> None:
    """The strictest host's rule. Such a name is also safe in a path and in a command."""
    is_a_device = re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d", name)  # on Windows
    if not re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", name) or len(name) > _LONGEST_NAME:
        raise UsageError(
            f"{option} takes up to {_LONGEST_NAME} lower-case letters, digits and single hyphens, "
            f"such as team-guards; not {name!r}."
        )
    if is_a_device:
        raise UsageError(f"Windows can't have a folder named {name}. Choose another {option}.")


def digest(data: bytes) -> str:
    """Line endings don't count, since git may change them in a checkout."""
    return hashlib.sha256(data.replace(b"\r\n", b"\n")).hexdigest()[:16]


def json_file(value: Any) -> bytes:
    return f"{pretty_json(value)}\n".encode(errors="replace")


def filled_in(template: Any, values: dict[str, str]) -> Any:
    """Put each value in place of its `{name}`, in all the text of a piece of host data."""
    if isinstance(template, dict):
        return {filled_in(key, values): filled_in(one, values) for key, one in template.items()}
    if isinstance(template, list):
        return [filled_in(item, values) for item in template]
    if isinstance(template, str):
        return re.sub(r"\{(\w+)\}", lambda match: values.get(match[1], match[0]), template)
    return template
