"""The one rule for a verdict. Something is claimed only if the whole of its ± supports that.

So a corner or a nation is uneven if its ± lies wholly outside the margin around an equal share, and
all of them are even if every ± lies wholly inside it.
"""

from __future__ import annotations

from statistics import NormalDist
from typing import TYPE_CHECKING

import pandas as pd

from taulinor.stats.intervals import Z95
from taulinor.studies.doubt import has_like_corners, luck_of

if TYPE_CHECKING:
    from taulinor.studies.study import Study

NEARLY = 5  # points beyond the margin, within which scores are nearly even
MAX_UNFINISHED = 0.10  # with more such games, nothing is called even
_STRONG_FIRST = 0.01  # of two like gaps, the strong one is named, as it is the likelier cause


def uneven(study: Study, scores: pd.DataFrame) -> pd.DataFrame:
    """The rows of one of a study's tables that are too high or too low, the furthest first, each
    with its `gap` from an equal share. Luck's pick of so many rows does not count."""
    gap = scores["score"] - study.equal_share
    is_uneven = (gap.abs() - scores["doubt"] > study.margin / 100) & _beyond_luck(study, scores)
    found = scores.assign(gap=gap)[is_uneven]
    return found.sort_values(
        "gap", key=lambda gaps: -gaps.abs() - _STRONG_FIRST * (gaps > 0), kind="stable"
    )


def _beyond_luck(study: Study, scores: pd.DataFrame) -> pd.Series[bool]:
    luckiest = luck_of(scores) * NormalDist().inv_cdf(1 - 0.025 / max(len(scores), 1)) / Z95
    return (scores["score"] - study.equal_share).abs() > luckiest


def reach_of(study: Study, scores: pd.DataFrame) -> float:
    """The furthest from an equal share that any of these scores may lie, in points."""
    return 100 * float(((scores["score"] - study.equal_share).abs() + scores["doubt"]).max())


def stalls(study: Study) -> bool:
    """Whether so many games have no winner that even scores would mean little."""
    return bool(study.endings["share"]["unfinished"] > MAX_UNFINISHED)


def verdict_on(study: Study, scores: pd.DataFrame) -> str:
    """One of "fair", "unfair" and "undecided". Corners that mirrors make alike are exactly even,
    so their games need only show them to be nearly so, and not deny it."""
    if len(uneven(study, scores)):
        return "unfair"
    are_alike = scores.index.name == "corner" and has_like_corners(study.plan)
    bound = study.margin + NEARLY * (are_alike and not _beyond_luck(study, scores).any())
    return "fair" if reach_of(study, scores) <= bound and not stalls(study) else "undecided"
