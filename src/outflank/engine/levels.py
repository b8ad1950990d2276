"""Playing strengths from 1 to 10."""

import threading
from dataclasses import dataclass

from outflank.engine.analysis import Line
from outflank.engine.clock import move_time
from outflank.engine.engine import Engine
from outflank.engine.limit import UNLIMITED, Limit
from outflank.rules import Game, InputError

FULL_STRENGTH_MOVE = Limit(time=2)


@dataclass(frozen=True, slots=True)
class Level:
    """A way of playing. It holds no state, so one engine can play every level."""

    number: int
    name: str
    _depth: int | None

    def choose(
        self,
        engine: Engine,
        game: Game,
        limit: Limit = UNLIMITED,
        *,
        stop: threading.Event | None = None,
    ) -> Line:
        """The move to play, with its score, within `limit` and the game's clock.

        With neither of those, the top level takes about two seconds.
        """
        if game.is_over:
            raise InputError("there is no move to choose: the game is over")
        if clock := game.time_control:
            empties = game.position.empties
            limit &= Limit(time=move_time(game.time_left(game.turn), clock.increment, empties))
        if limit == UNLIMITED:
            limit = FULL_STRENGTH_MOVE
        return engine.play(game, limit & Limit(depth=self._depth), stop=stop).lines[0]


LEVELS = (
    Level(1, "Newcomer", 1),
    Level(2, "Beginner", 2),
    Level(3, "Casual", 3),
    Level(4, "Improver", 4),
    Level(5, "Club player", 5),
    Level(6, "Tournament player", 6),
    Level(7, "Expert", 8),
    Level(8, "Master", 10),
    Level(9, "Champion", 12),
    Level(10, "Full strength", None),
)


def level(number: int) -> Level:
    """The level with a number from 1 to 10."""
    if not 1 <= number <= len(LEVELS):
        raise InputError(f"there is no level {number}: levels go from 1 to {len(LEVELS)}")
    return LEVELS[number - 1]
