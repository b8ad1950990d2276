"""`outflank review`: what each move lost, and why."""

import json
from collections.abc import Container
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from outflank.cli import options
from outflank.cli.inputs import Input, InputArgument
from outflank.cli.output import FAILED, progress_bar
from outflank.rules import Color, InputError

if TYPE_CHECKING:
    from rich.console import Console
    from rich.table import Table

    from outflank.coach import Review
    from outflank.records import Record

GRADE_STYLES = {"inaccuracy": "yellow", "mistake": "dark_orange", "blunder": "bold red"}
LEAST_WIDTH_FOR_REASONS = 64  # In columns. Any narrower, and they follow the table.


def command(
    source: InputArgument,
    as_json: options.Json = False,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write a report with diagrams.")
    ] = None,
    depth: Annotated[
        int | None,
        typer.Option(
            metavar="N", min=2, help="The depth until 20 squares are empty: by default 12."
        ),
    ] = None,
    random_plies: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            min=0,
            help="The first N moves were dealt (8 in XOT). By default, as the record says.",
        ),
    ] = None,
    threads: options.Threads = 1,
) -> None:
    """Find what each move of each game lost, and why.

    A game that cannot be read is named on standard error, and the exit status is then 1.
    """
    from outflank.coach.html_report import html_report
    from outflank.coach.report import as_json as review_json
    from outflank.coach.reviewing import DEPTH, HASH_MB, review
    from outflank.engine import Engine

    games = Input(source)
    with suppress(OSError):  # Either may be no file at all.
        if html and html.samefile(source):
            raise InputError(f"{html}: the report would overwrite the games")
    with ExitStack() as stack:
        engine = stack.enter_context(Engine(threads=threads, hash_mb=HASH_MB))
        add_to_report = stack.enter_context(html_report(html)) if html else None
        for record in games:
            with progress_bar(100, "Reviewing") as advance:
                found = review(
                    record,
                    engine,
                    depth=depth or DEPTH,
                    random_plies=random_plies,
                    on_update=lambda so_far: advance(round(100 * so_far.progress)),
                )
            if add_to_report:
                add_to_report(record, found)
            if as_json:
                print(json.dumps(review_json(record, found)), flush=True)
            else:
                _print(record, found)
    if games.failures:
        raise typer.Exit(FAILED)


def _print(record: "Record", review: "Review") -> None:
    from rich.console import Console

    from outflank.coach import Phase
    from outflank.coach.report import headline, particulars, player, title

    console = Console(markup=False, emoji=False, highlight=False)
    console.print(title(record), style="bold")
    console.print(particulars(record, review), end="\n\n")
    _print_moves(console, review)
    totals = _table("Discs lost", *map(str.title, Phase), "All", numbers=range(1, 5))
    for side in Color:
        losses = (f"{review.loss(side, phase):.1f}" for phase in (*Phase, None))
        totals.add_row(player(record, side), *losses)
    console.print(totals, "")
    for index in review.turning_points:
        console.print(f"Turning point: {headline(index + 1, review.moves[index])}.")
    console.print("Values are final margins for the mover. Whole numbers are exact.\n", style="dim")


def _print_moves(console: "Console", review: "Review") -> None:
    from outflank.coach.report import loss_text, why

    is_wide = console.width >= LEAST_WIDTH_FOR_REASONS
    table = _table("#", "Side", "Played", "Best", "Loss", *["Why"] * is_wide, numbers=(0, 4))
    for number, move in enumerate(review.moves, 1):
        table.add_row(
            str(number),
            move.side.title(),
            f"{move.move} {move.played.score}",
            f"{move.best.move} {move.best.score}" if move.loss else "",
            loss_text(move) if move.loss else "",
            *[why(move)] * is_wide,
            style=GRADE_STYLES.get(move.grade),
        )
    console.print(table, "")
    if is_wide:
        return
    for number, move in enumerate(review.moves, 1):
        if text := why(move):
            console.print(f"{number}. {text}\n", style=GRADE_STYLES.get(move.grade))


def _table(*headings: str, numbers: Container[int]) -> "Table":
    from rich.table import Table

    table = Table(box=None, pad_edge=False)
    for index, heading in enumerate(headings):
        justify: Literal["left", "right"] = "right" if index in numbers else "left"
        table.add_column(heading, justify=justify, no_wrap=heading != "Why", overflow="fold")
    return table
