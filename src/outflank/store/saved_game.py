"""A game as it is kept, and its form as a row of the database."""

import json
import secrets
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from outflank.records import Record, Result
from outflank.rules import Color, Game, Position, Termination, TimeControl
from outflank.rules.game import placements, timed_game
from outflank.rules.player import HUMAN

PARTICULARS = (
    *("black", "white", "event", "date", "site", "round"),
    *("black_rating", "white_rating", "komi", "random_plies"),
)


def _token() -> str:
    return secrets.token_urlsafe(18)


@dataclass(frozen=True, slots=True)
class Invitation:
    """The seat that a friend takes by link, and what the two players have agreed."""

    color: Color
    seat_token: str = field(default_factory=_token, repr=False)
    watch_token: str = field(default_factory=_token, repr=False)
    accepted: bool = False
    hints: bool = False
    rematch: str | None = None  # The id of the game that followed.


@dataclass(frozen=True, slots=True)
class SavedGame:
    """A record, with what it takes to play on. The record has the players' names."""

    record: Record
    black: str = HUMAN  # A player spec.
    white: str = HUMAN
    invitation: Invitation | None = None
    turn_seconds: float | None = None  # Used so far on this turn. None until the clocks start.
    id: str = field(default_factory=lambda: secrets.token_hex(4))
    revision: int = 0  # How many times it has been saved.
    updated: float = 0  # When it was last saved, in seconds since 1970.

    @property
    def game(self) -> Game:
        return self.record.game

    def player(self, color: Color) -> str:
        return self.black if color is Color.BLACK else self.white

    def name(self, color: Color) -> str:
        return self.record.black if color is Color.BLACK else self.record.white

    def with_game(self, game: Game) -> "SavedGame":
        """The same game after a move, an undo or a concession. A stated result no longer holds."""
        started = None if game.time_control is None else 0.0
        return replace(
            self, record=replace(self.record, game=game, result=None), turn_seconds=started
        )


def to_row(saved: SavedGame) -> dict[str, Any]:
    record, game = saved.record, saved.game
    whole = game.copy()
    while whole.can_redo:
        whole.redo()
    placed = placements(whole)
    outcome = game.outcome()
    details = {name: getattr(record, name) for name in PARTICULARS} | {
        "result": record.result and asdict(record.result),
        "seconds": [ply.seconds for ply in placed],
        "undone": game.position.empties - whole.position.empties,
        "clock": game.time_control and asdict(game.time_control),
        "turn_seconds": saved.turn_seconds,
        "concession": None,
        "invitation": saved.invitation and asdict(saved.invitation),
    }
    if outcome and outcome.winner and outcome.termination is not Termination.NORMAL:
        details["concession"] = outcome.winner.opponent, outcome.termination, outcome.detail
    start = None if game.start == Position() else game.start.board_string()
    return {
        "id": saved.id,
        "revision": saved.revision,
        "updated": saved.updated,
        "black": saved.black,
        "white": saved.white,
        "start": start,
        "moves": " ".join(str(ply.move) for ply in placed),
        "blank": not (placed or start or outcome or saved.invitation),
        "details": json.dumps(details),
    }


def from_row(row: dict[str, Any]) -> SavedGame:
    details = json.loads(row["details"])
    clock, result, invitation = details["clock"], details["result"], details["invitation"]
    start, moves = Position(row["start"]), row["moves"].split()
    game = timed_game(start, moves, details["seconds"], clock and TimeControl(**clock))
    for _ in range(details["undone"]):
        game.undo()
    if details["concession"]:
        game.concede(*details["concession"])
    if result:
        winner = result["winner"] and Color(result["winner"])
        result = Result(winner, result["margin"], Termination(result["termination"]))
    return SavedGame(
        Record(game, result=result, **{name: details[name] for name in PARTICULARS}),
        row["black"],
        row["white"],
        invitation and Invitation(**invitation | {"color": Color(invitation["color"])}),
        details["turn_seconds"],
        row["id"],
        row["revision"],
        row["updated"],
    )
