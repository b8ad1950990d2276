"""Games of the engine against itself, with a label for every position."""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass

from outflank.engine.search import NO_NODE_LIMIT, UNBOUNDED
from outflank.kernel import native
from outflank.rules import Game, Move

NUMBERS = tuple(range(65))

# The evaluation is asked mostly about lines that good play avoids, so it must see them too.
SLIP_RATE = 0.02
# A side that leads by more than a few discs slips more often, so that most games stay close: those
# are the positions in which the evaluation decides something.
SAFE_LEAD, SLIP_RATE_A_DISC = 4, 0.008
MAX_RANDOM_OPENING = 24
# Later positions from real games could be among the public test problems.
MAX_BORROWED_OPENING = 22

Discs = tuple[int, int]


@dataclass(frozen=True, slots=True)
class SelfPlay:
    """How to play and label games."""

    depth: int
    exact_empties: int
    # A label is this share of the next position's label, and the rest its own search's score.
    # Looking further on reduces the evaluation's bias, and adds the noise of later mistakes.
    hindsight: float = 0.7
    confidence: int = native.FULL_WIDTH

    def play(
        self, searcher: native.Searcher, rng: random.Random, openings: Sequence[bytes]
    ) -> list[tuple[Discs, float]]:
        """One game's positions, but for passes, each with its mover's expected margin in discs."""
        searcher.forget()
        discs = _opening(rng, openings)
        # Each turn's position, score, and the share of its label that comes from the next one.
        turns: list[tuple[Discs, float, float]] = []
        # The last side to choose by estimate picks what the evaluation overrates. Were that always
        # the same colour, the network would learn to favour the other by half a disc.
        exact_empties = self.exact_empties + rng.randrange(2)
        while (empties := 64 - (discs[0] | discs[1]).bit_count()) > exact_empties:
            score, line = _search(searcher, discs, self.depth, self.confidence)
            if not line:
                break
            slips = rng.random() < SLIP_RATE + SLIP_RATE_A_DISC * max(score - SAFE_LEAD, 0)
            move = rng.choice(_moves(discs)) if slips else line[0]
            turns.append((discs, score, self.hindsight if move == line[0] else 0))
            discs = _play(discs, move)

        score, line = _search(searcher, discs, empties, native.FULL_WIDTH)
        for move in line:
            turns.append((discs, score, 0))
            discs, score = _play(discs, move), -score

        labelled = []
        label = score
        for discs, score, share in reversed(turns):
            label = (1 - share) * score - share * label
            if native.moves(*discs):
                labelled.append((discs, label))
        return labelled[::-1]


def opening_of(game: Game) -> bytes:
    """The part of a real game that self-play may start from."""
    return bytes(game.moves[:MAX_BORROWED_OPENING])


def _search(
    searcher: native.Searcher, discs: Discs, depth: int, confidence: int
) -> tuple[float, bytes]:
    # Reductions nearly halve what a label costs, and leave it as good.
    query = *discs, depth, -UNBOUNDED, UNBOUNDED, confidence, True
    score, line, _, _ = searcher.search(*query, math.inf, NO_NODE_LIMIT, bool)
    return score / native.DISC, line


def _opening(rng: random.Random, openings: Sequence[bytes]) -> Discs:
    """Random moves: a few after the start of a real game, or else many."""
    if openings and rng.random() < 0.6:
        borrowed = rng.choice(openings)[: rng.randint(4, MAX_BORROWED_OPENING)]
        discs, plies = Game(borrowed).position.bitboards, rng.randint(1, 2)
    else:
        discs, plies = Game().position.bitboards, rng.randint(0, MAX_RANDOM_OPENING)
    for _ in range(plies):
        if moves := _moves(discs):
            discs = _play(discs, rng.choice(moves))
    return discs


def _moves(discs: Discs) -> list[int]:
    return native.legal_moves(*discs, NUMBERS)


def _play(discs: Discs, move: int) -> Discs:
    after = native.play(*discs, move)
    assert after, f"{Move(move)} came from the kernel, so it is legal"
    return after
