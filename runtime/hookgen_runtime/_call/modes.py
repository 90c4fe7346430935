"""Finds the mode that `"$modes"` gives a script or a rule. The most specific name wins."""

from __future__ import annotations

from .._location import name_without_suffix

MODES_KEY = "$modes"
MODES = ("off", "warn", "ask", "deny")
AS_WRITTEN = ""  # also stands for a mistyped mode, so that a broader name can't weaken the rule


class Modes:
    """`own` is from the folder's settings. `by_script` has what each script's source sets."""

    def __init__(self, own: dict[str, str], by_script: dict[str, dict[str, str]]) -> None:
        self.own, self.by_script = own, by_script
        self.mistakes: list[tuple[str, str]] = []  # each is a file's path and a sentence

    def _for(self, script: str) -> dict[str, str]:
        return {**self.by_script.get(script, {}), **self.own}

    def name_for(self, script: str, rule: str = "") -> str:
        """The name whose mode counts, or an empty string. `script` is a file's name."""
        own_id = rule if "/" in rule else ""
        names = own_id, script, name_without_suffix(script), rule, rule.partition("/")[0]
        modes = self._for(script)
        return next((name for name in names if name and name in modes), "")

    def of(self, script: str, rule: str = "") -> str:
        name = self.name_for(script, rule)
        return self._for(script)[name] if name else AS_WRITTEN

    def naming(self, script: str) -> dict[str, str]:
        """The modes for the script and for its rules, by name."""
        names = script, name_without_suffix(script)
        modes = self._for(script).items()
        return {name: mode for name, mode in modes if mode and name.partition("/")[0] in names}

    def of_whole(self, script: str) -> str:
        """The strictest mode that any rule of the script has."""
        if not (mode := self.of(script)):
            return AS_WRITTEN
        prefix = f"{name_without_suffix(script)}/"
        inner = [one for name, one in self._for(script).items() if name.startswith(prefix)]
        return max([mode, *inner], key=(*MODES, AS_WRITTEN).index)
