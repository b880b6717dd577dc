"""The corners, the nations and the starter, and which of them are uneven."""

from typing import Literal

import numpy as np
import pandas as pd

from taulinor.stats.differences import Estimate, mean_of
from taulinor.stats.intervals import Numbers
from taulinor.studies.claims import uneven
from taulinor.studies.per_game import points_at, seat_points, seats_of
from taulinor.studies.study import Study
from taulinor.studies.summary import rival_corners

Family = Literal["corner", "nation", "first"]
FAMILIES: tuple[Family, ...] = ("corner", "nation", "first")
FIRST = "first"


def points_by_subject(study: Study, family: Family) -> dict[str, Numbers]:
    """Each one's points game by game. Of two partners' corners, the first stands for both."""
    if family == "corner":
        corners = list(study.board.corners)[: 2 if study.plan.teams else None]
        return {corner: study.points_of(corner) for corner in corners}
    points = seat_points(study)
    if family == "nation":
        return {name: points_at(points, seats_of(study, name)) for name in study.rules.nation_names}
    return {FIRST: points_at(points, [each.first for each in study.plan.lineups])}


def gap_of(study: Study, points: Numbers) -> Estimate:
    """How far a score lies above an equal share."""
    return mean_of(points - study.equal_share, (-0.5, 0.5))


def gaps(study: Study, family: Family) -> Numbers:
    """How far each of a family's subjects scores above an equal share."""
    scores = [np.nanmean(points) for points in points_by_subject(study, family).values()]
    return np.array(scores) - study.equal_share


def uneven_subjects(study: Study, family: Family) -> pd.DataFrame:
    """The scores of those that are too high or too low, each with its `gap`; the furthest first."""
    if family == "first":
        return uneven(study, study.turn_order.iloc[:1].set_axis([FIRST]))
    return uneven(study, rival_corners(study) if family == "corner" else study.nations)


def rows_of_subject(table: pd.DataFrame, family: Family, subject: str) -> "pd.Series[bool]":
    """Which rows of one of the tables of `Rounds` are its own."""
    return table["starts"] if family == "first" else table[family] == subject
