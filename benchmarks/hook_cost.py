"""Measures the registered command against hand-written hooks that do the same job.

Usage: python benchmarks/hook_cost.py [ROUNDS] [--quick]

Every contender runs once in each round, in a shuffled order. A figure is the median, over the
rounds, of the ratio to that round's baseline, since a shared machine's speed drifts. It counts the
CPU time or the peak memory of the shell and its children. Exits 1 if a target is missed.
"""

import importlib.util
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
from dataclasses import dataclass, field
from pathlib import Path

from options import run

GUARD = """from __future__ import annotations
from hookgen_events import PreToolUseInput, PreToolUseOutput, on_pre_tool_use
from hookgen_runtime import run

@on_pre_tool_use(tools=["shell"])
def guard(event: PreToolUseInput) -> PreToolUseOutput | None:
    if "terraform destroy" in event.tool.command:
        return PreToolUseOutput.deny("Ask the platform team.")
    return None

if __name__ == "__main__":
    run(guard)
"""
BASELINE = """import json, sys
event = json.load(sys.stdin)
if event["tool_name"] == "Bash" and "terraform destroy" in event["tool_input"]["command"]:
    print(json.dumps({"hookSpecificOutput": {"hookEventName": "PreToolUse",
        "permissionDecision": "deny", "permissionDecisionReason": "Ask the platform team."}}))
"""
JQ = """jq -c 'select(.tool_name == "Bash")
  | select(.tool_input.command | contains("terraform destroy"))
  | {hookSpecificOutput: {hookEventName: "PreToolUse", permissionDecision: "deny",
     permissionDecisionReason: "Ask the platform team."}}'
"""
CCHOOKS = """from cchooks import create_context
context = create_context()
if context.tool_name == "Bash" and "terraform destroy" in context.tool_input["command"]:
    context.output.deny("Ask the platform team.")
"""
# A child's peak memory starts at its parent's, so a process with nothing loaded does the measuring.
METER = """import os, sys
child = os.posix_spawn("/bin/sh", ["sh", "-c", sys.argv[1]], os.environ)
usage = os.wait4(child, 0)[2]
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss, file=sys.stderr)
"""
DENIED = "terraform destroy"
OTHERS = ["kubectl delete", "helm uninstall", "git push --force", "npm publish"]


@dataclass
class Contender:
    name: str
    command: str
    root: Path
    is_cold: bool = False
    seconds: list[float] = field(default_factory=list)
    kilobytes: list[float] = field(default_factory=list)

    def run(self, payload: Path, environment: dict[str, str], *, denies: bool) -> None:
        cache = self.root / "cache"
        for folder in [cache, *self.root.glob(".agents/**/__pycache__")] if self.is_cold else ():
            shutil.rmtree(folder, ignore_errors=True)
        environment = {**environment, "HOOKGEN_CACHE_DIR": str(cache)}
        with payload.open("rb") as stdin:
            meter = [sys.executable, "-IS", "-c", METER, self.command]
            done = subprocess.run(
                meter, stdin=stdin, cwd=self.root, env=environment, capture_output=True, check=True
            )
        if (b'"deny"' in done.stdout) != denies:
            raise SystemExit(f"{self.name} gave the wrong answer: {done.stdout!r} {done.stderr!r}")
        seconds, kilobytes = map(float, done.stderr.split()[-2:])
        self.seconds.append(seconds)
        self.kilobytes.append(kilobytes)


def settle(root: Path) -> None:
    """Make the hooks an hour old. In the first seconds after a change, a call also looks at git."""
    hooks, earlier = root / ".agents/hooks", time.time() - 3600
    (hooks / "__pycache__").mkdir(exist_ok=True)
    for path in (hooks, *hooks.iterdir()):
        os.utime(path, (earlier, earlier))


def registered(
    folder: Path, words: list[str], name: str = "hookgen", *, is_cold: bool = False
) -> Contender:
    root = Path(tempfile.mkdtemp(dir=folder))
    (root / ".agents/hooks").mkdir(parents=True)
    (root / ".git").mkdir()
    for number, word in enumerate(words):
        (root / f".agents/hooks/guard_{number}.py").write_text(GUARD.replace(DENIED, word))
    subprocess.run(
        [sys.executable, "-m", "hookgen", "install"], cwd=root, check=True, capture_output=True
    )
    settle(root)
    settings = json.loads((root / ".claude/settings.json").read_bytes())
    return Contender(name, settings["hooks"]["PreToolUse"][0]["hooks"][0]["command"], root, is_cold)


