"""The options and the output that `match`, `tournament` and `train` share."""

import contextlib
import math
import sys
import time
from collections.abc import Iterable, Iterator
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Protocol

import typer

from outflank.cli.inputs import Input
from outflank.rules import InputError, TimeControl

if TYPE_CHECKING:
    from outflank.arena import Entrant, Estimate
    from outflank.arena.results import Tally

INTERRUPTED = 130
MAX_REASONS = 5

DepthOption = Annotated[int | None, typer.Option(metavar="N", help="Search this deep.")]
MoveTimeOption = Annotated[float | None, typer.Option(metavar="S", help="Seconds for each move.")]
ClockOption = Annotated[
    str | None,
    typer.Option(
        metavar="S[+INC]",
        help="Seconds for the game, and gained with each move: 60, 5:00 or 60+0.5.",
    ),
]
TimeoutOption = Annotated[
    float,
    typer.Option(metavar="S", help="A program that is silent this long has hung."),
]
MemoryOption = Annotated[
    int,
    typer.Option(metavar="MB", min=64, help="Memory for an agent's file."),
]
OpeningsOption = Annotated[
    str | None,
    typer.Option(metavar="INPUT", help="Openings in any format, in place of the built-in list."),
]
SeedOption = Annotated[int, typer.Option(metavar="N", help="Deals the openings, and seeds chance.")]
JobsOption = Annotated[
    int | None, typer.Option(metavar="N", min=1, help="Tasks at once: by default, one a core.")
]
SchedulerOption = Annotated[
    str | None,
    typer.Option(metavar="ADDRESS", help="Work on the Dask cluster whose scheduler is here."),
]
OutOption = Annotated[
    Path | None,
    typer.Option(metavar="FOLDER", help="Save the games here, and go on from any that it holds."),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Report as JSON.")]


class Advance(Protocol):
    def __call__(self, done: int, /, note: str = "") -> None: ...


def parse_clock(text: str | None) -> TimeControl | None:
    from outflank.records.fields import parse_seconds

    if text is None:
        return None
    main, plus, gain = text.partition("+")
    seconds, increment = parse_seconds(main), parse_seconds(gain) if plus else 0
    if seconds is None or increment is None:
        raise InputError(f"{text!r} is not a clock: give seconds as in 60, 5:00 or 60+0.5")
    return TimeControl(seconds, increment)


def shared_depth(spec: str, depth: int | None) -> int | None:
    """A depth meant for all players, if this one can take it."""
    from outflank.arena.specs import Spec

    return depth if Spec.parse(spec).takes_depth else None


def read_openings(source: str | None) -> list[str]:
    from outflank.arena.openings import balanced_openings

    if source is None:
        return balanced_openings()
    records = Input(source)
    openings = [record.game.transcript() for record in records]
    if records.failures:
        raise InputError("mend or remove the openings that could not be read")
    return openings


def new_folder(kind: str) -> Path:
    """An unused place in the data folder, named by the time."""
    from outflank.store import data_folder

    name = time.strftime("%Y-%m-%d-%H%M%S")
    folders = (data_folder() / kind / f"{name}-{number}" for number in count(1))
    return next(folder for folder in folders if not folder.exists())


@contextlib.contextmanager
def progress_bar(total: int, label: str = "Games") -> Iterator[Advance]:
    """A bar on standard error, where that is a terminal."""
    from rich.console import Console
    from rich.progress import (
        BarColumn,
        MofNCompleteColumn,
        Progress,
        TextColumn,
        TimeRemainingColumn,
    )

    note_column = TextColumn("{task.description}", markup=False)
    columns = label, BarColumn(), MofNCompleteColumn(), TimeRemainingColumn(), note_column
    console = Console(stderr=True)
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task("", total=total)
        yield lambda done, note="": bar.update(task, completed=done, description=note)


def say_where_saved(folder: Path, *, finished: bool) -> None:
    if finished:
        print(f"The games are in {folder}", file=sys.stderr)
    else:
        print(f'Stopped. To go on, repeat the command with --out "{folder}"', file=sys.stderr)


def describe(name: str, entrant: "Entrant") -> str:
    return f"{name} ({entrant.terms})" if entrant.terms else name


def fault_lines(name: str, tally: "Tally") -> Iterable[str]:
    reasons = tally.faults.most_common()
    for reason, games in reasons[:MAX_REASONS]:
        yield f"{name} forfeited {plural(games, 'game')}: {reason}"
    if others := sum(games for _, games in reasons[MAX_REASONS:]):
        yield f"{name} forfeited {plural(others, 'game')} for other reasons"


def plural(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def tally_json(tally: "Tally") -> dict[str, object]:
    wins, draws, losses = tally.wins_draws_losses
    return {
        "name": tally.name,
        "spec": tally.entrant.spec,
        "terms": tally.entrant.terms,
        "wins": wins,
        "draws": draws,
        "losses": losses,
        "seconds_a_game": round(tally.seconds_a_game, 6),
        "forfeits": tally.faults,
    }


def estimate_json(estimate: "Estimate") -> dict[str, float | None]:
    """JSON has no infinity, so that is null."""
    parts = estimate._asdict().items()
    return {name: round(value, 4) if math.isfinite(value) else None for name, value in parts}
