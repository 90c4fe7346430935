"""Follows the variables that a line sets, and gives each use of one the values that it may have.

`Variables` is given the commands in the order in which they run, with the spans that `reader.py`
lists, and two more: `process` for code that another shell runs, which sees only what is exported,
and `isolated` for code that sees nothing, as under `ssh` or `sudo`.

Where the line leaves a doubt, the values include None. The work is paid for from an allowance in
proportion to the line's length, and once that is spent every variable is unknown.
"""

from __future__ import annotations

from .expansion import MOST_VALUES, as_value, choices, fields, whole
from .printed_paths import printed_path
from .words import Array, Quoted, Substitution, Variable, is_known, pieces_of, without_start

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping, Sequence

    from .command import ShellCommand

    Values = Sequence["str | None"]

UNKNOWN: Values = (None,)
_DECLARES = ("export", "declare", "typeset", "local", "readonly")
# These give the variables that they name a value that the line doesn't tell.
_OVERWRITES = {"read", "unset", "mapfile", "readarray", "getopts", "select", "let"}
_OVERWRITES |= {"set-variable", "new-variable", "clear-variable", "remove-variable"}
_TESTS = ("test", "[", "[[", "test-path", "grep", "command", "which", "false")
_CALL_NO_FUNCTION = ("mktemp", "trap", "set", "export")
_OWN_SHELL = ("subshell", "process", "isolated")
_ALLOWANCE_PER_CHARACTER, _SPARE_ALLOWANCE = 8, 200_000


class _Binding:
    def __init__(self, values: Values, time: int, is_exported: bool) -> None:
        self.values, self.time, self.is_exported = values, time, is_exported


_UNSET = _Binding(UNKNOWN, 0, is_exported=False)


class _Span:
    def __init__(self, kind: str, time: int, first_use: int) -> None:
        self.kind, self.time, self.first_use = kind, time, first_use
        self.before: dict[str, _Binding] = {}  # of each variable that has changed in it
        self.other_values: dict[str, Values] = {}  # that those may have once it ends
        self.branches_setting: dict[str, int] = {}
        self.branches, self.has_else = 0, False


