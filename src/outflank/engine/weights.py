"""Weights files: a network's shape, the ProbCut table that was fitted to it, and its parameters."""

import struct
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from outflank.engine.stored import FileFormat
from outflank.kernel import native

SHIPPED_WEIGHTS = Path(__file__).with_name("shipped.weights")

_FORMAT = FileFormat("weights", version=2)
_SHAPE = struct.Struct("<HH")
# For each number of empty squares, and within that each depth: the depth of the shallow search
# that predicts it, and the prediction's standard deviation as a score. Zero turns ProbCut off.
PROBCUT_ENTRY = struct.Struct("<HH")
NO_PROBCUT = bytes(65 * 65 * PROBCUT_ENTRY.size)


class Shape(NamedTuple):
    """How wide a network's two layers are. See kernel/network.hpp."""

    channels: int
    units: int


# Version 1 files state no shape. A network of their 64 channels also keeps their other patterns and
# finer weights, so it cannot grow into a wider one.
VERSION_1_SHAPE = Shape(64, 16)
USUAL_SHAPE = Shape(128, 8)
CHANNELS = VERSION_1_SHAPE.channels, USUAL_SHAPE.channels, native.MAX_CHANNELS
UNITS = range(native.BANK, native.MAX_UNITS + 1, native.BANK)


@dataclass(frozen=True)
class Weights:
    """A learned evaluation."""

    network: bytes
    probcut: bytes = NO_PROBCUT
    shape: Shape = USUAL_SHAPE

    @classmethod
    def load(cls, path: Path) -> "Weights":
        version, content = _FORMAT.read(path)
        try:
            shape = VERSION_1_SHAPE if version == 1 else Shape(*_SHAPE.unpack_from(content))
            table = 0 if version == 1 else _SHAPE.size
            network = table + len(NO_PROBCUT)
            weights = cls(content[network:], content[table:network], shape)
            weights.evaluation  # noqa: B018 (The kernel checks the sizes and the table.)
        except (ValueError, struct.error):
            raise _FORMAT.damaged(path) from None
        return weights

    def save(self, path: Path) -> None:
        _FORMAT.write(path, _SHAPE.pack(*self.shape) + self.probcut + self.network)

    @cached_property
    def evaluation(self) -> native.Evaluation:
        return native.Network(self.network, self.probcut, *self.shape)


@cache
def shipped_evaluation() -> native.Evaluation:
    """It never changes, so all engines share one copy."""
    return Weights.load(SHIPPED_WEIGHTS).evaluation
