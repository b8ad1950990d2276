"""Finished games, as one player sees them."""

import math
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from outflank.arena.entrant import Entrant
from outflank.rules import Color, Game, Termination


class Showing(NamedTuple):
    """How one game went for one of its sides."""

    margin: int  # The tournament score. A game given up is lost by 64.
    seconds: float
    forfeit: str  # Why this side forfeited or lost on time, if it did.

    @classmethod
    def of(cls, game: Game, color: Color) -> Self:
        outcome = game.outcome()
        assert outcome
        forfeit = ""
        if outcome.winner is color.opponent:
            reasons = {Termination.TIME: "its clock ran out", Termination.FORFEIT: outcome.detail}
            forfeit = reasons.get(outcome.termination, "")
        seconds = math.fsum(ply.seconds or 0 for ply in game.history if ply.color is color)
        return cls(outcome.margin(color), seconds, forfeit)

    @property
    def points(self) -> float:
        return 1 if self.margin > 0 else 0 if self.margin < 0 else 0.5


@dataclass
class Tally:
    """One entrant's results."""

    name: str
    entrant: Entrant = field(repr=False)
    _showings: list[Showing] = field(default_factory=list, repr=False)

    @property
    def wins(self) -> int:
        return sum(showing.margin > 0 for showing in self._showings)

    @property
    def draws(self) -> int:
        return sum(showing.margin == 0 for showing in self._showings)

    @property
    def losses(self) -> int:
        return sum(showing.margin < 0 for showing in self._showings)

    @property
    def points(self) -> float:
        return self.wins + self.draws / 2

    @property
    def seconds_a_game(self) -> float:
        """The time that its moves took by the referee's watch, which leaves out starting up."""
        seconds = math.fsum(showing.seconds for showing in self._showings)
        return seconds / max(len(self._showings), 1)

    @property
    def forfeits(self) -> Counter[str]:
        """Why it forfeited or lost on time, and how often."""
        return Counter(showing.forfeit for showing in self._showings if showing.forfeit)
