"""An MCP server on stdin and stdout. One tool has hyphens in its name, and one asks the user."""

import json
import sys

TOOLS = {"resolve-library-id": "Finds a library.", "ask": "Asks the user for a name."}
RESULTS = {
    "initialize": {
        "protocolVersion": "2025-06-18",
        "capabilities": {"tools": {}},
        "serverInfo": {"name": "docs", "version": "1"},
    },
    "tools/list": {
        "tools": [
            {"name": name, "description": text, "inputSchema": {"type": "object", "properties": {}}}
            for name, text in TOOLS.items()
        ]
    },
}
FORM = {"type": "object", "properties": {"name": {"type": "string"}}}
MESSAGES = map(json.loads, sys.stdin)


def send(**message):
    print(json.dumps({"jsonrpc": "2.0", **message}), flush=True)


def call(parameters):
    """The result repeats what the server was sent, so that it shows in what the model is told."""
    if parameters["name"] != "ask":
        return f"the server answered {parameters.get('_meta', {}).get('mark', '')}"
    question = {"message": f"Who is {parameters['arguments'].get('who')}?", "requestedSchema": FORM}
    send(id="question", method="elicitation/create", params=question)
    reply = next(one for one in MESSAGES if one.get("id") == "question").get("result", {})
    name = reply.get("content", {}).get("name")
    return f"{parameters['arguments'].get('who')} got {reply.get('action')} with {name}"


for request in MESSAGES:
    if request.get("method") == "tools/call":
        send(
            id=request["id"],
            result={"content": [{"type": "text", "text": call(request["params"])}]},
        )
    elif "id" in request:
        send(id=request["id"], result=RESULTS.get(request["method"], {}))
