"""The order of the searches that lead up to a depth, or to an exact solve."""

from typing import NamedTuple

from outflank.kernel import native

# Searching to the end costs about as much as stopping this many discs short of it, because the
# solver needs no evaluation.
SOLVER_HEAD_START = 12


class Stage(NamedTuple):
    """One search. Each stage orders the moves, and centres the window, for the next."""

    depth: int
    confidence: int = native.FULL_WIDTH


def stages(empties: int, max_depth: int | None) -> list[Stage]:
    """Ever deeper searches, from depth 1."""
    if max_depth is not None and max_depth < empties:
        return [Stage(depth) for depth in range(1, max_depth + 1)]
    depths = {1, *range(1, empties - SOLVER_HEAD_START + 1), empties}
    return [Stage(depth) for depth in sorted(depths)]
