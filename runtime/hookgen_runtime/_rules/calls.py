"""What rules ask about one call. Each answer is worked out once, and only if a rule needs it.

A rule's conditions must all hold for one actor: a command of the line, or else the tool itself,
which is written as None.
"""

from __future__ import annotations

import os

from .._wire.tool import Tool

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any, Optional

    from .._call.models import Input
    from .._files.uses import FileUse
    from .._shell import ShellCommand
    from .paths import RulePaths

    Actor = Optional[ShellCommand]

_USES = {"read": ("read", "unknown"), "write": ("write", "remove")}
_FEEDERS = ("xargs", "parallel")
_OTHER_PEOPLES_CODE = ("node_modules", "site-packages")


class JudgedCall:
    """A tool call, or else a prompt. `find_root` gives the folder that path patterns start in."""

    def __init__(self, tool: Tool | None, prompt: str | None, find_root: Callable[[], str]) -> None:
        self.tool, self.prompt, self._find_root = tool, prompt, find_root
        self.commands = tool.commands if tool else []
        self.actors: list[Actor] = [*self.commands] or [None]
        if self.commands and tool and "]::" in tool.command:  # PowerShell's .NET calls
            self.actors.append(None)
        self.statements: dict[ShellCommand, list[str]] = {}  # the SQL that counts, once it is read
        self.current_rule = ""  # the one that is being tried, to blame if it takes too long
        self._known: dict[object, Any] = {}

    @classmethod
    def of(cls, event: Input) -> JudgedCall:
        tool = getattr(event, "tool", None)
        return cls(tool, None if tool else getattr(event, "prompt", ""), lambda: event.project_dir)

    def _once(self, key: object, find: Callable[[], Any]) -> Any:
        if key not in self._known:
            self._known[key] = find()
        return self._known[key]

    @property
    def root(self) -> str:
        return str(self._once("root", self._find_root))

    def paths(self, patterns: list[str]) -> RulePaths:
        def compile_them() -> RulePaths:
            from .paths import RulePaths

            return RulePaths(patterns, self.root)

        found: RulePaths = self._once(tuple(patterns), compile_them)
        return found

    def uses(self, actor: Actor, key: str) -> list[FileUse]:
        """The files that the actor would `read` or `write`."""
        return [
            one for one in self._once("uses", self._uses).get(actor, ()) if one.use in _USES[key]
        ]

    def _uses(self) -> dict[Actor, list[FileUse]]:
        from .._files.uses import file_uses

        found: dict[Actor, list[FileUse]] = {}
        uses = file_uses(self.tool) if self.tool else []
        written = {(one.command, one.path) for one in uses if one.use == "write"}
        for one in uses:
            folder = os.path.dirname(one.path)
            # `cp a.ts b.txt` is also listed as writing `b.txt/a.ts`, in case that is a folder.
            is_in_a_file = (one.command, folder) in written and _seems_a_file(folder)
            if not is_in_a_file and not one.path.startswith("/dev/"):
                found.setdefault(one.command, []).append(one)
        return found

    def files_in_reach(self, actor: Actor) -> list[str]:
        """Those that the actor's search may look at. One walk serves all the rules."""

        def walk() -> list[str]:
            reached: list[str] = []

            def note(path: str) -> bool:
                reached.append(path)
                return False  # so that no file is read

            list(self.files_searched(actor, note))
            return reached

        found: list[str] = self._once(("reached", actor), walk)
        return found

    def files_searched(self, actor: Actor, is_wanted: Callable[[str], bool]) -> Iterator[str]:
        """The wanted files of which a search would print a line."""
        for search in self._once("searches", self._searches):
            if search.command is actor:
                yield from (path for path, _, _ in search.hits(is_wanted))

    def _searches(self) -> list[Any]:
        from .._recipes.secret_files import may_search

        if not (self.tool and may_search(self.tool)):
            return []
        from .._files.search_calls import searches_in

        return searches_in(self.tool)

    def files_changed(self, actor: Actor) -> list[str]:
        """Each place that the actor would write or remove, and the files in a removed folder."""
        found: list[str] = self._once(("changed", actor), lambda: list(self._changed(actor)))
        return found

    def _changed(self, actor: Actor) -> Iterator[str]:
        for one in self.uses(actor, "write"):
            yield from one.places
            if one.use == "remove" and os.path.basename(one.path) not in _OTHER_PEOPLES_CODE:
                from .._files.disk import files_under

                yield from files_under(one.path)

    def lines_added(self, actor: Actor) -> list[tuple[list[str], list[str]]]:
        """For each write, the places of its file, if they are known, and its new lines."""
        has_code = actor and (actor.stdin or any("(" in word for word in actor.arguments))
        if not (has_code or self.uses(actor, "write")):
            return []
        return list(self._once("lines", self._lines_added).get(actor, ()))

    def _lines_added(self) -> dict[Actor, list[tuple[list[str], list[str]]]]:
        from .._files.texts import lines_added
        from .._files.uses import FileUse

        found: dict[Actor, list[tuple[list[str], list[str]]]] = {}
        for actor, path, lines in lines_added(self.tool) if self.tool else ():
            places = FileUse(path, "write").places if path else []
            found.setdefault(actor, []).append((places, lines))
        return found

    def domains(self, actor: Actor) -> list[str]:
        """An empty string stands for a domain that the call does not show."""
        if actor is None and self.commands:
            return []
        return list(self._once(("domains", actor), lambda: self._domains(actor)))

    def _domains(self, actor: Actor) -> list[str]:
        from .._recipes.fetches import domains_fetched

        return domains_fetched(_with_only(self.tool, actor)) if self.tool else []


def _with_only(tool: Tool, actor: Actor) -> Tool:
    """The same call, as if its line started no other command."""
    if actor is None or len(tool.commands) == 1:
        return tool
    alone = Tool.__new__(Tool)
    for name in Tool.__slots__:
        setattr(alone, name, getattr(tool, name))
    starter = actor.parent  # which may give it its addresses
    alone._commands = [starter, actor] if starter and starter.program in _FEEDERS else [actor]
    return alone


def _seems_a_file(path: str) -> bool:
    return not os.path.isdir(path) and (os.path.exists(path) or "." in os.path.basename(path)[1:])
