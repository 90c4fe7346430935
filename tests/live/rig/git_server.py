"""Serves one repository on loopback, read only, so that a host can install from a URL."""

from __future__ import annotations

import os
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

PORT = 8418  # no other process is in the rig's network


def serve_repository(repository: Path) -> None:
    """At http://127.0.0.1:8418/pack.git. Git's own CGI program does the work."""

    class Backend(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            path, _, query = self.path.removeprefix("/pack.git").partition("?")
            request = {
                "PATH": os.environ["PATH"],
                "GIT_PROJECT_ROOT": str(repository),
                "GIT_HTTP_EXPORT_ALL": "1",
                "PATH_INFO": path,
                "QUERY_STRING": query,
                "REQUEST_METHOD": self.command,
                "CONTENT_TYPE": self.headers.get("Content-Type", ""),
                "HTTP_CONTENT_ENCODING": self.headers.get("Content-Encoding", ""),
            }
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            done = subprocess.run(
                ["git", "http-backend"], input=body, env=request, capture_output=True, check=False
            )
            self.wfile.write(b"HTTP/1.0 200 OK\r\n" + done.stdout)

        def do_GET(self) -> None:
            self.do_POST()

        def log_message(self, format: str, *args: Any) -> None:
            pass

    server = ThreadingHTTPServer(("127.0.0.1", PORT), Backend)
    threading.Thread(target=server.serve_forever, daemon=True).start()
