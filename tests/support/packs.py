"""A policy to pack, and what `hookgen pack` says to do with it."""

import json
import os
import shlex
import subprocess
import sys

from hookgen.configs.entries import entries_in
from hookgen.schema import load_schema
from support.payloads import shell_call
from support.repository import Done

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

# For a pack named guards. Spelt out here, as a second opinion to the schema's.
PLUGIN_PLACES = {
    "claude": ("guards/entries/claude.json", "CLAUDE_PLUGIN_ROOT", "guards"),
    "copilot": ("guards/entries/copilot.json", "PLUGIN_ROOT", "guards"),
    "vscode": ("guards/entries/copilot.json", "PLUGIN_ROOT", "guards"),
    "codex": ("guards/entries/codex.json", "PLUGIN_ROOT", "guards"),
    "cursor": ("guards/entries/cursor.json", "CURSOR_PLUGIN_ROOT", "guards"),
    "gemini": ("hooks/hooks.json", "extensionPath", "."),
    "qwen": ("guards/entries/qwen.json", "CLAUDE_PLUGIN_ROOT", "."),
}
POLICY = """
import os
from hookgen_runtime import setting

@on_pre_tool_use(tools=["shell"])
def guard(event):
    with open(os.path.join(event.project_dir, "calls"), "a") as calls:
        print(event.host, os.getcwd() == event.project_dir, event.tool.command, file=calls)
    if setting("word", "unset") in event.tool.command and not event.rehearsal:
        return PreToolUseOutput.deny("Ask the platform team.")

@on_session_start
def welcome(event):
    return SessionStartOutput(additional_context="The team's rules apply.")
"""


def write_policy(repo):
    repo.script("guard", POLICY)
    repo.write(".agents/hooks/settings.json", {"word": "forbidden"})


def printed_commands(done, program):
    """The install steps that `pack` printed for one host."""
    lines = done.out.splitlines()
    return [shlex.split(line) for line in lines if line.startswith(f"  {program} ")]


def entry_in(path, host, event="PreToolUse"):
    text = path.read_text()
    config = tomllib.loads(text) if path.suffix == ".toml" else json.loads(text)
    name = load_schema().hosts[host].wires[event].name
    (entry,) = (entry for steps, entry in entries_in(config) if steps[1] == name)
    return entry


def call_in(app, host, command):
    if host != "cursor":
        return shell_call(host, command, cwd=str(app.root))
    return {  # from its documentation
        "hook_event_name": "preToolUse",
        "cursor_version": "2",
        "conversation_id": "c",
        "workspace_roots": [str(app.root)],
        "tool_name": "Shell",
        "tool_input": {"command": command},
    }


def run_line(line, payload, cwd, **variables):
    done = subprocess.run(
        ["/bin/sh", "-c", line],
        input=json.dumps(payload),
        cwd=cwd,
        env=os.environ | {name: str(value) for name, value in variables.items()},
        capture_output=True,
        text=True,
        check=False,
    )
    return Done(done.returncode, done.stdout, done.stderr)


def plugin_entry(out, host):
    """The entry and its variables: a host pastes the plugin's folder in, or sets a variable."""
    file, variable, folder = PLUGIN_PLACES[host]
    entry, root = entry_in(out / file, host), str(out / folder)
    if host in ("gemini", "cursor", "qwen"):
        return entry | {"command": entry["command"].replace(f"${{{variable}}}", root)}, {}
    return entry, {variable: root}


def call_plugin(out, host, app, command, **variables):
    entry, own = plugin_entry(out, host)
    return run_line(entry["command"], call_in(app, host, command), app.root, **variables, **own)
