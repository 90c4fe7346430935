"""One request of OTLP/HTTP in its JSON encoding, and what the collector's response means.

The protocol is at https://opentelemetry.io/docs/specs/otlp/.
"""

from __future__ import annotations

import json
import threading
import time
from email.utils import mktime_tz, parsedate_tz
from http.client import HTTPException
from urllib import request

from .._personal.files import READ_ERRORS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from .backlog import Line
    from .collector import Collector

REQUEST_SECONDS = 10.0
_MOST_RESPONSE_BYTES = 64 << 10
_RETRYABLE = (429, 502, 503, 504)
_INFO, _WARN, _ERROR = (9, "INFO"), (13, "WARN"), (17, "ERROR")


class Response:
    """`status` is 0 if none came."""

    def __init__(self, status: int = 0, headers: Any = None, body: bytes = b"") -> None:
        self.status, self._headers, self._body = status, headers or {}, body

    @property
    def is_confirmation(self) -> bool:
        """Also a partial success, which must not be retried. A network's login page is none."""
        return 200 <= self.status < 300 and "html" not in self._headers.get("Content-Type", "")

    @property
    def is_retryable(self) -> bool:
        return self.status == 0 or self.status in _RETRYABLE

    @property
    def rejected_lines(self) -> int:
        try:
            return int(json.loads(self._body)["partialSuccess"]["rejectedLogRecords"])
        except (*READ_ERRORS, OverflowError):
            return 0

    @property
    def message(self) -> str:
        """The collector's own words, of a failure or of a partial success."""
        try:
            body = json.loads(self._body)
            return str(body.get("message") or body["partialSuccess"]["errorMessage"])
        except READ_ERRORS:
            return ""

    @property
    def retry_after(self) -> float | None:
        """In seconds. The header holds a number of them, or a date."""
        text = self._headers.get("Retry-After", "").strip()
        try:
            date = parsedate_tz(text)
            return max(0.0, mktime_tz(date) - time.time() if date else float(int(text)))
        except (ValueError, OverflowError):
            return None


def post(collector: Collector, lines: Sequence[Line]) -> Response:
    """With these handlers alone no redirect is followed, so a key stays at its own address."""
    opener = request.OpenerDirector()
    opener.add_handler(request.HTTPHandler())
    if collector.url.lower().startswith("https:"):
        opener.add_handler(request.HTTPSHandler())
    if not collector.is_on_this_machine:
        opener.add_handler(request.ProxyHandler())
    headers = {"User-Agent": "hookgen", **collector.headers, "Content-Type": "application/json"}
    sent = request.Request(collector.url, json.dumps(request_body(lines)).encode(), headers)
    responses = [Response()]

    def exchange() -> None:
        try:
            with opener.open(sent, timeout=REQUEST_SECONDS) as got:
                responses.append(Response(got.status, got.headers))  # it counts with no body too
                responses.append(Response(got.status, got.headers, got.read(_MOST_RESPONSE_BYTES)))
        except (OSError, HTTPException, ValueError) as error:
            if not responses[-1].status:
                cause = {"message": str(getattr(error, "reason", error))}
                responses.append(Response(body=json.dumps(cause).encode()))

    # A socket's timeout covers neither the name's lookup nor a response that trickles.
    thread = threading.Thread(target=exchange, daemon=True)
    thread.start()
    thread.join(REQUEST_SECONDS)
    return responses[-1]


def request_body(lines: Sequence[Line]) -> dict[str, Any]:
    """An ExportLogsServiceRequest."""
    scope = {"scope": {"name": "hookgen"}, "logRecords": [_record(line) for line in lines]}
    resource = {"attributes": _attributes({"service.name": "hookgen"})}
    return {"resourceLogs": [{"resource": resource, "scopeLogs": [scope]}]}


def _record(line: Line) -> dict[str, Any]:
    """The body is the line as it was logged. The attributes repeat what people search by."""
    listed = line.call.get("scripts")
    scripts = [one for one in listed if isinstance(one, dict)] if isinstance(listed, list) else []
    decided = [one for one in scripts if one.get("decision") or one.get("would")]
    values = {f"hookgen.{key}": value for key, value in line.call.items()}
    for key in ("rule", "would", "source", "commit"):
        values.setdefault(f"hookgen.{key}", [one[key] for one in decided if one.get(key)])
    values["log.record.uid"] = line.uid  # the same if the line is sent again
    is_notable = any(one.get("would") or one["decision"] != "allow" for one in decided)
    has_failed = any(one.get("failure") for one in scripts)
    number, name = _ERROR if has_failed else _WARN if is_notable else _INFO
    return {
        "timeUnixNano": str(min(round(line.call["time"] * 1000) * 1_000_000, 2**63 - 1)),
        "observedTimeUnixNano": str(time.time_ns()),
        "severityNumber": number,
        "severityText": name,
        "body": _text(line.text),
        "attributes": _attributes(values),
    }


def _attributes(values: dict[str, Any]) -> list[dict[str, Any]]:
    """Of the values that are text or lists of text, and not empty."""
    found: list[dict[str, Any]] = []
    for key, value in values.items():
        if value and isinstance(value, str):
            found.append({"key": key, "value": _text(value)})
        elif value and isinstance(value, list) and all(isinstance(one, str) for one in value):
            found.append({"key": key, "value": {"arrayValue": {"values": [*map(_text, value)]}}})
    return found


def _text(value: str) -> dict[str, str]:
    """Half of a surrogate pair is no UTF-8, and a collector would refuse the whole request."""
    return {"stringValue": value.encode(errors="replace").decode()}
