"""Runs a rule file as a hook. A mistake in it is a failure, like that of a script's import."""

from __future__ import annotations

import os

from .._call.handlers import handles
from .._call.jobs import Overdue
from .._call.models import pending_notices
from .._location import is_rule_file, name_without_suffix
from .._rules.cache import cached
from .._rules.calls import JudgedCall
from .._rules.matches import answer_for
from .._rules.matching import matches_of
from .._rules.scanning import RULES_SECONDS
from .scripts import ScriptFile

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from .._call.dispatch import Dispatch
    from .._call.models import Input, Output
    from .._call.modes import Modes
    from .._rules.reading import Rule
    from .._wire.tables import Json
    from .folder import ScriptText

_loaded: dict[bytes, list[Rule]] = {}  # by their text. A batch loads a file for each call


class RuleFile(ScriptFile):
    """It is also its own handler."""

    def __init__(self, text: ScriptText, dispatch: Dispatch) -> None:
        super().__init__(text, dispatch.events)
        self._modes = dispatch.modes

    def load(self, models: list[type[Input]]) -> None:
        if self.text.flaw:
            raise _failure(f"{self.text.flaw}.")
        package = models[0].__module__.rpartition(".")[0]
        source = self.text.source
        if source not in _loaded:
            _loaded[source] = cached(source, lambda: self._read(package))
        self._rules = _loaded[source]
        if not self._rules:
            pending_notices.append(f"{self.name} has no rule.")
        if self._modes:
            self._apply(self._modes)
        for model in models:
            if any(one.event == model._event["name"] for one in self.text.declared):
                handles(model, self, timeout=RULES_SECONDS)

    def _apply(self, modes: Modes) -> None:
        """Leave out the rules that are off, and tell the user of a name that is no rule's."""
        prefix = f"{name_without_suffix(self.name)}/"
        by_id = {prefix + rule["name"]: rule for rule in self._rules}
        for name in modes.own:
            if name.startswith(prefix) and name not in by_id:
                pending_notices.append(f'"$modes" names {name}, but {self.name} has no such rule.')
        self._rules = [rule for name, rule in by_id.items() if modes.of(self.name, name) != "off"]

    def _read(self, models_package: str) -> list[Rule]:
        from importlib import import_module

        from .._rules.reading import RuleFileError
        from .._rules.validation import valid_rules

        schema = import_module(f"{models_package}._rule_format").RULE_FORMAT
        try:
            return valid_rules(self.text.source, schema)
        except RuleFileError as mistake:
            raise _failure(str(mistake), mistake.line, _broken_beside(self.path, schema)) from None

    def __call__(self, event: Input) -> Output | None:
        call = JudgedCall.of(event)
        try:
            matches = matches_of(self._rules, call, name_without_suffix(self.name))
        except Overdue as overdue:
            from .._rules.places import line_of, too_slow

            cause = f"{overdue}, and {too_slow(call.current_rule)}"
            raise _failure(cause, line_of(self.text.source, call.current_rule)) from None
        output: Output | None = answer_for(event, matches)
        return output


def _broken_beside(path: str, schema: Json) -> list[str]:
    """The agent may mend these too. Otherwise each broken file would deny the other's repair."""
    from .._rules.reading import MAX_RULE_FILE_BYTES, RuleFileError
    from .._rules.validation import valid_rules

    broken = []
    for entry in list(os.scandir(os.path.dirname(path))):
        try:
            if is_rule_file(entry.name) and entry.is_file():
                with open(entry.path, "rb") as file:
                    valid_rules(file.read(MAX_RULE_FILE_BYTES + 1), schema)
        except (RuleFileError, OSError):
            broken.append(entry.path)
    return broken


def _failure(cause: str, line: int | None = None, files: Sequence[str] = ()) -> Exception:
    from .._call.failures import ProgramError

    return ProgramError(cause, line, files)
