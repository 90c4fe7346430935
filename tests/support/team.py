"""One script that does a team's jobs."""

POLICY = """
import json, pathlib

LOG = pathlib.Path(__file__).parents[2] / "log.jsonl"

def log(*row):
    with LOG.open("a") as file:
        file.write(json.dumps(row) + "\\n")

@on_pre_tool_use()
def guard(event):
    log("call", event.host, event.tool.command or event.tool.paths)
    if "rm -r" in event.tool.command:
        return PreToolUseOutput.deny("REASON-no-removal")
    if event.tool.kind == "edit" and any(path.endswith("prod.env") for path in event.tool.paths):
        return PreToolUseOutput.deny("REASON-protected")

@on_post_tool_use()
def after(event):
    if event.tool.kind == "edit":
        log("edited", event.tool.paths)
    if "hunter2" in event.tool.result_text:
        return PostToolUseOutput(modified_result=event.tool.result_text.replace("hunter2", "***"))

@on_session_start()
def start(event):
    return SessionStartOutput(additional_context="CONTEXT-tabs")

@on_stop()
def stop(event):
    log("stop", event.stop_hook_active)
    return None if event.stop_hook_active else StopOutput.block("REASON-keep-going")

@on_session_end()
def end(event):
    log("end")
"""
