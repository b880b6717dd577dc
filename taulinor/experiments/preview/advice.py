"""What each click of a brush would do to a design, and which clicks are best.

A click is nearer to fair if it narrows the corners' spread in 85% of draws from the ±, the scores'
own included. The best are picked among those that add no problem and leave water alone.
"""

from collections.abc import Mapping
from itertools import islice
from typing import Literal, NamedTuple

import numpy as np

from taulinor.experiments.preview.strokes import BrushTrials
from taulinor.stats.intervals import Z95, Numbers
from taulinor.studies.doubt import has_like_corners
from taulinor.studies.study import Study

BEST = 3  # clicks that are marked
_LEAST_CHANGE, _LEAST_GAIN, _ROUGH = 0.015, 0.005, 0.06
_SURE, _DRAWS = 0.85, 200  # a gain counts if it holds in this share of so many draws within the ±


class Shift(NamedTuple):
    """A click's effect at one table. `scores` are the corners' with it. `corner` is the one that it
    moves most, by `change`, give or take `luck`."""

    scores: Mapping[str, float]
    corner: str
    change: float
    luck: float

    @property
    def is_clear(self) -> bool:
        """Whether it is more than luck, and large enough to matter."""
        return abs(self.change) > max(self.luck, _LEAST_CHANGE)

    @property
    def is_rough(self) -> bool:
        """Whether too little has been played to rule out an effect that matters."""
        return not self.is_clear and self.luck > _ROUGH

    @property
    def is_shown(self) -> bool:
        """Whether it is clear, or while it is rough, at least likely to go that way."""
        return self.is_clear or (self.is_rough and abs(self.change) > self.luck / 2)


class Click(NamedTuple):
    """Its `shifts` by table, none while it is not known. `way` is 1 if it brings the corners nearer
    to fair, -1 if further, and 0 if that is unclear. The best that add no problem to the board
    have a `rank` from 1."""

    shifts: Mapping[str, Shift]
    way: Literal[-1, 0, 1] = 0
    rank: int = 0

    @property
    def shown(self) -> list[tuple[str, Shift]]:
        """The effects worth telling, by table. The later tables have fewer games, so only the first
        may be rough."""
        shifts = enumerate(self.shifts.items())
        return [each for n, each in shifts if (each[1].is_clear if n else each[1].is_shown)]

    @property
    def is_known(self) -> bool:
        """Whether there is an effect to tell, or enough games to say that there is none."""
        return bool(self.shown) or any(not each.is_rough for each in [*self.shifts.values()][:1])


def advise(brushes: Mapping[str, BrushTrials], studies: Mapping[str, Study]) -> dict[str, Click]:
    """By field, from the trials and the design's scores at each table. The first table leads."""
    first = next(iter(brushes.values()))
    fields = first.fields
    shifts: dict[str, dict[str, Shift]] = {name: {} for name in fields}
    gains = np.zeros((len(fields), _DRAWS))
    for table, brush in brushes.items():
        if table not in studies or brush.fields != fields:
            continue
        study, (change, error) = studies[table], brush.effects()
        corners, scores = list(study.corners.index), study.corners["score"].to_numpy()
        # Of two sides, the one that gains is named; of two partners, the first.
        has_two_sides = study.plan.teams or len(corners) == 2
        named = np.nan_to_num(change[:, :2] if has_two_sides else abs(change)).argmax(axis=1)
        for row in np.flatnonzero(~np.isnan(change[:, 0])):
            moved, most = (scores + change[row]).clip(0, 1).tolist(), named[row]
            shifts[fields[row]][table] = Shift(
                dict(zip(corners, moved, strict=True)),
                *(corners[most], float(change[row, most]), float(Z95 * error[row, most])),
            )
        gains += _gains(study, np.nan_to_num(change), np.nan_to_num(error))

    clicks = (Click(shifts[name]) for name in fields)
    is_shown = np.array([bool(each.shown) for each in clicks], bool)
    mean = gains.mean(axis=1)
    is_sure = ((gains * mean[:, None] > 0).mean(axis=1) > _SURE) & (abs(mean) > _LEAST_GAIN)
    ways = (np.sign(mean) * (is_shown & is_sure)).astype(int)
    # Mirrored clicks make one stroke, and share its rank.
    helpful = {gain: name for name, gain, way in zip(fields, mean, ways, strict=True) if way > 0}
    best = (gain for gain in sorted(helpful, reverse=True) if first.is_advisable(helpful[gain]))
    ranks = {gain: rank for rank, gain in enumerate(islice(best, BEST), 1)}
    return {
        name: Click(shifts[name], way, ranks.get(gain, 0))
        for name, way, gain in zip(fields, ways.tolist(), mean, strict=True)
    }


def _gains(study: Study, change: Numbers, error: Numbers) -> Numbers:
    """Strokes × draws: how much nearer to even the corners come."""
    corners, luck = study.corners, np.random.default_rng(0).normal(size=(2, _DRAWS, 1, 4))
    luck = luck[..., : len(corners)]
    gaps = (corners["score"] - study.equal_share).to_numpy()
    now = (gaps + luck[0] * corners["doubt"].to_numpy() / Z95) * (not has_like_corners(study.plan))
    then = now + change + luck[1] * error
    return np.asarray((now.std(axis=-1) - then.std(axis=-1)).T)
