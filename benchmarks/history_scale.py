"""Times `hookgen replay --history` on 10,000 calls, and sees whether its memory grows with them.

Usage: python benchmarks/history_scale.py [ROUNDS] [--quick]

The hooks are three guard recipes and fifty rules. Each call is followed by 10 KB of result, as in a
real transcript. The run is compared with one of a tenth of the calls, and with starting the
launcher once for each call. Each command is only text in a transcript. Exits 1 if a target is
missed.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from guard_cost import EVERYDAY, with_guards
from hook_cost import settle
from options import run

CALLS, SECONDS_TARGET, MEMORY_TARGET = 10_000, 30, 1.2
DENIED_EVERY = 50
SINGLE_STARTS = 10


def call_number(number: int, root: Path) -> tuple[str, dict[str, str]]:
    """Half of the calls are commands, and the rest read or write a file."""
    path = str(root / f"src/file{number}.ts")
    if number % DENIED_EVERY == 0:
        return "Bash", {"command": f"npm retired-1 --force package{number}"}
    if number % 2:
        return "Bash", {"command": EVERYDAY[number // 2 % len(EVERYDAY)]}
    if number % 4:
        return "Read", {"file_path": path}
    return "Write", {"file_path": path, "content": "export const answer = 42;\n" * 40}


def write_transcript(home: Path, root: Path, calls: int) -> None:
    path = home / ".claude/projects/project/session.jsonl"
    path.parent.mkdir(parents=True, exist_ok=True)
    about = {"cwd": str(root), "sessionId": "one", "timestamp": "2026-03-01T10:00:00Z"}
    with path.open("w") as file:
        for number in range(calls):
            name, arguments = call_number(number, root)
            call = {"type": "tool_use", "id": f"toolu_{number}", "name": name, "input": arguments}
            result = {"type": "tool_result", "content": "ten bytes\n" * 1000}
            for kind, block in (("assistant", call), ("user", result)):
                line = {"type": kind, "message": {"content": [block]}, **about}
                print(json.dumps(line), file=file)


def replay(home: Path, root: Path, calls: int) -> tuple[float, float, float]:
    """Seconds on the clock and of CPU, and the peak memory in MB of the largest process."""
    write_transcript(home, root, calls)
    command = [sys.executable, "-m", "hookgen", "replay", "--history", "--json"]
    with tempfile.TemporaryFile() as output:
        start = time.monotonic()
        process = subprocess.Popen(command, cwd=root, stdout=output)
        _, status, usage = os.wait4(process.pid, 0)
        seconds, process.returncode = time.monotonic() - start, status
        output.seek(0)
        rules = [item["rule"] for item in json.load(output)]
    expected = [None if number % DENIED_EVERY else "team/rule-1" for number in range(calls)]
    if status or rules != expected:
        sys.exit(f"The decisions are wrong: {set(rules)} for {len(rules)} calls.")
    megabytes = usage.ru_maxrss / (1 << (20 if sys.platform == "darwin" else 10))
    return seconds, usage.ru_utime + usage.ru_stime, megabytes


def seconds_for_one_start(root: Path) -> float:
    launcher = [sys.executable, ".agents/hooks/hookgen_launcher.py", "PreToolUse"]
    start = time.monotonic()
    for number in range(SINGLE_STARTS):
        name, arguments = call_number(number, root)
        payload = json.dumps({"cwd": str(root), "tool_name": name, "tool_input": arguments})
        command = [*launcher, "--host", "claude", "--on-error", "deny"]
        subprocess.run(command, cwd=root, input=payload.encode(), capture_output=True, check=True)
    return (time.monotonic() - start) / SINGLE_STARTS


def main(rounds: int, is_quick: bool) -> bool:
    calls = 100 if is_quick else CALLS
    with tempfile.TemporaryDirectory() as scratch:
        home, root = Path(scratch, "home"), Path(scratch, "project").resolve()
        for name in ("CLAUDE_CONFIG_DIR", "CODEX_HOME", "COPILOT_HOME", "GEMINI_CLI_HOME"):
            os.environ.pop(name, None)
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["HOME"] = str(home)
        with_guards(root)
        settle(root)
        seconds_for_one_start(root)  # this unpacks and compiles the runtime
        one_start = seconds_for_one_start(root)
        *_, small = replay(home, root, calls // 10)
        seconds, cpu, large = min(replay(home, root, calls) for _ in range(rounds))
    print(f"{calls} calls: {seconds:.1f} s ({cpu:.1f} s of CPU), target {SECONDS_TARGET}.")
    print(f"That is {seconds / (calls * one_start):.3f} of the time of a process for each call.")
    print(f"Peak memory: {large:.0f} MB, {large / small:.2f} times that for a tenth of the calls.")
    print(f"The target for that ratio is {MEMORY_TARGET}.")
    return seconds < SECONDS_TARGET and large / small <= MEMORY_TARGET


if __name__ == "__main__":
    run(main, rounds=1)
