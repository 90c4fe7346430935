"""Times `shell_commands` on lines of 32 KB, and on lines of the same shape eight times as long.

Usage: python benchmarks/shell_scale.py [ROUNDS] [--quick]

Linear time gives a ratio of 8, and quadratic time 64. Each figure is the least CPU time of a few
rounds, with the garbage collector off. Exits 1 if the target is missed.
"""

import time
import timeit

from options import run

from hookgen_runtime import shell_commands

SIZE = 32_000
SCALE = 8
TARGET = 12

# The shell, then a line's parts. The second and the fourth are repeated.
SHAPES = [
    ("posix", "", "echo 'a b' | sh; ", "", ""),
    ("posix", "echo ", "word ", "| sh", ""),
    ("posix", "echo '", "a b; ", "'", " | sh"),
    ("posix", "echo ", "word ", "", " | cat"),
    ("posix", "cat <<E\n", "it's $(a)\n", "E", ""),
    ("posix", "", "a <<E\n", "", ""),
    ("posix", "", 'a "$(', "b", ')"'),
    ("posix", "", "((", "", ""),
    ("posix", "", "${a:-", "", ""),
    ("posix", "", "eval ", "a", ""),
    ("posix", "sudo ", "-x a ", "", ""),
    ("posix", "find ", "-exec a {} + ", "", ""),
    ("posix", "printf '", "a", "%s' ", "b "),
    ("posix", "echo a", " | (cat; cat)", "", ""),
    ("posix", "x=a; ", "x=$x$x; rm $x; ", "", ""),
    ("posix", "", "for x in a b; do y=$y$x; cd $y; done; ", "", ""),
    ("posix", "if a; then x=a; ", "elif b; then export x=b$x; ", "fi", ""),
    ("posix", "", "f() { rm $x; }; x=a; ", "", ""),
    ("powershell", "", "$x = 'a'; ri $x; ", "", ""),
    ("powershell", "", "gci a | % { ri $_ }; ", "", ""),
    ("powershell", "", "'a', ", "'b' | iex", ""),
    ("powershell", "", "& { ", "a", " }"),
    ("cmd", "", "if exist a (rd /s a) & ", "", ""),
    ("cmd", "", "cmd /c ", "a", ""),
]


def seconds_for(shape: tuple[str, str, str, str, str], size: int, rounds: int) -> float:
    shell, start, opener, middle, closer = shape
    times = size // len(opener + closer)
    line = start + opener * times + middle + closer * times
    timer = timeit.Timer(lambda: shell_commands(line, shell=shell), timer=time.process_time)
    return min(timer.repeat(rounds, 1))


def main(rounds: int, is_quick: bool) -> bool:
    ratios, short = [], 500 if is_quick else SIZE
    for shape in SHAPES:
        small, large = (seconds_for(shape, size, rounds) for size in (short, short * SCALE))
        ratios.append(large / small)
        print(f"{small * 1000:5.0f} ms, ratio {ratios[-1]:4.1f}  {shape[0]} {''.join(shape[1:])!r}")
    print(f"Worst ratio {max(ratios):.1f}, target {TARGET}.")
    return max(ratios) <= TARGET


if __name__ == "__main__":
    run(main, rounds=3)
