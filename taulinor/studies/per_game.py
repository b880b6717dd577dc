"""A study's figures game by game."""

import numpy as np

from taulinor.stats.intervals import Numbers
from taulinor.studies.study import Study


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
