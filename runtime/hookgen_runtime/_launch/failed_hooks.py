"""Handles a hook that failed: reports it, answers by its policy, and lets the agent repair it."""

from __future__ import annotations

from .._call.failure_policy import answer_for_failure
from .._call.failures import definition, describe
from .._call.models import ToolInput
from .advice import own_command
from .mending import files_to_mend, how_to_mend, is_mending
from .stdio import tell_the_tool, warn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from .._call.dispatch import Dispatch
    from .._call.failures import Failure
    from .._wire.tables import Json


def report(
    source: Callable[..., Any] | str, error: BaseException, *, unreadable: bool = False
) -> Failure:
    """Write the failure of a handler, or of the script at a path, to stderr."""
    failure, trace = describe(source, error, unreadable=unreadable)
    warn("".join([failure.sentence, "\n", *trace]).rstrip())
    tell_the_tool("failure", vars(failure))
    return failure


def fail(
    dispatch: Dispatch,
    source: Callable[..., Any] | str,
    error: BaseException,
    policy: str | None,
    *,
    at_import: bool = False,
) -> None:
    """Apply the failure policy for a handler, or for the script at a path."""
    failure = report(source, error, unreadable=error is dispatch.read_error)
    if policy != "ignore" and dispatch.mode_of_whole(dispatch.script) == "warn":
        policy = "warn"
    answer = answer_for_failure(dispatch, policy, failure)
    reasons = [name for name in answer if "explains" in dispatch.table["output"][name]]
    advice, files = how_to_disable(dispatch, dispatch.script), []
    if reasons and dispatch.is_readable and issubclass(dispatch.model, ToolInput):
        path = definition(source)[0]
        advice = advice and how_to_mend(path, dispatch.cwd) + advice
        files = files_to_mend(path, error, at_import=at_import)
    answer |= {name: answer[name] + advice for name in reasons}
    if files and lets_mend(dispatch, files, answer):
        answer = answer_for_failure(dispatch, "warn", failure)
    dispatch.mark("failure", failure.sentence)
    dispatch.mark("answer", answer)


def how_to_disable(dispatch: Dispatch, script: str) -> str:
    """Follows the reason of a guard that failed. The model reads it, and is to pass it on."""
    if dispatch.disabled is None:
        return ""
    command = own_command(dispatch.cwd, "disable", script)
    return f"\nTo go on without it, the user can run `{command}`."


def lets_mend(dispatch: Dispatch, files: list[str], refusal: Json) -> bool:
    """Whether the call only reads or edits the files of a broken hook.

    If a later rewrite makes it do anything else, `refusal` is sent after all.
    """
    is_let_through = is_mending(dispatch.tool_in(dispatch._values), files)
    if is_let_through:
        dispatch.mark("mending", [files, refusal])
    return is_let_through
