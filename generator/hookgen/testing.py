"""Test a hook with pytest, as each host would run it.

    hook = Hook.beside(__file__)

    def test_it_guards_the_infrastructure() -> None:
        hook.run(shell("terraform destroy")).expect("deny", reason="platform team")

For any other event, pass its model, as in `hook.run(StopInput(stop_hook_active=True))`.
"""

from __future__ import annotations

import os
import shutil
import tempfile
import warnings
import weakref
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from hookgen.files.text import safe_for_a_terminal
from hookgen.project.location import project_of
from hookgen.project.scaffolds import SUFFIXES
from hookgen.runtime import RULES_SUFFIX
from hookgen.simulator.calls import SOME_TEXT, Call
from hookgen.simulator.trial import Trial
from hookgen.simulator.verdicts import Action, Verdict

if TYPE_CHECKING:
    from hookgen_runtime import Input

__all__ = [
    "Call",
    "Hook",
    "Verdict",
    "Verdicts",
    "edit",
    "event",
    "fetch",
    "mcp",
    "prompt",
    "read",
    "shell",
    "tool",
    "write",
]


def shell(command: str, *, result: str | None = None, exit_code: int | None = None) -> Call:
    """The agent is about to run a command or, with `result` or `exit_code`, has run it."""
    result = result if exit_code is None else result or ""
    return Call(kind="shell", subject=command, result=result, exit_code=exit_code)


def write(
    path: str | os.PathLike[str], text: str = SOME_TEXT, *, result: str | None = None
) -> Call:
    """The agent is about to write a whole file, with the host's own tool, or has written it."""
    return Call(kind="edit", subject=os.fspath(path), result=result, new_text=text)


def edit(path: str | os.PathLike[str], old: str, new: str, *, result: str | None = None) -> Call:
    """The agent is about to replace `old` with `new` in a file, or has replaced it."""
    return Call(kind="edit", subject=os.fspath(path), result=result, old_text=old, new_text=new)


def fetch(url: str, *, result: str | None = None) -> Call:
    """The agent is about to fetch a page, or has fetched it. A host with no web tool uses curl."""
    return Call(kind="web", subject=url, result=result)


def read(path: str | os.PathLike[str], *, result: str | None = None) -> Call:
    """The agent is about to read a file or, with `result`, has read it."""
    return Call(kind="read", subject=os.fspath(path), result=result)


def mcp(
    server: str, name: str, arguments: Mapping[str, Any] | None = None, *, result: str | None = None
) -> Call:
    """A call of an MCP server's tool. Each host gets the tool's name in its own spelling."""
    fields = {"tool_input": dict(arguments or {})}
    return Call(kind="mcp", subject=f"{server}/{name}", result=result, fields=fields)


def tool(
    name: str, arguments: Mapping[str, Any] | None = None, *, result: str | None = None
) -> Call:
    """A call of the tool that has exactly this name."""
    return Call(result=result, fields={"tool_name": name, "tool_input": dict(arguments or {})})


def prompt(text: str) -> Call:
    """The user submits a prompt."""
    return Call(fields={"prompt": text})


def event(name: str, **fields: Any) -> Call:
    """Any event by its name, with example values in the fields that are not given."""
    return Call(name, fields=fields)


class Verdicts(Mapping[str, Verdict]):
    """A mapping from each host's name to its `Verdict`."""

    def __init__(self, verdicts: list[Verdict]) -> None:
        self._by_host = {verdict.host: verdict for verdict in verdicts}

    def __getitem__(self, host: str) -> Verdict:
        return self._by_host[host]

    def __iter__(self) -> Iterator[str]:
        return iter(self._by_host)

    def __len__(self) -> int:
        return len(self._by_host)

    def __repr__(self) -> str:
        return "\n".join(map(repr, self.values()))

    @property
    def action(self) -> Action | Literal["mixed"]:
        """The action that all the hosts would take, or "mixed" if they differ."""
        first, *others = (verdict.action for verdict in self.values())
        return first if all(action == first for action in others) else "mixed"

    def expect(self, action: Action, *, reason: str = "", context: str = "") -> None:
        """Fail unless every host would do this. See `Verdict.expect`."""
        __tracebackhide__ = True
        for verdict in self.values():
            verdict.expect(action, reason=reason, context=context)


class Hook:
    """A script or rule file to test. It runs in `cwd`, which is a temporary folder by default.

    Session state lasts as long as this object.
    """

    cwd: Path
    """The folder that the hook runs in. Put the files that a test needs here."""

    def __init__(
        self, script: str | os.PathLike[str], *, cwd: str | os.PathLike[str] | None = None
    ) -> None:
        # A TemporaryDirectory would warn when it is collected, which fails a run with `-W error`.
        scratch = tempfile.mkdtemp(prefix="hookgen-")
        weakref.finalize(self, shutil.rmtree, scratch, ignore_errors=True)
        self.cwd = Path(cwd or Path(scratch, "project")).resolve()
        self.cwd.mkdir(exist_ok=True)
        path = Path(script)
        self._trial = Trial(
            project_of(path), path, self.cwd, Path(scratch, "state"), rehearsal="test"
        )

    @classmethod
    def beside(cls, test_file: str, *, cwd: str | os.PathLike[str] | None = None) -> Hook:
        """The script or rule file next to a test file: `guard.py` for `test_guard.py`."""
        script = Path(test_file).with_name(Path(test_file).name.removeprefix("test_"))
        namesakes = map(script.with_suffix, [*SUFFIXES.values(), RULES_SUFFIX])
        return cls(next(filter(Path.exists, namesakes), script), cwd=cwd)

    def run(self, call: Call | Input, *, hosts: list[str] | None = None) -> Verdicts:
        """Run the hook once per host. The default is the project's hosts that have the event."""
        verdicts = Verdicts(self._trial.run_all(_as_call(call), hosts or []))
        print(safe_for_a_terminal(repr(verdicts)))  # pytest shows it if the test fails
        for doubt in {text for verdict in verdicts.values() for text in verdict.doubts}:
            warnings.warn(safe_for_a_terminal(doubt), stacklevel=2)
        return verdicts

    def run_on(self, host: str, call: Call | Input) -> Verdict:
        """Run the hook as this one host would."""
        return next(iter(self.run(call, hosts=[host]).values()))


def _as_call(call: Call | Input) -> Call:
    if isinstance(call, Call):
        return call
    fields = {name: value for name, value in call.to_dict().items() if value != ""}
    return Call(fields.pop("hook_event_name"), fields=fields)
