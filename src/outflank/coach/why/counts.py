"""The differences that come down to a count: of moves, or of frontier, edge or stable discs."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from outflank.coach.why.contrasts import FADING, Claim, Contrast
from outflank.coach.why.reason import Idea
from outflank.coach.why.variation import Variation
from outflank.coach.why.weighing import Gains, shared_steps
from outflank.coach.why.wording import counted, later
from outflank.rules import Color, Position, Squares
from outflank.strategy import Facts, risky_squares


@dataclass(frozen=True, slots=True)
class _Count:
    """The headlines blame and then praise: for the mover's count, and for the opponent's."""

    idea: Idea
    noun: str
    squares: Callable[[Facts, Position], Squares]
    gain: Callable[[Gains], float]
    least_gap: int
    own: tuple[str, str]
    theirs: tuple[str, str]
    moral: str = ""


_COUNTS = (
    _Count(
        Idea.MOBILITY,
        "legal move(s)",
        lambda side, _: side.mobility,
        lambda gains: gains.mobility,
        2,
        ("narrows {me}'s choice", "keeps {me}'s choice wide"),
        ("gives {you} more choice", "narrows {you}'s choice"),
    ),
    _Count(
        Idea.MOBILITY,
        "move(s) clear of the X- and C-squares",
        lambda side, position: side.mobility - risky_squares(position),
        lambda gains: 0.9 * gains.mobility + max(gains.risky_squares, 0),
        2,
        ("leaves {me} short of safe moves", "keeps safe moves for {me}"),
        ("gives {you} more safe moves", "leaves {you} short of safe moves"),
    ),
    _Count(
        Idea.FRONTIER,
        "frontier disc(s)",
        lambda side, _: side.frontier,
        lambda gains: 0.8 * gains.frontier,
        2,
        ("gives {you} more to play against", "gives {you} less to play against"),
        ("leaves {you} less exposed", "leaves {you} more exposed"),
        " A frontier disc touches an empty square, and so gives the other side moves.",
    ),
    _Count(
        Idea.EDGES,
        "edge disc(s)",
        lambda side, _: side.edges,
        lambda gains: gains.edges,
        2,
        ("loses ground on the edges", "gains ground on the edges"),
        ("lets {you} onto the edges", "holds {you} back from the edges"),
        " Edge discs are hard to flip.",
    ),
    _Count(
        Idea.STABLE_DISCS,
        "clearly stable disc(s)",
        lambda side, _: side.stable,
        lambda gains: gains.stable,
        3,
        ("misses discs that could be secured for good", "secures discs for good"),
        ("lets {you} secure discs for good", "stops {you} from securing as many discs"),
    ),
)


def count_contrasts(worse: Variation, better: Variation, gains: Gains) -> Iterator[Contrast]:
    """Each count that favours the better line, at the step that shows it most plainly."""
    for count in _COUNTS:
        if (gain := count.gain(gains)) <= 0:
            continue
        clarity = {
            (step, side): _clarity(count, worse, better, step, side)
            for step in shared_steps(worse, better)
            for side in Color
        }
        step, side = max(clarity, key=clarity.__getitem__)
        if clarity[step, side] > 0:
            fault, merit = count.own if side is worse.mover else count.theirs
            yield Contrast(
                count.idea,
                gain * FADING ** (step / 2) * min(clarity[step, side], 1) ** 0.5,
                _claim(count, fault, worse, better, step, side),
                _claim(count, merit, better, worse, step, side),
            )


def _clarity(count: _Count, worse: Variation, better: Variation, step: int, side: Color) -> float:
    """How striking the gap in one side's count is at one step. Zero if it would mislead."""
    if count.idea is Idea.MOBILITY and not (
        worse.positions[step].turn is better.positions[step].turn is side
    ):
        return 0

    def size(variation: Variation, whose: Color) -> int:
        return len(_squares(count, variation, step, whose))

    sign = (1 if side is worse.mover else -1) * (-1 if count.idea is Idea.FRONTIER else 1)
    gap = sign * (size(better, side) - size(worse, side))
    # A gap that the other side's count shows just as much is no advantage to either.
    offset = sign * (size(better, side.opponent) - size(worse, side.opponent))
    if gap < count.least_gap or gap <= offset:
        return 0
    return gap / math.sqrt(size(better, side) + size(worse, side)) * FADING**step


def _claim(
    count: _Count, headline: str, this: Variation, that: Variation, step: int, side: Color
) -> Claim:
    squares, other = (_squares(count, variation, step, side) for variation in (this, that))
    headline = headline.format(me=this.mover.title(), you=this.mover.opponent.title())
    when = {0: "", 1: "one move later "}.get(step, f"{later(step)} ")
    text = (
        f"{this.move} {headline}: {when}{side.title()} has {counted(len(squares), count.noun)}, "
        f"against {len(other) or 'none'} after {that.move}.{count.moral}"
    )
    return Claim(text, this.line(step), squares)


def _squares(count: _Count, variation: Variation, step: int, side: Color) -> Squares:
    return count.squares(variation.facts[step][side], variation.positions[step])
