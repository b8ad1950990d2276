"""The classroom's speed on one core, how well its learner learns, and what each idea is worth.

python -m benchmarks.classroom [speed|learning|ideas]

`speed` also times rust-reversi and OpenSpiel, if they are installed.
"""

import argparse
import random
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from outflank import Position
from outflank.classroom import (
    Batch,
    TDLearner,
    compare,
    engine_agent,
    greedy_agent,
    random_agent,
    random_games,
)
from outflank.kernel import BUILD
from outflank.strategy import Facts, Heuristic, Weight

ROUNDS = 5
IDEAS = {
    "corners": ["corners"],
    "X- and C-squares": ["x_squares", "c_squares"],
    "edges": ["edges"],
    "mobility": ["mobility"],
    "few discs early": ["discs"],
    "stable discs": ["stable"],
}


def outflank_games(games: int) -> None:
    for _ in range(games):
        position = Position()
        while moves := position.legal_moves:
            position = position.play(random.choice(moves))


def rust_reversi_games(module: Any, games: int) -> None:
    for _ in range(games):
        board = module.Board()
        while not board.is_game_over():
            if board.is_pass():
                board.do_pass()
            else:
                board.do_move(random.choice(board.get_legal_moves_vec()))


def openspiel_games(module: Any, games: int) -> None:
    othello = module.load_game("othello")
    for _ in range(games):
        state = othello.new_initial_state()
        while moves := state.legal_actions():
            state.apply_action(random.choice(moves))


def batch_steps(size: int, steps: int) -> None:
    batch = Batch(size, seed=0)
    for _ in range(steps // size):
        batch.step(batch.random_actions())


def report_speed() -> None:
    jobs: dict[str, tuple[Callable[[int], object], int]] = {
        "games through Position": (outflank_games, 2000),
        "random_games": (random_games, 200_000),
        "steps in a Batch of 256": (partial(batch_steps, 256), 2**21),
        "steps in a Batch of 4096": (partial(batch_steps, 4096), 2**21),
    }
    peers = ("rust_reversi", rust_reversi_games, 2000), ("pyspiel", openspiel_games, 300)
    for name, play, games in peers:
        if find_spec(name):
            jobs[f"games through {name}"] = partial(play, import_module(name)), games
        else:
            print(f"{name} is not installed")
    rates = dict.fromkeys(jobs, 0.0)
    for _ in range(ROUNDS):  # In turn, so that a busy spell slows them all alike.
        for name, (job, count) in jobs.items():
            started = time.process_time()
            job(count)
            rates[name] = max(rates[name], count / (time.process_time() - started))
    print(f"Per second of CPU, best of {ROUNDS}, {BUILD} kernel")
    for name, rate in rates.items():
        ratio = rates["games through Position"] / rate
        peer = name.startswith("games") and ratio != 1
        print(f"{name:<28}{rate:>12,.0f}" + f"  (Position is {ratio:.2f} times as fast)" * peer)


def report_learning() -> None:
    for seed in range(5):
        learner, started = TDLearner(seed=seed), time.process_time()
        learner.train(500)
        seconds = time.process_time() - started
        print(f"seed {seed}, {seconds:.1f} s: {compare(learner, greedy_agent(seed=0), 200)}")


def report_ideas(depth: int, starts: int) -> None:
    def without(terms: list[str]) -> Callable[[Position], Any]:
        evaluation = replace(Heuristic(), **dict.fromkeys(terms, Weight(0, 0, 0)))
        return engine_agent(evaluation, depth, seed=0)

    nothing = without([*Facts._fields])
    print(f"no idea at all, against random: {compare(nothing, random_agent(0), starts)}")
    for idea, terms in IDEAS.items():
        alone = without([term for term in Facts._fields if term not in terms])
        print(f"{idea:<17} alone, against random: {compare(alone, random_agent(0), starts)}")
        print(f"{'':<17} left out, against all: {compare(without(terms), without([]), starts)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", default="speed", choices=["speed", "learning", "ideas"])
    parser.add_argument("--depth", type=int, default=4, help="for ideas")
    parser.add_argument("--starts", type=int, default=200, help="for ideas")
    arguments = parser.parse_args()
    if arguments.part == "ideas":
        report_ideas(arguments.depth, arguments.starts)
    elif arguments.part == "learning":
        report_learning()
    else:
        report_speed()


if __name__ == "__main__":
    main()
