"""The launcher's part of `allow`: it lifts a rule, spends the exception, and records a denial.

This is loaded only once a hook has objected. A rule is lifted as its answer comes in, so that the
other hooks go on as if it had not matched. The exception is spent at the end, under a lock, and
only if nothing else refuses the call.
"""

from __future__ import annotations

import hashlib
import json
import os
import time

from .._call.jobs import OwnSeconds
from .._personal.exceptions import Delivery, Exceptions
from .._personal.files import PersonalFiles
from .._personal.log import kept, without_file_contents, without_quotes
from .._wire.json_rules import holds, merge, strings
from .advice import own_command

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._call.dispatch import Dispatch
    from .._call.jobs import Steps
    from .._wire.tables import Json
    from .._wire.tool import Tool
    from .entry import Entry

DECISION, REASON = "permission_decision", "permission_decision_reason"
_FILE_SECONDS = OwnSeconds(2)
_LONGEST_SHOWN = 3000


def _arguments_that_count(tool: Tool) -> object:
    """The arguments that count besides the command. A model words the others anew each time.

    Where the tool view has no meaning for a tool's arguments, all of them count.
    """
    arguments = tool._values.get("tool_input")
    given = arguments.items() if isinstance(arguments, dict) else ()
    switches = sorted(name for name, value in given if value is True)  # as to leave the sandbox
    if tool.command:
        return switches
    if tool.kind == "edit" and any(edit.old_text or edit.new_text for edit in tool.edits):
        texts = strings(arguments, *tool._entry.get("patch", ()), *tool._entry.get("diff", ()))
        return tool.paths, tool.edits, texts, switches
    if tool.kind == "read" and tool.paths:
        return tool.paths
    return tool.urls if "urls" in tool._entry and tool.kind == "web" and tool.urls else arguments


def _shown(tool: Tool) -> str:
    text = without_file_contents(tool.command) or " ".join(tool.urls)
    if not text and tool.kind in ("edit", "read"):
        return ", ".join(kept(path, tool.cwd, is_path=True) for path in tool.paths)
    text = text or json.dumps(tool._values.get("tool_input"), ensure_ascii=False)
    return kept(text, tool.cwd, longest=_LONGEST_SHOWN)


class AllowOnce:
    """For one call of a tool, at an event that can deny it."""

    def __init__(self, entry: Entry, dispatch: Dispatch) -> None:
        self._dispatch, tool = dispatch, dispatch.tool
        files = PersonalFiles.for_call(entry.folder, entry.manifest, dispatch.cwd)
        if not os.path.isabs(files.exceptions):  # with no home folder, it would be a repository's
            raise FileNotFoundError(files.exceptions)
        self._exceptions = Exceptions(files.exceptions)
        self._is_permitted = files.origin != "managed" or entry.manifest.get("exceptions") is True
        name = min(tool._entry.get("aliases") or [tool.name]) if tool.command else tool.name
        server = dispatch._as_sent.get("mcp_server")
        text = json.dumps([name, server, tool.cwd, _arguments_that_count(tool)], sort_keys=True)
        digest = hashlib.sha256(text.encode())
        digest.update(tool.command.encode(errors="surrogatepass"))  # as JSON, a long one is slow
        self._delivery = Delivery(
            digest.hexdigest(),
            tool.kind,
            dispatch.session_id,
            dispatch._as_sent.get("tool_use_id") or "",
            dispatch._as_sent.get("parent_tool_use_id") or "",
            " ".join([entry.folder, *entry.arguments.hosts, dispatch.event]),
        )
        self._denial: Json | None = None

    def _refuses(self, decision: str | None) -> bool:
        """An `ask` refuses where the host can't ask."""
        return decision == "deny" or any(
            holds(rule["when"], {DECISION: decision})
            and rule.get("set", {}).get(DECISION) == "deny"
            for rule in (self._dispatch.wire.get("equivalents", ()) if decision == "ask" else ())
        )

    def lifts(self, rule: str, decision: str) -> bool:
        is_liftable = self._is_permitted and self._refuses(decision)
        return is_liftable and self._exceptions.grant_for(self._delivery, rule) is not None

    def _decision(self) -> str | None:
        return merge(self._dispatch.table["output"], self._dispatch._answers).get(DECISION)

    def settle(self) -> Steps:
        """After the last hook."""
        dispatch = self._dispatch
        lifted = [one for _, one in dispatch.verdicts() if one.get("is_excepted")]
        rules = list(dict.fromkeys(one["rule"] for one in lifted))
        refusing = [(name, v) for name, v in dispatch.verdicts() if self._refuses(v["decision"])]
        if lifted and not self._refuses(self._decision()):
            reasons, _ = yield (
                (lambda: self._exceptions.spend(self._delivery, rules)),
                _FILE_SECONDS,
            )
            if reasons:
                self._let_through(reasons)
                return
            for verdict in lifted:
                dispatch.add_answer({DECISION: verdict["would"], REASON: verdict["reason"]})
            refusing = [one for one in dispatch.verdicts() if one[1] in lifted]
        if self._refuses(self._decision()):
            self._prepare_denial(refusing)

    def _let_through(self, reasons: dict[str, str]) -> None:
        """Another rule's `allow` would skip the host's prompt, which the user did not ask for."""
        for answer in self._dispatch._answers:
            if answer.get(DECISION) == "allow":
                for name in (DECISION, REASON, "updated_permissions"):
                    answer.pop(name, None)
        for rule, reason in reasons.items():
            self._dispatch.mark("allowed", [rule, reason])

    def _prepare_denial(self, refusing: list[tuple[str, Json]]) -> None:
        dispatch, obstacle = self._dispatch, ""
        history = dispatch.history
        # The answer that stands in for a failure follows the failure in the history.
        failures = (
            after for (kind, _), (_, after) in zip(history, history[1:]) if kind == "failure"
        )
        if not self._is_permitted:
            obstacle = "a managed hook denied it, and that policy permits no exceptions"
        elif not refusing or any(answer.get(DECISION) == "deny" for answer in failures):
            obstacle = "a hook failed. Fix that hook, or use `disable`"
        elif self._decision() == "ask":  # the host can't ask, so this is how the user answers
            command = own_command(dispatch.cwd, "allow", "--reason", "TEXT")
            hint = f"The user can allow this call once, with `{command}`."
            dispatch.add_answer({DECISION: "ask", REASON: hint})
        verdicts = sorted((one for _, one in refusing), key=lambda one: one["decision"] == "ask")
        rules = {} if obstacle else {one["rule"]: one["reason"] for one in verdicts}
        self._denial = {"call": self._delivery.call, "rules": rules, "obstacle": obstacle}

    def record_denial(self) -> Steps:
        """After the answer, since masking is slow."""
        if self._denial:
            denial = self._denial
            yield (lambda: self._record(denial)), _FILE_SECONDS

    def _record(self, denial: Json) -> None:
        dispatch, tool = self._dispatch, self._dispatch.tool
        rules = {rule: without_quotes(text, dispatch) for rule, text in denial["rules"].items()}
        shown = {"tool": tool.name, "text": _shown(tool), "cwd": tool.cwd, "rules": rules}
        self._exceptions.record_denial({**denial, **shown, "time": time.time()})
