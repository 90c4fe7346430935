"""Edits JSON in place. tree-sitter finds each value's bytes, and no other byte is touched.

Removing a member takes away exactly what adding it put in: the member and the separator before it.
"""

import contextlib
import json
import re
from functools import reduce
from operator import getitem
from pathlib import Path
from typing import Any, ClassVar

import tree_sitter_json
from tree_sitter import Language, Node, Parser

from hookgen.files.json_text import BrokenJson, Steps, parse_json, pretty_json
from hookgen.files.text import BOM

_PARSER = Parser(Language(tree_sitter_json.language()))
_DEFAULT_INDENT = "  "
_ABSENT = "absent"


def without_comments(text: str, *, commas: bool = False) -> str:
    """Blank each comment, and each trailing comma if asked, so that lines and columns stay."""
    data = bytearray(text.removeprefix(BOM).encode())
    pending = [_PARSER.parse(bytes(data)).root_node]
    while pending:
        node = pending.pop()
        pending += node.children
        if node.type == "comment":
            span = slice(node.start_byte, node.end_byte)
            data[span] = re.sub(rb"[^\r\n]", b" ", data[span])
    blanked = data.decode()
    return (
        re.sub(r'("(?:[^"\\]|\\.)*")|,(?=\s*[}\]])', lambda m: m[1] or " ", blanked)
        if commas
        else blanked
    )


