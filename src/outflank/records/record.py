"""A game, and what its record says about it."""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field, fields
from typing import TypeAlias

from outflank.records.errors import Origin
from outflank.rules import Color, Game, Move, Position, Termination, TimeControl


@dataclass(frozen=True, slots=True)
class Result:
    """How a record says that its game ended, which the moves need not bear out."""

    winner: Color | None  # None in a draw.
    margin: float | None = None  # Black's lead in discs, less any komi, if the record gives it.
    termination: Termination = Termination.NORMAL

    @classmethod
    def from_margin(cls, margin: float, termination: Termination = Termination.NORMAL) -> "Result":
        """The result in which Black leads by `margin` discs."""
        winner = Color.BLACK if margin > 0 else Color.WHITE if margin < 0 else None
        return cls(winner, margin or 0, termination)


@dataclass(slots=True, repr=False)
class Record:
    """A game with its particulars. A position is a game with no moves.

    Text that the record does not give is empty.
    """

    game: Game
    black: str = ""
    white: str = ""
    _: KW_ONLY
    event: str = ""
    date: str = ""  # As much of `1997-08-04` as is known.
    site: str = ""
    round: str = ""
    black_rating: float | None = None
    white_rating: float | None = None
    result: Result | None = None  # As stated. The replayed one is `game.outcome()`.
    komi: float = 0  # Discs taken off Black's lead in `result`.
    random_plies: int = 0  # How many of the first moves were dealt to the players, as in XOT.
    answers: Mapping[Move, int] = field(default_factory=dict)  # Exact, for `position`'s mover.
    origin: Origin = field(default=Origin(), compare=False)

    @property
    def position(self) -> Position:
        """The position to study: the last one or, without moves, the one that was given.

        Unlike `game.position`, a given position may have a side to move that must pass.
        """
        return self.game.start if self.game.last_move is None else self.game.position

    @property
    def time_control(self) -> TimeControl | None:
        return self.game.time_control

    def __repr__(self) -> str:
        known = (
            each.name for each in fields(self)[1:] if each.compare and getattr(self, each.name)
        )
        return f"Record({self.game!r}{''.join(f', {n}={getattr(self, n)!r}' for n in known)})"


# What a format's reader yields for each game: its first line, and a call that parses it. Finding
# games is kept apart from parsing them so that a bad one does not end the file.
Entry: TypeAlias = tuple[int | None, Callable[[], Record]]