class Variables:
    def __init__(self, line: str) -> None:
        self._allowance = _ALLOWANCE_PER_CHARACTER * len(line) + _SPARE_ALLOWANCE
        self._has_arithmetic = "((" in line or "++" in line
        self._bindings: dict[str, _Binding] = {}
        self._spans = [_Span("group", 0, 0)]
        self._time = 0
        self._uses: list[tuple[Variable, int]] = []  # each with the time of the binding it read
        self._used_later: dict[str, list[Variable]] = {}  # in a function or a trap
        self._not_yet_used: dict[str, list[Variable]] = {}  # of those, unset and not yet called
        self._set_later: dict[str, int] = {}  # by the time at which that function starts
        self._exported: dict[str, str] | None = {}  # None once it is out of date
        self._follows_a_test = False

    def open(self, kind: str) -> None:
        outer = self._spans[-1]
        if kind == "then":
            self._end_condition(outer)
        elif kind in ("elif", "else"):
            self._end_branch(outer)
            outer.has_else = kind == "else"
        elif kind == "or":
            self._add_values(outer.other_values)
        elif kind == "and" and self._follows_a_test:
            outer.has_else = True  # for a list: it may well stop short
        elif kind in ("process", "isolated"):
            self._exported = None
        self._time += 1
        self._spans.append(_Span(kind, self._time, len(self._uses)))

    def close(self) -> None:
        span = self._spans[-1]
        if span.kind in ("maybe", "or", "loop", "later"):
            self._end_optional(span)
        elif span.kind == "list":
            self._add_values(span.other_values)
        self._spans.pop()
        outer = self._spans[-1]
        if span.kind == "later":
            for use, time in self._uses[span.first_use :]:
                if time < span.time:
                    self._used_later.setdefault(use.name, []).append(use)
                if time == 0 and use.values == UNKNOWN:
                    self._not_yet_used.setdefault(use.name, []).append(use)
            self._set_later.update(dict.fromkeys(span.before, span.time))
        if span.kind in _OWN_SHELL:
            self._bindings.update(span.before)
            if span.before or span.kind != "subshell":
                self._exported = None
            return
        for name, old in span.before.items():
            outer.before.setdefault(name, old)
            # A step that is no test is taken to succeed, unless that would hide an earlier value.
            if span.kind == "and" and (outer.has_else or old is not _UNSET):
                outer.other_values[name] = _union(outer.other_values.get(name, ()), old.values)

    def _end_condition(self, span: _Span) -> None:
        """What the condition of an `if` sets holds in every branch."""
        if span.branches:  # that of an `elif` may not run
            self._add_values({name: old.values for name, old in span.before.items()})
        for name, old in span.before.items() if len(self._spans) > 1 else ():
            self._spans[-2].before.setdefault(name, old)
        span.before = {}

    def _end_branch(self, span: _Span) -> None:
        for name in span.before:
            values = self._bindings[name].values
            span.other_values[name] = _union(span.other_values.get(name, ()), values)
            span.branches_setting[name] = span.branches_setting.get(name, 0) + 1
        for name, old in span.before.items():  # it stays exported, since the branch may have run
            is_exported = self._bindings[name].is_exported
            self._bindings[name] = _Binding(old.values, old.time, True) if is_exported else old
            self._exported = None if is_exported else self._exported
        span.before, span.branches = {}, span.branches + 1

    def _end_optional(self, span: _Span) -> None:
        uses = self._uses[span.first_use :] if span.kind == "loop" else []
        # A later round reads what an earlier one has set, and all that is made from it.
        carries_over = any(time < span.time and use.name in span.before for use, time in uses)
        for use, _ in uses if carries_over else ():
            if use.name in span.before:
                use.values = _union(use.values, span.other_values.get(use.name, ()), UNKNOWN)
        self._end_branch(span)
        for name, values in [*span.other_values.items()]:
            is_always_set = span.has_else and span.branches_setting.get(name) == span.branches
            old = () if is_always_set else self._bindings.get(name, _UNSET).values
            self._set(name, _union(old, values, UNKNOWN if carries_over else ()))

    def _add_values(self, more: dict[str, Values]) -> None:
        self._allowance -= len(more)
        for name, values in [*more.items()] if self._allowance > 0 else ():
            self._set(name, _union(self._bindings.get(name, _UNSET).values, values))

    def _set(self, name: str, values: Values, *, exports: bool = False) -> None:
        old = self._bindings.get(name, _UNSET)
        self._spans[-1].before.setdefault(name, old)
        self._time += 1
        is_exported = exports or old.is_exported or name.startswith("env:")
        self._bindings[name] = _Binding(values, self._time, is_exported)
        self._exported = None if is_exported else self._exported
        for span in self._spans:
            if span.kind == "loop":  # a `break` may come after any assignment
                span.other_values[name] = _union(span.other_values.get(name, ()), values)
        is_certain = all(span.kind in ("group", "list") for span in self._spans)
        for use in self._not_yet_used.pop(name, []):
            use.values = values if is_certain else use.values
        uses = self._used_later.get(name, [])
        for use in uses:
            self._allowance -= MOST_VALUES
            use.values = _union(use.values, values if self._allowance > 0 else UNKNOWN)
        if self._allowance <= 0:
            uses.clear()

    def _binding(self, name: str) -> _Binding:
        """What the present shell sees of a variable."""
        binding = self._bindings.get(name, _UNSET)
        for span in self._spans:
            is_hidden = span.kind == "isolated" or (
                span.kind == "process" and not binding.is_exported
            )
            if is_hidden and binding.time < span.time:
                return _UNSET
        return binding

    def _values_of(self, use: Variable, folder: str | None) -> Values:
        binding = self._binding(use.name)
        self._uses.append((use, binding.time))
        values = binding.values
        if use.name == "PWD":
            return [Quoted(folder)] if folder and folder[0] == "/" else UNKNOWN
        function = self._set_later.get(use.name)
        is_number = self._has_arithmetic and any(one and one.isdigit() for one in values)
        is_split_otherwise = use.is_split and self._bindings.get("IFS", _UNSET) is not _UNSET
        is_local = any(span.kind == "later" and span.time < binding.time for span in self._spans)
        if use.may_be_stale or is_number or is_split_otherwise or (function and not is_local):
            values = _union(values, UNKNOWN)
        if use.operator[-1:] in ("-", "="):
            kept = [one for one in values if one != "" or use.operator[0] != ":"]
            needs_default = None in values or len(kept) < len(values)
            default = use.default and as_value(use.default)
            values = _union(kept, [default] if needs_default else ())
            if needs_default and use.operator[-1] == "=":
                self._set(use.name, values)
        elif use.operator == ":?":  # the shell stops at an empty one
            values = [one for one in values if one != ""] or UNKNOWN
        return values

    def bind(self, words: Sequence[str], folder: str | None) -> None:
        """Gives the variables in these words their present values."""
        pieces = [piece for word in words for piece in pieces_of(word)]
        items = [item for one in pieces if isinstance(one, Array) for item in one.items or ()]
        pieces += [piece for item in items for piece in pieces_of(item)]
        for piece in pieces:
            if isinstance(piece, Substitution):
                piece.value = printed_path(piece.stream)
        uses = [piece for piece in pieces if isinstance(piece, Variable)]
        if not uses or self._allowance <= 0:
            return
        for use in uses:
            use.values = self._values_of(use, folder) if use.name else UNKNOWN
        longest = sum(max(len(one or "") for one in use.values) for use in uses)
        count = len(choices(uses))
        self._allowance -= count * (longest + sum(map(len, words)))
        for use in uses if self._allowance <= 0 else ():
            use.values = UNKNOWN

    def run(self, command: ShellCommand, folder: str | None, *, is_bound: bool) -> None:
        """Gives the command its values and its `env`, and follows what it sets.

        The words of a command that another one starts are already bound, as that one's words.
        """
        if not is_bound:
            self.bind(command._all_words(), folder)
        inherited = command.parent._env if is_bound and command.parent else self._exports()
        own = {}
        for word in command._assignments:
            if not is_bound:
                self.bind([word], folder)
            name, values = self._assigned(word)
            if command.program:
                own[name] = values
            else:
                self._set(name, values)
        command._own_variables = own
        self._allowance -= len(inherited) if own else 0
        texts = {name: _text(name, values) for name, values in own.items()}
        if inherited or texts:
            kept = inherited if self._allowance > 0 else {}
            command._env = {**kept, **texts} if texts else inherited
        for name, items in command._sets:
            self.bind(items or (), folder)
            self._set(name, _values_in(items, command) if items else UNKNOWN)
        if command.program:
            self._follows_a_test = command.program in _TESTS
            if command.program not in _CALL_NO_FUNCTION:
                self._not_yet_used.clear()
            self._follow_builtin(command)

    def enter(self, runner: ShellCommand) -> None:
        """Sets, for the code that a command runs, the variables that stand before that command."""
        self._allowance -= len(runner._own_variables)
        for name, values in runner._own_variables.items() if self._allowance > 0 else ():
            self._set(name, values, exports=True)

    def _assigned(self, word: str) -> tuple[str, Values]:
        target = word.partition("=")[0]
        name, value = target.rstrip("+").partition("[")[0], without_start(word, len(target) + 1)
        if name != target:  # `+=`, or one item of an array
            return name, UNKNOWN
        if isinstance(pieces_of(value)[0], Array):
            return name, _arrays(value)
        values = (as_value(whole(value, choice)) for choice in choices([value]))
        # These would be taken for the folder of the command that uses the variable.
        return name, _union(
            None if "pwd" in one.lower() and not is_known(one) else one for one in values
        )

    def _follow_builtin(self, command: ShellCommand) -> None:
        program, words = command.program, command._words
        if program == "for" and words and command.shell == "posix":
            self._set(words[0], _values_in(words[2:], command))
        elif program in _DECLARES:
            letters = "".join(word[1:] for word in words if word[:1] in ("-", "+"))
            exports = program == "export" or "x" in letters
            for word in (word for word in words if word[:1] not in ("-", "+")):
                name, values = self._assigned(word)
                if "=" not in word:
                    values = self._binding(name).values if program != "local" else UNKNOWN
                self._set(name, UNKNOWN if letters.strip("xrga-") else values, exports=exports)
        elif program in _OVERWRITES or (program == "printf" and words[:1] == ["-v"]):
            for word in words:
                name = word.partition("=")[0].rstrip("+-")
                name = name if command.shell == "posix" else name.lower()
                if name in self._bindings:
                    self._set(name, UNKNOWN)
                    self._bindings[name].is_exported &= program != "unset"

    def _exports(self) -> Mapping[str, str]:
        if self._exported is None:
            self._allowance -= len(self._bindings)
            names = self._bindings if self._allowance > 0 else ()
            seen = ((name, self._binding(name)) for name in names)
            self._exported = {
                name[4:].upper() if name.startswith("env:") else name: _text(name, one.values)
                for name, one in seen
                if one.is_exported
            }
        return self._exported


def _values_in(items: Sequence[str], command: ShellCommand) -> Values:
    """The values that a loop over these words takes."""
    words = (
        new for item in items for one in choices([item]) for new in fields(item, one, command.shell)
    )
    return _union(words) or UNKNOWN


def _arrays(written: str) -> Values:
    """The values that the brackets of `a=(b c)` give."""
    if not isinstance(written, Array) or written.items is None:
        return UNKNOWN
    found = []
    for choice in choices(written.items):
        items = [word for item in written.items for word in fields(item, choice, "posix")]
        found.append(Array(" ".join(items)))
        found[-1].items = items
        if any("pwd" in item.lower() and not is_known(item) for item in items):
            return UNKNOWN
    return _union(found)


def _union(*groups: Iterable[str | None]) -> Values:
    found = {(one, type(one)): one for group in groups for one in group}
    values = [*found.values()]
    if len(values) <= MOST_VALUES:
        return values
    return [None, *(one for one in values[: MOST_VALUES - 1] if one is not None)]


def _text(name: str, values: Values) -> str:
    return str(values[0]) if len(values) == 1 and values[0] is not None else f"${name}"
