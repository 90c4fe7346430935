"""Counts how often a turn has been kept going, as a hook's original host would have."""

from __future__ import annotations

from .._personal.state import SessionState

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._wire.tables import Json


def count_repeats(record_path: str, values: Json) -> int:
    """0 at a turn's first stop, and one more at each stop that follows a block."""
    is_repeat = bool(values.get("stop_hook_active"))
    key = f"{record_path} {values.get('agent_id') or ''}"
    try:
        with SessionState(f"{values.get('session_id', '')}\0repeats").edit() as counts:
            count: int = counts.pop(key, 0) + 1 if is_repeat else 0
            counts[key] = count
    except OSError:
        return int(is_repeat)
    return count
