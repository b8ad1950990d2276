"""How long real games stay in a book, and the book's size and time to open.

python -m benchmarks.book_coverage WTH_2023.wtb [--book FILE]

A game has stayed for n moves if each of its first n was played in a position that the book has.
The last of them is the one that leaves it. The book must not have been grown from these games.
"""

import argparse
import statistics
import time
from itertools import takewhile
from pathlib import Path

from outflank.engine.book import Book
from outflank.engine.book_file import PackedBook
from outflank.engine.book_path import SHIPPED_BOOK
from outflank.records import read_records
from outflank.rules import Game


def moves_in_book(book: Book, game: Game) -> int:
    positions = [ply.position for ply in game.history if not ply.move.is_pass]
    return len(list(takewhile(lambda position: book.value(position) is not None, positions)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=Path, help="a file of games")
    parser.add_argument("--book", type=Path, default=SHIPPED_BOOK)
    options = parser.parse_args()
    for label, trusted in ("as the shipped one", True), ("with every row checked", False):
        started = time.process_time()
        book = PackedBook.load(options.book, trusted=trusted)
        print(f"opens {label} in {1000 * (time.process_time() - started):.0f} ms of CPU")
    print(f"{len(book):,} positions in {options.book.stat().st_size / 1e6:.2f} MB")
    stays = [moves_in_book(book, record.game) for record in read_records(options.games)]
    low, median, high = statistics.quantiles(stays)
    print(
        f"of {len(stays):,} games, the median stays for {median:g} moves "
        f"(quartiles {low:g} and {high:g}, longest {max(stays)})"
    )


if __name__ == "__main__":
    main()
