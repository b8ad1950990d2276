"""Reversi: the rules, an engine, and game records."""

from outflank.rules import (
    Color,
    Game,
    IllegalMoveError,
    InputError,
    MalformedMoveError,
    MalformedPositionError,
    Move,
    Outcome,
    Position,
)

__all__ = [
    "Color",
    "Game",
    "IllegalMoveError",
    "InputError",
    "MalformedMoveError",
    "MalformedPositionError",
    "Move",
    "Outcome",
    "Position",
]
