"""Hooks as people write them for one host, and configs that hold them."""

from hookgen.adopt.survey import survey
from hookgen.listing.entries import read_host_configs
from hookgen.project.scanner import possible_hooks

NO_FORBIDDEN_COMMANDS = """#!/bin/sh
echo shell >> "$CLAUDE_PROJECT_DIR/runs.log"
if grep -q '"tool_name":"Bash".*"command":"[^"]*forbidden'; then
  echo "Ask the platform team." >&2
  exit 2
fi
"""
NO_KEYS_IN_FILES = """import json, os, sys
arguments = json.load(sys.stdin)["tool_input"]
with open(os.environ["CLAUDE_PROJECT_DIR"] + "/runs.log", "a") as log:
    log.write(os.path.basename(arguments["file_path"]) + "\\n")
if "PRIVATE" in arguments["content"]:
    answer = {"permissionDecision": "deny", "permissionDecisionReason": "No keys in files."}
    print(json.dumps({"hookSpecificOutput": {"hookEventName": "PreToolUse", **answer}}))
"""
FOR_GEMINI = """import json, os, sys
event = json.load(sys.stdin)
assert (event["hook_event_name"], event["tool_name"]) == ("BeforeTool", "run_shell_command")
assert os.path.isdir(os.environ["GEMINI_PROJECT_DIR"] + "/.gemini")
if "forbidden" in event["tool_input"]["command"]:
    print(json.dumps({"decision": "deny", "reason": "Gemini's hook says no."}))
"""


def survey_of(project):
    configs, _ = read_host_configs(project, only_editable=True)
    script_names = possible_hooks(project.schema, project.folder)
    return survey(project.schema, configs, project.adoptions.hooks, script_names)


def group(line, matcher=None, **options):
    entry = {"type": "command", "command": line, **options}
    return {**({} if matcher is None else {"matcher": matcher}), "hooks": [entry]}


def write_claudes_hooks(repo):
    repo.write(".claude/hooks/commands.sh", NO_FORBIDDEN_COMMANDS).chmod(0o755)
    repo.write(".claude/hooks/keys.py", NO_KEYS_IN_FILES)
    groups = [
        group('"$CLAUDE_PROJECT_DIR"/.claude/hooks/commands.sh', "Bash"),
        group("python3 .claude/hooks/keys.py", "Write|Edit"),
    ]
    return repo.write(".claude/settings.json", {"hooks": {"PreToolUse": groups}})


def write_geminis_hook(repo):
    repo.write(".gemini/shell.py", FOR_GEMINI)
    groups = [group("python3 $GEMINI_PROJECT_DIR/.gemini/shell.py", "run_shell_command")]
    return repo.write(".gemini/settings.json", {"hooks": {"BeforeTool": groups}})


def records(repo):
    return sorted((repo.hooks / "adopted").glob("*.json"))
