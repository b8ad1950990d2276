"""For teaching and research: agents to read, environments, and games in bulk."""

from outflank.classroom.agents import AGENTS, Agent, greedy_agent, random_agent
from outflank.classroom.evaluations import disc_difference, square_features, square_weights
from outflank.classroom.mcts import MonteCarlo
from outflank.classroom.search import AlphaBeta, Minimax

__all__ = [
    "AGENTS",
    "Agent",
    "AlphaBeta",
    "Minimax",
    "MonteCarlo",
    "disc_difference",
    "greedy_agent",
    "random_agent",
    "square_features",
    "square_weights",
]