class JsonEditor:
    null_is_empty: ClassVar[bool] = False

    def __init__(self, text: str, path: Path, *, comments: bool = False) -> None:
        self._path, self._comments = path, comments
        self._bom = BOM * (len(text) - len(text.lstrip(BOM)))
        self._newline = "\r\n" if "\r\n" in text else "\n"
        self._uniform_newline = "\n" if "\n" in text.replace("\r\n", "") else self._newline
        indented = re.search(r'(?m)^([ \t]+)"', text)
        self._indent = indented[1] if indented else _DEFAULT_INDENT
        self._load(text.lstrip(BOM))

    @staticmethod
    def made_editable(text: str | None) -> tuple[str, str | None]:
        if text is not None and text.strip(BOM + " \t\r\n"):
            return text, None
        return "{}\n", _ABSENT if text is None else text

    def as_before_editable(self, note: str | None) -> str | None:
        if note is None or "".join(self._data.decode().split()) != "{}":
            return self.text
        return None if note == _ABSENT else note

    def _load(self, text: str) -> None:
        self.value: Any = parse_json(without_comments(text) if self._comments else text, self._path)
        self._data = text.encode()
        self._root = _members(_PARSER.parse(self._data).root_node)[0]

    @property
    def text(self) -> str:
        return self._bom + self._data.decode()

    def line(self, steps: Steps) -> int:
        return self._member(steps).start_point[0] + 1

    def _member(self, steps: Steps) -> Node:
        """The node at a path: in an object, the pair of its key and value."""
        node = self._root
        for step in steps:
            members = _members(_value(node))
            if isinstance(step, int):
                node = members[step]
            else:  # of two equal keys, hosts read the last
                node = next(
                    m for m in reversed(members) if json.loads(self._source(m.children[0])) == step
                )
        return node

    def _source(self, node: Node) -> str:
        return self._data[node.start_byte : node.end_byte].decode()

    def _splice(self, start: int, end: int, text: str) -> None:
        self._load((self._data[:start] + text.encode() + self._data[end:]).decode())

    def _margin(self, node: Node) -> str:
        line = self._data[
            self._data.rfind(b"\n", 0, node.start_byte) + 1 : node.start_byte
        ].decode()
        return line[: len(line) - len(line.lstrip(" \t"))]

    @property
    def _is_one_line(self) -> bool:
        return bool(_members(self._root)) and "\n" not in self._source(self._root)

    def _dump(self, value: Any, margin: str, key: str | None = None) -> str:
        if self._is_one_line:
            comma, colon = (", ", ": ") if b'": ' in self._data else (",", ":")
            text = json.dumps(value, separators=(comma, colon), ensure_ascii=False)
        else:
            colon = ": "
            text = pretty_json(value, self._indent, margin).replace("\n", self._newline)
        return text if key is None else json.dumps(key) + colon + text

    def add(self, steps: Steps, value: Any, key: str | None = None) -> None:
        container = _value(self._member(steps))
        members = _members(container)
        outer = self._margin(container)
        is_own_line = bool(members) and members[-1].start_point[0] > container.start_point[0]
        margin = self._margin(members[-1]) if is_own_line else outer + self._indent
        lead = "" if self._is_one_line else self._newline + margin
        text = lead + self._dump(value, margin, key)
        if members:
            self._splice(members[-1].end_byte, members[-1].end_byte, "," + text)
            return
        if not self._is_one_line and "\n" not in self._source(container):
            text += self._newline + outer
        self._splice(container.start_byte + 1, container.start_byte + 1, text)

    def replace(self, steps: Steps, value: Any) -> None:
        node = _value(self._member(steps))
        self._splice(node.start_byte, node.end_byte, self._dump(value, self._margin(node)))

    def remove(self, steps: Steps) -> None:
        node, container = self._member(steps), _value(self._member(steps[:-1]))
        tokens = [child for child in container.children if child.type != "comment"]
        before, after = tokens[tokens.index(node) - 1], tokens[tokens.index(node) + 1]
        start = len(self._data[: node.start_byte].rstrip())
        if node.prev_sibling and node.prev_sibling.type == "comment":
            start = node.start_byte  # a line comment keeps the line break that ends it
        spans = [(start, node.end_byte)]
        if "," in (before.type, after.type):
            comma = before if before.type == "," else after
            spans.append((comma.start_byte, comma.end_byte))
        data = bytearray(self._data)
        for first, last in sorted(spans, reverse=True):
            del data[first:last]
        self._load(data.decode())

    def cut(self, steps: Steps) -> dict[str, str]:
        """Remove a member with the comments before it, and return the text for `paste`."""
        node, container = self._member(steps), _value(self._member(steps[:-1]))
        tokens = [child for child in container.children if child.type != "comment"]
        at = tokens.index(node)
        start, end = tokens[at - 1].end_byte, node.end_byte
        pieces = {"text": (start, end)}
        if tokens[at - 1].type == ",":
            start = tokens[at - 2].end_byte
            pieces["before_comma"] = (start, tokens[at - 1].start_byte)
        elif tokens[at + 1].type == ",":
            pieces["before_comma"] = (end, tokens[at + 1].start_byte)
            end = tokens[at + 1].end_byte
        else:
            pieces["closing"] = (end, tokens[at + 1].start_byte)
            end = tokens[at + 1].start_byte
        # With plain line ends, so that it is the same in a clone with autocrlf.
        ending = self._uniform_newline
        texts = {
            name: self._data[a:b].decode().replace(ending, "\n") for name, (a, b) in pieces.items()
        }
        self._splice(start, end, "")
        return {name: text for name, text in texts.items() if text}

    def paste(self, steps: Steps, index: int, cut: Any, value: Any, key: str | None = None) -> int:
        """Undo `cut` in the container at `steps`, and return the member's index.

        If that text does not make `value`, the value is added at the end instead.
        """
        container, text = _value(self._member(steps)), self._data.decode()
        members, held = _members(container), self._at(steps)
        index = min(index, len(members))
        wanted = [*held[:index], value, *held[index:]] if key is None else {**held, key: value}
        with contextlib.suppress(BrokenJson, LookupError, TypeError, AttributeError):
            piece, comma = cut["text"], cut.get("before_comma", "") + ","
            piece = (
                comma + piece if index else piece + (comma if members else cut.get("closing", ""))
            )
            at = members[index - 1].end_byte if index else container.start_byte + 1
            self._splice(at, at, piece.replace("\n", self._uniform_newline))
            if self._at(steps) == wanted:
                return index
        self._load(text)
        self.add(steps, value, key)
        return len(members)

    def _at(self, steps: Steps) -> Any:
        return reduce(getitem, steps, self.value)

    def padding(self, steps: Steps) -> str:
        """What stands between the brackets of an empty container."""
        return self._source(_value(self._member(steps)))[1:-1].replace("\r\n", "\n")

    def restore_padding(self, steps: Steps, padding: str) -> None:
        node = _value(self._member(steps))
        if self.padding(steps).split() == padding.split():
            self._splice(
                node.start_byte + 1, node.end_byte - 1, padding.replace("\n", self._newline)
            )


def _members(node: Node) -> list[Node]:
    return [child for child in node.named_children if child.type != "comment"]


def _value(node: Node) -> Node:
    return _members(node)[-1] if node.type == "pair" else node
