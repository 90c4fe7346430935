"""Decides what is answered in place of a handler that failed, from its `on_error`."""

from __future__ import annotations

from .._wire.json_rules import fill

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._wire.tables import Denial, EventTable, Json
    from .call import HookCall
    from .failures import Failure


def denies_at_start(event: EventTable, policy: str | None) -> bool:
    """Whether a script with this policy needs an entry that denies when the launcher can't start.

    Such an entry can't see that it is looping, so it never keeps an agent going.
    """
    denial = event.get("denial", {})
    return _denies(denial, policy) and "unless" not in denial


def _denies(denial: Denial, policy: str | None) -> bool:
    is_wanted = policy == "deny" or (policy is None and denial.get("by_default", False))
    return is_wanted and "answer" in denial


def strictest(policies: list[str | None]) -> str | None:
    """None is the event's default. With no policy at all it is "warn", which never denies."""
    return next((one for one in ("deny", None, "ignore") if one in policies), "warn")


def answer_for_failure(call: HookCall, policy: str | None, failure: Failure) -> Json:
    """A deny, a message for the user, or under "ignore" nothing."""
    denial = call.table.get("denial", {})
    if policy == "ignore":
        return {}
    # A Stop hook that stays broken must not keep the agent going for ever.
    may_loop = "unless" in denial and (call.read_error or call._as_sent.get(denial["unless"]))
    if _denies(denial, policy) and not may_loop:
        words = {"place": failure.place, "failure": failure.sentence}
        return {name: fill(value, words) for name, value in denial.get("answer", {}).items()}
    return {"system_message": failure.sentence} if "system_message" in call.table["output"] else {}
