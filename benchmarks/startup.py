"""How long Outflank takes to start, as whole processes beside one that does nothing.

python -m benchmarks.startup [--runs N]
"""

import argparse
import os
import statistics
import subprocess
import sys
import time

COMMANDS = {
    "python alone": ["-c", "pass"],
    "import outflank": ["-c", "import outflank"],
    "outflank --help": ["-m", "outflank", "--help"],
    "outflank solve, a finished game": ["-m", "outflank", "solve", "e6f4e3f6g5d6e7f5c5", "--json"],
}


def seconds_for(arguments: list[str]) -> float:
    # An installed package has its bytecode, so it must be allowed here too.
    env = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
    started = time.perf_counter()
    subprocess.run([sys.executable, *arguments], stdout=subprocess.DEVNULL, env=env, check=True)
    return time.perf_counter() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=15)
    runs = parser.parse_args().runs
    # The first round, which may have to compile the modules, is left out.
    rounds = [list(map(seconds_for, COMMANDS.values())) for _ in range(runs + 1)][1:]
    print("| Command | Median | Fastest |\n|---|--:|--:|")
    for name, times in zip(COMMANDS, zip(*rounds, strict=True), strict=True):
        print(f"| {name} | {statistics.median(times):.3f} s | {min(times):.3f} s |")


if __name__ == "__main__":
    main()
