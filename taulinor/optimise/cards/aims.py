"""The shares of games that balancing watches, and how far they lie from where they should."""

from collections.abc import Iterator, Sequence
from itertools import combinations, product
from typing import NamedTuple

import numpy as np

from taulinor.engine.records import VICTORIES
from taulinor.stats.intervals import Numbers
from taulinor.studies.plan import Plan
from taulinor.studies.setups import setups_of
from taulinor.studies.study import Study

_CLOSE_ENOUGH = 0.02  # nearer to even than this earns nothing
LIVE_ENDING = 0.13  # the least share of each ending
_STALLS = 0.01  # the greatest share of unfinished games
_SETUPS = 0.4, 0.6  # where the ends of a matchup's set-ups should lie


class Aim(NamedTuple):
    """A share that should lie between `low` and `high`. `kind` is "matchup", "nation", "corner",
    "starter", "ending", or "setups" for the "best" or "worst" third of a matchup's. `table` numbers
    its plan."""

    table: int
    kind: str
    names: tuple[str, ...]
    low: float
    high: float
    weight: float = 1.0

    def read(self, study: Study) -> tuple[float, float]:
        """Its log-odds in a study, kept finite, and their variance."""
        if self.kind == "ending":
            share, games = study.endings["share"][self.names[0]], study.games
        elif self.kind == "starter":
            share, games = study.turn_order["score"].iloc[0], study.games
        elif self.kind == "setups":
            scores = sorted(
                _setups_between(study, *self.names[:2]), reverse=self.names[2] == "best"
            )
            third = scores[: -(-len(scores) // 3)]
            share, games = float(np.mean(third)), len(third) * study.games // len(study.setups)
        else:
            rows = getattr(study, f"{self.kind}s")
            key = self.names if self.kind == "matchup" else self.names[0]
            share, games = rows["score"][key], rows["games"][key]
        share = (share * games + 1) / (games + 2)
        return float(np.log(share / (1 - share))), float(1 / (games * share * (1 - share)))


def _setups_between(study: Study, nation: str, rival: str) -> Iterator[float]:
    for each in setups_of(study).ranked:
        if {nation, rival} == {*(seats := dict(each.seats)).values()}:
            yield each.score if seats[each.most_uneven] == nation else 1 - each.score


def aims_of(
    plans: Sequence[Plan],
    *,
    starter: bool,
    endings: bool,
    setups: bool = False,
    corners: bool = False,
) -> Iterator[Aim]:
    """For duels, and the tables that follow them."""
    names, half = plans[0].rules.nation_names, (0.5 - _CLOSE_ENOUGH, 0.5 + _CLOSE_ENOUGH)
    yield from (Aim(0, "matchup", pair, *half) for pair in combinations(names, 2))
    yield Aim(0, "ending", ("unfinished",), 0, _STALLS, 3)
    if setups:
        ends = product(combinations(names, 2), ("best", "worst"))
        yield from (Aim(0, "setups", (*pair, end), *_SETUPS, 0.8) for pair, end in ends)
    if corners:
        yield from (Aim(0, "corner", (name,), *half) for name in plans[0].board.corners)
    if starter:
        yield Aim(0, "starter", (), 0.49, 0.51, 2)
    if endings:
        yield from (Aim(0, "ending", (name,), LIVE_ENDING, 1) for name in VICTORIES)
    for table, plan in enumerate(plans[1:], 1):
        even = 1 / plan.sides
        low, high, weight = even - _CLOSE_ENOUGH, even + _CLOSE_ENOUGH, plan.sides / 4 + 0.5
        yield from (Aim(table, "nation", (name,), low, high, weight) for name in names)


def shortfall(aims: Sequence[Aim], odds: Numbers) -> Numbers:
    """In points, for each row of log-odds. Two aims that are a little off beat one far off."""
    low, high, weight = np.array([aim[3:] for aim in aims]).T
    shares = 1 / (1 + np.exp(-odds))
    nearest = shares.clip(low, high)
    # Shares hardly move near 0 or 1, where the log-odds still tell which way is better.
    by_odds = (odds - np.log(nearest / (1 - nearest))) * nearest * (1 - nearest)
    gaps = np.maximum(abs(shares - nearest), abs(by_odds))
    return np.asarray(100 * np.linalg.norm(weight * gaps, axis=-1))
