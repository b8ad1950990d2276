"""What a review finds."""

import math
from dataclasses import dataclass
from enum import StrEnum

from outflank.coach.why.reason import Reason
from outflank.engine import Line
from outflank.rules import Color, Game, Move, Position

MAX_TURNING_POINTS = 3
# An estimated lead of this many discs is taken to win seven games in eight.
CLEAR_LEAD = 10
# A turning point costs at least this share of a win.
TURNING_SWING = 0.2


class Phase(StrEnum):
    """A third of the game: moves 1-20, 21-40 or 41-60."""

    OPENING = "opening"
    MIDGAME = "midgame"
    ENDGAME = "endgame"


class Grade(StrEnum):
    """A word for a loss: none, under 2 discs, under 6, under 12, or more."""

    BEST = "best"
    GOOD = "good"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


LEAST_LOSS = {Grade.BLUNDER: 12, Grade.MISTAKE: 6, Grade.INACCURACY: 2, Grade.GOOD: 0.01}


@dataclass(frozen=True, slots=True)
class ReviewedMove:
    """A disc placed in `position`, beside the best that could have been.

    Both lines are searched to the same depth. Where the move played is as good as any, or was
    `dealt` to the player in a random opening, `best` is `played`.
    """

    position: Position
    played: Line
    best: Line
    reasons: tuple[Reason, ...] = ()
    dealt: bool = False

    @property
    def move(self) -> Move:
        return self.played.move

    @property
    def side(self) -> Color:
        return self.position.turn

    @property
    def loss(self) -> float:
        """The discs that the move gave away from the final margin. Never negative."""
        return round(self.best.score.discs - self.played.score.discs, 2)

    @property
    def exact(self) -> bool:
        return self.best.score.exact and self.played.score.exact

    @property
    def grade(self) -> Grade:
        return next((grade for grade, loss in LEAST_LOSS.items() if self.loss >= loss), Grade.BEST)

    @property
    def phase(self) -> Phase:
        empties = self.position.empties
        return Phase.OPENING if empties > 40 else Phase.MIDGAME if empties > 20 else Phase.ENDGAME


@dataclass(frozen=True, slots=True, repr=False)
class Review:
    """A game's moves, one for each disc placed, and its graph.

    `graph[n]` is Black's expected margin after n moves. `progress` is below 1 while some moves
    have had only a first glance.
    """

    game: Game
    moves: tuple[ReviewedMove, ...]
    graph: tuple[float, ...]
    opening: str | None
    progress: float

    @property
    def mistakes(self) -> tuple[ReviewedMove, ...]:
        """The moves that lost 6 discs or more."""
        return tuple(move for move in self.moves if move.loss >= LEAST_LOSS[Grade.MISTAKE])

    @property
    def turning_points(self) -> tuple[int, ...]:
        """Where in `moves` the chance of winning fell most: at most three indexes, in order."""
        swings = {index: self._swing(index) for index in range(len(self.moves))}
        turning = (index for index, swing in swings.items() if swing >= TURNING_SWING)
        return tuple(sorted(sorted(turning, key=lambda at: -swings[at])[:MAX_TURNING_POINTS]))

    def loss(self, side: Color, phase: Phase | None = None) -> float:
        """The discs that one side lost, in one phase or in all."""
        losses = (m.loss for m in self.moves if m.side == side and phase in (None, m.phase))
        return round(sum(losses), 2)

    def __repr__(self) -> str:
        lost = " and ".join(f"{side.title()} {self.loss(side):.1f}" for side in Color)
        return f"<Review of {len(self.moves)} moves, with discs lost by {lost}>"

    def _swing(self, index: int) -> float:
        move = self.moves[index]
        if move.loss < LEAST_LOSS[Grade.INACCURACY]:
            return 0
        before, after = (_chance(margin, move.exact) for margin in self.graph[index : index + 2])
        return abs(before - after)


def _chance(margin: float, exact: bool) -> float:
    """Roughly, Black's share of the point. People go wrong even in a proven win."""
    return (1 + math.tanh(margin / (CLEAR_LEAD / 2 if exact else CLEAR_LEAD))) / 2
