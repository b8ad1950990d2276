"""Checks on arguments, so that a slip gets a message and not a hang or a wrong answer."""

import operator
import reprlib
from typing import SupportsIndex

from outflank.rules import InputError, Position, Squares


def whole_number(name: str, number: SupportsIndex, least: int = 1) -> int:
    try:
        if operator.index(number) >= least:
            return operator.index(number)
    except TypeError:
        pass
    raise InputError(
        f"{name} must be a whole number of at least {least}, not {reprlib.repr(number)}"
    )


def choices(position: Position) -> Squares:
    """The moves that an agent chooses from."""
    moves = position.legal_moves
    if not moves:
        raise InputError("there is no move to choose: the game is over")
    return moves
