"""How fast games are read, in how much memory, and whether Edax reads what is written here.

python -m benchmarks.records WTHOR_FOLDER [--edax "edax -eval-file eval.dat"]
"""

import argparse
import os
import shlex
import subprocess
import sys
import tempfile
import time
import tracemalloc
from itertools import islice
from pathlib import Path
from typing import get_args

from outflank.records import Format, Record, read_records, write_records
from outflank.rules import Game, Move, TimeControl

WTHOR_HEADER = 16
SAMPLE = 10_000


def count_games(*files: Path) -> int:
    return sum(1 for file in files for _ in read_records(file))


def report_speed(label: str, *files: Path) -> None:
    wall, cpu = time.perf_counter(), time.process_time()
    games = count_games(*files)
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    print(
        f"{label:<11}{games:>9,} games in {wall:.2f} s ({cpu:.2f} s of CPU): {games / cpu:,.0f}/s"
    )


def report_memory(files: list[Path], scratch: Path) -> None:
    """The peak of Python's allocations for all the games in one file, and for ten times as many."""
    games = b"".join(file.read_bytes()[WTHOR_HEADER:] for file in files)
    for copies in 1, 10:
        joined = scratch / "joined.wtb"
        joined.write_bytes(files[0].read_bytes()[:WTHOR_HEADER] + copies * games)
        tracemalloc.start()
        count = count_games(joined)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        print(f"one file   {count:>9,} games in {peak / 1e6:.2f} MB at the peak")


def varied(records: list[Record]) -> list[Record]:
    """The records, and then each cut short and timed, and each from a custom start."""
    timed, custom = [], []
    for number, record in enumerate(records):
        moves = [move for move in record.game.moves if move != Move.PASS]
        cut = 1 + number % (len(moves) - 1)
        game = Game(time_control=TimeControl(300, 2))
        for move in moves[:cut]:
            game.play(move, seconds=1.5)
        timed.append(Record(game, black='Zoë "Z" [bot]', white="A (B)"))
        custom.append(Record(Game(moves[cut:], start=game.position)))
    return records + timed + custom


def as_edax_reads(edax: subprocess.Popen[str], file: Path) -> str:
    """The transcript that Edax saves after loading a file."""
    assert edax.stdin
    saved = file.with_name(f"{file.name}.txt")
    edax.stdin.write(f"init\nload {file}\nsave {saved}\n")
    edax.stdin.flush()
    deadline = time.monotonic() + 60
    while not (saved.exists() and saved.read_text().endswith("\n")):
        if time.monotonic() > deadline or edax.poll() is not None:
            sys.exit(f"Edax saved nothing for {file.name}")
        time.sleep(0.005)
    return saved.read_text().strip()


def check_edax(command: str, records: list[Record], scratch: Path) -> bool:
    formats: tuple[Format, ...] = "ggf", "sgf", "pgn"
    words = shlex.split(command, posix=os.name == "posix")
    quiet = subprocess.DEVNULL
    agrees = True
    with subprocess.Popen(
        words, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet, text=True, cwd=scratch
    ) as edax:
        try:
            for format in formats:
                # Edax ignores a custom start in SGF and PGN, even in the files it writes itself.
                games = [r for r in records if format == "ggf" or r.game.start == Game().start]
                same = 0
                for number, record in enumerate(games):
                    write_records([record], file := scratch / f"{number}.{format}", format)
                    same += as_edax_reads(edax, file).lower() == record.game.transcript().lower()
                print(f"Edax reads {same} of {len(games)} {format.upper()} games as written")
                agrees &= same == len(games)
        finally:
            edax.kill()
    return agrees


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="a folder of WTHOR .wtb files")
    parser.add_argument("--edax", metavar="COMMAND", help="check against Edax instead of timing")
    arguments = parser.parse_args()
    files = sorted(arguments.folder.glob("*.[Ww][Tt][Bb]"))
    if not files:
        parser.error(f"there are no .wtb files in {arguments.folder}")
    latest = (record for file in reversed(files) for record in read_records(file))
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        if arguments.edax:
            sys.exit(not check_edax(arguments.edax, varied(list(islice(latest, 100))), scratch))
        report_speed("WTHOR", *files)
        sample = list(islice(latest, SAMPLE))
        for format in get_args(Format):
            write_records(sample, scratch / format, format)
            report_speed(format, scratch / format)
        report_memory(files, scratch)


if __name__ == "__main__":
    main()
