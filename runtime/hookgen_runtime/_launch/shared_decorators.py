"""Works out what a broken script handles, when its decorators are not plain `on_<event>` ones.

It follows each decorator's name through the folder's modules, in their text: the script or the
shared module may not even parse. Where the name leads nowhere, the models that the script names
tell its event.
"""

from __future__ import annotations

import os
import re

from .folder import MAX_SCRIPT_BYTES, Declaration, ScriptText, options_at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._call.dispatch import Dispatch
    from .._wire.tables import Json

_DEFINES = r"(?:async\s+def|def|class)\s+{0}\b|{0}\s*(?::[^=]*)?=(?!=)"
_FROM_IMPORT = r"(?m)^[ \t]*from\s+([\w.]+)\s+import\s+(\([^)]*\)|.*)"
_IMPORT = r"(?m)^[ \t]*import\s+(.*)"
_BLOCKS = ("def ", "async ", "class ")
_DOTTED_NAME = r"[A-Za-z_][\w.]*"


def policies_of(script: ScriptText, dispatch: Dispatch) -> list[str | None]:
    """The `on_error` of each handler that the script would have for this call."""
    return [
        one.on_error
        for one in _declarations(script, dispatch.event)
        if one.event in dispatch.events and dispatch.may_be_for(one.tools)
    ]


def _declarations(script: ScriptText, current_event: str) -> list[Declaration]:
    module, found = _Module(script.path, script.source), []
    text = "\n".join(module.lines)
    named = [one for one in script.events.values() if re.search(rf"\b{one}(In|Out)put\b", text)]
    for decorators in module.decorators():
        search, declared = _Search(script), []
        for index, name in decorators:
            seen = len(search.found)
            search.follow(module, name)
            own = options_at(module.lines, index)
            declared += [Declaration(event, given | own) for event, given in search.found[seen:]]
        if not declared and search.is_lost:
            guessed = named or [current_event] * search.is_lost_in_a_shared_module
            declared = [Declaration(event, {}) for event in guessed]
        found += declared
    return found


class _Module:
    def __init__(self, path: str, source: bytes) -> None:
        self.path = path
        text = source.decode("utf-8-sig", errors="replace")
        text = re.sub(r"(?s)(\"\"\"|''').*?\1", '""', text)
        self.lines = [line.partition("#")[0].rstrip() for line in text.splitlines()]

    def decorators(self) -> list[list[tuple[int, str]]]:
        """For each function, the line's index and the name of each of its decorators."""
        stacks: list[list[tuple[int, str]]] = [[]]
        for index, line in enumerate(self.lines):
            if decorator := re.match(rf"@({_DOTTED_NAME})", line):
                stacks[-1].append((index, decorator[1]))
            elif line.startswith(_BLOCKS):
                stacks.append([])
        return stacks

    def definitions(self, name: str) -> list[list[str]]:
        """The lines of each statement that gives the name a value."""
        pattern, found = re.compile(_DEFINES.format(re.escape(name))), []
        in_function = False  # where a name is local
        for start, line in enumerate(self.lines):
            is_local = in_function and line[:1].isspace()
            if line[:1].isalpha() or line[:1] == "_":
                in_function = line.startswith(_BLOCKS)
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

    def __init__(self, script: ScriptText) -> None:
        self._script, self._events = script.path, script.events
        self._seen: set[tuple[str, str]] = set()
        self.found: list[tuple[str, Json]] = []
        self.is_lost = False  # a name leads nowhere, or to a package that may make no handler
        self.is_lost_in_a_shared_module = False

    def follow(self, module: _Module, dotted: str, *, is_needed: bool = True) -> None:
        """`is_needed` is False for a word in a definition, which may be a local or a built-in."""
        name, dot, rest = dotted.partition(".")
        if event := self._events.get(dotted.rpartition(".")[2]):
            self.found.append((event, {}))
        if event or (module.path, dotted) in self._seen:
            return
        self._seen.add((module.path, dotted))
        definitions, imports = module.definitions(name), module.imported(name)
        for lines in definitions:
            self._read(module, lines)
        for target in imports:
            self._follow_import(module, target + dot + rest, is_needed=is_needed)
        if is_needed and not (definitions or imports):
            self.is_lost = True
            self.is_lost_in_a_shared_module |= module.path != self._script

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
        base = os.path.dirname(importer.path if dotted.startswith(".") else self._script)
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
        self.is_lost |= is_needed
