"""Measures five recipes over a working session, against five hand-written hooks.

Usage: python benchmarks/team_set.py [ROUNDS] [--quick]

Each round plays the session's events to both sides, in a shuffled order. A hand-written hook
starts only where Claude Code's matcher would start it. The figure is the median, over the rounds,
of the ratio of their total CPU times. Exits 1 if the target is missed.
"""

import json
import os
import platform
import random
import re
import statistics
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

from hook_cost import settle
from options import run

Event = dict[str, Any]
Hooks = dict[str, list[tuple[str, str]]]  # for each event, its matchers and commands

TARGET = 0.90
RECIPES = ["block-dangerous", "protect-files", "audit-log", "redact-secrets", "format-on-edit"]
START = "import json, sys\nevent = json.load(sys.stdin)\n"
DENY = """
    print(json.dumps({"hookSpecificOutput": {"hookEventName": "PreToolUse",
        "permissionDecision": "deny", "permissionDecisionReason": "Not here."}}))
"""
BLOCK = r"""import re
if re.search(r"\brm\s+-\w*(rf|fr)|git push.*(--force|-f\b)|(?i:drop\s+table)",
             event["tool_input"]["command"]):"""
PROTECT = """given = event["tool_input"]
text = given.get("file_path") or given.get("path") or given.get("command") or ""
if any(part in text for part in (".env", ".pem", "id_rsa", ".claude/settings")):"""
AUDIT = """import time
with open("audit.jsonl", "a") as log:
    details = event.get("tool_input") or event.get("prompt")
    log.write(json.dumps([time.time(), event.get("tool_name"), details]) + "\\n")
"""
REDACT = r"""import re
text = json.dumps(event["tool_response"])
hidden = re.sub(r"ghp_\w{36}|AKIA[0-9A-Z]{16}|sk-[\w-]{20,}|PASSWORD=\w+", "[REDACTED]", text)
if hidden != text:
    print(json.dumps({"hookSpecificOutput": {"hookEventName": "PostToolUse",
        "updatedToolOutput": json.loads(hidden)}}))
"""
FORMAT = """import shutil, subprocess
path = event["tool_input"]["file_path"]
if path.endswith(".py") and shutil.which("ruff"):
    subprocess.run(["ruff", "format", path])
"""
HAND_WRITTEN = [
    ("PreToolUse", "Bash", BLOCK + DENY),
    ("PreToolUse", "Bash|Read|Edit|Write|Grep", PROTECT + DENY),
    ("PreToolUse UserPromptSubmit", ".*", AUDIT),
    ("PostToolUse", ".*", REDACT),
    ("PostToolUse", "Edit|Write", FORMAT),
]
COMMANDS = [
    "git status --short",
    "pytest -q tests/ -k 'not slow' 2>&1 | tail -20",
    "cd web && npm run build",
    "git add -A && git commit -m 'Round the total once'",
    "grep -rn 'def total' src | head",
]


def session(root: Path) -> list[Event]:
    """35 reads, 20 searches, 20 commands, 20 edits, 5 MCP calls, 5 prompts and 5 stops."""
    modules = sorted(Path(os.__file__).parent.glob("*.py"))
    source = "".join(module.read_text(encoding="utf-8") for module in modules)
    chance, path = random.Random(1), root / "src/cart.py"
    path.parent.mkdir(exist_ok=True)
    path.write_text("total = 0\n")

    def text(length: int) -> str:
        start = chance.randrange(len(source) - length)
        return source[start : start + length]

    calls: list[tuple[str, Event, Any]] = []
    for _ in range(35):
        file = {"filePath": str(path), "content": text(6000)}
        calls.append(("Read", {"file_path": str(path)}, {"type": "text", "file": file}))
    for command in COMMANDS * 4:
        found = {"mode": "content", "filenames": [], "content": text(800)}
        calls.append(("Grep", {"pattern": "def total", "path": str(path.parent)}, found))
        calls.append(("Bash", {"command": command}, {"stdout": text(800), "stderr": ""}))
        change = {"file_path": str(path), "old_string": text(200), "new_string": text(300)}
        calls.append(("Edit", change, {"filePath": str(path), "structuredPatch": []}))
    for number in range(5):
        blocks = [{"type": "text", "text": text(1500)}]
        calls.append(("mcp__tracker__get_ticket", {"number": number}, blocks))
    events: list[Event] = [{"hook_event_name": "UserPromptSubmit", "prompt": "Fix the total"}] * 5
    events += [{"hook_event_name": "Stop", "stop_hook_active": False}] * 5
    for name, arguments, result in calls:
        call = {"tool_name": name, "tool_input": arguments, "tool_use_id": "toolu_1"}
        events.append({"hook_event_name": "PreToolUse", **call})
        events.append({"hook_event_name": "PostToolUse", **call, "tool_response": result})
    return events


