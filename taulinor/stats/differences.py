"""Simulated figures, and how sure a difference between two of them is."""

from math import erfc, inf, log1p, sqrt
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np

from taulinor.stats.intervals import Z95, Numbers, wilson


class Estimate(NamedTuple):
    """A simulated figure, its standard error, and that error's degrees of freedom."""

    value: float
    error: float
    freedom: float = inf

    @property
    def p(self) -> float:
        """The chance of a figure as far from zero, if it is really zero."""
        z = abs(self.value) / self.error
        if self.freedom < inf:  # Student's t, in Wallace's form
            z = sqrt(self.freedom * log1p(z * z / self.freedom))
        return erfc(z / sqrt(2))

    def bounds(self, among: int = 1) -> tuple[float, float]:
        """The 95% interval, widened so that so many of them all hold at once (Bonferroni)."""
        half = NormalDist().inv_cdf(1 - 0.025 / among) * self.error
        return self.value - half, self.value + half

    def is_clear(self, among: int) -> bool:
        """Whether it differs from zero by more than the luckiest of so many figures would."""
        low, high = self.bounds(among)
        return low > 0 or high < 0

    def columns(self, name: str, among: int = 1) -> dict[str, float]:
        """As three columns of a table: the name, `name_low` and `name_high`."""
        return bounded(name, self.value, *self.bounds(among))


def unpaired_change(before: Any, after: Any) -> Estimate:
    """The change between two independent scores, each with its `low` and `high`."""
    error = np.hypot(before["high"] - before["low"], after["high"] - after["low"]) / (2 * Z95)
    return Estimate(after["score"] - before["score"], float(error))


def bounded(name: str, value: Any, low: Any, high: Any) -> dict[str, float]:
    """A figure and its interval as three columns of a table."""
    return {name: float(value), f"{name}_low": float(low), f"{name}_high": float(high)}


def share_columns(name: str, values: Numbers) -> dict[str, float]:
    """The mean of the games that count, with Wilson's interval."""
    values = counted_games(values)
    return bounded(name, values.mean(), *wilson(values.mean(), len(values)))


def counted_games(values: Numbers) -> Numbers:
    """The values without the NaNs that mark games to which a figure does not apply."""
    return values[~np.isnan(values)]


def mean_of(values: Numbers, extremes: tuple[float, ...] = ()) -> Estimate:
    """The mean of the games that count. Imagined `extremes` keep a few equal games from claiming
    certainty."""
    values = counted_games(values)
    spread = np.append(values, extremes).std(ddof=1)
    return Estimate(float(values.mean()), float(spread / np.sqrt(len(values))))


def paired_change(before: Numbers, after: Numbers) -> Estimate:
    """The mean change over the games that both have, with one imagined swing each way."""
    games = min(len(before), len(after))
    return mean_of(after[:games] - before[:games], (-1.0, 1.0))
