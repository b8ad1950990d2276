"""Exact solves beside Edax: how fast they are, and whether the scores agree.

python -m benchmarks.solver --edax "edax -eval-file eval.dat" fforum-40-59.obf:1-10 hard-20.obf
python -m benchmarks.solver --edax "edax -eval-file eval.dat" --agree 2000

Outflank is timed as a whole process, start-up included. Edax is given the search time that it
prints, which leaves out loading and clearing its table. Runs alternate, and the median counts.
"""

import argparse
import json
import os
import random
import re
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from outflank import Color, Game, Position
from outflank.kernel import available_builds
from outflank.records import Record, read_records, write_records

HASH_MB = 128
EDAX_HASH_BITS = 22
EDAX_SCORE = re.compile(r"^ *\d+\| *\d+ +([+-]\d+) ", re.MULTILINE)
EDAX_TOTAL = re.compile(r"(\d+) nodes in +([\d:.]+)")


class Run(NamedTuple):
    seconds: float
    nodes: int
    scores: list[int]
    megabytes: float | None


def execute(command: list[str], **variables: str) -> tuple[str, float, float | None]:
    """A command's output, its wall time and, where the system says, its peak memory in MB."""
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        started = time.perf_counter()
        process = subprocess.Popen(
            command, stdout=output, stderr=errors, env=os.environ | variables
        )
        megabytes = None
        if sys.platform == "win32":
            process.wait()
        else:
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(status)
            megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        seconds = time.perf_counter() - started
        output.seek(0)
        errors.seek(0)
        if process.returncode:
            sys.exit(f"{errors.read()[-2000:]}{shlex.join(command)} exited {process.returncode}")
        return output.read(), seconds, megabytes


def run_outflank(file: Path, threads: int, build: str) -> Run:
    options = ["--json", "--threads", str(threads), "--hash", str(HASH_MB)]
    command = [sys.executable, "-m", "outflank", "solve", str(file), *options]
    output, seconds, megabytes = execute(command, OUTFLANK_KERNEL=build)
    solves = [json.loads(line) for line in output.splitlines()]
    nodes = sum(solve["nodes"] for solve in solves)
    return Run(seconds, nodes, [solve["score"] for solve in solves], megabytes)


def run_edax(edax: list[str], file: Path, threads: int) -> Run:
    options = ["-l", "60", "-n", str(threads), "-h", str(EDAX_HASH_BITS), "-solve", str(file)]
    output, _, megabytes = execute(edax + options)
    total = EDAX_TOTAL.search(output)
    if total is None:
        sys.exit(f"Edax printed no total:\n{output[-2000:]}")
    seconds = sum(float(part) * 60**i for i, part in enumerate(reversed(total[2].split(":"))))
    return Run(seconds, int(total[1]), list(map(int, EDAX_SCORE.findall(output))), megabytes)


def read_problems(argument: str) -> Iterable[Record]:
    """A file's positions, or with `FILE:FIRST-LAST` some of them, counting from 1."""
    if ranged := re.fullmatch(r"(.+):([1-9]\d*)-(\d+)", argument):
        return islice(read_records(ranged[1]), int(ranged[2]) - 1, int(ranged[3]))
    return read_records(argument)


