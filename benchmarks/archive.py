"""How long the archive takes to import WTHOR, the room it needs, and how fast it answers.

python -m benchmarks.archive WTHOR_FOLDER
"""

import argparse
import random
import statistics
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from outflank.records import read_records
from outflank.rules import Position
from outflank.store.archive import Archive, GameFilter

QUERIES = 50


def timed(work: Callable[[], object]) -> tuple[float, float]:
    """Seconds on the clock, and of CPU."""
    wall, cpu = time.perf_counter(), time.process_time()
    work()
    return time.perf_counter() - wall, time.process_time() - cpu


def report_queries(
    label: str, archive: Archive, positions: list[Position], search: GameFilter
) -> None:
    """A query is what the page asks for: the moves, and the first twenty games."""

    def query(position: Position) -> None:
        archive.explore(position, search)
        archive.find(position, search)

    walls, cpus = zip(*(timed(partial(query, position)) for position in positions), strict=True)
    print(
        f"{label:<28}median {1000 * statistics.median(walls):.1f} ms, "
        f"slowest {1000 * max(walls):.1f} ms "
        f"(of CPU, {1000 * statistics.median(cpus):.1f} and {1000 * max(cpus):.1f} ms)"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="a folder of WTHOR .wtb files")
    files = sorted(parser.parse_args().folder.glob("*.[Ww][Tt][Bb]"))
    if not files:
        parser.error("there are no .wtb files in that folder")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "archive.sqlite")
        with Archive(path) as archive:
            for label in "import", "import again":
                records = (record for file in files for record in read_records(file))
                wall, cpu = timed(partial(archive.add, records))
                size = sum(file.stat().st_size for file in Path(folder).iterdir())
                print(
                    f"{label:<28}{wall:.1f} s ({cpu:.1f} s of CPU): "
                    f"{len(archive):,} games in {size / 1e6:.0f} MB"
                )
        wall, cpu = timed(lambda: Archive(path).close())
        print(f"{'open':<28}{1000 * wall:.0f} ms ({1000 * cpu:.0f} ms of CPU)")

        with Archive(path) as archive:
            report_queries("the first after opening", archive, [Position()], GameFilter())
            rng = random.Random(0)
            games = [
                archive.find(limit=1, offset=rng.randrange(len(archive))) for _ in range(QUERIES)
            ]
            played = [rng.choice(found.games[0].record.game.history).position for found in games]
            start = QUERIES * [Position()]
            report_queries("from the start", archive, start, GameFilter())
            report_queries("positions of random games", archive, played, GameFilter())
            broad = GameFilter(player="a", opponent="e", event="o", years=range(1980, 2030))
            report_queries("from the start, all filters", archive, start, broad)


if __name__ == "__main__":
    main()
