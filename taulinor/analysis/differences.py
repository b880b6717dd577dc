"""A study's figures game by game, and how sure a difference between two of them is."""

from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np

from taulinor.analysis.intervals import Numbers, wilson
from taulinor.analysis.study import Study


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


def are_paired(before: Study, after: Study) -> bool:
    """Whether two studies seat the same nations and deal with the same luck, game for game."""
    old, new = ((each.plan.seed, each.plan.sides, each.plan.lineups) for each in (before, after))
    return old == new


def seat_points(study: Study) -> Numbers:
    """Each seat's points in each game, as games × seats."""
    corners = list(study.board.corners)
    points = np.stack([study.points_of(corner) for corner in corners], axis=1)
    seated = [[corners.index(corner) for corner in each.corners] for each in study.plan.lineups]
    return np.take_along_axis(points, np.resize(seated, (study.games, study.plan.players)), 1)


def points_at(points: Numbers, seats: list[int | None]) -> Numbers:
    """From `seat_points`, those of one seat in each line-up; NaN where the seat is None."""
    seat = np.resize([-1 if each is None else each for each in seats], len(points))
    return np.where(seat < 0, np.nan, points[np.arange(len(points)), seat])


def seats_of(study: Study, nation: str, rival: str | None = None) -> list[int | None]:
    """A nation's seat in each line-up; None where it, or the rival asked for, does not play."""
    wanted = {nation, rival or nation}
    return [
        each.nations.index(nation) if wanted <= set(each.nations) else None
        for each in study.plan.lineups
    ]
