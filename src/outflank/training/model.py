"""The network in floating point, and the kernel's gradient descent on it."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from outflank.claims import Claim
from outflank.engine.weights import CHANNELS, UNITS, USUAL_SHAPE, Shape, Weights
from outflank.kernel import native
from outflank.rules import InputError

Boards = NDArray[np.uint64]  # A row for each position: the mover's and the opponent's discs.
Margins = NDArray[np.float32]

EMBEDDING_RATE = 0.004
HEAD_RATE = 0.003
# Below this share of the rate, the embedding is read as the engine will hold it. Earlier, rounding
# only slows the learning.
ROUNDING_RATE = 0.2
PREDICTED_AT_ONCE = 50_000  # The kernel holds 192 bytes of rows for each board of a call.
NEW_UNIT_OUTPUT = 0.05  # Small, so that units added to a fitted network hardly change its values.


class Table(NamedTuple):
    """How the embedding of some number of channels is stored."""

    rows: int
    bits: int  # Of a weight.
    one: int  # The whole number that stands for a weight of 1.
    channel_start: float  # What the rows are added to.

    @classmethod
    def of(cls, channels: int) -> "Table":
        return cls(*native.table_layout(channels))

    @property
    def limits(self) -> tuple[int, int]:
        return -(1 << self.bits - 1), (1 << self.bits - 1) - 1

    def pack(self, embedding: NDArray[np.float32]) -> bytes:
        whole = np.rint(embedding * self.one).clip(*self.limits).astype(np.int8)
        if self.bits == 4:
            low, high = whole.reshape(-1, 2, native.BLOCK).swapaxes(0, 1)
            whole = low & 15 | high << 4
        return whole.tobytes()

    def unpack(self, packed: NDArray[np.int8]) -> NDArray[np.float32]:
        if self.bits == 4:
            lines = packed.reshape(-1, native.BLOCK)
            packed = np.hstack([lines << 4 >> 4, lines >> 4])
        return (packed / self.one).astype(np.float32).reshape(self.rows, -1)


@dataclass
class Model:
    """The parameters of kernel/network.hpp."""

    embedding: NDArray[np.float32]
    heads: NDArray[np.float32]

    @classmethod
    def untrained(cls, rng: np.random.Generator, shape: Shape = USUAL_SHAPE) -> "Model":
        _check_shape(shape)
        table = Table.of(shape.channels)
        # A pattern that is never seen stays at zero, and so says nothing.
        embedding = np.zeros((table.rows, shape.channels), np.float32)
        # The counts' rows come last, and one is chosen in each turn. They start every channel
        # where it has a slope.
        embedding[-64 * native.TURNS :] = (0.5 - table.channel_start) / native.TURNS
        # The heads start alike, so that a channel comes to mean the same all through the game.
        # Small weights make the embedding grow until it fills its bits and bends the squares.
        head = rng.normal(0, 0.02, (shape.units, shape.channels + 2)).astype(np.float32)
        for block in np.hsplit(head[:, :-2], shape.channels // native.BLOCK):
            block -= block.mean(axis=1, keepdims=True)  # Equal channels then add up to nothing.
        head[:, -2] = 0
        head[:, -1] = np.resize([0.4, -0.4], len(head))
        head[0, -1] = 1
        return cls(embedding, np.tile(head, (native.HEADS, 1, 1)))

    @classmethod
    def from_weights(cls, weights: Weights) -> "Model":
        channels, units = weights.shape
        table = Table.of(channels)
        embedding = np.frombuffer(weights.network, np.int8, table.rows * channels * table.bits // 8)
        heads = np.frombuffer(weights.network, "<i2", offset=embedding.size)
        return cls(
            table.unpack(embedding),
            (heads / native.HEAD_ONE).astype(np.float32).reshape(native.HEADS, units, -1),
        )

    @property
    def shape(self) -> Shape:
        return Shape(self.embedding.shape[1], self.heads.shape[1])

    def weights(self) -> Weights:
        """The quantised form, which the engine plays with. It has no ProbCut table yet."""
        embedding = Table.of(self.shape.channels).pack(self.embedding)
        heads = np.rint(self.heads * native.HEAD_ONE).clip(-32767, 32767).astype("<i2")
        return Weights(embedding + heads.tobytes(), shape=self.shape)

    def widened(self, rng: np.random.Generator, channels: int | None, units: int | None) -> "Model":
        """A network of at least this size that starts out with nearly the same values."""
        old = self.shape
        shape = Shape(channels or old.channels, units or old.units)
        if shape == old:
            return self
        wider = Model.untrained(rng, shape)
        if shape.channels < old.channels or shape.units < old.units:
            raise InputError(Claim("training.narrower", channels=old.channels, units=old.units))
        if len(wider.embedding) != len(self.embedding):
            raise InputError(Claim("training.other-patterns", channels=old.channels))
        wider.embedding[:, : old.channels] = self.embedding
        wider.heads[..., -1] = NEW_UNIT_OUTPUT * np.sign(wider.heads[..., -1])
        wider.heads[:, : old.units, : old.channels] = self.heads[..., :-2]
        wider.heads[:, : old.units, -2:] = self.heads[..., -2:]
        return wider

    def learn(self, boards: Boards, labels: Margins, rate: float) -> Margins:
        predictions = np.empty(len(boards), np.float32)
        rates = rate * EMBEDDING_RATE, rate * HEAD_RATE
        rounded = rate < ROUNDING_RATE
        native.fit(self.embedding, self.heads, boards, labels, *rates, rounded, predictions)
        return predictions

    def predict(self, boards: Boards) -> Margins:
        parts = np.array_split(boards, len(boards) // PREDICTED_AT_ONCE + 1)
        zeros = np.zeros(len(parts[0]), np.float32)
        return np.concatenate([self.learn(part, zeros[: len(part)], rate=0) for part in parts])


def _check_shape(shape: Shape) -> None:
    for code, given, sizes in (
        ("training.channels", shape.channels, CHANNELS),
        ("training.units", shape.units, UNITS),
    ):
        if given not in sizes:
            raise InputError(Claim(code, choices="/".join(map(str, sizes)), given=given))
