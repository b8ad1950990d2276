"""A claim about why one move is better than another."""

from dataclasses import dataclass
from enum import StrEnum

from outflank.rules import Move, Squares


class Idea(StrEnum):
    """The six strategic ideas, and the two that join them in explanations."""

    CORNERS = "corners"
    RISKY_SQUARES = "x-and-c-squares"
    EDGES = "edges"
    MOBILITY = "mobility"
    FEW_DISCS = "few-discs"
    STABLE_DISCS = "stable-discs"
    FRONTIER = "frontier"
    PARITY = "parity"
    NONE = "none"  # No idea explains the loss, so the line has to speak for itself.


@dataclass(frozen=True, slots=True)
class Reason:
    """A sentence or two, with their evidence.

    `line` starts with the move that `text` is about and runs, passes included, to the position
    that it describes. `squares` are the ones to look at there. `other_line` and `other_squares`
    do the same for the move that it is compared with.
    """

    idea: Idea
    text: str
    squares: Squares
    line: tuple[Move, ...]
    other_line: tuple[Move, ...]
    other_squares: Squares
