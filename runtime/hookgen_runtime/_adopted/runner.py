"""Runs one adopted hook for one event, and gives its answer in neutral terms."""

from __future__ import annotations

import json
import os
import re
import sys

from .._call.failure_policy import denies_at_start
from .._call.jobs import Overdue
from .._emulation.commands import (
    command_words,
    normalized_command,
    process_arguments,
    start_folder,
    variables_of,
)
from .._files.git import roots_above
from .._launch.stdio import warn
from .._location import MANIFEST
from .._wire.json_rules import fault, merge, replaced
from .._wire.payloads import spelt_event
from .translation import NoPlace, Translator

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._call.dispatch import Dispatch
    from .._call.models import Input, Output
    from .._emulation.outputs import Interpretation
    from .._emulation.tables import HostProfile
    from .._wire.tables import Json
    from .records import Record

_REFUSES = 2
_LONGEST_COMPLAINT, _SEARCHED_COMPLAINT = 300, 2000
# A shell or Python that can't run a script also exits with 2. Each pattern's group is the file.
_UNRUNNABLE = (
    r"(?m)^(.+?): (?:line )?\d+: (?:[Ss]yntax error|unexpected EOF|Bad substitution)",
    r"(?m)^.+?: \d+: (.+?): Syntax error",  # dash, of a file that the script reads with `.`
    r"(?m)^(.+?): \d+: set: Illegal option",
    r"(?m): (?:can't open file '|0: (?:cannot|Can't) open )(.+?)(?:'|: No such|$)",
)


