"""Measuring any weighted difference of scores, with its luck.

A gap is summed within each game, since one seat's win is another's loss. Its variance is taken
within line-ups, with ten imagined games as for a score's interval. The test is Student's,
two-sided.
"""

from math import sqrt

import numpy as np
from numpy.typing import NDArray

from taulinor.stats.differences import Estimate
from taulinor.stats.intervals import CAUTIOUS_GAMES, Numbers
from taulinor.studies.study import Study

Seats = NDArray[np.bool_]  # a row for each line-up, a column for each seat


def average(seats: Seats) -> Numbers:
    """The weights that give the score of these seats."""
    return np.asarray(seats / seats.sum(), float)


class LineupOutcomes:
    """How often each line-up ended in each way: won by one side or another, or unfinished."""

    def __init__(self, study: Study) -> None:
        plan = study.plan
        self._blocks = study.games // len(plan.lineups)
        self._even = study.equal_share
        wins = {
            corner: (study.points_of(corner).reshape(self._blocks, -1) == 1).sum(axis=0)
            for corner in plan.board.corners
        }
        won = np.array(
            [
                [wins[corner][number] for corner in lineup.corners[: plan.sides]]
                for number, lineup in enumerate(plan.lineups)
            ]
        )
        self._shares = np.column_stack([won, self._blocks - won.sum(axis=1)]) / self._blocks
        on_side = np.arange(plan.players)[:, None] % plan.sides == np.arange(plan.sides)
        self._gains = np.column_stack([on_side - self._even, np.zeros(plan.players)])

    def values(self, weights: Numbers) -> Numbers:
        """What each ending of each line-up adds to the weighted lead over an equal share."""
        return weights @ self._gains

    def score(self, seats: Seats) -> float:
        """The share of their games that these seats won."""
        return self._even + float((self.values(average(seats)) * self._shares).sum())

    def estimate(self, weights: Numbers) -> Estimate:
        """Works game by game, since one seat's win is another's loss."""
        values, blocks = self.values(weights), self._blocks
        means = (values * self._shares).sum(axis=1)
        scatter = blocks * float(((values - means[:, None]) ** 2 * self._shares).sum())
        by_lot = values[:, :-1].var(axis=1)
        lineups = by_lot.sum() ** 2 / (by_lot**2).sum()  # those with little weight count less
        imagined = CAUTIOUS_GAMES / lineups
        variance = (scatter + imagined * by_lot.sum()) / (blocks - 1 + imagined) / blocks
        value, freedom = float(means.sum()), lineups * (blocks - 1 + imagined)
        return Estimate(value, sqrt(variance), freedom)
