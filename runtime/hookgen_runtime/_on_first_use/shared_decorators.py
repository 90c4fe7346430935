"""Works out what a broken script handles, when its decorators are not plain `on_<event>` ones.

It follows each decorator's name through the folder's modules, in their text: the script or the
shared module may not even parse. Where the name leads nowhere, the models that the script names
tell its event.
"""

from __future__ import annotations

import os
import re

from .._folder import MAX_SCRIPT_BYTES, Declaration, ScriptText, options_at
from .._models import ToolInput

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._dispatch import Dispatch
    from .._tables import Json

_DEFINES = r"(?:async\s+def|def|class)\s+{0}\b|{0}\s*(?::[^=]*)?=(?!=)"
_FROM_IMPORT = r"(?m)^[ \t]*from\s+([\w.]+)\s+import\s+(\([^)]*\)|.*)"
_IMPORT = r"(?m)^[ \t]*import\s+(.*)"
_DOTTED_NAME = r"[A-Za-z_][\w.]*"


def policies_of(script: ScriptText, dispatch: Dispatch) -> list[str | None]:
    """The `on_error` of each handler that the script would have for this call."""
    is_filtered = issubclass(dispatch.model, ToolInput) and dispatch.is_readable
    return [
        one.on_error
        for one in _declarations(script, dispatch.event)
        if one.event == dispatch.event
        and not (is_filtered and one.tools and not dispatch.tool._is_one_of(frozenset(one.tools)))
    ]


def _declarations(script: ScriptText, current_event: str) -> list[Declaration]:
    module, found = _Module(script.path, script.source), []
    text = "\n".join(module.lines)
    named = [one for one in script.events.values() if re.search(rf"\b{one}(In|Out)put\b", text)]
    for index, line in enumerate(module.lines):
        decorator = re.match(rf"@({_DOTTED_NAME})", line)
        if decorator is None or decorator[1].rpartition(".")[2] in script.events:
            continue
        search = _Search(os.path.dirname(script.path), script.events)
        search.follow(module, decorator[1])
        own = options_at(module.lines, index)
        found += [Declaration(event, options | own) for event, options in search.found]
        if not search.found and (search.lacks_a_name or search.lacks_a_module):
            # A module that is not in the folder may be a package's, and make no handler at all.
            guessed = named or [current_event] * search.lacks_a_name
            declared = {one.event for one in script.declared}
            found += [Declaration(event, own) for event in guessed if event not in declared]
    return found


class _Module:
    def __init__(self, path: str, source: bytes) -> None:
        self.path = path
        text = source.decode("utf-8-sig", errors="replace")
        text = re.sub(r"(?s)(\"\"\"|''').*?\1", '""', text)
        self.lines = [line.partition("#")[0].rstrip() for line in text.splitlines()]

    def definitions(self, name: str) -> list[list[str]]:
        """The lines of each statement that gives the name a value."""
        pattern, found = re.compile(_DEFINES.format(re.escape(name))), []
        in_function = False  # where a name is local
        for start, line in enumerate(self.lines):
            is_local = in_function and line[:1].isspace()
            if line[:1].isalpha() or line[:1] == "_":
                in_function = line.startswith(("def ", "async ", "class "))
            if not is_local and pattern.match(line.lstrip()):
                found.append(self._statement_at(start))
        return found

    def _statement_at(self, start: int) -> list[str]:
        depth = len(self.lines[start]) - len(self.lines[start].lstrip())
        lines = [self.lines[start]]
        for line in self.lines[start + 1 :]:
            if line[: depth + 1].strip() not in ("", ")", "]", "}"):
                break
            lines.append(line)
        return lines

    def imported(self, name: str) -> list[str]:
        """The dotted names that an import may have bound to this name."""
        text, found = "\n".join(self.lines), []
        statements = [("", names) for names in re.findall(_IMPORT, text)]
        statements += [
            (f"{source.rstrip('.') or source[1:]}.", names)
            for source, names in re.findall(_FROM_IMPORT, text)
        ]
        for prefix, names in statements:
            for words in filter(None, map(str.split, names.strip("()").split(","))):
                if words[-1].partition(".")[0] == name:
                    found.append(prefix + (words[0] if words[1:] else name))
                elif words == ["*"] and not prefix.startswith("hookgen_"):
                    found.append(prefix + name)
        return found


class _Search:
    """Collects the `on_<event>` decorators that one name is built from, with their options."""

    def __init__(self, folder: str, events: dict[str, str]) -> None:
        self._folder, self._events = folder, events
        self._seen: set[tuple[str, str]] = set()
        self.found: list[tuple[str, Json]] = []
        self.lacks_a_module = self.lacks_a_name = False

    def follow(self, module: _Module, dotted: str, *, is_needed: bool = True) -> None:
        """`is_needed` is False for a word in a definition, which may be a local or a built-in."""
        name, dot, rest = dotted.partition(".")
        if (module.path, dotted) in self._seen:
            return
        self._seen.add((module.path, dotted))
        definitions, imports = module.definitions(name), module.imported(name)
        for lines in definitions:
            self._read(module, lines)
        for target in imports:
            self._follow_import(module, target + dot + rest, is_needed=is_needed)
        self.lacks_a_name |= is_needed and not (definitions or imports)

    def _read(self, module: _Module, lines: list[str]) -> None:
        for index, line in enumerate(lines):
            for word in re.findall(_DOTTED_NAME, re.sub(r"""(["']).*?\1""", "", line)):
                if event := self._events.get(word.rpartition(".")[2]):
                    # The module's other lines come after the end of the call, for its constants.
                    call = [" ".join(lines[index:]), "@", *module.lines]
                    self.found.append((event, options_at(call, 0)))
                else:
                    self.follow(module, word, is_needed=False)

    def _follow_import(self, importer: _Module, dotted: str, *, is_needed: bool) -> None:
        parts = dotted.lstrip(".").split(".")
        if parts[-1] in self._events:
            self.found.append((self._events[parts[-1]], {}))
            return
        base = os.path.dirname(importer.path) if dotted.startswith(".") else self._folder
        for end in range(len(parts) - 1, 0, -1) if not parts[0].startswith("hookgen_") else ():
            stem = os.path.join(base, *parts[:end])
            for path in (f"{stem}.py", os.path.join(stem, "__init__.py")):
                try:
                    with open(path, "rb") as file:
                        module = _Module(path, file.read(MAX_SCRIPT_BYTES))
                except OSError:
                    continue
                self.follow(module, ".".join(parts[end:]), is_needed=is_needed)
                return
        self.lacks_a_module |= is_needed
