"""Simulated figures, and how sure a difference between two of them is."""

from math import inf
from typing import Any, NamedTuple

import numpy as np

from taulinor.stats.intervals import Z95, Numbers, quantile, wilson


class Estimate(NamedTuple):
    """A simulated figure, its standard error, that error's degrees of freedom, and the furthest
    from zero that the figure can be."""

    value: float
    error: float
    freedom: float = inf
    limit: float = inf

    @property
    def p(self) -> float:
        """The chance of a figure as far from zero, if it is really zero."""
        from scipy.special import stdtr  # slow to import, and a plain study does without

        return float(2 * stdtr(min(self.freedom, 1e9), -abs(self.value) / self.error))

    def bounds(self, among: int = 1) -> tuple[float, float]:
        """The 95% interval, widened so that so many of them all hold at once (Bonferroni)."""
        half = quantile(among, self.freedom) * self.error
        return max(self.value - half, -self.limit), min(self.value + half, self.limit)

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
    return Estimate(after["score"] - before["score"], float(error), limit=1)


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
    freedom = len(values) + len(extremes) - 1
    return Estimate(float(values.mean()), float(spread / np.sqrt(len(values))), freedom)


def paired_change(before: Numbers, after: Numbers) -> Estimate:
    """The mean change over the games that both have, with one imagined swing each way."""
    games = min(len(before), len(after))
    change = mean_of(after[:games] - before[:games], (-1.0, 1.0))
    return change._replace(limit=change_limit(before, after))


def change_limit(before: Numbers, after: Numbers) -> float:
    """A share, such as of games won, cannot change by more than all."""
    values = counted_games(np.append(before, after))
    return 1.0 if ((values >= 0) & (values <= 1)).all() else inf
