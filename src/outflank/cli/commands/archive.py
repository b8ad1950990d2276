"""`outflank archive`: import games in bulk, and look into them."""

import json
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from outflank.cli import options
from outflank.cli.inputs import Input, files_of_games
from outflank.cli.output import FAILED, note, plural, progress_bar, warn
from outflank.records import Format, Record, write_records
from outflank.rules import Color, InputError, Position

if TYPE_CHECKING:
    from outflank.store.archive import Archive, FoundGames, GameFilter, ResultCounts

command = typer.Typer(
    help="Import games in bulk, and see what people played.", no_args_is_help=True
)

Where = Annotated[
    str | None,
    typer.Argument(
        metavar="INPUT", help="A position, or the moves that lead to it.", show_default=False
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
            metavar="INPUT",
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
    from outflank.store.archive import Archive

    files = [file for source in sources for file in files_of_games(source)]
    if not files:
        raise InputError("there is no file of games there: WTHOR's end in .wtb")
    if not nameless:
        _require_names(files)
    failures = files_read = 0

    def records() -> Iterator[Record]:
        nonlocal failures, files_read
        for file in files:
            games = Input(file)
            try:
                yield from games
                failures += games.failures
            except (InputError, OSError) as error:
                if len(files) == 1:
                    raise
                failures += 1
                warn(str(error))
            files_read += 1

    with Archive() as archive:
        try:
            with progress_bar(len(files), "Files") as advance:
                tally = archive.add(
                    records(),
                    on_update=lambda so_far: advance(files_read, plural(sum(so_far), "game")),
                )
        except KeyboardInterrupt:
            kept = plural(len(archive), "game")
            note(f"Stopped. The archive holds {kept}; import again to go on.")
            raise
        known = f", {tally.known:,} already there" if tally.known else ""
        bare = f", {tally.moveless:,} without moves left out" if tally.moveless else ""
        print(f"{plural(tally.added, 'game')} added{known}{bare}.")
        print(f"The archive holds {plural(len(archive), 'game')}, in {archive.path}")
    if failures:
        raise typer.Exit(FAILED)


@command.command()
def explore(
    where: Where = None,
    player: Player = "",
    side: Side = None,
    opponent: Opponent = "",
    event: Event = "",
    year: Year = "",
    as_json: options.Json = False,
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
        print(json.dumps({"version": 1, "turn": turn, **_counts(found.results), "moves": moves}))
        return
    print(f"{found.position}\n\n{plural(found.results.games, 'game')} reached this position.")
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
        typer.Option(metavar="N", min=1, help="The most games to give: 20, or all with --to."),
    ] = None,
    to: Annotated[
        Format | None, typer.Option(case_sensitive=False, help="Write the games in this format.")
    ] = None,
) -> None:
    """List games, the latest first: all that fit, or those that reached a position."""
    wanted = _search(player, side, opponent, event, year)
    position = None if where is None else _position(where)
    with _open() as archive:
        found = archive.find(position, wanted, limit=limit or (len(archive) if to else 20))
    if to:
        write_records((game.record for game in found.games), sys.stdout.buffer, to)
    elif found.games:
        _print_games(found)
    shown = f"{len(found.games):,} of " if len(found.games) < found.total else ""
    note(f"{shown}{plural(found.total, 'game')}")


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
    from outflank.store.archive.archive import WHERE_TO_GET_GAMES, WTHOR_ADDRESS, Archive

    archive = Archive()
    if not len(archive):
        archive.close()
        raise InputError(
            f"the archive is empty. {WHERE_TO_GET_GAMES} They are at {WTHOR_ADDRESS}\n"
            "Then run: outflank archive import FOLDER"
        )
    return archive


def _search(player: str, side: Color | None, opponent: str, event: str, year: str) -> "GameFilter":
    from outflank.store.archive.filters import GameFilter, parse_years

    if side and not (player or opponent):
        raise InputError("--as says which side a player had: name one with --player")
    years = parse_years(year)
    return GameFilter(player=player, color=side, opponent=opponent, event=event, years=years)


def _position(source: str) -> Position:
    records = iter(Input(source))
    first = next(records)
    if next(records, None):
        raise InputError("the input holds several games: give one game or position")
    return first.position


def _print_games(found: "FoundGames") -> None:
    from rich.console import Console
    from rich.table import Table

    table = Table("Date", "Black", "Result", "White", "Event", box=None, pad_edge=False)
    for game in found.games:
        record = game.record
        table.add_row(record.date, record.black, game.score, record.white, record.event)
    console = Console(markup=False, emoji=False, highlight=False)
    console.width = console.width if console.is_terminal else 500
    console.print(table)


def _counts(results: "ResultCounts") -> dict[str, int]:
    return {"games": results.games, **results._asdict()}
