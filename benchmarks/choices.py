"""How well the engine chooses and values moves, beside an NBoard engine, in the same time.

    python -m benchmarks.choices choice-30.obf --peer "ntest x" --depth 18

The problems must give every move's exact score. The peer searches each to its depth, and Outflank
then shares out the peer's total time, as it would a clock. Both use one thread and no book.
"""

import re
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from statistics import fmean, stdev
from typing import Annotated

import typer

from outflank import Engine, Limit, Move
from outflank.engine.clock import LONGEST_THOUGHT
from outflank.protocols import NBoardPlayer
from outflank.records import Record, read_records

Judge = Callable[[Record], tuple[Move, float]]


class ScoringPeer(NBoardPlayer):
    """Also keeps the evaluation that comes with each move."""

    score = 0.0

    def judge(self, problem: Record) -> tuple[Move, float]:
        return self.choose(problem.game), self.score

    def _replies(self, seconds: float) -> Iterator[str]:
        for line in super()._replies(seconds):
            if line.startswith("==="):
                self.score = float(re.split(r"[/\s]+", line)[2])
            yield line


def measure(name: str, judge: Judge, problems: Sequence[Record]) -> float:
    """Print one row, and return the seconds that it took."""
    started = time.perf_counter()
    verdicts = [judge(problem) for problem in problems]
    seconds = time.perf_counter() - started
    losses, errors = [], []
    for problem, (move, score) in zip(problems, verdicts, strict=True):
        best = max(problem.answers.values())
        losses.append(best - problem.answers[move])
        errors.append(abs(score - best))
    each = seconds / len(problems)
    print(f"| {name} | {each:.3f} | {summary(losses)} | {summary(errors)} |", flush=True)
    return seconds


def summary(values: Sequence[float]) -> str:
    return f"{fmean(values):.2f} ± {1.96 * stdev(values) / len(values) ** 0.5:.2f}"


def main(
    problems: Path,
    peer: Annotated[str, typer.Option(help="An NBoard engine's command line.")],
    depth: int = 18,
) -> None:
    records = list(read_records(problems))
    print("| Engine | Seconds a move | Discs lost a move | Score error |\n|---|--:|--:|--:|")
    other = ScoringPeer(peer, depth=depth)
    try:
        seconds = measure(f"{other.name}, depth {depth}", other.judge, records)
    finally:
        other.close()
    engine, to_come = Engine(), iter(range(len(records), 0, -1))
    deadline = time.perf_counter() + seconds

    def judge(problem: Record) -> tuple[Move, float]:
        left = max(deadline - time.perf_counter(), 0)
        pace = left / next(to_come)
        limit = Limit(time=min(LONGEST_THOUGHT * pace, left / 2), pace=pace)
        line = engine.solve(problem.position, limit).lines[0]
        return line.move, line.score.discs

    measure("Outflank", judge, records)


if __name__ == "__main__":
    typer.run(main)
