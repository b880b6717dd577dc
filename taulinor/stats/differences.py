"""Simulated figures, and how sure a difference between two of them is."""

from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np

from taulinor.stats.intervals import Numbers, wilson


class Estimate(NamedTuple):
    """A simulated figure and its standard error."""

    value: float
    error: float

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
