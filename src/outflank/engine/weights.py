"""Weights files: a network, and the ProbCut table that was fitted to it."""

import struct
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from outflank.engine.stored import FileFormat
from outflank.kernel import native

SHIPPED_WEIGHTS = Path(__file__).with_name("shipped.weights")

_FORMAT = FileFormat("weights", version=1)
# For each number of empty squares, and within that each depth: the depth of the shallow search
# that predicts it, and the prediction's standard deviation as a score. Zero turns ProbCut off.
PROBCUT_ENTRY = struct.Struct("<HH")
NO_PROBCUT = bytes(65 * 65 * PROBCUT_ENTRY.size)


@dataclass(frozen=True)
class Weights:
    """A learned evaluation."""

    network: bytes
    probcut: bytes = NO_PROBCUT

    @classmethod
    def load(cls, path: Path) -> "Weights":
        content = _FORMAT.read(path)
        weights = cls(content[len(NO_PROBCUT) :], content[: len(NO_PROBCUT)])
        try:
            weights._native  # noqa: B018 (The kernel checks the sizes and the table.)
        except ValueError:
            raise _FORMAT.damaged(path) from None
        return weights

    def save(self, path: Path) -> None:
        _FORMAT.write(path, self.probcut + self.network)

    @cached_property
    def _native(self) -> native.Evaluation:
        return native.Network(self.network, self.probcut)


@cache
def shipped_evaluation() -> native.Evaluation:
    """It never changes, so all engines share one copy."""
    return Weights.load(SHIPPED_WEIGHTS)._native