def compare_speed(edax: list[str], file: Path, thread_counts: list[int], repeats: int) -> None:
    fastest, *slower = available_builds()
    entries: dict[tuple[str, int], Callable[[], Run]] = {}
    for threads in thread_counts:
        entries["Edax", threads] = partial(run_edax, edax, file, threads)
        for build in [fastest, *slower] if threads == thread_counts[0] else [fastest]:
            entries[f"Outflank, {build}", threads] = partial(run_outflank, file, threads, build)

    runs: dict[tuple[str, int], list[Run]] = {key: [] for key in entries}
    for repeat in range(1, repeats + 1):
        for (name, threads), start in entries.items():
            runs[name, threads].append(run := start())
            print(f"run {repeat}: {name} on {threads}: {run.seconds:.2f} s", file=sys.stderr)
    if len({tuple(run.scores) for each in runs.values() for run in each}) > 1:
        sys.exit("the scores differ between runs")
    median = {key: sorted(each)[len(each) // 2] for key, each in runs.items()}

    def ratio(run: Run, other: Run) -> str:
        return f"{run.seconds / other.seconds:.2f}x" if other.seconds else "-"

    first = thread_counts[0]
    print(
        "| Solver | Threads | Seconds | Range | Time against Edax | Speed-up by threads "
        "| Nodes | Nodes/s | Peak memory |\n|---" + "|--:" * 8 + "|"
    )
    for (name, threads), run in median.items():
        each = runs[name, threads]
        peak = max(one.megabytes or 0 for one in each)
        cells = (
            f"{name} | {threads} | {run.seconds:.2f}",
            f"{min(each).seconds:.2f}-{max(each).seconds:.2f}",
            ratio(run, median["Edax", threads]),
            ratio(median[name, first], run),
            f"{run.nodes / 1e6:,.1f}M",
            f"{run.nodes / run.seconds / 1e6:.1f}M" if run.seconds else "-",
            f"{peak:.0f} MB" if peak else "-",
        )
        print(f"| {' | '.join(cells)} |")
    for build in slower:
        cost = ratio(median[f"Outflank, {build}", first], median[f"Outflank, {fastest}", first])
        print(f"\nThe {build} build takes {cost} the time of the {fastest} one.")


def varied_positions(seed: int) -> Iterator[Position]:
    """Endings of 10 to 18 empty squares: from random play, from lopsided play, and at a pass."""
    rng = random.Random(seed)
    while True:
        for kind in "even", "lopsided", "even", "lopsided", "pass":
            while (position := _try_ending(rng, kind)) is None:
                pass
            yield position


def _try_ending(rng: random.Random, kind: str) -> Position | None:
    """Unless the play is even, one side mostly leaves the other the fewest moves."""
    position, empties = Position(), rng.randint(10, 18)
    bully, share = rng.choice(list(Color)), 0 if kind == "even" else rng.uniform(0.5, 1)
    while moves := position.legal_moves:
        if kind == "pass" and position.must_pass and 10 <= position.empties <= 18:
            return position
        if position.empties == (9 if kind == "pass" else empties):
            return None if kind == "pass" else position
        following = [position.play(move) for move in rng.sample(moves, len(moves))]
        if position.turn is bully and rng.random() < share:
            following.sort(key=lambda after: len(after.legal_moves) - after.must_pass)
        position = following[0]
    return None


def compare_scores(edax: list[str], file: Path, count: int, seed: int, threads: list[int]) -> None:
    positions = list(islice(varied_positions(seed), count))
    write_records((Game(start=position) for position in positions), file, "obf")
    expected = run_edax(edax, file, 1).scores
    passes = sum(position.must_pass for position in positions)
    lopsided = sum(abs(score) >= 40 for score in expected)
    print(f"{count} positions: {passes} open with a pass, and {lopsided} are won by 40 or more")
    differences = 0
    for build in available_builds():
        for number in threads:
            found = zip(positions, run_outflank(file, number, build).scores, expected, strict=True)
            wrong = [(position, ours, theirs) for position, ours, theirs in found if ours != theirs]
            print(f"{build}, threads {number}: {count - len(wrong)} of {count} agree with Edax")
            for position, ours, theirs in wrong:
                print(f"  {position.board_string()}: {ours:+}, but Edax says {theirs:+}")
            differences += len(wrong)
    sys.exit(bool(differences))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("problems", nargs="*", metavar="FILE[:FIRST-LAST]")
    parser.add_argument("--edax", required=True, type=shlex.split, help="its command line")
    parser.add_argument("--threads", default="1,2", help="the counts to try (default: 1,2)")
    parser.add_argument("--runs", type=int, default=3, help="of each solver (default: 3)")
    parser.add_argument("--agree", type=int, metavar="N", help="compare scores on N positions")
    parser.add_argument("--seed", type=int, default=0, help="for those positions")
    options = parser.parse_args()
    if not (options.problems or options.agree):
        parser.error("give problem files, or --agree")
    threads = [int(number) for number in options.threads.split(",")]
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch, "problems.obf")
        for argument in options.problems:
            count = write_records(read_problems(argument), file, "obf")
            print(f"\n{Path(argument).name}: {count} positions, median of {options.runs}\n")
            compare_speed(options.edax, file, threads, options.runs)
        if options.agree:
            compare_scores(options.edax, file, options.agree, options.seed, threads)


if __name__ == "__main__":
    main()
