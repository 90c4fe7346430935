"""Marks a text file as hookgen's, with a digest of the rest of its text.

So an edited file can be told from one that an older hookgen wrote, whatever a merge, a kill or
git's line endings did.
"""

import hashlib

from hookgen.files.text import BOM
from hookgen.targets.target import COPY_STAMP

# Linters and formatters must leave these files alone: a reformatted one would count as edited.
_NO_LINT, _NO_FORMAT = "# flake8: noqa  # isort: skip_file", "# fmt: off\n"


def stamped(name: str, text: str) -> str:
    """The stamp is a comment on the first line, or after the #! line."""
    comment = "//" if name.endswith(".mts") else "#"
    if name.endswith(".py"):
        comment, text = f"{_NO_LINT}  #", _NO_FORMAT + text
    shebang, rest = _split_shebang(text)
    return f"{shebang}{comment} Written {COPY_STAMP}{_digest(text)}\n{rest}"


def has_stamp(text: str) -> bool:
    return COPY_STAMP in _split_shebang(as_written(text))[1].partition("\n")[0]


def is_unedited(text: str) -> bool:
    shebang, rest = _split_shebang(as_written(text))
    stamp, _, body = rest.partition("\n")
    return stamp.endswith(f" {COPY_STAMP}{_digest(shebang + body)}")


def as_written(text: str) -> str:
    """Without the BOM and the line endings that an editor or git may have given it."""
    return text.removeprefix(BOM).replace("\r\n", "\n")


def _split_shebang(text: str) -> tuple[str, str]:
    end = text.find("\n") + 1 if text.startswith("#!") else 0
    return text[:end], text[end:]


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]
