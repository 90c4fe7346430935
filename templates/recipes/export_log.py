#!/usr/bin/env python3
"""Send the log's new lines to an OpenTelemetry collector at the end of each turn."""

from __future__ import annotations

from hookgen_events import StopInput, on_stop
from hookgen_runtime import export_log, run, setting

# The collector's OTLP/HTTP address. Until it is set, nothing is sent.
# Keys belong in each person's OTEL_EXPORTER_OTLP_HEADERS, and never in a file.
ENDPOINT = setting("otlp_endpoint", "")


@on_stop(timeout=10)
def send(event: StopInput) -> None:
    export_log(event, ENDPOINT)


if __name__ == "__main__":
    run(send)
