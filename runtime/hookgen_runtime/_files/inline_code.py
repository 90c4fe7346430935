"""Finds the files that a program's code opens by name, where the command line holds that code."""

from __future__ import annotations

import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Literal

_NAME = r"""\(\s*(?P<quote>["'])(?P<name>[^"'\n]{1,500})(?P=quote)\s*"""
_OPENER = (
    r"(?<![\w$])(?P<call>open|Path|(?:read|write|append)(?:Text)?File(?:Sync)?"
    r"|File\.(?:read|readlines|write)|file_(?:get|put)_contents)"
)
_HOW = r"""(?:,\s*(?:mode\s*=\s*)?["'](?P<mode>[\w+-]*)["']|\)\.(?P<method>\w+)|(?=[,)]))"""
# A call inside a string or a comment is only text, such as a test that the code writes.
_TEXT = r"""(?s:'''.*?'''|\"\"\".*?\"\"\")|'(?:\\.|[^'\\\n])*'|"(?:\\.|[^"\\\n])*"|#.*"""


def files_opened(code: str) -> Iterator[tuple[str, Literal["read", "write"]]]:
    """Each name in a call such as `open("a")` or `fs.writeFileSync("a", text)`, with its use."""
    for found in re.finditer(f"{_OPENER}{_NAME}{_HOW}|{_TEXT}", code):
        call = found["call"]
        if call == "Path":
            call = found["method"] or ""
        elif call == "open":
            call = "write" if re.search("[wax+]", found["mode"] or "") else "read"
        if call and re.search("write|append|_put_", call):
            yield found["name"], "write"
        elif call and re.search("read(?!link)|_get_", call):
            yield found["name"], "read"
