"""How much of a clock to spend on one move."""

import math

from outflank.engine.limit import Limit

# Seconds kept back from every remaining move for all that is not searching: pipes, a busy machine.
OVERHEAD = 0.01
# One core searches 24 empty squares selectively to the end in about this many seconds, and each
# further square multiplies that.
SOLVE_SECONDS, SOLVE_GROWTH = 0.06, 1.8
# Seeing the end takes away nearly all of a move's expected loss, so the first moves that can see
# it are given as much time as this many others.
ENDGAME_MOVES = 6
LONGEST_THOUGHT = 6  # As a multiple of the pace.


def clock_limit(time_left: float, increment: float, empties: int) -> Limit:
    """The limit for this move. The increment arrives only after it, so it is never counted on."""
    spare = time_left - OVERHEAD * (empties / 2 + 5)
    if spare <= 0:
        return Limit(time=0)
    solvable = 24 + math.log(spare / 4 / SOLVE_SECONDS, SOLVE_GROWTH)
    pace = spare / 3
    if empties > solvable:
        pace = min(pace, spare / ((empties - solvable) / 2 + ENDGAME_MOVES) + 0.9 * increment)
    return Limit(time=min(LONGEST_THOUGHT * pace, spare / 2), pace=pace)
