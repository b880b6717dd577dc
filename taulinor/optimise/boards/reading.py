"""A study boiled down to how far its board is from the goal, in percentage points."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from taulinor.engine.records import ENDINGS, VICTORIES
from taulinor.stats.intervals import Z95, Numbers
from taulinor.studies.claims import stalls
from taulinor.studies.doubt import evened
from taulinor.studies.per_game import seat_points
from taulinor.studies.study import DEFAULT_MARGIN, Study

LEVEL = 2.0  # from even; inside the margin, so that other games will mostly agree
HEALTHY_ENDING = 10.0
HEALTHY_UNFINISHED = 2.0
FIT_WEIGHT = 0.3
_TOLERABLE_UNFINISHED = 5.0  # a lopsided board ends every game, so its cure may well stall a few
_ENDINGS_WEIGHT = 0.1
_NATIONS_WEIGHT = 0.3
SETUPS_WEIGHT = 0.8
DRIFT = 1.5  # how far the fast bot's error differs from one edit of a board to another


def unevenness(tilts: Numbers) -> Numbers:
    """About the worst corner's distance from even, but steadier. Corners are the last axis."""
    return np.asarray(1.3 * np.sqrt((tilts**2).mean(axis=-1)))


def share_of_luck(mirrors: Numbers) -> Numbers:
    """How much of a corner's luck is left once mirror images share their games: none, if all the
    corners are alike. The last two axes of `mirrors` make each corner the mean of its images."""
    kinds = mirrors.trace(axis1=-2, axis2=-1)
    return np.asarray(np.sqrt(np.maximum(kinds - 1, 0) / (mirrors.shape[-1] - 1)))


class Reading:
    """`worst` is the furthest corner's distance from even, and `error` its standard error, which
    would be `luck` on a board with no mirrors.
    `misfit` is how much more a corner matters to one nation than to all.
    `worst_nation` is the furthest nation's distance from even.
    `shortfall` is what the rare endings lack, and the unfinished games have too many.
    `others` are the same board's studies at the other tables that count. `shifts` has, for each
    table, what to add to the scores of a fast bot to foretell those of the judging one.
    `spread` is the set-ups' typical distance from even, and counts if they are aimed at."""

    def __init__(
        self,
        study: Study,
        others: Sequence[Study] = (),
        shifts: Sequence[Numbers] = (),
        aims_at_setups: bool = False,
    ) -> None:
        self.study, self.games = study, study.games
        self.others = [Reading(each, (), shifts[n : n + 1]) for n, each in enumerate(others, 1)]
        plan, even = study.plan, study.equal_share
        alike = evened(plan.board, plan.players, np.eye(len(plan.board.corners)))
        self.played = alike @ _cells(study)
        self.cells = (self.played + sum(alike @ each for each in shifts[:1])).clip(0, 1)
        self.aims_at_setups = aims_at_setups
        self.tilts = 100 * (self.cells.mean(axis=1) - even)
        self.worst: float = max(
            [float(np.abs(self.tilts).max()), *(each.worst for each in self.others)]
        )
        each = study.games * plan.players / len(self.tilts)
        self.luck: float = 100 * (even * (1 - even) / each) ** 0.5
        self.error: float = self.luck * float(share_of_luck(alike))
        self.cell_error = self.luck * self.cells.shape[1] ** 0.5
        self.worst_nation = float(np.abs(100 * (self.cells.mean(axis=0) - even)).max())
        self.nation_error = self.cell_error / len(self.tilts) ** 0.5
        self.gaps = 100 * (self.cells - self.cells.mean(axis=0))
        luck = self.cell_error**2 * np.prod(1 - 1 / np.array(self.cells.shape))
        scatter = ((self.gaps - self.tilts[:, None]) ** 2).mean()
        self.misfit = 2 * float(np.sqrt(max(scatter - luck, 0)))

        counts = np.bincount(study.results["ending"], minlength=len(ENDINGS))
        self.endings = dict(zip(ENDINGS, (100 * counts / study.games).tolist(), strict=True))
        # At a larger table, one side is seldom left standing on any board.
        wanted = VICTORIES[: 3 if plan.players == 2 else 2]
        self.rare_endings = [name for name in wanted if self.endings[name] < HEALTHY_ENDING]
        self.unfinished = self.endings["unfinished"]
        self.shortfall = sum(HEALTHY_ENDING - self.endings[name] for name in self.rare_endings)
        self.shortfall += max(self.unfinished - HEALTHY_UNFINISHED, 0)

    @cached_property
    def spread(self) -> float:
        """The root mean square that is to be expected, given the games."""
        setups, even = self.study.setups, self.study.equal_share
        squares = (setups["score"] - even) ** 2 + ((setups["high"] - setups["low"]) / 2 / Z95) ** 2
        return 100 * float(squares.mean() ** 0.5)

    @property
    def is_level(self) -> bool:
        """Whether the corners of every table score as evenly as the search aims for."""
        return self.worst <= LEVEL and not any(stalls(e.study) for e in (self, *self.others))

    @property
    def side_cost(self) -> float:
        """The part of `cost` that no forecast foresees: endings, nations, set-ups, tables."""
        uneven = max(self.worst_nation - self.nation_error - DEFAULT_MARGIN, 0)
        tables = sum(max(each.worst - each.error, 0) for each in self.others)
        setups = SETUPS_WEIGHT * self.spread if self.aims_at_setups else 0
        return _ENDINGS_WEIGHT * self.shortfall + _NATIONS_WEIGHT * uneven + float(tables) + setups

    @property
    def cost(self) -> float:
        """All of it in one number: the corners count most. Less is better."""
        # In a few games, a large misfit is mostly luck.
        misfit = self.misfit * min(1.0, 2 / self.cell_error)
        return float(unevenness(self.tilts)) + FIT_WEIGHT * misfit + self.side_cost

    @property
    def has_misfit(self) -> bool:
        """Whether some corner clearly suits a nation better or worse than the margin allows."""
        return bool(np.abs(self.gaps).max() > DEFAULT_MARGIN + 2.5 * self.cell_error)

    def upsets_nations_of(self, other: "Reading") -> bool:
        """Whether the nations are less even than before, beyond the margin and beyond luck."""
        luck = 2 * np.hypot(self.nation_error, other.nation_error)
        return bool(self.worst_nation > other.worst_nation + DEFAULT_MARGIN + luck)

    def stalls_more_than(self, other: "Reading") -> bool:
        """Whether games are left unfinished that were not before, beyond a few and beyond luck."""
        luck = 200 * (self.unfinished / 100 / self.games) ** 0.5
        return bool(self.unfinished - luck > max(other.unfinished, _TOLERABLE_UNFINISHED))


def _cells(study: Study) -> Numbers:
    """Corners × nations. `Study.corner_nations` takes as long as a small study's games."""
    corners, nations = list(study.board.corners), study.rules.nation_names
    cell = [
        corners.index(corner) * len(nations) + nations.index(nation)
        for lineup in study.plan.lineups
        for corner, nation in zip(lineup.corners, lineup.nations, strict=True)
    ]
    points = seat_points(study).reshape(-1, len(cell)).mean(axis=0)
    return (np.bincount(cell, points) / np.bincount(cell)).reshape(len(corners), len(nations))
