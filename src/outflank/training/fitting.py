"""From shards to weights: fitting the network, and then its ProbCut table."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from outflank.arena.workers import Workers
from outflank.engine.weights import Weights
from outflank.rules import InputError
from outflank.training.model import Model
from outflank.training.probcut import Observation, fit_table, observe
from outflank.training.progress import Progress, silent
from outflank.training.selfplay import Discs
from outflank.training.shards import read_games

# Shares of the full learning rate. A model that knows something should not be shaken so hard.
FRESH_RATE, WARM_RATE = 1.0, 0.6
# ProbCut is fitted to games that are still open: the error in a rout decides nothing.
MAX_PROBCUT_MARGIN = 24
POSITIONS_A_TASK = 50


class Errors(NamedTuple):
    """Mean absolute errors in discs: during a pass, and on the held-out games after it."""

    training: float
    validation: float


def fit_network(
    model: Model,
    sources: Sequence[Path],
    rng: np.random.Generator,
    *,
    passes: int,
    rate: float,
    progress: Progress = silent,
) -> list[Errors]:
    """Fit `model` in place to the shards in `sources`, as the rate falls from `rate` to zero."""
    training, validation = (read_games(sources, held_out=side) for side in (False, True))
    rates = np.linspace(rate, 0, passes + 1).tolist()
    errors, done = [], 0

    def on_batch(positions: int) -> None:
        nonlocal done
        advance(done := done + positions)

    with progress(passes * len(training.labels), "Fitting") as advance:
        for number in range(passes):
            span = rates[number], rates[number + 1]
            error = model.fit(training.boards, training.labels, rng, span, on_batch)
            misses = np.abs(model.predict(validation.boards) - validation.labels)
            errors.append(Errors(error, float(misses.mean())))
    return errors


def fit_probcut(
    path: Path,
    sources: Sequence[Path],
    rng: np.random.Generator,
    workers: Workers,
    *,
    positions: int,
    depth: int,
    exact: int,
    progress: Progress = silent,
) -> None:
    """Give the weights at `path` a new table, from searches of held-out positions."""
    weights, games = Weights.load(path), read_games(sources, held_out=True)
    boards = games.boards[np.abs(games.labels) < MAX_PROBCUT_MARGIN]
    sample = rng.permutation(boards)[:positions].tolist()
    tasks = (sample[at : at + POSITIONS_A_TASK] for at in range(0, len(sample), POSITIONS_A_TASK))
    observations: list[Observation] = []
    done = 0
    with progress(len(sample), "ProbCut") as advance:
        for task, seen in workers.run(_observe, tasks, workers.share(path), depth, exact):
            observations += seen
            advance(done := done + len(task))
    if len({empties == searched for empties, searched, _ in observations}) < 2:
        raise InputError("there are too few positions to fit ProbCut to: give it more games")
    # Sorted, so that the order in which the workers finished leaves no trace.
    replace(weights, probcut=fit_table(sorted(observations))).save(path)


def _observe(
    positions: list[Discs], weights: os.PathLike[str], depth: int, exact: int
) -> list[Observation]:
    return observe(Weights.load(Path(weights)), positions, depth, exact)
