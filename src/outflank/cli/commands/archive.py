"""`outflank archive`: import games in bulk, and look into them."""

import json
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from outflank.cli.inputs import Input
from outflank.records import Format, Record, write_records
from outflank.rules import Color, InputError, Position

if TYPE_CHECKING:
    from outflank.store.archive import Archive, Matches, Results, Search

command = typer.Typer(
    help="Import games in bulk, and see what people played.", no_args_is_help=True
)

Where = Annotated[
    str | None,
    typer.Argument(
        metavar="[INPUT]", help="A position, or the moves that lead to it.", show_default=False
    ),
]
Player = Annotated[str, typer.Option(metavar="NAME", help="Any part of a player's name.")]
Side = Annotated[
    Color | None, typer.Option("--as", case_sensitive=False, help="The side that the player had.")
]
Opponent = Annotated[str, typer.Option(metavar="NAME", help="Any part of the other's name.")]
Event = Annotated[str, typer.Option(metavar="NAME", help="Any part of the event's name.")]
Year = Annotated[str, typer.Option(metavar="YEARS", help="1997, 1990-1999, 2015- or -1985.")]


@command.command("import")
def import_games(
    sources: Annotated[
        list[str],
        typer.Argument(
            metavar="INPUT...",
            help="Files in any format, folders of them, or - for standard input.",
            show_default=False,
        ),
    ],
    nameless: Annotated[
        bool, typer.Option("--nameless", help="Take .wtb files that lack their name files.")
    ] = False,
) -> None:
    """Add games to the archive. Those that it has already are passed over.

    A game that cannot be read is named on standard error, and the exit status is then 1.
    """
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn

    from outflank.store.archive import Archive, Tally

    files = [file for source in sources for file in _files(source)]
    if not files:
        raise InputError("there is no file of games there: WTHOR's end in .wtb")
    if not nameless:
        _require_names(files)
    failures = 0

    def records() -> Iterator[Record]:
        nonlocal failures
        for file in files:
            games = Input(file)
            try:
                yield from games
                failures += games.failures
            except (InputError, OSError) as error:
                if len(files) == 1:
                    raise
                failures += 1
                print(f"outflank: {error}", file=sys.stderr)
            bar.advance(task)

    def show(tally: Tally) -> None:
        bar.update(task, description=f"{sum(tally):,} games")

    console = Console(stderr=True)
    columns = "Files", BarColumn(), MofNCompleteColumn(), TextColumn("{task.description}")
    bar = Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
    task = bar.add_task("", total=len(files))
    with Archive() as archive:
        try:
            with bar:
                tally = archive.add(records(), show)
        except KeyboardInterrupt:
            kept = _games(len(archive))
            print(f"Stopped. The archive holds {kept}; import again to go on.", file=sys.stderr)
            raise
        known = f", {tally.known:,} already there" if tally.known else ""
        bare = f", {tally.moveless:,} without moves left out" if tally.moveless else ""
        print(f"{_games(tally.added)} added{known}{bare}.")
        print(f"The archive holds {_games(len(archive))}, in {archive.path}")
    if failures:
        raise typer.Exit(1)


@command.command()
def explore(
    where: Where = None,
    player: Player = "",
    side: Side = None,
    opponent: Opponent = "",
    event: Event = "",
    year: Year = "",
    as_json: Annotated[bool, typer.Option("--json", help="Write one line of JSON.")] = False,
) -> None:
    """Show the moves played in a position, or at the start, and how they fared."""
    search = _search(player, side, opponent, event, year)
    position = Position() if where is None else _position(where)
    with _open() as archive:
        found = archive.explore(position, search)
    turn = found.position.turn
    if as_json:
        moves = [
            {"move": str(each.move), "twins": list(map(str, each.twins)), **_counts(each.results)}
            for each in found.moves
        ]
        print(json.dumps({"turn": turn, **_counts(found.results), "moves": moves}))
        return
    print(f"{found.position}\n\n{_games(found.results.games)} reached this position.")
    if found.moves:
        print(f"\nMove    Games  Share  Black won    Drawn  White won  {turn.title()} scored")
    for each in found.moves:
        results, score = each.results, each.results.score(turn)
        print(
            f"{each.move:4} {results.games:8,} {results.games / found.results.games:6.0%}"
            f" {results.black_wins:10,} {results.draws:8,} {results.white_wins:10,}"
            f" {'' if score is None else format(score, '.1%'):>13}"
            + (f"  with {each.twins}" if each.twins else "")
        )


