"""Playing strengths from 1 to 10. `benchmarks/levels.py` measures their ratings."""

import threading
from dataclasses import dataclass, field

from outflank.claims import Claim
from outflank.engine.analysis import Line
from outflank.engine.clock import clock_limit
from outflank.engine.engine import Engine, seeded_chance
from outflank.engine.judgement import Judgement
from outflank.engine.limit import UNLIMITED, Limit
from outflank.rules import Game, InputError, Position
from outflank.rules.sizes import FULL_SIZE

FULL_STRENGTH_MOVE = Limit(time=2)
# Level 4's way of choosing, and that of a stronger level when it moves in haste.
GLANCE = Judgement(depth=1, endgame=4, noise=1.8, insight=0.35)


@dataclass(frozen=True, slots=True)
class Level:
    """A way of playing. It holds no state, so one engine can play every level.

    `rating` is in Elo, with random moves as zero, and holds on the 8x8 board.
    """

    number: int
    name: str
    rating: int
    # With a limit in place of a judgement, it plays the best move that it finds.
    _way: Judgement | Limit = field(repr=False)
    _haste: float = field(default=0, repr=False)  # The share of its moves made at a glance.

    def choose(
        self,
        engine: Engine,
        position: Position | Game,
        limit: Limit = UNLIMITED,
        *,
        stop: threading.Event | None = None,
    ) -> Line:
        """The move to play, with its score, within `limit` and any game's clock.

        With neither of those, the top level takes about two seconds, and no other depends on time.
        Only the top level makes use of an engine's `keep_table` and `ponder`.
        """
        if position.is_over:
            raise InputError(Claim("engine.game-over"))
        if isinstance(position, Position) and position.must_pass:
            return engine.play(position, limit & Limit(depth=1)).lines[0]
        game = position if isinstance(position, Game) else Game(start=position)
        position = game.position
        if clock := game.time_control:
            limit &= clock_limit(game.time_left(game.turn), clock.increment, position.empties)
        way, haste = self._way, self._haste
        if position.size != FULL_SIZE:
            way, haste = SMALL_BOARD_WAYS[position.size][self.number - 1], 0
        if way != UNLIMITED:
            engine.forget()  # A kept table would make the level stronger than its rating.
        if isinstance(way, Limit):
            limit &= way
            if limit == UNLIMITED:
                limit = FULL_STRENGTH_MOVE
            return engine.play(game, limit, stop=stop).lines[0]
        chance = seeded_chance(engine.seed, position)
        judgement = GLANCE if chance.random() < haste else way
        return judgement.choose(engine, position, limit, chance, stop)


LEVELS = (
    # Instinct alone beats random moves too often, so level 1 leans a little to the worse move.
    Level(1, Claim("levels.level-1"), 30, Judgement(depth=1, endgame=1, noise=1.7, insight=-0.15)),
    Level(2, Claim("levels.level-2"), 340, Judgement(depth=1, endgame=2, noise=1.5, insight=0.05)),
    Level(3, Claim("levels.level-3"), 660, Judgement(depth=1, endgame=3, noise=1.6, insight=0.18)),
    Level(4, Claim("levels.level-4"), 950, GLANCE),
    Level(
        5,
        Claim("levels.level-5"),
        1270,
        Judgement(depth=3, endgame=8, noise=0.8, candidates=4),
        0.58,
    ),
    Level(
        6,
        Claim("levels.level-6"),
        1530,
        Judgement(depth=5, endgame=10, noise=0.5, candidates=3),
        0.32,
    ),
    Level(
        7,
        Claim("levels.level-7"),
        1780,
        Judgement(depth=7, endgame=14, noise=0.3, candidates=2),
        0.17,
    ),
    Level(
        8,
        Claim("levels.level-8"),
        2050,
        Judgement(depth=9, endgame=16, noise=0.2, candidates=2),
        0.06,
    ),
    Level(9, Claim("levels.level-9"), 2330, Limit(nodes=40_000)),
    Level(10, Claim("levels.level-10"), 2660, UNLIMITED),
)

# Levels 1 to 10, by the board's size. The full board's would hardly differ from each other here:
# the evaluation knows less, and the end comes into sight sooner.
SMALL_BOARD_WAYS: dict[int, tuple[Judgement | Limit, ...]] = {
    6: (
        Judgement(depth=1, endgame=1, noise=1.7, insight=-0.2),
        Judgement(depth=1, endgame=2, noise=1.5, insight=0.1),
        Judgement(depth=2, endgame=4, noise=1.5, insight=0.25),
        Judgement(depth=2, endgame=6, noise=1.5, insight=0.45),
        Judgement(depth=3, endgame=8, noise=1.5, insight=0.7),
        Judgement(depth=4, endgame=10, noise=1.1, candidates=4),
        Judgement(depth=5, endgame=13, noise=0.6, candidates=3),
        Judgement(depth=7, endgame=16, noise=0.3, candidates=2),
        Limit(nodes=500_000),
        UNLIMITED,
    ),
    # Each sees the whole game, and they differ in how much they heed it.
    4: (
        *(
            Judgement(depth=16, endgame=16, noise=4, insight=insight)
            for insight in (-0.3, -0.1, 0.1, 0.28, 0.48, 0.72, 1)
        ),
        Judgement(depth=16, endgame=16, noise=2.8),
        Judgement(depth=16, endgame=16, noise=1.8),
        UNLIMITED,
    ),
}


def level(number: int) -> Level:
    """The level with a number from 1 to 10."""
    if not 1 <= number <= len(LEVELS):
        raise InputError(Claim("engine.no-such-level", given=number, most=len(LEVELS)))
    return LEVELS[number - 1]
