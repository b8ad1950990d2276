"""Agents: functions from a position to a move."""

import random
from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import TypeAlias

from outflank.classroom.checks import choices
from outflank.classroom.evaluations import Evaluation, disc_difference, square_weights
from outflank.classroom.mcts import MonteCarlo
from outflank.classroom.search import AlphaBeta, Minimax
from outflank.rules import Move, MoveLike, Position

Agent: TypeAlias = Callable[[Position], MoveLike]


def random_agent(seed: int | None = None) -> Agent:
    """An agent that plays any legal move."""
    chance = random.Random(seed)

    def choose(position: Position) -> Move:
        return chance.choice(choices(position))

    return choose


def greedy_agent(evaluate: Evaluation = disc_difference, seed: int | None = None) -> Agent:
    """An agent that plays whatever looks best one move on: by default, what flips most."""
    chance = random.Random(seed)

    def choose(position: Position) -> Move:
        # After the move it is the opponent's turn, so the evaluation is from their side.
        values = {move: -evaluate(position.play(move)) for move in choices(position)}
        best = max(values.values())
        return chance.choice([move for move, value in values.items() if value == best])

    return choose


AGENTS: Mapping[str, Callable[[int | None], Agent]] = MappingProxyType(
    {
        "random": random_agent,
        "greedy": lambda seed: greedy_agent(disc_difference, seed),
        "squares": lambda seed: greedy_agent(square_weights, seed),
        "minimax": lambda seed: Minimax(square_weights, depth=3),
        "alphabeta": lambda seed: AlphaBeta(square_weights, depth=4, ordering=True),
        "mcts": lambda seed: MonteCarlo(simulations=200, seed=seed),
    }
)
"""The built-in agents by name, each as a function that makes one from a seed."""
