"""What a match's results say, and how surely.

The two games of a pair share an opening, so they are not independent, and the pair is the unit
throughout. A pair's score is its share of the points: 0, 0.25, 0.5, 0.75 or 1.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from outflank.rules import InputError

Z_95 = 1.959964
SPRT_BOUND = math.log(0.95 / 0.05)  # Of the log-likelihood ratio, either way.
# Student's t, as far as its series in 1/degrees is too rough.
_T_95 = {1: 12.706, 2: 4.303, 3: 3.182, 4: 2.776}


class Estimate(NamedTuple):
    """A value and its 95% interval. Either end is infinite where the games set no bound."""

    value: float
    low: float
    high: float


def elo(score: float) -> float:
    """The rating difference at which `score` is the expected share of the points."""
    if not 0 < score < 1:
        return math.copysign(math.inf, score - 0.5)
    return 400 * math.log10(score / (1 - score))


def expected_score(elo: float) -> float:
    return 1 / (1 + 10 ** (-elo / 400))


def estimate_score(pairs: Sequence[float]) -> Estimate:
    """The mean score, with Agresti and Coull's interval, which holds even for a clean sweep."""
    count, centre, variance = _padded(pairs, Z_95**2 / 2)
    reach = Z_95 * math.sqrt(variance / count)
    mean = math.fsum(pairs) / len(pairs) if pairs else 0.5
    return Estimate(mean, max(min(centre - reach, mean), 0), min(max(centre + reach, mean), 1))


def estimate_mean(values: Sequence[float]) -> Estimate:
    """The mean, with Student's interval."""
    count = len(values)
    mean = math.fsum(values) / count if count else 0
    if count < 2:
        return Estimate(mean, -math.inf, math.inf)
    degrees, z = count - 1, Z_95
    series = z + (z**3 + z) / (4 * degrees) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * degrees**2)
    variance = math.fsum((value - mean) ** 2 for value in values) / degrees
    reach = _T_95.get(degrees, series) * math.sqrt(variance / count)
    return Estimate(mean, mean - reach, mean + reach)


@dataclass(frozen=True, slots=True)
class Sprt:
    """A sequential test of H0, that the lead is `elo0`, against H1, that it is `elo1`.

    Either is wrongly rejected about once in twenty times.
    """

    elo0: float
    elo1: float

    def __post_init__(self) -> None:
        if not -2000 <= self.elo0 < self.elo1 <= 2000:
            raise InputError("an SPRT needs two Elo leads within ±2000, the smaller one first")

    def _llr(self, pairs: Sequence[float]) -> float:
        """The log-likelihood ratio of H1 to H0, taking the mean score to be normal."""
        low, high = expected_score(self.elo0), expected_score(self.elo1)
        # Without the padding, a few equal results would have no variance and settle anything.
        _, _, variance = _padded(pairs, 1)
        return (high - low) * (math.fsum(pairs) - len(pairs) * (low + high) / 2) / variance

    def _accepted(self, pairs: Sequence[float]) -> Literal["H0", "H1"] | None:
        llr = self._llr(pairs)
        return "H1" if llr >= SPRT_BOUND else "H0" if llr <= -SPRT_BOUND else None


def _padded(pairs: Sequence[float], extra: float) -> tuple[float, float, float]:
    """The count, mean and variance, with `extra` pairs won and as many lost."""
    count = len(pairs) + 2 * extra
    mean = (math.fsum(pairs) + extra) / count
    return count, mean, (math.fsum(score**2 for score in pairs) + extra) / count - mean**2