@command.command()
def search(
    where: Where = None,
    player: Player = "",
    side: Side = None,
    opponent: Opponent = "",
    event: Event = "",
    year: Year = "",
    limit: Annotated[
        int | None,
        typer.Option(min=1, help="The most games to give.", show_default="20, or all with --to"),
    ] = None,
    to: Annotated[
        Format | None, typer.Option(case_sensitive=False, help="Write the games in this format.")
    ] = None,
) -> None:
    """List games, the latest first: all that fit, or those that reached a position."""
    wanted = _search(player, side, opponent, event, year)
    position = None if where is None else _position(where)
    with _open() as archive:
        found = archive.find(wanted, position, limit=limit or (len(archive) if to else 20))
    if to:
        write_records((game.record for game in found.games), sys.stdout.buffer, to)
        sys.stdout.buffer.flush()
    elif found.games:
        _print_games(found)
    shown = f"{len(found.games):,} of " if len(found.games) < found.total else ""
    print(f"{shown}{_games(found.total)}", file=sys.stderr)


def _files(source: str) -> list[str]:
    """The files of games that an argument stands for. WTHOR's name files are found by its games."""
    from outflank.records.streams import NAME_FILE_SUFFIXES

    paths = [Path(source)]
    if os.path.isdir(source):  # noqa: PTH112  Unlike `Path`'s, this takes text of any length.
        folder = Path(source)
        paths = [
            path
            for path in sorted(folder.rglob("*"))
            if path.is_file() and not any(p.startswith(".") for p in path.relative_to(folder).parts)
        ]
    elif not os.path.isfile(source):  # noqa: PTH113
        return [source]
    return [str(path) for path in paths if path.suffix.lower() not in NAME_FILE_SUFFIXES]


def _require_names(files: list[str]) -> None:
    from outflank.records.streams import NAME_FILE_SUFFIXES, name_file_beside

    for path in map(Path, files):
        is_wthor = path.suffix.lower() == ".wtb" and os.path.isfile(path)  # noqa: PTH113
        if is_wthor and not all(name_file_beside(path, each) for each in NAME_FILE_SUFFIXES):
            raise InputError(
                f"{path}: put WTHOR.JOU and WTHOR.TRN beside it, for the names, or add --nameless. "
                "Games imported now without names, and later with them, would be counted twice"
            )


def _open() -> "Archive":
    from outflank.store.archive import WHERE_TO_GET_GAMES, WTHOR_ADDRESS, Archive

    archive = Archive()
    if not len(archive):
        archive.close()
        raise InputError(
            f"the archive is empty. {WHERE_TO_GET_GAMES} They are at {WTHOR_ADDRESS}\n"
            "Then run: outflank archive import FOLDER"
        )
    return archive


def _search(player: str, side: Color | None, opponent: str, event: str, year: str) -> "Search":
    from outflank.store.archive import Search, parse_years

    if side and not (player or opponent):
        raise InputError("--as says which side a player had: name one with --player")
    years = parse_years(year)
    return Search(player=player, color=side, opponent=opponent, event=event, years=years)


def _position(source: str) -> Position:
    records = iter(Input(source))
    first = next(records)
    if next(records, None):
        raise InputError("the input holds several games: give one game or position")
    return first.position


def _print_games(found: "Matches") -> None:
    from rich.console import Console
    from rich.table import Table

    table = Table("Date", "Black", "Result", "White", "Event", box=None, pad_edge=False)
    for game in found.games:
        record = game.record
        table.add_row(record.date, record.black, game.score, record.white, record.event)
    console = Console(markup=False, emoji=False, highlight=False)
    console.width = console.width if console.is_terminal else 500
    console.print(table)


def _counts(results: "Results") -> dict[str, int]:
    return {"games": results.games, **results._asdict()}


def _games(count: int) -> str:
    return f"{count:,} game{'' if count == 1 else 's'}"
