"""The engine, its limits and results, and its playing levels."""

from outflank.engine.analysis import Analysis, Line, Score
from outflank.engine.engine import Engine
from outflank.engine.levels import LEVELS, Level, level
from outflank.engine.limit import Limit

__all__ = ["LEVELS", "Analysis", "Engine", "Level", "Limit", "Line", "Score", "level"]
