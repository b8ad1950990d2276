"""Finished games, as one player sees them."""

import math
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from outflank.arena.entrant import Entrant
from outflank.rules import Color, Game, Termination


class Result(NamedTuple):
    """How one game went for one of its sides."""

    margin: int  # The tournament score. A game given up is lost by 64.
    seconds: float
    fault: str  # Why this side forfeited or lost on time, if it did.

    @classmethod
    def of(cls, game: Game, color: Color) -> Self:
        outcome = game.outcome()
        assert outcome
        fault = ""
        if outcome.winner is color.opponent:
            faults = {Termination.TIME: "its clock ran out", Termination.FORFEIT: outcome.detail}
            fault = faults.get(outcome.termination, "")
        seconds = math.fsum(ply.seconds or 0 for ply in game.history if ply.color is color)
        return cls(outcome.margin(color), seconds, fault)

    @property
    def points(self) -> float:
        return 1 if self.margin > 0 else 0 if self.margin < 0 else 0.5


@dataclass
class Tally:
    """One entrant's results."""

    name: str
    entrant: Entrant
    results: list[Result] = field(default_factory=list)

    @property
    def points(self) -> float:
        return sum(result.points for result in self.results)

    @property
    def wins_draws_losses(self) -> tuple[int, int, int]:
        counts = Counter(result.points for result in self.results)
        return counts[1], counts[0.5], counts[0]

    @property
    def seconds_a_game(self) -> float:
        """The time that its moves took by the referee's watch, which leaves out starting up."""
        return math.fsum(result.seconds for result in self.results) / max(len(self.results), 1)

    @property
    def faults(self) -> Counter[str]:
        """Why it forfeited or lost on time, and how often."""
        return Counter(result.fault for result in self.results if result.fault)
