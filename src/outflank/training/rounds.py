"""The whole loop, in a folder: self-play, fit, ProbCut and gate, round after round.

`run.json` lists the finished rounds, and a round counts only once it is there. Everything is
seeded, so a round that was cut short comes out the same when it is taken up again.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np

from outflank.arena.workers import Workers
from outflank.claims import Claim
from outflank.classroom.curve import save_curves
from outflank.engine.weights import CHANNELS, UNITS, Weights
from outflank.files import lock_work_folder, remove_partial_files
from outflank.kernel import native
from outflank.rules import InputError
from outflank.training import saving
from outflank.training.fitting import fit_network, fit_probcut, starting_model
from outflank.training.gating import passes_gate, play_gate
from outflank.training.generating import generate_games
from outflank.training.model import Model, Table
from outflank.training.progress import Progress, silent

RUN_FILE = "run.json"


@dataclass(frozen=True)
class Recipe:
    """What a round does. It may change from one round to the next."""

    games: int
    depth: int
    exact: int
    passes: int
    window: int  # The rounds whose games are fitted to, this one included.
    pairs: int
    seed: int = 0
    openings: Sequence[bytes] = ()
    # The network grows to these. Without them it stays as it is, or starts at the usual.
    channels: int | None = None
    units: int | None = None


@dataclass(frozen=True)
class Round:
    """How a round went. Errors are in discs, and `score` is its share against the best before."""

    number: int
    games: int
    training_error: float
    validation_error: float
    score: float

    @property
    def promoted(self) -> bool:
        return passes_gate(self.score)


@contextmanager
def open_run(folder: Path, start: Path | None = None) -> Iterator["Run"]:
    """The run in a folder, new or not. It begins with the `start` weights, or else with nothing."""
    weights = Weights.load(start) if start else None
    with lock_work_folder(folder, folder / RUN_FILE):
        yield Run(folder, weights)


class Run:
    """The rounds that a folder holds."""

    def __init__(self, folder: Path, given: Weights | None) -> None:
        self.best_file, self.curve_file = folder / "best.weights", folder / "curve.svg"
        self._folder, self._file = folder, folder / RUN_FILE
        self._start_file = folder / "start.weights"
        given_digest = saving.weights_digest(given) if given else None
        self.rounds: list[Round] = []
        self._start_digest = given_digest
        if self._file.exists():
            self._read()
        else:
            self._write()
        if given and given_digest != self._start_digest:
            raise InputError(Claim("training.other-start", folder=folder))
        if given:
            given.save(self._start_file)
        self._publish()

    def play_round(self, recipe: Recipe, workers: Workers, progress: Progress = silent) -> Round:
        number, best = len(self.rounds) + 1, self._best()
        candidate = self._candidate(number)
        first = max(number - recipe.window + 1, 1)
        window = [self._round_folder(each) / "games" for each in range(first, number + 1)]
        rng = np.random.default_rng([recipe.seed, number])
        model, rate = self._model(recipe, rng)

        generate_games(
            window[-1],
            workers,
            games=recipe.games,
            depth=recipe.depth,
            exact=recipe.exact,
            weights=best,
            openings=recipe.openings,
            seed=f"{recipe.seed} round {number}",
            progress=progress,
        )
        remove_partial_files(candidate.parent)
        errors = fit_network(model, window, rng, passes=recipe.passes, rate=rate, progress=progress)
        # Quantising loses small updates, so the next round goes on from the floats.
        saving.write_arrays(self._checkpoint(number), embedding=model.embedding, heads=model.heads)
        model.weights().save(candidate)
        # Both of these look a little deeper than self-play, and cost a small share of it.
        fit_probcut(
            candidate,
            window,
            rng,
            workers,
            positions=max(recipe.games // 25, 200),
            depth=recipe.depth + 4,
            exact=max(recipe.exact + 2, 10),
            progress=progress,
        )
        match = play_gate(
            candidate,
            best,
            workers,
            pairs=recipe.pairs,
            depth=recipe.depth + 2,
            seed=int(rng.integers(2**31)),
            progress=progress,
        )
        self.rounds.append(Round(number, recipe.games, *errors[-1], match.score.value))
        self._write()
        self._publish()
        return self.rounds[-1]

    def _best(self) -> Path | None:
        """None stands for the heuristic."""
        if winners := [past.number for past in self.rounds if past.promoted]:
            return self._candidate(winners[-1])
        return self._start_file if self._start_digest else None

    def _model(self, recipe: Recipe, rng: np.random.Generator) -> tuple[Model, float]:
        """The model to go on fitting, and the rate that suits it."""
        model = None
        if self.rounds:
            model = _read_checkpoint(self._checkpoint(len(self.rounds)))
        elif self._start_digest:
            model = Model.from_weights(Weights.load(self._start_file))
        return starting_model(model, rng, recipe.channels, recipe.units)

    def _publish(self) -> None:
        """Bring up to date all that follows from `run.json`."""
        if best := self._best():
            Weights.load(best).save(self.best_file)
        if not self.rounds:
            return
        self._checkpoint(len(self.rounds) - 1).unlink(missing_ok=True)
        errors = {
            "training": [past.training_error for past in self.rounds],
            "validation": [past.validation_error for past in self.rounds],
        }
        scores = {"candidate": [100 * past.score for past in self.rounds]}
        panels = {"Mean error in discs": errors, "Score against the best before it, %": scores}
        save_curves(self.curve_file, "Round", panels)

    def _read(self) -> None:
        damaged = InputError(Claim("training.damaged-run", path=self._file))
        saved = saving.read_json(self._file, damaged)
        try:
            self._start_digest = saved["start"]
            for number, past in enumerate(saved["rounds"], 1):
                figures = (past[name] for name in ("training_error", "validation_error", "score"))
                self.rounds.append(Round(number, int(past["games"]), *map(float, figures)))
        except (KeyError, TypeError, ValueError):
            raise damaged from None

    def _write(self) -> None:
        rounds = [asdict(past) for past in self.rounds]
        saving.write_json(self._file, {"start": self._start_digest, "rounds": rounds})

    def _round_folder(self, number: int) -> Path:
        return self._folder / f"round-{number:03}"

    def _candidate(self, number: int) -> Path:
        return self._round_folder(number) / "candidate.weights"

    def _checkpoint(self, number: int) -> Path:
        return self._round_folder(number) / "model.npz"


def _read_checkpoint(path: Path) -> Model:
    damaged = InputError(Claim("training.damaged-checkpoint", path=path))
    arrays = saving.read_arrays(path, damaged, "embedding", "heads")
    layouts = (
        [((Table.of(channels).rows, channels), "<f4"), ((native.HEADS, units, channels + 2), "<f4")]
        for channels in CHANNELS
        for units in UNITS
    )
    if [(array.shape, array.dtype.str) for array in arrays] not in layouts:
        raise damaged
    return Model(*arrays)
