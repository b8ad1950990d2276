"""Agents: functions from a position to a move."""

import random
from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import TypeAlias

from outflank.classroom.checks import choices, function, whole_number
from outflank.classroom.evaluations import Evaluation, disc_difference, square_weights
from outflank.classroom.mcts import MonteCarlo
from outflank.classroom.search import AlphaBeta, Minimax
from outflank.engine import Engine, Limit, level
from outflank.rules import Game, InputError, Move, MoveLike, Position
from outflank.strategy import Heuristic

Agent: TypeAlias = Callable[[Position], MoveLike]

_HASH_MB = 8  # Small, because an experiment may hold many engines at once.


def random_agent(seed: int | None = None) -> Agent:
    """An agent that plays any legal move."""
    chance = random.Random(seed)

    def choose(position: Position) -> Move:
        return chance.choice(choices(position))

    return choose


def greedy_agent(evaluate: Evaluation = disc_difference, seed: int | None = None) -> Agent:
    """An agent that plays whatever looks best one move on: by default, what flips most."""
    function("the evaluation", evaluate)
    chance = random.Random(seed)

    def choose(position: Position) -> Move:
        # After the move it is the opponent's turn, so the evaluation is from their side.
        values = {move: -evaluate(position.play(move)) for move in choices(position)}
        best = max(values.values())
        return chance.choice([move for move, value in values.items() if value == best])

    return choose


def engine_agent(
    evaluation: Heuristic | None = None, depth: int = 4, seed: int | None = None
) -> Agent:
    """The engine's compiled search, over its own evaluation or a `Heuristic`."""
    if callable(evaluation) and not hasattr(evaluation, "_native"):
        raise InputError("the engine cannot call a Python evaluation: give it to AlphaBeta instead")
    limit = Limit(depth=depth)
    engine = Engine(evaluation=evaluation, hash_mb=_HASH_MB, seed=seed, book=False)

    def choose(position: Position) -> Move:
        choices(position)
        return engine.play(position, limit).lines[0].move

    return choose


def level_agent(number: int, seed: int | None = None) -> Agent:
    """The engine at one of its levels, from 1 to 10."""
    strength = level(whole_number("the level", number))
    engine = Engine(hash_mb=_HASH_MB, seed=seed)

    def choose(position: Position) -> Move:
        if position.must_pass:
            return Move.PASS
        return strength.choose(engine, Game(start=position)).move

    return choose


def ask(agent: Agent, position: Position) -> MoveLike:
    """An agent's move. A forced pass is made for it, so that a student's need not know of them."""
    return Move.PASS if position.must_pass else agent(position)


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
