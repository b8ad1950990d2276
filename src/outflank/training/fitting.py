"""From shards to weights: fitting the network, and then its ProbCut table."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, Protocol

import numpy as np

from outflank.arena.workers import Workers
from outflank.claims import Claim
from outflank.engine.weights import USUAL_SHAPE, Shape, Weights
from outflank.rules import InputError
from outflank.rules.symmetry import transpose
from outflank.training.model import Boards, Margins, Model
from outflank.training.probcut import Observation, fit_table, observe
from outflank.training.progress import Progress, silent
from outflank.training.selfplay import Discs
from outflank.training.shards import read_games

# Shares of the full learning rate. A model that knows something should not be shaken so hard.
FRESH_RATE, WARM_RATE = 1.0, 0.6
BATCH = 50_000  # Samples between changes of the learning rate.
# The solver seldom asks about the last empty squares, so most of those positions are left out.
LATE_EMPTIES, LATE_KEPT_EVERY = 10, 5
# ProbCut is fitted to games that are still open: the error in a rout decides nothing.
MAX_PROBCUT_MARGIN = 24
POSITIONS_A_TASK = 50


class Errors(NamedTuple):
    """Mean absolute errors in discs: during a pass, and on the held-out games after it."""

    training: float
    validation: float


class _Samples(NamedTuple):
    boards: Boards
    labels: Margins

    @classmethod
    def read(cls, sources: Sequence[Path], *, held_out: bool) -> "_Samples":
        games = read_games(sources, held_out=held_out)
        late = np.bitwise_count(games.boards[:, 0] | games.boards[:, 1]) >= 64 - LATE_EMPTIES
        kept = ~late
        kept[::LATE_KEPT_EVERY] = True
        return cls(games.boards[kept], games.labels[kept])


class Learner(Protocol):
    """A network with a way of fitting it: the kernel's `Model`, or a `TorchModel`."""

    def learn(self, boards: Boards, labels: Margins, rate: float) -> Margins:
        """Learn at a share of the full rate. Returns what it said of each board before that."""

    def predict(self, boards: Boards) -> Margins: ...


def starting_model(
    known: Model | None, rng: np.random.Generator, channels: int | None, units: int | None
) -> tuple[Model, float]:
    """The model to fit, grown to any size that is given, and the rate that suits it."""
    if known:
        return known.widened(rng, channels, units), WARM_RATE
    shape = Shape(channels or USUAL_SHAPE.channels, units or USUAL_SHAPE.units)
    return Model.untrained(rng, shape), FRESH_RATE


def fit_network(
    learner: Learner,
    sources: Sequence[Path],
    rng: np.random.Generator,
    *,
    passes: int,
    rate: float,
    progress: Progress = silent,
) -> list[Errors]:
    """Fit to the shards in `sources`, as the rate falls from `rate` to zero.

    Each pass takes the positions in a new order, and in new orientations.
    """
    training, validation = (_Samples.read(sources, held_out=side) for side in (False, True))
    size, done, errors = len(training.labels), 0, []
    with progress(passes * size, "Fitting") as advance:
        for _ in range(passes):
            total_error = 0.0
            for batch in np.array_split(rng.permutation(size), size // BATCH + 1):
                boards = _reoriented(training.boards.take(batch, axis=0), rng)
                labels = training.labels[batch]
                predictions = learner.learn(boards, labels, rate * (1 - done / (passes * size)))
                total_error += float(np.abs(predictions - labels).sum())
                advance(done := done + len(batch))
            misses = np.abs(learner.predict(validation.boards) - validation.labels)
            errors.append(Errors(total_error / size, float(misses.mean())))
    return errors


def _reoriented(boards: Boards, rng: np.random.Generator) -> Boards:
    """Each board under a random one of the eight symmetries."""

    def at_random(changed: Boards) -> Boards:
        return np.where(rng.random((len(boards), 1)) < 0.5, changed, boards)

    # Flipping and transposing in turn reaches all eight, equally often.
    boards = at_random(boards.byteswap())
    boards = at_random(transpose(boards))
    return at_random(boards.byteswap())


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
        raise InputError(Claim("training.too-few-positions"))
    # Sorted, so that the order in which the workers finished leaves no trace.
    replace(weights, probcut=fit_table(sorted(observations))).save(path)


def _observe(
    positions: list[Discs], weights: os.PathLike[str], depth: int, exact: int
) -> list[Observation]:
    return observe(Weights.load(Path(weights)), positions, depth, exact)
