"""The network in floating point, and fitting it to labelled positions."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from outflank.kernel import native
from outflank.rules.symmetry import transpose

Boards = NDArray[np.uint64]  # A row for each position: the mover's and the opponent's discs.
Margins = NDArray[np.float32]

BATCH = 50_000  # Samples between changes of the learning rate.
EMBEDDING_RATE = 0.003
HEAD_RATE = 0.006


@dataclass
class Model:
    """The parameters of kernel/network.hpp."""

    embedding: NDArray[np.float32]
    heads: NDArray[np.float32]

    @classmethod
    def untrained(cls, rng: np.random.Generator) -> "Model":
        # A pattern that is never seen stays at zero, and so says nothing.
        embedding = np.zeros(native.EMBEDDING_SHAPE, np.float32)
        embedding[native.FIRST_COUNT_ROW :] = 0.12  # Starts every channel where it has a slope.
        # The heads start alike, so that a channel comes to mean the same all through the game.
        # Small weights make the embedding grow until it fills its bytes and bends the squares.
        head = rng.normal(0, 0.025, native.HEADS_SHAPE[1:]).astype(np.float32)
        head[:, :-2] -= head[:, :-2].mean(axis=1, keepdims=True)
        head[:, -2] = 0
        head[:, -1] = np.resize([0.4, -0.4], len(head))
        head[0, -1] = 1
        return cls(embedding, np.tile(head, (native.HEADS_SHAPE[0], 1, 1)))

    @classmethod
    def from_parameters(cls, parameters: bytes) -> "Model":
        embedding = np.frombuffer(parameters, np.int8, np.prod(native.EMBEDDING_SHAPE))
        heads = np.frombuffer(parameters, "<i2", offset=embedding.size)
        return cls(
            (embedding / native.EMBEDDING_ONE).astype(np.float32).reshape(native.EMBEDDING_SHAPE),
            (heads / native.HEAD_ONE).astype(np.float32).reshape(native.HEADS_SHAPE),
        )

    def parameters(self) -> bytes:
        """The quantised form, which the engine plays with."""
        embedding = np.rint(self.embedding * native.EMBEDDING_ONE).astype(np.int8)
        heads = np.rint(self.heads * native.HEAD_ONE).clip(-32767, 32767).astype("<i2")
        return embedding.tobytes() + heads.tobytes()

    def predict(self, boards: Boards) -> Margins:
        return self._step(boards, np.zeros(len(boards), np.float32), rate=0)

    def fit(
        self,
        boards: Boards,
        labels: Margins,
        rng: np.random.Generator,
        rates: tuple[float, float],
        on_batch: Callable[[int], object] = bool,
    ) -> float:
        """One pass in random order and orientations, while the learning rate slides from the
        first of `rates` (shares of the full rate) to the second. Returns the mean error in discs.
        """
        batches = np.array_split(rng.permutation(len(boards)), len(boards) // BATCH + 1)
        total_error = 0.0
        for batch, rate in zip(batches, np.linspace(*rates, len(batches) + 1), strict=False):
            targets = labels[batch]
            predictions = self._step(_reoriented(boards.take(batch, axis=0), rng), targets, rate)
            total_error += float(np.abs(predictions - targets).sum())
            on_batch(len(batch))
        return total_error / len(boards)

    def _step(self, boards: Boards, targets: Margins, rate: float) -> Margins:
        predictions = np.empty(len(boards), np.float32)
        rates = rate * EMBEDDING_RATE, rate * HEAD_RATE
        native.fit(self.embedding, self.heads, boards, targets, *rates, predictions)
        return predictions


def _reoriented(boards: Boards, rng: np.random.Generator) -> Boards:
    """Each board under a random one of the eight symmetries."""

    def at_random(changed: Boards) -> Boards:
        return np.where(rng.random((len(boards), 1)) < 0.5, changed, boards)

    # Flipping and transposing in turn reaches all eight, equally often.
    boards = at_random(boards.byteswap())
    boards = at_random(transpose(boards))
    return at_random(boards.byteswap())