class Runner:
    """A handler that runs the hook as `host`, its original host, would."""

    def __init__(self, dispatch: Dispatch, record: Record, host: str, profile: HostProfile) -> None:
        self.record, self.host, self.profile = record, host, profile
        self.form = record.form_in(profile)
        self.path = os.path.join(os.path.dirname(record.path), record.name)  # for a failure's text
        self._dispatch = dispatch
        self._catalog = dispatch.model._catalog
        self._outputs = dispatch.model._event["output"]

    def _values(self) -> Json:
        """The call as this hook is to see it, which an earlier hook may have changed.

        Most hosts give every hook the first arguments, so that no rewrite hides them from a guard.
        The hook then runs again to judge the final ones. A changed result always stands, or a later
        hook could bring back what was redacted.
        """
        now, sent = self._dispatch._values, self._dispatch._as_sent
        needed = self.profile["starting"]["sees_changes"]
        sees_changes = needed is not None and needed.items() <= (self.record.group or {}).items()
        sees_changes = sees_changes or bool(self._dispatch.repeats)
        if sees_changes or now.get("tool_input") is sent.get("tool_input"):
            return now
        return sent

    def _translator(self) -> Translator:
        caller = self._dispatch.caller.host
        return Translator(self._catalog, caller, self._values(), self.host, self.profile, self.form)

    @property
    def sees_whole_call(self) -> bool:
        """Otherwise it is given a call for each file."""
        return self._translator().is_native

    def wanted_calls(self) -> set[int]:
        """The positions of the calls that its matcher selects."""
        translator, matcher = self._translator(), self.record.matcher
        return {
            i for i, call in enumerate(translator.calls()) if translator.is_wanted(call, matcher)
        }

    def __call__(self, event: Input) -> Output | None:
        translator, repeats = self._translator(), {}
        if self._values() is not self._dispatch._values:
            self._dispatch.mark("saw the first input", None)
        # The original host would count blocks in a row and limit them. The caller may not.
        if not translator.is_native and "stop_hook_active" in event._event["input"]:
            from .repeats import count_repeats

            count = count_repeats(self.record.path, self._values())
            if 0 < self.form["most_blocks"] <= count:
                return None
            repeats = {"loop_count": count}
        answers = [
            self._answer(translator, call | repeats)
            if translator.is_wanted(call, self.record.matcher)
            else {}
            for call in translator.calls()
        ]
        answer = merge(self._outputs, answers)
        for name, value in list(answer.items()):
            # An allow for one file of a patch is none for the others.
            is_allow = value == "allow" and "order" in self._outputs[name]
            if is_allow and not all(name in one for one in answers):
                del answer[name]
        return event._output.from_dict(answer) if answer else None

    def _answer(self, translator: Translator, call: Json) -> Json:
        from .._emulation.outputs import refusal

        answer = self._in_neutral_terms(
            self._run_and_interpret(translator, call), translator.is_native
        )
        for name, field in self._outputs.items():
            if name in answer and field.get("replaces") == "tool_response":
                answer[name] = translator.changed_result(call, answer[name])
            elif name in answer and field.get("replaces") == "tool_input":
                try:
                    answer[name] = translator.changed_input(call, answer[name])
                except NoPlace:
                    why = "changed this call, but this tool has no place for the change."
                    return refusal(self.form["answer"], f"The hook {self.record.name} {why}")
        return {name: value for name, value in answer.items() if value is not None}

    def _run_and_interpret(self, translator: Translator, call: Json) -> Interpretation:
        from .._emulation.outputs import Interpretation, interpret_output, refusal
        from .._launch.failed_hooks import fail, how_to_disable, lets_mend

        table, name = self.form["answer"], self.record.name
        status, stdout, stderr = self._run(translator, call)
        sys.stderr.write(stderr)
        result = interpret_output(table, status, stdout, stderr)
        is_void = result.parsed is not None and result.parsed.is_void
        has_failed = is_void or result.problem in ("timeout", "status", "no reason")
        has_refused = "refusal" in table and table["refusal"].items() <= result.obeyed.items()
        # Some hosts take a crash for a refusal. It is one here too, and is logged as a crash.
        broken = self._unrunnable_files(stderr) if status == _REFUSES else []
        is_crash = bool(broken) or status not in (0, _REFUSES)
        refuses_by_crash = has_refused and result.parsed is None and is_crash
        needs_answer = self._catalog["hosts"][self.host].get("always_answer", False)
        is_unsound = has_failed or bool(status) or (needs_answer and not stdout.strip())
        failure = _failure(status, stderr.strip() or stdout, self.record.seconds_in(self.profile))
        if refuses_by_crash or (self._fails_closed and is_unsound and not has_refused):
            hint = how_to_disable(self._dispatch, name)
            refused = Interpretation(refusal(table, f"The hook {name} failed: {failure}{hint}"))
            answer = self._in_neutral_terms(refused, translator.is_native)
            is_mending = lets_mend(self._dispatch, [*self._own_files(), *broken], answer)
            fail(self._dispatch, self.path, failure, "warn" if is_mending else "ignore")
            return Interpretation({}) if is_mending else refused
        if has_failed:
            fail(self._dispatch, self.path, failure, "warn")
        elif status and result.obeyed == table.get("refusal"):  # the status came with no reason
            return Interpretation(refusal(table, f"The hook {name} exited with status {status}."))
        return result

    def _own_files(self) -> list[str]:
        """Its record, and the scripts that its command names."""
        starting, entry = self.profile["starting"], self.record.entry
        root = _root_of(os.path.dirname(os.path.dirname(self.record.path)))
        folder = start_folder(starting, entry, root, root)
        words = normalized_command(command_words(starting, entry)).split()
        named = [os.path.join(base, word) for base in (root, folder) for word in words]
        scripts = [path for path in named if os.path.basename(path) == self.record.name]
        return [self.record.path, *scripts]

    def _unrunnable_files(self, stderr: str) -> list[str]:
        """The hook's script, or files beside it, that an interpreter says it could not run.

        A hook may also quote such an error about the user's code, as the reason for a real deny.
        """
        complaint = stderr[-_SEARCHED_COMPLAINT:]
        names = [name for pattern in _UNRUNNABLE for name in re.findall(pattern, complaint)]
        if not names:
            return []
        root = _root_of(os.path.dirname(os.path.dirname(self.record.path)))
        start = start_folder(self.profile["starting"], self.record.entry, root, root)
        scripts = [os.path.realpath(path) for path in self._own_files()[1:]]
        folders = {os.path.dirname(path) for path in scripts} - {os.path.realpath(root)}
        paths = (os.path.realpath(os.path.join(start, name)) for name in names if "\0" not in name)
        return [path for path in paths if path in scripts or os.path.dirname(path) in folders]

    @property
    def _fails_closed(self) -> bool:
        wanted = self.profile["starting"]["fail_closed"]
        is_asked = bool(wanted) and wanted.items() <= self.record.entry.items()
        return is_asked and denies_at_start(self._dispatch.model._event, "deny")

    def _run(self, translator: Translator, call: Json) -> tuple[int | None, str, str]:
        from .._emulation.processes import run_child

        dispatch, entry, starting = self._dispatch, self.record.entry, self.profile["starting"]
        root = _root_of(os.path.dirname(os.path.dirname(self.record.path)))
        is_same_form = spelt_event(self._catalog, dispatch.payload) == self.form["name"]
        is_as_sent = translator.is_native and is_same_form and self._values() is dispatch._as_sent
        environment, folder = dict(os.environ), os.getcwd()
        if not translator.is_native:
            # Scripts tell hosts apart by variables, and must find only the original host's.
            for name in starting["foreign_variables"]:
                environment.pop(name, None)
            environment |= dict.fromkeys(self._catalog["hosts"][self.host]["environment"], "1")
            folder = root
        folder = call.get("cwd", "") if starting["follows_cd"] else folder
        return run_child(
            process_arguments(starting, entry, root),
            dispatch.payload if is_as_sent else translator.payload(call),
            start_folder(starting, entry, root, folder),
            environment | variables_of(starting, entry, root, call.get("session_id", "")),
            self.record.seconds_in(self.profile),
        )

    def _in_neutral_terms(self, result: Interpretation, is_native: bool) -> Json:
        """What the neutral fields can hold. The original host also gets the rest, unchanged."""
        rules = {name: field.get("rule", {}) for name, field in self._outputs.items()}
        answer = {k: v for k, v in result.obeyed.items() if k in rules and not fault(rules[k], v)}
        parsed, beyond = result.parsed, result.obeyed.keys() - answer.keys()
        if parsed is None or parsed.is_void:
            return answer
        if not is_native:
            routine = self.profile["routine_answer"].items()
            answer = {k: v for k, v in answer.items() if (k, v) not in routine}
            for name in beyond:
                warn(f"{self.record.name}: this host has nothing like its {name}.")
                answer |= {name: "ask"} if "ask" in self._outputs[name].get("order", ()) else {}
            return answer
        own = [path for path in parsed.values if parsed.keys[path].get("field") in (None, *beyond)]
        parents = {path[:-1] for path in own if "stamp" not in parsed.keys[path]}
        verbatim: Json = {}
        for path in (path for path in own if path[:-1] in parents):
            verbatim = replaced(verbatim, ".".join(path), parsed.values[path])
        self._dispatch.replay([("verbatim", verbatim), ("answer", {})] if verbatim else [])
        return answer


def _failure(status: int | None, stderr: str, seconds: float) -> BaseException:
    if status is None:
        return Overdue(seconds)
    if status == 0:
        return ChildProcessError("it gave no answer that its own host would take")
    end = " ".join(stderr[-_LONGEST_COMPLAINT:].split())
    return ChildProcessError(f"it exited with status {status}" + f'. It said: "{end}"' * bool(end))


def _root_of(folder: str) -> str:
    """The project's root. In a repository it is found even while the manifest has a conflict."""
    for root in roots_above(folder):
        return root
    with open(os.path.join(folder, MANIFEST), "rb") as file:
        way_up = os.path.relpath(".", json.load(file)["folder"])
    return os.path.normpath(os.path.join(folder, way_up))
