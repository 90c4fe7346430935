"""Runs one adopted hook for one event, and gives its answer in neutral terms."""

from __future__ import annotations

import json
import os
import sys

from .._call.dispatch import denies_at_start
from .._files.git import roots_above
from .._launch.deadlines import Overdue
from .._launch.folder import MANIFEST
from .._launch.stdio import warn
from .._wire.dialect import spelt_event
from .._wire.json_rules import fault, merge, replaced
from .starting import process_of, same_anywhere, start_folder, variables_of, words_of
from .translation import NoPlace, Translator

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._call.dispatch import Dispatch
    from .._call.models import Input, Output
    from .._wire.tables import Catalog, Json
    from .records import Record
    from .rulings import Ruling
    from .tables import Home

_REFUSES = 2
_LONGEST_COMPLAINT = 300


class Runner:
    """A handler that plays the part of `host`, the hook's home."""

    def __init__(self, dispatch: Dispatch, record: Record, host: str, home: Home) -> None:
        self.record, self.host, self.home = record, host, home
        self.form = record.form_in(home)
        self.path = os.path.join(os.path.dirname(record.path), record.name)  # for a failure's text
        self._dispatch = dispatch
        catalog = dispatch.model._catalog
        self._catalog: Catalog = {**catalog, "hosts": {**home.get("hosts", {}), **catalog["hosts"]}}
        self._outputs = dispatch.model._event["output"]

    def _values(self) -> Json:
        """The call as this hook is to see it, which an earlier hook may have changed.

        Most hosts give every hook the first arguments, so that no rewrite hides them from a guard.
        The hook then runs again to judge the final ones. A changed result always stands, or a later
        hook could bring back what was redacted.
        """
        now, sent = self._dispatch._values, self._dispatch._as_sent
        needed = self.home["starting"]["sees_changes"]
        sees_changes = needed is not None and needed.items() <= (self.record.group or {}).items()
        sees_changes = sees_changes or bool(self._dispatch.repeats)
        if sees_changes or now.get("tool_input") is sent.get("tool_input"):
            return now
        return sent

    def _translator(self) -> Translator:
        caller = self._dispatch.caller.host
        return Translator(self._catalog, caller, self._values(), self.host, self.home, self.form)

    @property
    def sees_whole_call(self) -> bool:
        """Otherwise it is given a call for each file."""
        return self._translator().is_home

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
        # Its home would count the blocks in a row, and end them. The caller may do neither.
        if not translator.is_home and "stop_hook_active" in event._event["input"]:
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
        from .rulings import refusal

        answer = self._in_neutral_terms(self._ruling(translator, call), translator.is_home)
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

    def _ruling(self, translator: Translator, call: Json) -> Ruling:
        from .._call.failures import way_out
        from .rulings import Ruling, refusal, rule_on

        table, name = self.form["answer"], self.record.name
        status, stdout, stderr = self._run(translator, call)
        sys.stderr.write(stderr)
        ruling = rule_on(table, status, stdout, stderr)
        is_void = ruling.reading is not None and ruling.reading.is_void
        has_failed = is_void or ruling.trouble in ("timeout", "status", "no reason")
        has_refused = "refusal" in table and table["refusal"].items() <= ruling.obeyed.items()
        # Some hosts take a crash for a refusal. It is one here too, and is logged as a crash.
        refuses_by_crash = has_refused and ruling.reading is None and status not in (0, _REFUSES)
        needs_answer = self._catalog["hosts"][self.host].get("always_answer", False)
        is_unsound = has_failed or bool(status) or (needs_answer and not stdout.strip())
        failure = _failure(status, stderr.strip() or stdout, self.record.seconds_in(self.home))
        if refuses_by_crash or (self._fails_closed and is_unsound and not has_refused):
            hint = "" if self._dispatch.disabled is None else way_out(name)
            refused = Ruling(refusal(table, f"The hook {name} failed: {failure}{hint}"))
            answer = self._in_neutral_terms(refused, translator.is_home)
            is_mending = self._dispatch.lets_mend(self._own_files(), answer)
            self._dispatch.fail(self.path, failure, "warn" if is_mending else "ignore")
            return Ruling({}) if is_mending else refused
        if has_failed:
            self._dispatch.fail(self.path, failure, "warn")
        elif status and ruling.obeyed == table.get("refusal"):  # the status came with no reason
            return Ruling(refusal(table, f"The hook {name} exited with status {status}."))
        return ruling

    def _own_files(self) -> list[str]:
        """Its record, and the scripts that its command names."""
        starting, entry = self.home["starting"], self.record.entry
        root = _root_of(os.path.dirname(os.path.dirname(self.record.path)))
        folder = start_folder(starting, entry, root, root)
        words = same_anywhere(words_of(starting, entry)).split()
        named = [os.path.join(base, word) for base in (root, folder) for word in words]
        scripts = [path for path in named if os.path.basename(path) == self.record.name]
        return [self.record.path, *scripts]

    @property
    def _fails_closed(self) -> bool:
        wanted = self.home["starting"]["fail_closed"]
        is_asked = bool(wanted) and wanted.items() <= self.record.entry.items()
        return is_asked and denies_at_start(self._dispatch.model._event, "deny")

    def _run(self, translator: Translator, call: Json) -> tuple[int | None, str, str]:
        from .children import run_child

        dispatch, entry, starting = self._dispatch, self.record.entry, self.home["starting"]
        root = _root_of(os.path.dirname(os.path.dirname(self.record.path)))
        is_same_form = spelt_event(self._catalog, dispatch.payload) == self.form["name"]
        is_as_sent = translator.is_home and is_same_form and self._values() is dispatch._as_sent
        environment, folder = dict(os.environ), os.getcwd()
        if not translator.is_home:
            # Scripts that serve several hosts tell them by variables, and must find their home's.
            for name in starting["foreign_variables"]:
                environment.pop(name, None)
            environment |= dict.fromkeys(self._catalog["hosts"][self.host]["environment"], "1")
            folder = root
        folder = call.get("cwd", "") if starting["follows_cd"] else folder
        return run_child(
            process_of(starting, entry, root),
            dispatch.payload if is_as_sent else translator.payload(call),
            start_folder(starting, entry, root, folder),
            environment | variables_of(starting, entry, root, call.get("session_id", "")),
            self.record.seconds_in(self.home),
        )

    def _in_neutral_terms(self, ruling: Ruling, is_home: bool) -> Json:
        """What the neutral fields can hold. At home the rest is passed on in the host's words."""
        rules = {name: field.get("rule", {}) for name, field in self._outputs.items()}
        answer = {k: v for k, v in ruling.obeyed.items() if k in rules and not fault(rules[k], v)}
        reading, beyond = ruling.reading, ruling.obeyed.keys() - answer.keys()
        if reading is None or reading.is_void:
            return answer
        if not is_home:
            routine = self.home["routine_answer"].items()
            answer = {k: v for k, v in answer.items() if (k, v) not in routine}
            for name in beyond:
                warn(f"{self.record.name}: this host has nothing like its {name}.")
                answer |= {name: "ask"} if "ask" in self._outputs[name].get("order", ()) else {}
            return answer
        own = [
            path for path in reading.values if reading.keys[path].get("field") in (None, *beyond)
        ]
        parents = {path[:-1] for path in own if "stamp" not in reading.keys[path]}
        verbatim: Json = {}
        for path in (path for path in own if path[:-1] in parents):
            verbatim = replaced(verbatim, ".".join(path), reading.values[path])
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
