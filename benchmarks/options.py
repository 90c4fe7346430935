"""The command line that every benchmark has."""

import argparse
import sys
from collections.abc import Callable
from typing import NoReturn


def run(main: Callable[[int, bool], bool], rounds: int) -> NoReturn:
    """`main` takes the rounds and whether to be quick. It returns whether its targets are met."""
    parser = argparse.ArgumentParser(description=sys.modules["__main__"].__doc__)
    parser.add_argument("rounds", type=int, nargs="?", default=rounds)
    parser.add_argument(
        "--quick",
        action="store_true",
        help="One small round, to see that it works. Answers are checked, but targets are not.",
    )
    options = parser.parse_args()
    is_met = main(1 if options.quick else options.rounds, options.quick)
    sys.exit(0 if is_met or options.quick else 1)
