"""For teaching and research: agents to read, environments, and games in bulk."""

from importlib import import_module
from typing import TYPE_CHECKING

from outflank.classroom.agents import (
    AGENTS,
    Agent,
    engine_agent,
    greedy_agent,
    level_agent,
    random_agent,
)
from outflank.classroom.environments import aec_env, gym_env
from outflank.classroom.evaluations import (
    disc_difference,
    idea_features,
    square_features,
    square_weights,
)
from outflank.classroom.matches import Comparison, compare
from outflank.classroom.mcts import MonteCarlo
from outflank.classroom.search import AlphaBeta, Minimax
from outflank.classroom.td import TDLearner

if TYPE_CHECKING:
    from outflank.classroom.arrays import legal_masks, planes, transform_moves, transform_squares
    from outflank.classroom.batch import Batch
    from outflank.classroom.datasets import engine_labels, random_games, replay_games
else:

    def __getattr__(name: str) -> object:
        """The names that need NumPy are imported when they are first used."""
        if name in __all__:
            for module in "arrays", "batch", "datasets":
                if found := getattr(import_module(f"{__name__}.{module}"), name, None):
                    return found
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__


__all__ = [
    "AGENTS",
    "Agent",
    "AlphaBeta",
    "Batch",
    "Comparison",
    "Minimax",
    "MonteCarlo",
    "TDLearner",
    "aec_env",
    "compare",
    "disc_difference",
    "engine_agent",
    "engine_labels",
    "greedy_agent",
    "gym_env",
    "idea_features",
    "legal_masks",
    "level_agent",
    "planes",
    "random_agent",
    "random_games",
    "replay_games",
    "square_features",
    "square_weights",
    "transform_moves",
    "transform_squares",
]
