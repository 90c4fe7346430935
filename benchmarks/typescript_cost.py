"""Measures a TypeScript guard against hand-written hooks that do the same job.

Usage: python benchmarks/typescript_cost.py [ROUNDS] [--quick]

It needs Node 22.18 or later on the PATH. The method is that of hook_cost.py.
"""

import json
import platform
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from hook_cost import BASELINE, DENIED, Contender, registered, settle
from options import run

GUARD = """// hookgen: PreToolUse tools=%s
import { PreToolUse, run } from "./hookgen_events.mts";

run(PreToolUse, (event) => {
  if (!event.tool.command.includes("terraform destroy")) return undefined;
  return PreToolUse.deny("Ask the platform team.");
});
"""
BY_HAND = """import { readFileSync } from "node:fs";
const event = JSON.parse(readFileSync(0, "utf8"));
if (event.tool_name === "Bash" && event.tool_input.command.includes("terraform destroy")) {
  console.log(JSON.stringify({ hookSpecificOutput: { hookEventName: "PreToolUse",
    permissionDecision: "deny", permissionDecisionReason: "Ask the platform team." } }));
}
"""
PAYLOAD = {
    "session_id": "1",
    "transcript_path": "/home/dev/.claude/projects/p/1.jsonl",
    "cwd": "/p",
    "permission_mode": "default",
    "hook_event_name": "PreToolUse",
    "tool_name": "Bash",
    "tool_input": {"command": DENIED},
    "tool_use_id": "toolu_1",
}
OTHER_TOOL = "hookgen, TypeScript, for another tool"


def hand_written(folder: Path, language: str, command: str, source: str) -> Contender:
    (folder / command.split()[-1]).write_text(source)
    return Contender(f"by hand, {language}", command, folder)


def in_typescript(folder: Path, name: str, tools: str, *, is_cold: bool = False) -> Contender:
    contender = registered(folder, [DENIED], name, is_cold=is_cold)
    hooks = contender.root / ".agents/hooks"
    (hooks / "guard_0.py").unlink()
    (hooks / "guard.mts").write_text(GUARD % tools)
    install = [sys.executable, "-m", "hookgen", "install"]
    subprocess.run(install, cwd=contender.root, check=True, capture_output=True)
    settle(contender.root)
    return contender


def main(rounds: int, is_quick: bool) -> bool:
    node = shutil.which("node")
    if node is None:
        raise SystemExit("There is no node on the PATH.")
    version = subprocess.check_output([node, "--version"], text=True).strip()
    print(f"Python {platform.python_version()}, Node {version}, {rounds} rounds")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder], check=True)
        (folder / "bin/node").symlink_to(node)
        (folder / "payload.json").write_text(json.dumps(PAYLOAD))
        contenders = [
            hand_written(folder, "Python", "python3 hook.py", BASELINE),
            hand_written(folder, "JavaScript", "node hook.mjs", BY_HAND),
            hand_written(folder, "TypeScript", "node hook.mts", BY_HAND),
            in_typescript(folder, "hookgen, TypeScript", "shell"),
            in_typescript(folder, "hookgen, TypeScript, nothing cached", "shell", is_cold=True),
            in_typescript(folder, OTHER_TOOL, "edit"),
        ]
        environment = {"PATH": f"{folder / 'bin'}:/usr/bin:/bin", "LANG": "C.UTF-8"}
        environment |= {"HOME": str(folder), "CLAUDE_PROJECT_DIR": "."}
        shuffler = random.Random(0)
        for _ in range(1 + rounds):
            for one in shuffler.sample(contenders, len(contenders)):
                one.run(folder / "payload.json", environment, denies=one.name != OTHER_TOOL)
    medians = [statistics.median(one.seconds[1:]) for one in contenders]
    print(f"{'':40}{'CPU time':>10}{'to Python':>12}{'to TypeScript':>15}")
    for one, seconds in zip(contenders, medians, strict=True):
        ratios = f"{seconds / medians[0]:11.2f}x{seconds / medians[2]:14.2f}x"
        print(f"{one.name:40}{seconds * 1000:7.1f} ms{ratios}")
    return True  # it has no target


if __name__ == "__main__":
    run(main, rounds=100)
