"""The difference between two studies, with its interval."""

import numpy as np
import pandas as pd

from taulinor.analysis.intervals import Z95
from taulinor.analysis.study import Study


def corner_changes(before: Study, after: Study) -> pd.DataFrame:
    """Each corner's change in score, bounded by `low` and `high`.

    Studies with one seed and schedule deal the same cards game for game. Comparing those pairs
    cancels much of the luck; otherwise the two intervals are combined.
    """
    games = min(before.games, after.games)
    schedules = [
        (study.plan.seed, study.plan.sides, study.plan.lineups) for study in (before, after)
    ]
    rows = {}
    for corner in after.corners.index.intersection(before.corners.index):
        if schedules[0] == schedules[1]:
            pairs = after.points_of(corner)[:games] - before.points_of(corner)[:games]
            pairs = pairs[~np.isnan(pairs)]
            # One imagined swing each way keeps a few equal pairs from claiming certainty.
            spread = np.append(pairs, [-1.0, 1.0]).std(ddof=1)
            change, half = pairs.mean(), Z95 * spread / np.sqrt(len(pairs))
        else:
            old, new = before.corners.loc[corner], after.corners.loc[corner]
            change = new["score"] - old["score"]
            half = np.hypot(old["high"] - old["low"], new["high"] - new["low"]) / 2
        rows[corner] = (change, change - half, change + half)
    return pd.DataFrame.from_dict(rows, "index", columns=["change", "low", "high"])
