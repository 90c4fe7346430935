"""What one file of `hookgen record` holds."""

from hookgen.errors import HookgenError
from hookgen.files.json_text import Json
from hookgen.runtime import RECORDING_FORMAT

RECORDING_KEYS = {"format": int, "event": str, "host": str, "payload": dict}


def checked_recording(call: object, name: str) -> Json:
    kinds = RECORDING_KEYS.items()
    whole = call if isinstance(call, dict) and call.get("format") == RECORDING_FORMAT else {}
    if all(isinstance(whole.get(key), kind) for key, kind in kinds):
        return whole
    raise HookgenError(
        f"{name} is not a recording in format {RECORDING_FORMAT}. Remove it, or upgrade hookgen."
    )
