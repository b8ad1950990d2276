"""`outflank book`: an opening book of your own, on top of the shipped one."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from outflank.claims import Claim
from outflank.cli import options
from outflank.cli.inputs import Input, one_line, saved_studies
from outflank.cli.output import FAILED, note, progress_bar
from outflank.cli.searches import with_line
from outflank.rules import InputError

if TYPE_CHECKING:
    from outflank.store.book import OwnBook

command = typer.Typer(
    help="Keep your own opening book, or bring in Edax's or Egaroucid's.",
    no_args_is_help=True,
)

File = Annotated[Path, typer.Argument(metavar="FILE", show_default=False)]
Where = Annotated[
    str | None,
    typer.Argument(
        metavar="INPUT", help="A position, or the moves that lead to it.", show_default=False
    ),
]
Depth = Annotated[
    int | None,
    typer.Option(metavar="N", min=1, max=60, help="Search this deep: as last time, or 16."),
]


@command.command()
def show(where: Where = None, as_json: options.Json = False) -> None:
    """Show the book's moves in a position, or at the start, and how large your book is."""
    position = one_line(where).position
    with _open() as book:
        lines, own = book.lines(position), book.own_scores(position)
        if as_json:
            moves = [
                {"move": str(line.move), "discs": line.score.discs, "depth": line.score.depth}
                | {"own": line.move in own, "pv": list(map(str, line.pv))}
                for line in lines
            ]
            print(json.dumps({"version": 1, "turn": position.turn, "moves": moves}))
            return
        print(position, end="\n\n")
        print("Move   Value  Depth  Book     Line" if lines else Claim("book.not-in-book"))
        for line in lines:
            whose = "own" if line.move in own else "shipped"
            row = f"{line.move:4} {line.score:>7} {line.score.depth:6}  {whose:8}"
            print(with_line(row, line.pv))
        print()
        _report(book)


@command.command()
def add(
    sources: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="INPUT", help="A line, or files or folders of games.", show_default=False
        ),
    ] = None,
    study: Annotated[
        str | None, typer.Option(metavar="WORDS", help="The saved studies that hold these words.")
    ] = None,
    moves: Annotated[
        int, typer.Option(metavar="N", min=0, help="How many moves of each line to take.")
    ] = 30,
    depth: Depth = None,
    later: Annotated[
        bool, typer.Option("--later", help="Leave the searches to `outflank book deepen`.")
    ] = False,
    threads: options.Threads = 1,
    encoding: options.Encoding = None,
) -> None:
    """Add a line, files of games or saved studies, and value the new positions.

    A game that cannot be read is named on standard error, and the exit status is then 1.
    """
    if not sources and study is None:
        raise InputError(Claim("book.nothing-to-add"))
    given = Input(sources, encoding, small_refusal="small.book") if sources else None
    studies = [] if study is None else saved_studies(study)
    records = chain((each.record for each in studies), given or [])
    with _open() as book:
        count = book.add(records, moves=moves)
        print(Claim("book.added", count=count), flush=True)
        if not later:
            _deepen(book, depth, threads)
        _report(book)
    if given and given.failures:
        raise typer.Exit(FAILED)


@command.command()
def deepen(
    where: Where = None,
    grow: Annotated[
        int | None,
        typer.Option(metavar="N", min=0, help="Add the N likeliest new positions after INPUT."),
    ] = None,
    depth: Depth = None,
    threads: options.Threads = 1,
) -> None:
    """Value what waits, search again what was added at less depth, and grow the book.

    Ctrl-C stops it, and the same command without arguments goes on.
    """
    if where is not None and grow is None:
        raise InputError(Claim("book.line-without-growth"))
    with _open() as book:
        if grow is not None:
            book.grow(grow, one_line(where))
        _deepen(book, depth, threads)
        _report(book)


@command.command()
def cancel() -> None:
    """Drop what was added or asked for, and has no value yet."""
    with _open() as book:
        print(Claim("book.cancelled", count=book.cancel()))
        _report(book)


@command.command("import")
def import_book(file: File) -> None:
    """Add an Edax book (book.dat) or an Egaroucid book (.egbk3) to your own, with its values."""
    with _open() as book:
        with _progress("Importing") as on_update:
            count, left_out = book.import_file(file, on_update=on_update)
        print(Claim("book.imported", count=count))
        if left_out:
            print(Claim("book.not-imported", count=left_out))
        _report(book)


@command.command("export")
def export_book(
    file: File,
    to: Annotated[
        Literal["edax"], typer.Option(case_sensitive=False, help="The program that is to read it.")
    ] = "edax",
) -> None:
    """Write your own book, without the shipped one."""
    with _open() as book, _progress("Exporting") as on_update:
        count, left_out = book.export_edax(file, on_update=on_update)
        _, waiting, depth = book.status()
    note(Claim("book.exported", count=count, path=file))
    if left_out:
        note(Claim("book.not-exported", count=left_out))
    if waiting:
        note(Claim("book.waiting", count=waiting, depth=depth))


def _open() -> "OwnBook":
    from outflank.store.book import OwnBook

    return OwnBook()


def _deepen(book: "OwnBook", depth: int | None, threads: int) -> None:
    try:
        with _progress("Positions") as on_update:
            book.deepen(depth, threads=threads, on_update=on_update)
    except KeyboardInterrupt:
        note(Claim("book.stopped"))
        raise


def _report(book: "OwnBook") -> None:
    positions, waiting, depth = book.status()
    print(Claim("book.holds", count=positions, path=book.path))
    if waiting:
        print(Claim("book.waiting", count=waiting, depth=depth))


@contextmanager
def _progress(label: str) -> Iterator[Callable[[int, int], None]]:
    with progress_bar(1, label) as advance:
        yield lambda done, total: advance(done, total=total)
