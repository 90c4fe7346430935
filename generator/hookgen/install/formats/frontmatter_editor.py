"""Edits the YAML frontmatter of a custom agent by whole lines, so that the rest stays as it is.

ruamel.yaml says where each value is. Its own writer would re-indent and re-quote people's text.
"""

import json
import re
from pathlib import Path
from typing import Any, ClassVar

from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError
from ruamel.yaml.nodes import CollectionNode, MappingNode

from hookgen.errors import FileError
from hookgen.files.json_text import Steps
from hookgen.files.text import BOM

_FENCE = "---"
_BLANK = f"{_FENCE}\n{_FENCE}\n"
_BARE = "bare"
_INDENT = 2


class FrontmatterEditor:
    null_is_empty: ClassVar[bool] = True

    def __init__(self, text: str, path: Path, *, comments: bool = True) -> None:
        self._path = path
        self._bom = BOM if text.startswith(BOM) else ""
        self._newline = "\r\n" if "\r\n" in text else "\n"
        self._load(re.findall(r"[^\n]*\n|[^\n]+", text.removeprefix(BOM)))

    @staticmethod
    def made_editable(text: str | None) -> tuple[str, str | None]:
        if text is None or text.removeprefix(BOM).partition("\n")[0].rstrip() == _FENCE:
            return text or "", None
        fences = _BLANK.replace("\n", "\r\n" if "\r\n" in text else "\n")
        return BOM * text.startswith(BOM) + fences + text.removeprefix(BOM), _BARE

    def as_before_editable(self, note: str | None) -> str | None:
        is_empty = "".join(self._lines[:2]).replace("\r\n", "\n") == _BLANK
        return self._bom + "".join(self._lines[2:]) if note == _BARE and is_empty else self.text

    def _load(self, lines: list[str]) -> None:
        fences = [number for number, line in enumerate(lines) if line.rstrip() == _FENCE]
        if fences[:1] != [0] or len(fences) < 2:
            raise FileError(self._path, f"its frontmatter must be between two {_FENCE} lines.", 1)
        self._lines, self._end = lines, fences[1]
        # The blank line makes YAML's line numbers the file's.
        source = "".join(["\n", *lines[1 : self._end]])
        try:
            self._root = YAML(typ="safe", pure=True).compose(source)
            self.value: Any = YAML(typ="safe", pure=True).load(source)
        except (YAMLError, ValueError, RecursionError) as error:
            mark = getattr(error, "problem_mark", None)
            place = (mark.line + 1, mark.column + 1) if mark else (1,)
            cause = getattr(error, "problem", None) or type(error).__name__
            raise FileError(
                self._path, f"the frontmatter is not valid YAML: {cause}.", *place
            ) from None

    @property
    def text(self) -> str:
        return self._bom + "".join(self._lines)

    def _member(self, steps: Steps) -> tuple[Any, Any]:
        """The first node of what is at a path, which in a mapping is its key, and its value."""
        first = node = self._root
        for step in steps:
            if isinstance(step, int):
                first = node = node.value[step]
            else:
                first, node = next(pair for pair in node.value if pair[0].value == step)
        return first, node

    def line(self, steps: Steps) -> int:
        return int(self._member(steps)[0].start_mark.line) + 1 if steps else 1

    def _span(self, steps: Steps) -> slice:
        first, last = self._member(steps)
        key = first
        while isinstance(last, CollectionNode) and not last.flow_style:
            key, last = last.value[-1] if isinstance(last, MappingNode) else (key, last.value[-1])
        is_bare_key = last.value == "" and not last.style
        end = key.end_mark if is_bare_key else last.end_mark
        return slice(first.start_mark.line, end.line + (end.column > 0))

    def _splice(self, span: slice, rows: list[str], margin: int) -> None:
        lines = list(self._lines)
        lines[span] = [" " * margin + row + self._newline for row in rows]
        self._load(lines)

    def _require_block(self, steps: Steps) -> None:
        for length in range(len(steps) + 1):
            node = self._member(steps[:length])[1]
            is_shared = getattr(node, "anchor", None) is not None
            if isinstance(node, CollectionNode) and (node.flow_style or is_shared):
                raise FileError(
                    self._path,
                    "hookgen can't edit YAML that is in brackets or has an anchor. "
                    "Write one item on each line, or remove it.",
                    node.start_mark.line + 1,
                )

    def add(self, steps: Steps, value: Any, key: str | None = None) -> None:
        if brackets := self.padding(steps):
            self._swap_after_key(steps, brackets, ":")
        self._require_block(steps)
        first, node = self._member(steps)
        rows = _rows([value] if key is None else {key: value})
        if not steps:
            at, margin = self._end, node.start_mark.column if node else 0
        elif isinstance(node, CollectionNode):
            at, margin = self._span(steps).stop, self._margin(node.start_mark.line, node)
        else:
            at, margin = first.start_mark.line + 1, first.start_mark.column + _INDENT
        self._splice(slice(at, at), rows, margin)

    def _margin(self, line: int, node: Any) -> int:
        text = self._lines[line]
        return int(
            node.start_mark.column
            if isinstance(node, MappingNode)
            else len(text) - len(text.lstrip())
        )

    def replace(self, steps: Steps, value: Any) -> None:
        self._require_block(steps[:-1])
        span = self._span(steps)
        self._splice(span, _rows([value]), self._margin(span.start, None))

    def remove(self, steps: Steps) -> None:
        self._require_block(steps[:-1])
        self._splice(self._span(steps), [], 0)

    def padding(self, steps: Steps) -> str:
        """What follows the key of an empty `{}` or `[]`, which has to go to make room."""
        first, node = self._member(steps)
        is_empty = first is not node and isinstance(node, CollectionNode) and not node.value
        if not is_empty or node.end_mark.line != first.end_mark.line:
            return ""
        return str(self._lines[first.end_mark.line][first.end_mark.column : node.end_mark.column])

    def restore_padding(self, steps: Steps, padding: str) -> None:
        if padding and not self.padding(steps):
            self._swap_after_key(steps, ":", padding)

    def _swap_after_key(self, steps: Steps, old: str, new: str) -> None:
        end, lines = self._member(steps)[0].end_mark, list(self._lines)
        line = lines[end.line]
        lines[end.line] = line[: end.column] + line[end.column :].replace(old, new, 1)
        self._load(lines)


def _rows(value: Any) -> list[str]:
    rows = []
    if isinstance(value, list):
        for first, *rest in map(_rows, value):
            rows += [f"- {first}", *(" " * _INDENT + row for row in rest)]
        return rows
    for key, item in value.items():
        if isinstance(item, dict | list):
            rows += [f"{key}:", *(" " * _INDENT + row for row in _rows(item))]
        else:
            rows.append(f"{key}: {json.dumps(item, ensure_ascii=False)}")
    return rows
