"""Set-ups: the ways of seating the nations. People play one of them, not the mean of all.

A set-up has few games, so all are estimated together: a corner, a nation, a matchup, or a nation in
a corner that helps in one is taken to help in the others, as far as the games bear that out.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from itertools import combinations, product
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import pandas as pd

from taulinor.language import tr
from taulinor.stats.intervals import Z95, Numbers
from taulinor.stats.pooling import Shared, pooled
from taulinor.studies.doubt import doubted, is_practised
from taulinor.words import listed

if TYPE_CHECKING:
    from taulinor.studies.plan import Plan
    from taulinor.studies.study import Study

LOPSIDED = 0.15  # a score's distance from an equal share
_RECOMMENDED = 0.10  # the same, at most
_Seats = Sequence[tuple[str, str]]  # corner and nation
# Guesses at the size of each kind of effect that `_effects_of` lists, and of a set-up's own, in the
# scale of `_steadied`. Near an even score, a point is 0.02 of that.
_SIZES, _OWN_SIZE = (0.15, 0.3, 0.1, 0.1, 0.1, 0.1), 0.15


class Setup(NamedTuple):
    """Each taken corner with its nation; and the score of the side that is furthest from even,
    which has the corner `most_uneven`. Of two sides, that is the stronger."""

    seats: tuple[tuple[str, str], ...]
    most_uneven: str
    score: float
    doubt: float
    gap: float

    def describe(self, teams: bool = False) -> str:
        """'Tauredar in NW against Smaudim in SE'."""
        each = [
            tr("{nation} in {corner}", nation=nation, corner=corner)
            for corner, nation in self.seats
        ]
        if teams or len(each) == 2:
            return tr("{one} against {other}", one=listed(each[::2]), other=listed(each[1::2]))
        return listed(each)


class Setups:
    """A study's set-ups, estimated together: a corner, a nation or a matchup that helps in one is
    taken to help in the others too, as far as the games bear that out.

    `table` is `Study.setups`. `ranked` has the fairest first, and `lopsided` counts the others."""

    def __init__(self, study: Study) -> None:
        plan, even = study.plan, study.equal_share
        seated = [tuple(zip(each.corners, each.nations, strict=True)) for each in plan.lineups]
        numbers = {seats: number for number, seats in enumerate(dict.fromkeys(seated))}
        which = np.resize([numbers[seats] for seats in seated], study.games)
        games, winners = np.bincount(which).astype(float), study.results["winning_side"]
        # Of two sides, the second's score follows from the first's.
        sides = range(1 if plan.sides == 2 else plan.sides)
        points = [np.bincount(which, np.where(winners < 0, even, winners == n)) for n in sides]
        low, score, high = _estimates(plan, list(numbers), np.stack(points, axis=1), games)
        figures = {"score": score.ravel(), "low": low.ravel(), "high": high.ravel()}
        every = doubted(pd.DataFrame(figures), plan, "setups")
        nations = pd.DataFrame(map(dict, numbers), columns=list(plan.board.corners))
        first = every.iloc[:: len(sides)].reset_index(drop=True)
        self.table = nations.join(first.drop(columns="doubt")).assign(
            games=games.astype(int), bot=study.bot, doubt=first["doubt"]
        )

        doubt, setups = every["doubt"].to_numpy().reshape(score.shape), []
        for number, seats in enumerate(numbers):
            side = int(np.abs(score[number] - even).argmax())
            share, half = float(score[number, side]), float(doubt[number, side])
            if plan.sides == 2 and share < even:
                side, share = 1, 1 - share
            setups.append(Setup(seats, seats[side][0], share, half, abs(share - even)))
        self.in_order = setups
        self.ranked = sorted(setups, key=lambda each: each.gap)
        self.lopsided = sum(each.gap > LOPSIDED for each in setups)
        surely = sum(each.gap - each.doubt > LOPSIDED for each in setups)
        self.are_lopsided = 2 * (self.lopsided if is_practised(plan) else surely) > len(setups)

    def recommended(self, most: int = 8) -> list[Setup]:
        """Fair ones, the fairest first. Each choice of nations has one before any has a second."""
        fair = [each for each in self.ranked if each.gap <= _RECOMMENDED]
        firsts = {frozenset(n for _, n in each.seats): each for each in reversed(fair)}
        return sorted(fair, key=lambda each: each not in firsts.values())[:most]


def setups_of(study: Study) -> Setups:
    """Worked out once for each study."""
    return study._setups


def _steadied(points: Numbers, games: Numbers) -> Numbers:
    """A share in the scale in which its variance is 1 over its games (Anscombe, 1948), and in which
    advantages roughly add up."""
    return np.asarray(2 * np.arcsin(np.sqrt((points + 0.125) / (games + 0.25))))


def _estimates(plan: Plan, setups: list[_Seats], points: Numbers, games: Numbers) -> Numbers:
    """The low end, the estimate and the high end, each as set-ups × sides."""
    rows = [(seats, side) for seats in setups for side in range(points.shape[1])]
    signed = [list(_effects_of(seats, side, plan.sides)) for seats, side in rows]
    shared = [
        Shared(_loadings([[e[1:] for e in row if e[0] == kind] for row in signed]), size)
        for kind, size in enumerate(_SIZES)
    ]
    even, games = 2 * np.arcsin(plan.sides**-0.5), games.repeat(points.shape[1])
    seen = _steadied(points.ravel(), games) - even
    mean, variance = pooled(seen, 1 / games, shared, np.full(len(rows), _OWN_SIZE**2))
    angles = even + mean + Z95 * np.sqrt(variance) * np.array([[-1], [0], [1]])
    return np.reshape(np.sin(angles.clip(0, np.pi) / 2) ** 2, (3, *points.shape))


def _effects_of(seats: _Seats, side: int, sides: int) -> Iterable[tuple[int, Hashable, float]]:
    """The kind, the name and the weight of each effect that a side's score shares with others."""
    own = [seat for number, seat in enumerate(seats) if number % sides == side]
    rivals = [seat for seat in seats if seat not in own]
    for group, weight in ((own, 1.0), (rivals, -len(own) / len(rivals))):
        for corner, nation in group:
            yield from ((0, corner, weight), (1, nation, weight), (2, (corner, nation), weight))
    for pair in product(own, rivals):
        (corner, nation), (across, rival) = pair
        for kind, ours, theirs in ((3, nation, rival), (4, corner, across)):
            yield kind, (min(ours, theirs), max(ours, theirs)), 1 if ours < theirs else -1
        if len(seats) == 2:  # a nation may like just this corner against just that one
            yield from ((5, (corner, across, nation), 1), (5, (across, corner, rival), -1))
    for group, weight in ((own, 1), (rivals, -1)) if len(own) > 1 else ():
        for (_, one), (_, other) in combinations(group, 2):  # partners may suit each other
            yield 5, frozenset((one, other)), weight


def _loadings(rows: list[list[tuple[Hashable, float]]]) -> Numbers:
    columns = {name: n for n, name in enumerate(dict.fromkeys(e[0] for row in rows for e in row))}
    loadings = np.zeros((len(rows), max(len(columns), 1)))
    for number, row in enumerate(rows):
        for name, weight in row:
            loadings[number, columns[name]] += weight
    return loadings
