"""How fast a review is, and whether its reasons are true and to the point.

python -m benchmarks.coach speed WTHOR_FOLDER
python -m benchmarks.coach reasons WTHOR_FOLDER [--cache FILE] [--show 30]
"""

import argparse
import random
import shelve
import statistics
import tempfile
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from outflank import Engine, Game, Line, Position
from outflank.coach import Idea, Reason, Review, explain, review
from outflank.coach.reviewing import DEPTH, EXACT_EMPTIES, HASH_MB
from outflank.coach.valuing import Valuer
from outflank.records import read_records

# By name, because the tests have no type annotations for mypy to follow.
false_claims = import_module("tests.coach.checker").false_claims

TUNING_GAMES = 1120  # The rules were tuned on these, and on the 1,100 after the next 300.
MISTAKE = 6
EQUAL = 1  # Discs between two estimates. Exact scores are even, so they must be the same.
STAGE = 10  # Empty squares.


class Pair(NamedTuple):
    """A move that was played, and the engine's choice where that was another."""

    position: Position
    played: Line
    best: Line

    @property
    def loss(self) -> float:
        return self.best.score.discs - self.played.score.discs

    @property
    def stage(self) -> int:
        return (self.position.empties - 1) // STAGE


def sample(folder: Path, skip: int, count: int) -> list[Game]:
    """Full-length games, in a fixed random order."""
    records = (record for file in sorted(folder.glob("*.wtb")) for record in read_records(file))
    games = [record.game for record in records if record.game.is_over]
    random.Random(0).shuffle(games)
    return games[skip : skip + count]


def pairs_in(game: Game, engine: Engine, depth: int) -> Iterator[Pair]:
    valuer = Valuer(engine, depth, EXACT_EMPTIES)
    for ply in game.history:
        if len(ply.position.legal_moves) > 1:
            best = valuer.best(ply.position)
            if best.move != ply.move:
                yield Pair(ply.position, valuer.line(ply.position, ply.move), best)


def all_pairs(games: Sequence[Game], depth: int, cache: Path) -> list[Pair]:
    pairs: list[Pair] = []
    with Engine(hash_mb=HASH_MB) as engine, shelve.open(str(cache)) as searched:
        for game in games:
            key = f"{depth} {game.transcript()}"
            if key not in searched:
                searched[key] = list(map(tuple, pairs_in(game, engine, depth)))
            pairs += map(Pair._make, searched[key])
    return pairs


def names_an_idea(reasons: Sequence[Reason]) -> bool:
    return reasons[0].idea is not Idea.NONE


def report_reasons(pairs: Sequence[Pair], show: int) -> None:
    explained = [(pair, explain(*pair)) for pair in pairs if pair.loss >= 2]
    false = [
        f"{pair.position.board_string()}: {claim}"
        for pair, reasons in explained
        for reason in reasons
        for claim in false_claims(pair.position, (pair.played, pair.best), reason)
    ]
    print(*false[:20], sep="\n")
    print(f"{len(false)} false claims in {sum(len(found) for _, found in explained)} reasons")

    mistakes = [(pair, reasons) for pair, reasons in explained if pair.loss >= MISTAKE]
    # Each equal pair is tried both ways round: the rules never see the scores.
    equal = [pair for pair in pairs if abs(pair.loss) <= EQUAL]
    equal += [Pair(position, best, played) for position, played, best in equal]
    print("empties  mistakes  named   equal pairs  named")
    named = idle = 0.0
    for stage, count in sorted(Counter(pair.stage for pair, _ in mistakes).items(), reverse=True):
        hits = sum(names_an_idea(reasons) for pair, reasons in mistakes if pair.stage == stage)
        fired = [names_an_idea(explain(*pair)) for pair in equal if pair.stage == stage]
        # Equal moves abound in the opening, where little is said, so weigh them as the mistakes.
        named, idle = named + hits, idle + count * statistics.mean(fired)
        print(
            f"{STAGE * stage + 1:>2}-{STAGE * stage + STAGE:<5}{count:>9}{hits / count:>7.0%}"
            f"{len(fired):>14}{statistics.mean(fired):>7.0%}"
        )
    print(f"all     {len(mistakes):>9}{named / len(mistakes):>7.1%}", end="")
    print(f"{len(equal):>14}{idle / len(mistakes):>7.1%}: {idle / named:.2f} times as often")
    print(dict(Counter(str(reasons[0].idea) for _, reasons in mistakes).most_common()))
    for pair, reasons in random.Random(0).sample(mistakes, show):
        print(f"\n{pair.position}\nplayed {pair.played}\nbest   {pair.best}")
        print(*(f"[{reason.idea}] {reason.text}" for reason in reasons), sep="\n")


def report_speed(games: Sequence[Game]) -> None:
    first, whole, cpu = zip(*map(time_review, games), strict=True)
    for label, seconds in (("first graph", first), ("whole review", whole), ("its CPU time", cpu)):
        print(f"{label:<13}median {statistics.median(seconds):.2f} s, most {max(seconds):.2f} s")


def time_review(game: Game) -> tuple[float, float, float]:
    updates: list[float] = []

    def note(_: Review) -> None:
        updates.append(time.perf_counter() - started)

    started, cpu = time.perf_counter(), time.process_time()
    review(game, on_update=note)
    return updates[0], updates[-1], time.process_time() - cpu


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=("speed", "reasons"))
    parser.add_argument("wthor", type=Path)
    parser.add_argument("--games", type=int, help="by default 20 for speed, and 300 for reasons")
    parser.add_argument("--skip", type=int, default=TUNING_GAMES, help="games to pass over")
    parser.add_argument(
        "--depth", type=int, default=DEPTH, help="for reasons (default: a review's)"
    )
    parser.add_argument("--cache", type=Path, help="keeps the searches for the next run")
    parser.add_argument("--show", type=int, default=0, help="explanations to print")
    options = parser.parse_args()
    if options.what == "speed":
        report_speed(sample(options.wthor, options.skip, options.games or 20))
        return
    games = sample(options.wthor, options.skip, options.games or 300)
    with tempfile.TemporaryDirectory() as scratch:
        pairs = all_pairs(games, options.depth, options.cache or Path(scratch, "searches"))
    report_reasons(pairs, options.show)


if __name__ == "__main__":
    main()
