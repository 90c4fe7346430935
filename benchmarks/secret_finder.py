"""Measures the secret finder: what it misses, its cost in a new process, and its growth.

Usage: python benchmarks/secret_finder.py [ROUNDS] [--quick]

Exits 1 if more than 5 in 1,000 passwords of an alphabet show, or if eight times the text takes
more than sixteen times as long.
"""

import os
import random
import runpy
import statistics
import subprocess
import sys
import time
from pathlib import Path

from options import run

from hookgen_runtime import hide_secrets
from hookgen_runtime._secrets.formats import PLACES, PROVIDERS

SAMPLES = runpy.run_path(str(Path(__file__).parents[1] / "tests/support/made_up_secrets.py"))
FIRST_CALL = """
import sys, time
began = time.process_time()
import json
baseline = time.process_time() - began
import hookgen_runtime
text = sys.stdin.buffer.read().decode()
began = time.process_time()
hookgen_runtime.hide_secrets(text)
print(time.process_time() - began, baseline)
"""
BEGIN = "-----BEGIN PRIVATE " + "KEY-----"
STARTS = [
    *(
        "password",
        "password=",
        "PASSWORD=",
        'password="',
        "token: ",
        "token=a(",
        "key=",
        "<secret>",
    ),
    *('secret=\\"', "token='", "://", "://a:", "@://a:", "curl -u a:", "mysql -p'", "Cookie: "),
    *("Bearer ", "eyJ", "identified with ", ":5432:", "Private-Lines: 1", "sk-", "KEY=Zq9"),
    *(
        "token=Zq9Xk7***",
        "<token>Zq9Xk7",
        "key=0f9e8d7c6b5a",
        "token=`\\",
        "SecretKey:Zq9Xk7$(",
        "mysql",
    ),
    *("PASSWORD==", "password='Zq9#", "://a:Zq9#@", "a:b@tcp(", "Zq9Xk7Jv/", "git 0f9e8d7c6b5a."),
    *(BEGIN, BEGIN.replace("BEGIN", "END")),
]
FILLERS = ["a", " ", "\\", "\n", '"', ".", "1", "Zq9", "a:", "\x1b[1m", "A" * 39 + " "]
SMALL = 8_000


def seconds(text: str) -> float:
    began = time.process_time()
    hide_secrets(text, for_log=True)
    return time.process_time() - began


def growth(start: str, unit: str, rounds: int) -> tuple[float, float]:
    """How much longer eight times the text takes, and the seconds for a megabyte."""
    texts = [start + unit * (size // len(unit)) for size in (SMALL, SMALL * 8)]
    small, large = (min(seconds(text) for _ in range(rounds)) for text in texts)
    return large / small, large * 1e6 / (SMALL * 8)


def first_calls(count: int) -> list[tuple[float, float]]:
    modules = sorted(Path(os.__file__).parent.glob("*.py"))
    source = "".join(module.read_text(encoding="utf-8") for module in modules)
    # Hooks run with their bytecode cached.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    command, results = [sys.executable, "-c", FIRST_CALL], []
    subprocess.check_output(command, input=b"")
    for start in random.Random(1).sample(range(len(source) - 6000), count):
        printed = subprocess.check_output(command, input=source[start : start + 6000].encode())
        cost, baseline = map(float, printed.split())
        results.append((cost * 1000, cost / baseline))
    return results


def worst_share_shown(count: int) -> float:
    shown, lengths, around = SAMPLES["shown"], SAMPLES["LENGTHS"], SAMPLES["SURROUNDINGS"]
    groups = {
        "in files": (SAMPLES["FORMS"], {"surroundings": around}),
        "under vague names": (SAMPLES["VAGUE_FORMS"], {"surroundings": around}),
        "in logins": (SAMPLES["LOGIN_FORMS"], {}),
        "in logged commands": (SAMPLES["COMMANDS"], {"for_log": True}),
    }
    print(f"Passwords in 1,000 that show, at the lengths {lengths}:")
    worst = 0.0
    for alphabet in SAMPLES["ALPHABETS"]:
        for label, (forms, options) in groups.items():
            leaks = (shown(forms, alphabet, size, count, **options) for size in lengths)
            shares = [len(one) * 1000 / count for one in leaks]
            print(f"  {alphabet}, {label}: {shares}")
            worst = max(worst, *shares)
    return worst


def main(rounds: int, is_quick: bool) -> bool:
    worst_share = worst_share_shown(10 if is_quick else 2000)
    print("Import and first call, on 6 KB of the standard library:")
    costs = zip(*first_calls(2 if is_quick else 100), strict=True)
    for label, values in zip(("ms", "of `import json`"), costs, strict=True):
        median, mean = statistics.median(values), statistics.mean(values)
        print(f"  median {median:.2f}, mean {mean:.2f}, most {max(values):.2f} {label}")
    units = STARTS + [row[1] + " " for row in PLACES] + [row[1].split()[0] for row in PROVIDERS]
    cases = [("", unit) for unit in units] + [(a, b) for a in STARTS for b in FILLERS]
    cases = cases[::40] if is_quick else cases
    results = {case: growth(*case, rounds) for case in cases}
    steepest = max(results, key=lambda case: results[case][0])
    slowest = max(results, key=lambda case: results[case][1])
    print(f"{len(cases)} hostile texts, 64 KB against 8 KB (linear is 8, quadratic 64):")
    print(f"  median {statistics.median(ratio for ratio, _ in results.values()):.1f}")
    print(f"  steepest {results[steepest][0]:.1f}: {steepest}")
    print(f"  slowest {results[slowest][1]:.1f} s a megabyte: {slowest}")
    return results[steepest][0] <= 16 and worst_share <= 5


if __name__ == "__main__":
    run(main, rounds=3)
