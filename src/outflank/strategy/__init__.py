"""Reversi's strategic ideas: as facts about a position, and as a hand-written evaluation."""

from outflank.strategy.heuristic import Heuristic, Weight
from outflank.strategy.ideas import Facts, facts, regions, risky_squares

__all__ = ["Facts", "Heuristic", "Weight", "facts", "regions", "risky_squares"]
