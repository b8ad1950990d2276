"""Turning a request for a new game into one."""

import datetime
import random
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from outflank.arena.openings import balanced_openings
from outflank.records import Record
from outflank.rules import Color, Game, InputError, TimeControl
from outflank.rules.game import placements, timed_game
from outflank.rules.player import HUMAN
from outflank.store import Invitation, SavedGame
from outflank.web.engines import Engines

FRIEND = "friend"

# Without control characters, or those that reverse the text around them.
Name = Annotated[
    str,
    StringConstraints(
        strip_whitespace=True, max_length=40, pattern=r"^[^\x00-\x1f\x7f-\x9f\u202a-\u202e]*$"
    ),
]


class Form(BaseModel):
    """The body of a request. A misspelt field is refused, and so is `true` for a number."""

    model_config = ConfigDict(extra="forbid", strict=True)


class NewClock(Form):
    seconds: float = Field(gt=0, le=86400)
    increment: float = Field(0, ge=0, le=3600)


class NewGame(Form):
    """Each player is `human`, `level:N`, an offered `agent:NAME`, or an invited `friend`."""

    black: str = Field(HUMAN, max_length=200)
    white: str = Field(HUMAN, max_length=200)
    name: Name = Field("", description="Your own, where you play one side.")
    start: str = Field(
        "standard",
        max_length=1000,
        description="`standard`, `balanced`, or a transcript, which may open with `<cells> X;`.",
    )
    clock: NewClock | None = None


def new_game(form: NewGame, engines: Engines) -> SavedGame:
    specs = {Color.BLACK: form.black, Color.WHITE: form.white}
    invited = [color for color in Color if specs[color] == FRIEND]
    if invited and specs[invited[0].opponent] != HUMAN:
        raise InputError("a friend can only be invited to play against a human")
    own_name = "" if form.black == form.white else form.name
    names = [{HUMAN: own_name, FRIEND: ""}.get(spec, engines.name(spec)) for spec in specs.values()]
    black, white = names
    if black is None or white is None:
        unknown = form.black if black is None else form.white
        raise InputError(f"{unknown!r} is not a player here: give human, friend, or level:1 to 10")

    dealt = balanced_opening() if form.start == "balanced" else ""
    opening = Game(dealt if form.start in ("standard", "balanced") else form.start)
    if opening.is_over:
        raise InputError("neither side has a move in that position")
    clock = TimeControl(form.clock.seconds, form.clock.increment) if form.clock else None
    game = with_clock(opening, clock)
    return SavedGame(
        Record(game, black, white, date=today(), random_plies=len(dealt) // 2),
        HUMAN if invited else form.black,
        HUMAN if invited else form.white,
        Invitation(invited[0]) if invited else None,
    )


def with_clock(opening: Game, clock: TimeControl | None) -> Game:
    """A game from which to play on, with both clocks full: the opening earns no increments."""
    moves = [ply.move for ply in placements(opening)]
    return timed_game(
        opening.start, moves, [clock.increment if clock else None] * len(moves), clock
    )


def balanced_opening() -> str:
    return random.choice(balanced_openings())


def today() -> str:
    return datetime.date.today().isoformat()
