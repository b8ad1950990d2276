"""How much of a clock to spend on one move."""

# Seconds kept back from every remaining move for all that is not searching: pipes, a busy machine.
OVERHEAD = 0.01
# Once the position is solved, the moves that are left cost next to nothing.
SOLVED_EMPTIES = 16


def move_time(time_left: float, increment: float, empties: int) -> float:
    """Seconds for this move. The increment arrives only after it, so it is never counted on."""
    spare = max(time_left - OVERHEAD * (empties / 2 + 5), 0)
    later = sum(map(_need, range(empties - 2, SOLVED_EMPTIES, -2))) + _need(SOLVED_EMPTIES)
    share = _need(empties) / (_need(empties) + later)
    return min(spare * share + 0.9 * increment, spare / 2)


def _need(empties: int) -> float:
    """Estimates are about twice as uncertain at 20 empty squares as at 50, and so is the gain."""
    return 80 - empties
