"""How the bot that judges a board differs from the fast one that races it."""

from collections.abc import Sequence

import numpy as np

from taulinor.optimise.boards.reading import DRIFT, Reading
from taulinor.stats.intervals import Numbers

_CORNERS_DIFFER, _NATIONS_DIFFER = 3.0, 10.0  # points, as a guess before any game
# A stronger bot makes more or less of any advantage, by about this share. That part of the
# difference goes with the advantage, so a lopsided board says little about a fair one.
_OF_AN_ADVANTAGE = 0.35


def shifts_between(pairs: Sequence[tuple[Reading, Reading]]) -> list[Numbers]:
    """For each table, corners × nations: what to add to the fast bot's scores. Each pair is one
    board as the judge and the fast bot played it."""
    tables = [zip((a, *a.others), (b, *b.others), strict=True) for a, b in pairs]
    return [_shift(at_one_table) for at_one_table in zip(*tables, strict=True)]


def _shift(pairs: Sequence[tuple[Reading, Reading]]) -> Numbers:
    gaps = np.array([judge.played - fast.played for judge, fast in pairs])
    corners = np.array(
        [
            judge.luck**2 + fast.luck**2 + (_OF_AN_ADVANTAGE * judge.tilts.std()) ** 2
            for judge, fast in pairs
        ]
    )
    nations = np.array([judge.nation_error**2 + fast.nation_error**2 for judge, fast in pairs])
    by_corner = _drawn_in(gaps.mean(axis=2), corners, _CORNERS_DIFFER)
    return by_corner[:, None] + _drawn_in(gaps.mean(axis=1), nations, _NATIONS_DIFFER)


def _drawn_in(seen: Numbers, variances: Numbers, guess: float) -> Numbers:
    weights = 1 / (variances + DRIFT**2)
    return np.asarray(weights @ seen / (weights.sum() + guess**-2))
