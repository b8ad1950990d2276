"""How much of a clock to spend on one move."""

# Seconds kept back from every remaining move for all that is not searching: pipes, a busy machine.
OVERHEAD = 0.01
# Once the position is solved, the moves that are left cost next to nothing.
SOLVED_EMPTIES = 16


def move_time(time_left: float, increment: float, empties: int) -> float:
    """Seconds for this move. The increment arrives only after it, so it is never counted on."""
    spare = max(time_left - OVERHEAD * (empties / 2 + 5), 0)
    moves_to_think = max((empties - SOLVED_EMPTIES) / 2, 0) + 2
    return min(spare / moves_to_think + 0.9 * increment, spare / 2)
