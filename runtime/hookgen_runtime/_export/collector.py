"""A collector's address, and the headers from the person's environment that it may be given."""

from __future__ import annotations

import hashlib
import re
from collections import namedtuple
from urllib.parse import unquote, urlsplit

from .._personal.files import origin_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

LOGS_PATH = "/v1/logs"
THIS_MACHINE = ("localhost", "127.0.0.1", "::1")
# In each pair, the variable for logs takes the place of the general one.
_HEADERS = ("OTEL_EXPORTER_OTLP_LOGS_HEADERS", "OTEL_EXPORTER_OTLP_HEADERS")
_ENDPOINTS = ("OTEL_EXPORTER_OTLP_LOGS_ENDPOINT", "OTEL_EXPORTER_OTLP_ENDPOINT")
_PORTS = {"http": 80, "https": 443}


class Collector(namedtuple("Collector", "url headers advice")):
    """`advice` is what to tell a user whom the collector does not let in."""

    @property
    def digest(self) -> str:
        """Shows that the address or a key has changed, without keeping the key."""
        return hashlib.sha256(repr((self.url, self.headers)).encode()).hexdigest()[:16]

    @property
    def is_on_this_machine(self) -> bool:
        return urlsplit(self.url).hostname in THIS_MACHINE


def collector_at(
    endpoint: str, manifest: dict[str, Any], variables: Mapping[str, str]
) -> Collector:
    """Raises ValueError for an endpoint or a header that can't be used. It never quotes one."""
    url = endpoint.strip().rstrip("/")
    if any(sign in url for sign in "@?#"):
        raise ValueError(f"otlp_endpoint can't hold a login or a query. Put keys in {_HEADERS[1]}")
    if not _server_of(url) or not re.fullmatch(r"[!-~]+", url):
        raise ValueError(
            "otlp_endpoint must be a URL in ASCII that starts with http:// or https://"
        )
    collector = Collector(url.removesuffix(LOGS_PATH) + LOGS_PATH, {}, f"Set {_HEADERS[1]}.")
    # What `install --env` puts in the entries is committed, so it is not the person's.
    committed = manifest.get("env", {}) if origin_of(manifest) != "user" else {}
    own = {
        name: variables[name].strip()
        for name in (*_HEADERS, *_ENDPOINTS)
        if variables.get(name, "").strip() and name not in committed
    }
    name = next((name for name in _HEADERS if name in own), None)
    if name is None:
        return collector
    named = [own[one] for one in _ENDPOINTS if one in own]
    if named:
        meant = named[:1] if name == _HEADERS[0] else named
        is_meant = _server_of(url) in map(_server_of, meant)
    else:  # OpenTelemetry's default collector is on this machine
        is_meant = collector.is_on_this_machine or origin_of(manifest) == "user"
    if not is_meant:
        advice = f"{name} was not sent, since {_ENDPOINTS[0]} does not name this collector."
        return collector._replace(advice=advice)
    return collector._replace(headers=_headers_in(name, own[name]), advice=f"Check {name}.")


def _server_of(url: str) -> tuple[str, str, int] | None:
    try:
        parts = urlsplit(url)
        usual_port = _PORTS[parts.scheme]
        return (parts.scheme, parts.hostname, parts.port or usual_port) if parts.hostname else None
    except (ValueError, KeyError):
        return None


def _headers_in(variable: str, text: str) -> dict[str, str]:
    headers = {}
    for pair in filter(str.strip, text.split(",")):
        name, equals, value = (unquote(part.strip(), "latin-1") for part in pair.partition("="))
        is_name = re.fullmatch(r"[\w!#$%&'*+.^`|~-]+", name, re.ASCII)
        if not (equals and is_name and re.fullmatch(r"[\t -~\x80-\xff]*", value)):
            raise ValueError(f"{variable} must be like name=value,other=value, on one line")
        headers[name] = value
    return headers
