"""What one line gains over another under each idea, and how much it takes to be a reason."""

import math
from collections.abc import Callable, Sequence
from statistics import fmean
from typing import NamedTuple

from outflank.coach.why.variation import CORNERS, Variation
from outflank.kernel import native
from outflank.rules import Color, Position, Squares
from outflank.strategy import Facts

# The last positions of a game only restate its result, which explains nothing.
UNTELLING_EMPTIES = 2
_CORNER_BITS = CORNERS.bitboard


class Gains(NamedTuple):
    """What one line gains over another under each idea, as evidence. Any may be negative."""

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
    30: Scale(Gains(3.4, 1.5, 0.63, 2.5, 1.5, 1.8, 0.7, 0), 6.5, 0.4),
    20: Scale(Gains(2.8, 1.2, 0.44, 2.8, 1.2, 1.5, 1.2, 0), 12.4, 1.5),
    10: Scale(Gains(0, 0, 0.45, 4.4, 0.7, 13.8, 3.1, 7.4), 23.7, 3.0),
    0: Scale(Gains(0, 0, 0.61, 2.7, 0.63, 13.1, 5.9, 8.8), 27.5, 7.5),
}
LEAST_GAIN = 2  # However far apart the lines end.
# The extra weight of what a reader sees straight away.
MOVES_AT_ONCE, FRONTIER_AT_ONCE = 0.4, 0.15
POSTPONED = 2.7  # The extra evidence needed where the better line plays the worse move next.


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
    freedom = gap(steps[-2:] if is_sure else rising, _freedom)
    cheap = {step: _cheap_moves(better, step) - _cheap_moves(worse, step) for step in steps}
    units = Gains(
        corners=corners_held + corners_on_offer / 3,
        risky_squares=-2 * x_squares - gap(steps, lambda side, _: len(side.c_squares)),
        edges=gap([-1] if is_sure else steps, lambda side, _: len(side.edges)),
        mobility=freedom + fmean(map(cheap.__getitem__, rising)) + MOVES_AT_ONCE * moves_at_once,
        frontier=-gap(rising, lambda side, _: len(side.frontier))
        - FRONTIER_AT_ONCE * frontier_at_once,
        stable=gap(steps[-2:], lambda side, _: math.sqrt(len(side.stable))),
        passes=_passes_forced(better) - _passes_forced(worse),
        last_move=_last_move(better) - _last_move(worse),
    )
    worth = _scale(worse.start).worth
    return Gains(*(unit * discs for unit, discs in zip(units, worth, strict=True)))


def least_gain(worse: Variation, better: Variation) -> float:
    """The weight of evidence from which a difference between two lines is a reason."""
    black, white = (worse.end.bitboard(side) ^ better.end.bitboard(side) for side in Color)
    _, least, easing = _scale(worse.start)
    least += POSTPONED * ((worse.mover, worse.move) in better.placed[:3])
    return max(least - easing * math.sqrt((black | white).bit_count()), LEAST_GAIN)


def _scale(position: Position) -> Scale:
    return next(scale for empties, scale in SCALES.items() if position.empties > empties)


def _freedom(side: Facts, other: Facts) -> float:
    """The last few moves matter most, and so do those that the other side cannot take away."""
    in_hand = set(side.mobility).difference(other.mobility)
    return math.sqrt(len(side.mobility)) + math.sqrt(len(in_hand)) / 2


def _cheap_moves(variation: Variation, step: int) -> float:
    """The mover's lead in moves that give the other side no new corner, and no new move at all."""

    def count(own: int, theirs: int) -> float:
        before, moves = native.moves(theirs, own), Squares.from_bitboard(native.moves(own, theirs))
        afters = filter(None, (native.play(own, theirs, move) for move in moves))
        gifts = [native.moves(*after) & ~before for after in afters]
        return math.sqrt(sum(not gift & _CORNER_BITS for gift in gifts)) + math.sqrt(gifts.count(0))

    position, mover = variation.positions[step], variation.mover
    own, theirs = position.bitboard(mover), position.bitboard(mover.opponent)
    return count(own, theirs) - count(theirs, own)


def _passes_forced(variation: Variation) -> int:
    return sum(-1 if side is variation.mover else 1 for side, _ in variation.passes)


def _last_move(variation: Variation) -> int:
    if not variation.end.is_over:
        return 0
    return 1 if variation.placed[-1][0] is variation.mover else -1
