"""Measures the guards on an everyday line, and a verdict that needs git in a large repository.

Usage: python benchmarks/guard_cost.py [ROUNDS] [--quick]

The first figure is the median ratio of CPU time, over the rounds, of three guard recipes and fifty
rules to one hand-written hook. The second is the median time on the clock of the slowest verdict.
Each command here is only text in a payload. Exits 1 if a target is missed.
"""

import json
import os
import platform
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from hook_cost import settle
from options import run
from team_set import BLOCK, COMMANDS, DENY, START, Hooks, play

RATIO_TARGET, SECONDS_TARGET = 1.6, 1.0
GUARDS = ["block-dangerous", "protect-files", "protect-branch"]
EVERYDAY = ["git status", "npm test", *(line for line in COMMANDS if "git commit" not in line)]
NEED_GIT = ["git reset --hard", "git clean -fd", "rm -rf src", "find . -name '*.md' -delete"]
FILES_IN_A_FOLDER = 100


def fifty_rules() -> str:
    programs = ["npm", "git", "docker", "kubectl", "make", "pip", "cargo", "terraform", "gh", "go"]
    conditions = [f'command = "{name} retired-{n} --force"' for name in programs for n in range(3)]
    conditions += [f'write = "generated-{n}/"' for n in range(10)]
    conditions += [f'read = "private-{n}/"' for n in range(5)]
    conditions += [f'write = "*.ts"\nadds = "forbidden{n}"' for n in range(5)]
    return "".join(f'[rule-{n}]\n{one}\ndeny = "No."\n' for n, one in enumerate(conditions))


def git(root: Path, *words: str) -> None:
    settings = ["-c", "user.name=Dev", "-c", "user.email=dev@example.com", "-c", "gc.auto=0"]
    subprocess.run(["git", *settings, *words], cwd=root, check=True, capture_output=True)


def with_guards(root: Path) -> Hooks:
    (root / ".agents/hooks").mkdir(parents=True)
    (root / ".agents/hooks/team.rules.toml").write_text(fifty_rules())
    git(root, "init", "-b", "topic")
    for name in GUARDS:
        command = [sys.executable, "-m", "hookgen", "new", "--recipe", name, "--host", "claude"]
        subprocess.run(command, cwd=root, check=True, capture_output=True)
    groups = json.loads((root / ".claude/settings.json").read_bytes())["hooks"]["PreToolUse"]
    return {"PreToolUse": [(".*", hook["command"]) for group in groups for hook in group["hooks"]]}


def judge(hooks: Hooks, line: str, root: Path, expected: str) -> float:
    """The CPU time of one call. Its answer must hold the expected text, or else be empty."""
    call = {"hook_event_name": "PreToolUse", "tool_name": "Bash", "tool_input": {"command": line}}
    seconds, answer = play(hooks, call, root)
    if expected not in answer or (answer.strip() and not expected):
        raise SystemExit(f"Wrong answer for `{line}`: {answer!r}")
    return seconds


def everyday_ratio(hooks: Hooks, root: Path, rounds: int) -> float:
    (root / "by_hand.py").write_text(START + BLOCK + DENY)
    sides = [hooks, {"PreToolUse": [("Bash", "python3 by_hand.py")]}]
    judge(sides[1], "git push --force", root, '"deny"')
    for line in ("git push --force", "cat .env", "npm retired-1 --force"):
        judge(hooks, line, root, '"deny"')
    for line in EVERYDAY:  # so that all bytecode is cached
        judge(hooks, line, root, "")
    settle(root)
    chance, totals = random.Random(0), []
    for _ in range(rounds):
        spent = [0.0, 0.0]
        for line in EVERYDAY:
            for side in chance.sample(range(2), 2):
                spent[side] += judge(sides[side], line, root, "")
        totals.append(spent)
    for name, seconds in zip(("hookgen", "by hand"), zip(*totals, strict=True), strict=True):
        print(f"  {name:30} {statistics.median(seconds) / len(EVERYDAY) * 1000:.0f} ms")
    return statistics.median(ours / by_hand for ours, by_hand in totals)


def slowest_verdict(hooks: Hooks, root: Path, files: int, rounds: int) -> float:
    long_ago = time.time() - 3600  # git reads each file that is as new as its index
    for number in range(files):
        path = root / f"src/{number // FILES_IN_A_FOLDER}/{number}.py"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"A = {number % FILES_IN_A_FOLDER}\n")
        os.utime(path, (long_ago, long_ago))
    git(root, "add", "-A")
    git(root, "commit", "-qm", "Start")
    (root / "src/0/0.py").write_text("Not saved.\n")
    (root / "src/0/plan.md").write_text("Not saved.\n")
    medians = []
    for line in NEED_GIT:
        times = []
        for _ in range(rounds):
            start = time.monotonic()
            judge(hooks, line, root, "src/0/")
            times.append(time.monotonic() - start)
        medians.append(statistics.median(times))
        print(f"  {line:30} {medians[-1]:.2f} s")
    return max(medians)


def main(rounds: int, is_quick: bool) -> bool:
    print(f"Python {platform.python_version()}, {os.cpu_count()} cores, {rounds} rounds")
    files = 200 if is_quick else 100_000
    with tempfile.TemporaryDirectory() as name:
        # An empty environment: whatever site-packages loads at start-up would flatter the ratio.
        subprocess.run([sys.executable, "-m", "venv", "--without-pip", name], check=True)
        for program in ("sh", "git"):
            Path(name, "bin", program).symlink_to(shutil.which(program) or program)
        root = Path(name, "shop").resolve()
        hooks = with_guards(root)
        ratio = everyday_ratio(hooks, root, rounds)
        seconds = slowest_verdict(hooks, root, files, min(rounds, 5))
    met = [ratio <= RATIO_TARGET, seconds < SECONDS_TARGET]
    verdicts = ["met" if one else "MISSED" for one in met]
    print(f"An everyday line: {ratio:.2f}x: target {RATIO_TARGET}x {verdicts[0]}")
    print(f"With git, {files:,} files: {seconds:.2f} s: target {SECONDS_TARGET} s {verdicts[1]}")
    return all(met)


if __name__ == "__main__":
    run(main, rounds=30)
