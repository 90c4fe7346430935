"""Lines of transcripts, cut down from what the real hosts write."""

import json

TIME = "2026-03-01T10:00:00.000Z"


def claude_call(cwd, command, number=0, time=TIME, tool="Bash"):
    arguments = {"command": command} if isinstance(command, str) else command
    call = {"type": "tool_use", "id": f"toolu_{number}", "name": tool, "input": arguments}
    message = {"role": "assistant", "content": [{"type": "text", "text": "Next."}, call]}
    about = {"timestamp": time, "cwd": str(cwd), "sessionId": "one"}
    return {"type": "assistant", "message": message, **about}


def codex_start(cwd, kind="session_meta"):
    return {"timestamp": TIME, "type": kind, "payload": {"session_id": "one", "cwd": str(cwd)}}


def codex_call(command, number=0, time=TIME):
    call = {"name": "exec_command", "arguments": json.dumps({"cmd": command})}
    payload = {"type": "function_call", "call_id": f"call_{number}", **call}
    return {"timestamp": time, "type": "response_item", "payload": payload}


def codex_script(script, number=0):
    call = {"type": "custom_tool_call", "call_id": f"call_{number}", "name": "exec"}
    return {"timestamp": TIME, "type": "response_item", "payload": {**call, "input": script}}


def write_lines(path, lines):
    """Each line is an object, or bytes that are written as they are."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        for line in lines:
            file.write(line if isinstance(line, bytes) else json.dumps(line).encode() + b"\n")
    return path
