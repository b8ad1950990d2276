"""The order of the searches that lead up to a depth, or to an exact solve."""

from typing import NamedTuple

from outflank.kernel import native

# How sure ProbCut must be to prune, in standard deviations.
MIDGAME_SIGMAS = 1.2
# Selective passes to the end of the game, each with the fewest empty squares that repay it.
ENDGAME_LADDER = ((1.6, 17), (2.2, 24))
# How many discs short of the end the midgame searches stop. Unless only the end matters, pruned
# ones go on further, and leave no long wait without a better move.
HEAD_START, LADDER_HEAD_START = 12, 6
# The ladder's first pass still takes some 30 times as long as the last of those. These fill the
# wait, from this many empty squares: each with its discs short of the end, and how sure it is.
APPROACH, APPROACH_EMPTIES = ((4, 1.4), (2, 1.6), (1, 2.0)), 22


class Stage(NamedTuple):
    """One search. Each stage orders the moves, and centres the window, for the next."""

    depth: int
    confidence: int = native.FULL_WIDTH
    reduces: bool = False  # Whether unpromising moves are searched less deep.


def _pruned(depth: int, sigmas: float = MIDGAME_SIGMAS, *, reduces: bool = False) -> Stage:
    return Stage(depth, round(sigmas * native.SIGMA), reduces)


def stages(
    empties: int, max_depth: int | None, *, selective: bool, only_the_end: bool
) -> list[Stage]:
    """Ever deeper and surer searches, from depth 1.

    Reductions find a better move in the same time, but a worse one at the same depth. So they are
    left out where a depth is asked for.
    """
    if max_depth is not None and max_depth < empties:
        return [_pruned(depth) for depth in range(1, max_depth + 1)]
    rungs = ENDGAME_LADDER if selective else ()
    ladder = [_pruned(empties, sigmas) for sigmas, least in rungs if empties >= least]
    deepest = max(empties - (HEAD_START if only_the_end or not ladder else LADDER_HEAD_START), 1)
    midgame = [_pruned(depth, reduces=True) for depth in range(1, min(deepest + 1, empties))]
    if ladder and not only_the_end and empties >= APPROACH_EMPTIES:
        midgame += [_pruned(empties - short, sigmas, reduces=True) for short, sigmas in APPROACH]
    return [*midgame, *ladder, Stage(empties)]