def with_recipes(root: Path) -> Hooks:
    for name in RECIPES:
        command = [sys.executable, "-m", "hookgen", "new", "--recipe", name, "--host", "claude"]
        subprocess.run(command, cwd=root, check=True, capture_output=True)
    settings = json.loads((root / ".claude/settings.json").read_bytes())
    return {
        event: [(".*", hook["command"]) for group in groups for hook in group["hooks"]]
        for event, groups in settings["hooks"].items()
    }


def hand_written(root: Path) -> Hooks:
    hooks: Hooks = {}
    for number, (events, matcher, source) in enumerate(HAND_WRITTEN):
        (root / f"hook_{number}.py").write_text(START + source)
        for event in events.split():
            hooks.setdefault(event, []).append((matcher, f"python3 hook_{number}.py"))
    return hooks


def play(hooks: Hooks, event: Event, root: Path) -> tuple[float, str]:
    """The CPU time of all that the host would start for this event, and the answers."""
    import resource

    envelope = {"session_id": "1", "cwd": str(root), "permission_mode": "default"}
    envelope["transcript_path"] = "/home/dev/.claude/projects/p/1.jsonl"
    # Only Python and sh are on this PATH, so neither side finds a formatter.
    environment = {"PATH": str(root.parent / "bin"), "LANG": "C.UTF-8", "HOME": str(root.parent)}
    environment |= {"CLAUDECODE": "1", "CLAUDE_PROJECT_DIR": str(root)}
    payload, answers = json.dumps(envelope | event).encode(), b""
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    for matcher, command in hooks.get(event["hook_event_name"], []):
        if re.fullmatch(matcher, event.get("tool_name", "")):
            words = ["/bin/sh", "-c", command]
            done = subprocess.run(
                words, input=payload, cwd=root, env=environment, capture_output=True, check=True
            )
            answers += done.stdout
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before, answers.decode()


def check_that_it_guards(hooks: Hooks, root: Path) -> None:
    """Each command here is only text in a payload."""
    result = {"stdout": "DB_PASSWORD=hunter2", "stderr": ""}
    for name, command, sign in (
        ("PreToolUse", "git push --force", '"deny"'),
        ("PreToolUse", "cat .env", '"deny"'),
        ("PostToolUse", "env", "updatedToolOutput"),
    ):
        event = {"hook_event_name": name, "tool_name": "Bash", "tool_input": {"command": command}}
        extra = {"tool_response": result} if name == "PostToolUse" else {}
        if sign not in play(hooks, {**event, **extra}, root)[1]:
            raise SystemExit(f"No {sign} for `{command}` from {hooks[name]}")


def main(rounds: int, is_quick: bool) -> bool:
    print(f"Python {platform.python_version()}, {os.cpu_count()} cores, {rounds} rounds")
    with tempfile.TemporaryDirectory() as name:
        # An empty environment: whatever site-packages loads at start-up would flatter the ratio.
        subprocess.run([sys.executable, "-m", "venv", "--without-pip", name], check=True)
        Path(name, "bin/sh").symlink_to("/bin/sh")
        root = Path(name, "shop").resolve()
        (root / ".git").mkdir(parents=True)
        sides = {"hookgen": with_recipes(root), "baseline": hand_written(root)}
        for hooks in sides.values():
            check_that_it_guards(hooks, root)
        events, chance = session(root), random.Random(0)
        for event in events[:: 50 if is_quick else 7]:  # so that all bytecode is cached
            play(sides["hookgen"], event, root)
        events = events[::15] if is_quick else events
        settle(root)
        ratios, totals = [], Counter[tuple[str, str]]()
        for _ in range(rounds):
            spent = dict.fromkeys(sides, 0.0)
            for event in chance.sample(events, len(events)):
                for side in chance.sample(list(sides), 2):
                    seconds, answer = play(sides[side], event, root)
                    if answer.strip():
                        raise SystemExit(f"{side} objects to ordinary work: {answer}")
                    spent[side] += seconds
                    kind = event.get("tool_name") or event["hook_event_name"]
                    totals[kind, side] += round(seconds * 1e6 / rounds)
            ratios.append(spent["hookgen"] / spent["baseline"])
        logs = root.parent.glob(".local/state/hookgen/logs/*.jsonl")
        if sum(log.read_bytes().count(b"\n") for log in logs) < rounds * len(events):
            raise SystemExit("hookgen's own log was not written, so this is not what users pay")
    for kind in sorted({kind for kind, _ in totals}):
        own, base = (totals[kind, side] / 1000 for side in sides)
        print(f"  {kind:26} {own:6.0f} ms against {base:6.0f} ms")
    ratio = statistics.median(ratios)
    verdict = "met" if ratio <= TARGET else "MISSED"
    print(f"{ratio:.2f}x (from {min(ratios):.2f} to {max(ratios):.2f}): target {TARGET}x {verdict}")
    return ratio <= TARGET


if __name__ == "__main__":
    run(main, rounds=5)
