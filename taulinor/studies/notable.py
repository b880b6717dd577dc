"""The games behind a study's numbers that are worth watching."""

from typing import Any

import pandas as pd

from taulinor.language import tr
from taulinor.studies.study import Study


def notable_games(study: Study) -> list[tuple[str, int]]:
    """Labels, with game numbers for `Study.replay`. A kind that never happened is absent."""
    rows = study.rows
    finished = rows[rows["ending"] != "unfinished"]
    picks = []
    if len(finished):
        usual_ending = finished[finished["ending"] == finished["ending"].mode()[0]]
        picks.append((tr("a typical one"), _typical(usual_ending)))
        picks.append((tr("the shortest"), _least(finished["rounds"])))
        picks.append((tr("the longest"), _least(-finished["rounds"])))
    if len(finished) < len(rows):
        picks.append((tr("an unfinished one"), _least(rows["ending"] != "unfinished")))
    for corner in study.corners.index:
        if len(won := finished[finished["winner"].str.contains(corner)]):
            picks.append((tr("a win from {corner}", corner=corner), _typical(won)))
    return picks


def _typical(games: pd.DataFrame) -> int:
    return _least((games["rounds"] - games["rounds"].median()).abs())


def _least(values: Any) -> int:
    return int(values.idxmin())
