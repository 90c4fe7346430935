"""A scripted model on 127.0.0.1 that speaks the four APIs the hosts use.

Each request that offers tools takes the next call of the script. Once the script
is used up, and for side requests such as titles, the answer is the text "done".
"""

from __future__ import annotations

import json
import re
import threading
from collections.abc import Callable, Iterable
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

Json = dict[str, Any]
Call = tuple[str, Any]  # tool name and arguments; a string is a free-form call


def _anthropic(call: Call | None, n: int) -> list[Json]:
    block: Json = {"type": "text", "text": ""}
    delta: Json = {"type": "text_delta", "text": "done"}
    if call:
        block = {"type": "tool_use", "id": f"toolu_{n}", "name": call[0], "input": {}}
        delta = {"type": "input_json_delta", "partial_json": json.dumps(call[1])}
    usage = {"input_tokens": 10, "output_tokens": 1}
    message = {
        "id": f"msg_{n}",
        "type": "message",
        "role": "assistant",
        "model": "mock",
        "content": [],
        "usage": usage,
    }
    return [
        {"type": "message_start", "message": message},
        {"type": "content_block_start", "index": 0, "content_block": block},
        {"type": "content_block_delta", "index": 0, "delta": delta},
        {"type": "content_block_stop", "index": 0},
        {
            "type": "message_delta",
            "delta": {"stop_reason": "tool_use" if call else "end_turn"},
            "usage": usage,
        },
        {"type": "message_stop"},
    ]


def _chat(call: Call | None, n: int) -> list[Json]:
    delta: Json = {"role": "assistant", "content": "done"}
    if call:
        function = {"name": call[0], "arguments": json.dumps(call[1])}
        delta = {
            "role": "assistant",
            "tool_calls": [
                {"index": 0, "id": f"call_{n}", "type": "function", "function": function}
            ],
        }
    chunk = {"id": f"chat_{n}", "object": "chat.completion.chunk", "created": 0, "model": "mock"}
    usage = {"prompt_tokens": 10, "completion_tokens": 1, "total_tokens": 11}
    last = {"index": 0, "delta": {}, "finish_reason": "tool_calls" if call else "stop"}
    return [
        {**chunk, "choices": [{"index": 0, "delta": delta, "finish_reason": None}]},
        {**chunk, "choices": [last], "usage": usage},
    ]


def _responses(call: Call | None, n: int) -> list[Json]:
    item: Json = {
        "type": "message",
        "role": "assistant",
        "id": f"msg_{n}",
        "content": [{"type": "output_text", "text": "done"}],
    }
    if call and isinstance(call[1], str):
        item = {
            "type": "custom_tool_call",
            "call_id": f"call_{n}",
            "name": call[0],
            "input": call[1],
        }
    elif call:
        item = {
            "type": "function_call",
            "call_id": f"call_{n}",
            "name": call[0],
            "arguments": json.dumps(call[1]),
        }
    if call and "::" in call[0]:  # a tool in a namespace
        item["namespace"], item["name"] = call[0].split("::")
    usage = {"input_tokens": 10, "output_tokens": 1, "total_tokens": 11}
    return [
        {"type": "response.created", "response": {"id": f"resp_{n}"}},
        {"type": "response.output_item.done", "item": item},
        {"type": "response.completed", "response": {"id": f"resp_{n}", "usage": usage}},
    ]


def _gemini(call: Call | None, n: int) -> list[Json]:
    part = {"functionCall": {"name": call[0], "args": call[1]}} if call else {"text": "done"}
    candidate = {"content": {"role": "model", "parts": [part]}, "finishReason": "STOP", "index": 0}
    return [
        {
            "candidates": [candidate],
            "usageMetadata": {"promptTokenCount": 10, "totalTokenCount": 11},
        }
    ]


_STREAMS: dict[str, Callable[[Call | None, int], list[Json]]] = {
    "/messages": _anthropic,
    "/chat/completions": _chat,
    "/responses": _responses,
    ":streamGenerateContent": _gemini,
}


def _with_process_id(call: Call | None, request: Json) -> Call | None:
    """Codex numbers a command that is still running. `"session_id": null` stands for the last."""
    if call and isinstance(call[1], dict) and call[1].get("session_id", 0) is None:
        numbers = re.findall(r"session ID (\d+)", json.dumps(request)) or ["0"]
        return call[0], {**call[1], "session_id": int(numbers[-1])}
    return call


def _tools_in_input(request: Json) -> list[Json]:
    """Codex offers a code-mode model its tools in an item of the input."""
    items = (item for item in request.get("input", []) if item.get("type") == "additional_tools")
    return [tool for item in items for tool in item.get("tools", [])]


class Model(ThreadingHTTPServer):
    """Serves `calls` in order and keeps, in `requests`, each request that offered tools."""

    def __init__(self, calls: Iterable[Call]) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.calls = iter(calls)
        self.requests: list[Json] = []
        self.tools: list[Json] = []
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def answer(self, path: str, body: Json) -> tuple[str, str]:
        stream = next((make for end, make in _STREAMS.items() if path.endswith(end)), None)
        if stream is None:  # token counts and Gemini's unstreamed side requests
            return "application/json", json.dumps(
                {"input_tokens": 10, "totalTokens": 10, **_gemini(None, 0)[0]}
            )
        call = None
        if tools := body.get("tools") or _tools_in_input(body):
            self.requests.append({key: value for key, value in body.items() if key != "tools"})
            self.tools = self.tools or tools
            call = _with_process_id(next(self.calls, None), body)
        events = stream(call, len(self.requests))
        if stream is _chat and not body.get("stream"):  # the Copilot SDK asks for whole answers
            choice = {**events[1]["choices"][0], "message": events[0]["choices"][0]["delta"]}
            return "application/json", json.dumps(
                {**events[1], "object": "chat.completion", "choices": [choice]}
            )
        text = "".join(
            (f"event: {e['type']}\n" if "type" in e else "") + f"data: {json.dumps(e)}\n\n"
            for e in events
        )
        return "text/event-stream", text + ("data: [DONE]\n\n" if stream is _chat else "")


class _Handler(BaseHTTPRequestHandler):
    server: Model

    def do_POST(self) -> None:
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        kind, text = self.server.answer(self.path.partition("?")[0], body)
        self.send_response(200)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(text)))
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, format: str, *args: Any) -> None:
        pass
