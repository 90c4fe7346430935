"""A collector on 127.0.0.1. OpenTelemetry's own protobuf definitions read and write its bodies."""

import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from google.protobuf import json_format
from opentelemetry.proto.collector.logs.v1.logs_service_pb2 import (
    ExportLogsServiceRequest,
    ExportLogsServiceResponse,
)

HANG, DISCONNECT = "hang", "disconnect"


def parsed(body):
    """It must also be spelt as protobuf spells it, which is stricter than what protobuf reads."""
    request = json_format.Parse(body, ExportLogsServiceRequest())
    assert json_format.MessageToDict(request, use_integers_for_enums=True) == json.loads(body)
    return request


def records_in(request):
    scopes = (scope for logs in request.resource_logs for scope in logs.scope_logs)
    return [record for scope in scopes for record in scope.log_records]


def attributes(record):
    return {
        one.key: one.value.string_value or [v.string_value for v in one.value.array_value.values]
        for one in record.attributes
    }


def partial_success(rejected, message):
    partial = {"rejected_log_records": rejected, "error_message": message}
    return 200, {}, json_format.MessageToJson(ExportLogsServiceResponse(partial_success=partial))


def wait_until(condition):
    end = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < end, "it never happened"
        time.sleep(0.02)


class Collector(ThreadingHTTPServer):
    """Gives each of `answers` once, and then success. An answer is (status, headers, body).

    A request that holds the word "poison" always gets `answer_to_poison`, if that is set.
    """

    answer_to_poison = None

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.answers, self.requests, self.accepted = [], [], []
        self.released = threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.released.set()
        self.shutdown()
        self.server_close()

    @property
    def calls(self):
        return [json.loads(record.body.string_value) for record in self.accepted]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server = self.server
        self.records = records_in(parsed(self.rfile.read(int(self.headers["Content-Length"]))))
        assert self.records and self.headers["Content-Type"] == "application/json"
        answer = server.answers.pop(0) if server.answers else None
        if any("poison" in record.body.string_value for record in self.records):
            answer = answer or server.answer_to_poison
        server.requests.append(self)
        if answer == HANG:
            server.released.wait()
        if answer in (HANG, DISCONNECT):
            return
        server.accepted += [] if answer else self.records
        status, headers, body = answer or (200, {}, "{}")
        self.send_response(status)
        for name, value in {"Content-Type": "application/json", **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body.encode())

    def do_GET(self):  # what a redirect that was followed would become
        self.server.requests.append(self)
        self.send_error(405)

    def log_message(self, *_):
        pass