def hand_written(folder: Path, words: list[str]) -> list[Contender]:
    """The baseline first. A host starts a process for each of them."""
    kinds = [("baseline", "python3", BASELINE)]
    kinds += [("bash with jq", "bash", JQ)] if shutil.which("jq") else []
    spec = importlib.util.find_spec("cchooks")
    if spec is None:
        raise SystemExit("cchooks is not installed. Run `pip install -e '.[dev]'`.")
    shutil.copytree(Path(str(spec.origin)).parent, folder / "cchooks", dirs_exist_ok=True)
    kinds.append(("cchooks", "python3", CCHOOKS))
    contenders = []
    for number, (name, interpreter, source) in enumerate(kinds):
        files = {f"hook_{number}_{position}": word for position, word in enumerate(words)}
        for file, word in files.items():
            (folder / file).write_text(source.replace(DENIED, word))
        command = "; ".join(f"{interpreter} {file} < payload.json" for file in files)
        contenders.append(Contender(name, command, folder))
    return contenders


def logged_calls(folder: Path) -> int:
    return sum(
        log.read_bytes().count(b"\n") for log in folder.glob(".local/state/hookgen/logs/*.jsonl")
    )


def median_ratio(own: list[float], baseline: list[float]) -> float:
    """The first round only fills the caches."""
    return statistics.median(a / b for a, b in zip(own[1:], baseline[1:], strict=True))


def compare(
    folder: Path, title: str, words: list[str], command: str, target: float | None, rounds: int
) -> bool:
    """There is one guard for each of `words`, and it denies a command that holds it."""
    call = {"tool_name": "Bash", "tool_input": {"command": command}, "tool_use_id": "toolu_1"}
    envelope = {
        "session_id": "1",
        "transcript_path": "/home/dev/.claude/projects/p/1.jsonl",
        "cwd": "/p",
    }
    payload = folder / "payload.json"
    payload.write_text(
        json.dumps(
            {**envelope, "permission_mode": "default", "hook_event_name": "PreToolUse", **call}
        )
    )
    is_large = len(command) > 1 << 20
    ours = registered(folder, words)
    contenders = [*hand_written(folder, words), ours]
    if len(words) == 1 and command == DENIED:
        contenders.append(registered(folder, words, "hookgen, nothing cached", is_cold=True))
    environment = {"PATH": f"{folder / 'bin'}:/usr/bin:/bin", "LANG": "C.UTF-8"}
    environment |= {"HOME": str(folder), "CLAUDE_PROJECT_DIR": "."}
    logged_before = logged_calls(folder)
    shuffler = random.Random(0)
    for _ in range(1 + (min(rounds, 10) if is_large else rounds)):
        for contender in shuffler.sample(contenders, len(contenders)):
            contender.run(payload, environment, denies=command.endswith(DENIED))
    if logged_calls(folder) - logged_before < len(ours.seconds):
        raise SystemExit("hookgen did not log each call, so its figure would flatter it.")
    medians = {
        c.name: (statistics.median(c.seconds[1:]), statistics.median(c.kilobytes[1:]))
        for c in contenders
    }
    base = contenders[0]
    ratios = {
        c.name: [median_ratio(c.seconds, base.seconds), median_ratio(c.kilobytes, base.kilobytes)]
        for c in contenders
    }
    targets = {}
    if target:
        targets[f"at most {target}x"] = max(ratios["hookgen"][: 2 if is_large else 1]) <= target
    if len(words) == 1 and not is_large:
        targets["cheaper than cchooks"] = ratios["hookgen"][0] < ratios["cchooks"][0]
    verdicts = [f"{name} {'met' if is_met else 'MISSED'}" for name, is_met in targets.items()]
    print(f"\n{title}: {', '.join(verdicts) or 'no target'}")
    for name, (seconds, kilobytes) in medians.items():
        print(
            f"  {name:28} {seconds * 1000:7.1f} ms {ratios[name][0]:6.3f}x "
            f"{kilobytes / 1024:7.1f} MB {ratios[name][1]:5.2f}x"
        )
    return all(targets.values())


def main(rounds: int, is_quick: bool) -> bool:
    print(f"Python {platform.python_version()}, {os.cpu_count()} cores, {rounds} rounds")
    line = "echo 'a line of a long script'\n"
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        # An empty environment: whatever site-packages loads at start-up would flatter every ratio.
        subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder], check=True)
        results = [
            compare(folder, "One hook, no opinion", [DENIED], "git status", 1.30, rounds),
            compare(folder, "One hook, deny", [DENIED], DENIED, 1.30, rounds),
            compare(folder, "Five, the last denies", [*OTHERS, DENIED], DENIED, 0.30, rounds),
            compare(folder, "Five, the first denies", [DENIED, *OTHERS], DENIED, None, rounds),
            *(
                compare(
                    folder,
                    f"{mb} MB payload",
                    [DENIED],
                    line * ((mb << 20) // len(line)) + DENIED,
                    1.5,
                    rounds,
                )
                for mb in ((5,) if is_quick else (5, 50))
            ),
        ]
    return all(results)


if __name__ == "__main__":
    run(main, rounds=150)
