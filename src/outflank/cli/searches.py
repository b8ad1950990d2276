"""The words and the progress display that `solve` and `analyse` share."""

import shutil
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from outflank.cli.output import note

if TYPE_CHECKING:
    from outflank.engine import Analysis, Score
    from outflank.rules import Move

# In a log, only a search that has run for this many seconds is worth a line.
LOG_AFTER = 2


def describe_source(score: "Score") -> str:
    if score.source == "estimated":
        return f"estimated at depth {score.depth}"
    return "exact" if score.exact else "from the book"


def describe_effort(nodes: int, seconds: float) -> str:
    speed = f" ({nodes / seconds / 1e6:.1f}M a second)" if seconds >= 0.01 else ""
    return f"{nodes:,} nodes in {seconds:.2f} s{speed}"


def with_line(row: str, moves: Sequence["Move"]) -> str:
    """A table's row and then a line of play, or as much of it as a terminal has room for."""
    text = " ".join((row, *map(str, moves)))
    width = shutil.get_terminal_size().columns
    if sys.stdout.isatty() and len(row) + 4 < width < len(text):
        return f"{text[: width - 3].rpartition(' ')[0]} ..."
    return text


@contextmanager
def progress(label: str) -> Iterator[Callable[["Analysis"], None]]:
    """An `on_update` that reports to standard error: live on a terminal, and else as a log."""

    def describe(found: "Analysis") -> str:
        return f"{label}: {found.move} {found.score}, {describe_source(found.score)}"

    def log(found: "Analysis") -> None:
        if found.seconds >= LOG_AFTER:
            note(f"{describe(found)}, after {found.seconds:.0f} s")

    if not sys.stderr.isatty():
        yield log
        return

    from rich.console import Console
    from rich.progress import Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

    columns = SpinnerColumn("line"), TimeElapsedColumn(), TextColumn("{task.description}")
    with Progress(*columns, console=Console(stderr=True), transient=True) as display:
        task = display.add_task(label, total=None)
        yield lambda found: display.update(task, description=describe(found))
