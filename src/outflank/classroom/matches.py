"""Which of two agents is better, and how sure that is."""

import math
import random
from collections.abc import Iterator
from dataclasses import dataclass
from statistics import fmean, variance

from outflank.classroom.agents import Agent, ask
from outflank.classroom.checks import function, whole_number
from outflank.rules import Color, Position

RANDOM_PLIES = 8
_Z = 1.96  # Standard errors either side of a 95% interval.


@dataclass(frozen=True, slots=True, repr=False)
class Comparison:
    """An agent's final margins from each start, as Black and as White."""

    margins: tuple[tuple[int, int], ...]

    @property
    def wins(self) -> int:
        return sum(margin > 0 for pair in self.margins for margin in pair)

    @property
    def draws(self) -> int:
        return sum(pair.count(0) for pair in self.margins)

    @property
    def losses(self) -> int:
        return 2 * len(self.margins) - self.wins - self.draws

    @property
    def score(self) -> float:
        """Its share of the points, from 0 to 1. A draw is half a win."""
        return fmean(self._pair_scores())

    @property
    def interval(self) -> tuple[float, float]:
        """A 95% interval for the score.

        The two games from a start are not independent, so this is Wilson's interval for as many
        independent games as would give the spread seen between the starts.
        """
        score, starts, spread = self.score, len(self.margins), variance(self._pair_scores())
        games = starts * score * (1 - score) / spread if spread else starts
        middle = games * score + _Z**2 / 2
        reach = _Z * math.sqrt(games * score * (1 - score) + _Z**2 / 4)
        low, high = ((middle + sign * reach) / (games + _Z**2) for sign in (-1, 1))
        return max(low, 0), min(high, 1)

    def __repr__(self) -> str:
        low, high = self.interval
        return (
            f"{self.score:.0%} ({low:.0%} to {high:.0%}): "
            f"won {self.wins}, drew {self.draws}, lost {self.losses}"
        )

    def _pair_scores(self) -> list[float]:
        return [sum((margin > 0) + (margin >= 0) for margin in pair) / 4 for pair in self.margins]


def compare(agent: Agent, opponent: Agent, pairs: int = 100, *, seed: int = 0) -> Comparison:
    """Play pairs of games, one with each colour, each pair from a random start.

    The agents run in this process, so an exception in one comes with its traceback.
    """
    function("the agent", agent)
    function("the opposing agent", opponent)
    return Comparison(
        tuple(
            (_margin(start, agent, opponent), -_margin(start, opponent, agent))
            for start in _random_starts(whole_number("the number of pairs", pairs, least=2), seed)
        )
    )


def _random_starts(count: int, seed: int) -> Iterator[Position]:
    chance = random.Random(f"starts {seed}")  # Not in step with an agent that has the same seed.
    for _ in range(count):
        position = Position()
        for _ in range(RANDOM_PLIES):  # No game ends before the ninth.
            position = position.play(chance.choice(position.legal_moves))
        yield position


def _margin(position: Position, black: Agent, white: Agent) -> int:
    """Play a game out, and return Black's margin."""
    while (outcome := position.outcome()) is None:
        position = position.play(ask(black if position.turn is Color.BLACK else white, position))
    return outcome.margin(Color.BLACK)
