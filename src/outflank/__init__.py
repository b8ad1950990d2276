"""Reversi: the rules, an engine, and game records."""

from outflank.engine import Analysis, Engine, Limit, Line, Score
from outflank.records import (
    Record,
    RecordError,
    format_record,
    parse_records,
    read_records,
    write_records,
)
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
    "Analysis",
    "Color",
    "Engine",
    "Game",
    "IllegalMoveError",
    "InputError",
    "Limit",
    "Line",
    "MalformedMoveError",
    "MalformedPositionError",
    "Move",
    "Outcome",
    "Position",
    "Record",
    "RecordError",
    "Score",
    "format_record",
    "parse_records",
    "read_records",
    "write_records",
]
