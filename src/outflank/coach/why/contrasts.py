"""The ways in which a worse line can differ from a better one, each put into words.

A rule sees the two lines and never their scores. It words what it finds from both ends: to
blame the worse move in a review, and to praise the better one in a hint.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

from outflank.coach.why.reason import Idea
from outflank.coach.why.variation import CORNERS, Variation, corner_beside
from outflank.coach.why.weighing import Gains
from outflank.coach.why.wording import counted, later, passing, risky_kind
from outflank.rules import Move, Squares
from outflank.strategy import regions, risky_squares

# What happens a move later is this much less use to a reader.
FADING = 0.88
EARLY_EMPTIES = 30
LARGEST_COUNTED_REGION = 7
LEAST_EDGE_GAP = 4
EDGES = {
    "top": Squares.from_bitboard(0xFF),
    "bottom": Squares.from_bitboard(0xFF << 56),
    "left": Squares.from_bitboard(0x0101010101010101),
    "right": Squares.from_bitboard(0x8080808080808080),
}


class Claim(NamedTuple):
    text: str
    line: tuple[Move, ...]
    squares: Squares


class Contrast(NamedTuple):
    idea: Idea
    weight: float  # How much of the difference it accounts for, and how plainly.
    blame: Claim
    praise: Claim


def contrasts(worse: Variation, better: Variation, gains: Gains) -> Iterator[Contrast]:
    """Every difference that favours the better line and is large enough to mention."""
    for rule in _RULES:
        yield from (found for found in rule(worse, better, gains) if found.weight > 0)


def _wipe_out(worse: Variation, better: Variation, _: Gains) -> Iterator[Contrast]:
    me, you = worse.mover, worse.mover.opponent.title()
    if not worse.end.count(me) and better.end.count(me) and worse.end.empties:
        fate = f"lets {you} flip every {me} disc {later(worse.last_step)}"
        moral = "Few discs is good, but none loses."
        yield Contrast(
            Idea.FEW_DISCS,
            math.inf,
            Claim(f"{worse.move} {fate}. {moral}", worse.line(64), worse.end.discs(me.opponent)),
            Claim(
                f"{better.move} stays in the game, whereas {worse.move} {fate}.",
                better.line(worse.last_step),
                Squares(),
            ),
        )


def _corners(worse: Variation, better: Variation, gains: Gains) -> Iterator[Contrast]:
    def corners_ahead(variation: Variation) -> float:
        return variation.lead(variation.last_step, lambda side, _: len(side.corners))

    if corners_ahead(worse) >= corners_ahead(better):
        return  # A corner that is traded for another is not the reason.
    me, you = worse.mover, worse.mover.opponent
    weight = 1.5 * (gains.corners + max(gains.stable, 0))  # Stable discs grow from corners.
    for corner in CORNERS:
        lost, won, lit = worse.step_of(you, corner), better.step_of(me, corner), Squares((corner,))
        wins = f"wins the corner {corner} {later(won)}" if won else "takes a corner"
        if lost and better.step_of(you, corner) is None and lost <= better.last_step:
            is_beside = worse.move in risky_squares(worse.start) and (
                corner_beside(worse.move) == corner
            )
            subject = f"The {risky_kind(worse.move)} {worse.move}" if is_beside else worse.move
            gives = f"lets {you.title()} take the corner {corner} {later(lost)}"
            keeps = f"keeps {you.title()} out of {corner}{'' if better.end.is_over else ' for now'}"
            merit = f"{better.move} {keeps if won is None else wins}"
            yield Contrast(
                Idea.RISKY_SQUARES if is_beside else Idea.CORNERS,
                (weight + is_beside * max(gains.risky_squares, weight)) * FADING**lost,
                Claim(f"{subject} {gives}, whereas {merit}.", worse.line(lost), lit),
                Claim(
                    f"{merit}, whereas {worse.move} {gives}.",
                    better.line(lost if won is None else won),
                    lit,
                ),
            )
        elif won is not None and worse.step_of(me, corner) is None and won <= worse.last_step:
            misses = f"{worse.move} does not get {corner}{'' if worse.end.is_over else ' for now'}"
            yield Contrast(
                Idea.CORNERS,
                weight * FADING**won,
                Claim(f"{misses}, whereas {better.move} {wins}.", worse.line(won), lit),
                Claim(f"{better.move} {wins}, whereas {misses}.", better.line(won), lit),
            )


def _risky_square(worse: Variation, better: Variation, gains: Gains) -> Iterator[Contrast]:
    risky, corner = risky_squares(worse.start), corner_beside(worse.move)
    # It is a sound one if its corner falls to the mover.
    if worse.move in risky and better.move not in risky and not worse.step_of(worse.mover, corner):
        kind = f"{'a' if risky_kind(worse.move) == 'C-square' else 'an'} {risky_kind(worse.move)}"
        fault = (
            f"{worse.move} is {kind}: a disc there is a stepping stone to the empty corner "
            f"{corner} for {worse.mover.opponent.title()}"
        )
        merit = f"{better.move} takes no such risk"
        yield Contrast(
            Idea.RISKY_SQUARES,
            1.5 * gains.risky_squares,
            Claim(f"{fault}. {merit}.", worse.line(0), Squares(sorted((worse.move, corner)))),
            Claim(f"{better.move} is safer than {worse.move}. {fault}.", better.line(0), Squares()),
        )


def _greed(worse: Variation, better: Variation, gains: Gains) -> Iterator[Contrast]:
    many, few = (variation.start.flips(variation.move) for variation in (worse, better))
    wide, narrow = (
        len(variation.facts[0][variation.mover].frontier) for variation in (worse, better)
    )
    is_greedy = len(many) >= max(len(few) + 3, 2 * len(few)) and wide >= narrow + 2
    if is_greedy and worse.start.empties > EARLY_EMPTIES:
        moral = (
            f"Early on, more discs mean more for {worse.mover.opponent.title()} to play against."
        )
        yield Contrast(
            Idea.FEW_DISCS,
            1.2 * gains.frontier + 0.5 * max(gains.mobility, 0),
            Claim(
                f"{worse.move} flips {len(many)} discs, where {better.move} flips only {len(few)}. "
                + moral,
                worse.line(0),
                many,
            ),
            Claim(
                f"{better.move} flips only {counted(len(few), 'disc(s)')}, where {worse.move} "
                f"flips {len(many)}. {moral}",
                better.line(0),
                few,
            ),
        )


def _edge(worse: Variation, better: Variation, gains: Gains) -> Iterator[Contrast]:
    if not (worse.end.is_over and better.end.is_over):
        return
    me = worse.mover
    for name, edge in EDGES.items():
        few, many = (variation.end.discs(me) & edge for variation in (worse, better))
        if len(few) < len(edge) / 2 < len(many) and len(many) - len(few) >= LEAST_EDGE_GAP:
            blame, praise = (
                Claim(
                    f"{this.move} {verb} the {name} edge: with best play {me.title()} ends up with "
                    f"{len(own) or 'none'} of its 8 squares, against {len(other) or 'none'} after "
                    f"{that.move}.",
                    this.line(64),
                    edge,
                )
                for this, that, verb, own, other in (
                    (worse, better, "loses", few, many),
                    (better, worse, "wins", many, few),
                )
            )
            weight = (gains.edges + max(gains.stable, 0) / 2) * (len(many) - len(few)) / len(edge)
            yield Contrast(Idea.EDGES, weight if gains.edges > 0 else 0, blame, praise)


def _passes(worse: Variation, better: Variation, gains: Gains) -> Iterator[Contrast]:
    me, you = worse.mover, worse.mover.opponent
    for side, sign, fault, merit in (
        (me, 1, f"runs {me.title()} out of moves", f"keeps moves in hand for {me.title()}"),
        (you, -1, f"gives {you.title()} more turns", f"runs {you.title()} out of moves"),
    ):
        bad, good = ([at for who, at in c.passes if who is side] for c in (worse, better))
        if sign * (len(bad) - len(good)) <= 0:
            continue
        step = max(bad + good)
        if step > min(c.last_step if not c.end.is_over else 64 for c in (worse, better)):
            continue  # One line ends too soon to tell.
        blame, praise = (
            Claim(
                f"{this.move} {headline}: with best play {side.title()} {passing(len(own))}, "
                f"but after {that.move} {passing(len(other))}.",
                this.line(step),
                this.positions[min(step, this.last_step)].empty_squares if own else Squares(),
            )
            for this, that, headline, own, other in (
                (worse, better, fault, bad, good),
                (better, worse, merit, good, bad),
            )
        )
        weight = (gains.passes + max(gains.mobility, 0)) * FADING ** (min(bad + good) / 2)
        yield Contrast(Idea.MOBILITY, weight if gains.passes > 0 else 0, blame, praise)


def _parity(worse: Variation, better: Variation, gains: Gains) -> Iterator[Contrast]:
    if not (worse.end.is_over and better.end.is_over):
        return
    me, you = worse.mover, worse.mover.opponent
    even, odd = (
        next(region for region in regions(variation.start) if variation.move in region)
        for variation in (worse, better)
    )
    lost, won = _last_step_in(worse, even), _last_step_in(better, odd)
    if (
        (len(even) % 2, len(odd) % 2) == (0, 1)
        and max(len(even), len(odd)) <= LARGEST_COUNTED_REGION
        and (worse.placed[lost][0], better.placed[won][0]) == (you, me)
    ):
        fault = (
            f"{worse.move} opens an even region of {len(even)} squares, "
            f"and {you.title()} gets the last move there"
        )
        merit = (
            f"{better.move} goes into an odd region of {counted(len(odd), 'square(s)')}, "
            f"where {me.title()} gets the last move"
        )
        yield Contrast(
            Idea.PARITY,
            max(gains.last_move, 0) + 2,
            Claim(f"{fault}. {merit}.", worse.line(lost), even),
            Claim(f"{merit}. {fault}.", better.line(won), odd),
        )
    moral = "What the last move flips is never flipped back."
    yield Contrast(
        Idea.PARITY,
        gains.last_move * FADING ** (worse.last_step / 3),
        Claim(
            f"{worse.move} gives {you.title()} the last move of the game, which {better.move} "
            f"keeps for {me.title()}. {moral}",
            worse.line(64),
            Squares((worse.placed[-1][1],)),
        ),
        Claim(
            f"{better.move} keeps the last move of the game for {me.title()}, which {worse.move} "
            f"gives to {you.title()}. {moral}",
            better.line(64),
            Squares((better.placed[-1][1],)),
        ),
    )


def _last_step_in(variation: Variation, region: Squares) -> int:
    return max(step for step, (_, move) in enumerate(variation.placed) if move in region)


_RULES = (_wipe_out, _corners, _risky_square, _greed, _edge, _passes, _parity)
