"""What one line gains over another under each idea, and how much it takes to be a reason."""

import math
from collections.abc import Callable, Sequence
from statistics import fmean
from typing import NamedTuple

from outflank.coach.why.variation import CORNERS, Variation
from outflank.rules import Color, Position
from outflank.strategy import Facts

# The last positions of a game only restate its result, which explains nothing.
UNTELLING_EMPTIES = 2


class Gains(NamedTuple):
    """What one line gains over another under each idea, in rough discs. Any may be negative."""

    corners: float
    risky_squares: float
    edges: float
    mobility: float
    frontier: float
    stable: float
    passes: float
    last_move: float


class Scale(NamedTuple):
    """How gains are weighed at one stage of the game."""

    worth: Gains  # Of a unit of each.
    # Almost any two lines differ somewhere, so the evidence must come to this much.
    least: float
    # Lines that end alike are mostly the same moves in another order. Those that end apart need
    # less: this, times the root of the number of squares on which they differ.
    easing: float


# With more than so many empty squares. The figures are rounded from a logistic fit that tells
# mistakes from moves of equal value.
SCALES = {
    30: Scale(Gains(4.2, 1.6, 0.7, 6.1, 1.6, 1.9, 0.7, 0), 7.3, 0.4),
    20: Scale(Gains(2.5, 0.7, 0.2, 3, 0.85, 1, 2.3, 0), 15.1, 2),
    10: Scale(Gains(0, 0, 0.4, 2.2, 0.4, 2.7, 2, 3.2), 16.3, 2.1),
    0: Scale(Gains(0.4, 0.5, 0.4, 1.6, 0.5, 2.2, 2.8, 4.8), 16, 4),
}
LEAST_GAIN = 2  # However far apart the lines end.
AT_ONCE = 0.4  # The extra weight of the moves and the frontier that a reader sees straight away.


def shared_steps(worse: Variation, better: Variation) -> range:
    """The steps at which two lines can be compared."""
    telling = max(worse.start.empties - UNTELLING_EMPTIES, 1)
    return range(min(len(worse.positions), len(better.positions), telling))


def gains(worse: Variation, better: Variation) -> Gains:
    """What lasts is counted near the end of the lines, and what comes and goes all along them."""
    steps = shared_steps(worse, better)
    is_sure = worse.end.is_over and better.end.is_over
    rising = [step for step in steps for _ in range(step + 1)]  # Later steps count for more.

    def gap(over: Sequence[int], count: Callable[[Facts, Facts], float]) -> float:
        gaps = {step: better.lead(step, count) - worse.lead(step, count) for step in set(over)}
        return fmean(gaps[step] for step in over)

    corners_held = gap(steps[-2:], lambda side, _: len(side.corners))
    corners_on_offer = gap(rising, lambda side, _: len(set(CORNERS).intersection(side.mobility)))
    x_squares = gap(steps[-2:], lambda side, _: len(side.x_squares))
    moves_at_once = gap(steps[:2], lambda side, _: math.sqrt(len(side.mobility)))
    frontier_at_once = gap(steps[:2], lambda side, _: len(side.frontier))
    stable = gap(steps[-1:], lambda side, _: len(side.stable))
    units = Gains(
        corners=corners_held + corners_on_offer / 3,
        risky_squares=-2 * x_squares - gap(steps, lambda side, _: len(side.c_squares)),
        edges=gap([-1] if is_sure else steps, lambda side, _: len(side.edges)),
        mobility=gap(steps[-2:] if is_sure else rising, _freedom) + AT_ONCE * moves_at_once,
        frontier=-gap(rising, lambda side, _: len(side.frontier)) - AT_ONCE * frontier_at_once,
        stable=math.copysign(math.sqrt(abs(stable)), stable),
        passes=_passes_forced(better) - _passes_forced(worse),
        last_move=_last_move(better) - _last_move(worse),
    )
    worth = _scale(worse.start).worth
    return Gains(*(unit * discs for unit, discs in zip(units, worth, strict=True)))


def least_gain(one: Variation, other: Variation) -> float:
    """The weight of evidence from which a difference between two lines is a reason."""
    black, white = (one.end.bitboard(side) ^ other.end.bitboard(side) for side in Color)
    _, least, easing = _scale(one.start)
    return max(least - easing * math.sqrt((black | white).bit_count()), LEAST_GAIN)


def _scale(position: Position) -> Scale:
    return next(scale for empties, scale in SCALES.items() if position.empties > empties)


def _freedom(side: Facts, other: Facts) -> float:
    """The last few moves matter most, and so do those that the other side cannot take away."""
    in_hand = set(side.mobility).difference(other.mobility)
    return math.sqrt(len(side.mobility)) + math.sqrt(len(in_hand)) / 2


def _passes_forced(variation: Variation) -> int:
    return sum(-1 if side is variation.mover else 1 for side, _ in variation.passes)


def _last_move(variation: Variation) -> int:
    if not variation.end.is_over:
        return 0
    return 1 if variation.placed[-1][0] is variation.mover else -1
