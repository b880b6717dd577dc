"""Choosing corners one after another, solved by backward induction."""

import math
from collections import defaultdict
from collections.abc import Sequence
from itertools import permutations
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from taulinor.errors import TaulinorError, quoted
from taulinor.files.arguments import public
from taulinor.language import tr
from taulinor.stats.differences import Estimate, bounded
from taulinor.stats.intervals import CAUTIOUS_GAMES, Z95
from taulinor.studies.doubt import distance
from taulinor.studies.per_game import seat_points
from taulinor.studies.study import Study

Order = tuple[str, ...]  # nations, in the order in which they pick
Picks = tuple[str, ...]  # their corners


class Place(NamedTuple):
    """One seat at one arrangement of nations in corners."""

    arrangement: int
    seat: int


Terms = list[tuple[Place, float]]  # a weighted sum of scores


@public
def corner_choice(study: Study) -> pd.DataFrame:
    """For each order in which nations might pick their corners: what each takes, and its score.

    The corners are chosen on half of the study's games and scored on the other half.

    That takes two blocks at least, and a small study tends to understate what a choice is worth.
    Players know the nations, teams pick in turn, and the starter is drawn by lot afterwards.
    """
    return CornerChoice(study).picks()


def can_choose(study: Study) -> bool:
    """Whether the study has a block to choose on and another to score on."""
    return study.games >= 2 * len(study.plan.lineups)


class CornerChoice:
    """Everyone knows the nations, and the starter is drawn by lot once the corners are taken."""

    def __init__(self, study: Study) -> None:
        self._distance = distance(study.plan, "corners")
        if not isinstance(study, Study):
            raise TaulinorError(
                tr("This needs a result of fairness(), not {study}.", study=quoted(study))
            )
        plan = study.plan
        if not can_choose(study):
            raise TaulinorError(
                tr(
                    "Choosing corners takes a study of at least {lineups:,} games.",
                    lineups=2 * len(plan.lineups),
                )
            )
        self._study, self._sides = study, plan.sides
        arrangements = list(dict.fromkeys((each.corners, each.nations) for each in plan.lineups))
        # An arrangement's line-ups are neighbours in a block: block, arrangement, starter, seat.
        starters = len(plan.lineups) // len(arrangements)
        points = seat_points(study).reshape(-1, len(arrangements), starters, plan.players)
        self._guide, self._fresh = points[0::2].mean(axis=(0, 2)), points[1::2]
        self.scored_games = len(self._fresh) * len(plan.lineups)

        self._outcomes: dict[Order, dict[Picks, list[Place]]] = defaultdict(dict)
        for number, (corners, nations) in enumerate(arrangements):
            for seats in permutations(range(plan.players)):
                # Teams pick in turn, and a partner must sit opposite.
                if not plan.teams or seats[0] % 2 == seats[2] % 2:
                    order, picks = (tuple(row[s] for s in seats) for row in (nations, corners))
                    self._outcomes[order][picks] = [Place(number, seat) for seat in seats]
        names = plan.rules.nation_names
        self._best = {order: self._solve(order) for order in permutations(names, plan.players)}

    def picks(self) -> pd.DataFrame:
        """Each nation's corner and score, for each order of picking."""
        rows = [
            {"order": ", ".join(order), "pick": turn + 1, "nation": order[turn], "corner": corner}
            | self._score(self._terms(order, picks, turn))
            for order, picks in self._best.items()
            for turn, corner in enumerate(picks)
        ]
        return pd.DataFrame(rows).set_index(["order", "pick"])

    def worth(self) -> pd.DataFrame:
        """The score of whoever picks first, second and so on, and its `gain` over even."""
        rows = []
        for turn in range(self._sides):
            terms = _mean([self._terms(order, picks, turn) for order, picks in self._best.items()])
            score = self._estimate(terms)
            gain = Estimate(score.value - self._study.equal_share, score.error)
            # With two sides, one's gain is the other's loss: a single claim.
            clear = self._holds(gain, self._sides if self._sides > 2 else 1)
            rows.append(
                {"pick": turn + 1, **gain.columns("gain"), "clear": clear} | self._score(terms)
            )
        return pd.DataFrame(rows).set_index("pick")

    def first_picks(self) -> pd.DataFrame:
        """The corners that each nation takes when it picks first, the most usual one first, and its
        `gain` over taking one of the others. Later players answer either as well as they can."""
        names, rows = self._study.rules.nation_names, []
        for nation in names:
            best = {order: picks for order, picks in self._best.items() if order[0] == nation}
            terms = _mean([self._edge(order, picks) for order, picks in best.items()])
            gain, taken = self._estimate(terms), [picks[0] for picks in best.values()]
            corners = tuple(sorted(dict.fromkeys(taken), key=taken.count, reverse=True))
            clear = gain.value > 0 and self._holds(gain, len(names))
            rows.append(
                {"nation": nation, "corners": corners, **gain.columns("gain"), "clear": clear}
                | self._basis(terms)
            )
        return pd.DataFrame(rows).set_index("nation")

    def _open(self, order: Order, taken: Picks) -> list[str]:
        turn = len(taken)
        return list(dict.fromkeys(p[turn] for p in self._outcomes[order] if p[:turn] == taken))

    def _solve(self, order: Order, taken: Picks = ()) -> Picks:
        """Everyone's corners, if each of those still to pick does what is best for themselves."""
        if len(taken) == len(order):
            return taken
        ends = (self._solve(order, (*taken, corner)) for corner in self._open(order, taken))
        return max(ends, key=lambda picks: self._guide[self._outcomes[order][picks][len(taken)]])

    def _terms(self, order: Order, picks: Picks, turn: int) -> Terms:
        return [(self._outcomes[order][picks][turn], 1.0)]

    def _edge(self, order: Order, best: Picks) -> Terms:
        others = [self._solve(order, (c,)) for c in self._open(order, ()) if c != best[0]]
        instead = _mean([self._terms(order, picks, 0) for picks in others])
        return self._terms(order, best, 0) + [(place, -weight) for place, weight in instead]

    def _estimate(self, terms: Terms) -> Estimate:
        """The sum over the games that had no part in choosing. Seats at one game share its luck."""
        blocks, _, starters, _ = self._fresh.shape
        by_side: dict[int, list[float]] = defaultdict(lambda: [0.0] * self._sides)
        for place, weight in terms:
            by_side[place.arrangement][place.seat % self._sides] += weight / starters
        weights = np.array(list(by_side.values()))
        games = (self._fresh[:, list(by_side), :, : self._sides] * weights[:, None]).sum(axis=-1)
        means = games.mean(axis=0)
        scatter, by_lot = ((games - means) ** 2).sum(), starters * weights.var(axis=1).sum()
        repeats = (blocks - 1) * means.size
        variance = (scatter * means.size + CAUTIOUS_GAMES * by_lot) / (repeats + CAUTIOUS_GAMES)
        return Estimate(float(means.sum()), float(np.sqrt(variance / blocks)))

    def _holds(self, gain: Estimate, among: int) -> bool:
        """Whether it is beyond luck, and beyond what stronger play may do to a corner."""
        doubt = math.hypot(Z95 * gain.error, self._distance)
        return gain.is_clear(among) and abs(gain.value) > doubt

    def _score(self, terms: Terms) -> dict[str, Any]:
        score = self._estimate(terms)
        return bounded("score", *np.clip([score.value, *score.bounds()], 0, 1)) | self._basis(terms)

    def _basis(self, terms: Terms) -> dict[str, Any]:
        blocks, _, starters, _ = self._fresh.shape
        arrangements = len({place.arrangement for place, _ in terms})
        return {"games": arrangements * starters * blocks, "bot": self._study.bot}


def _mean(sums: Sequence[Terms]) -> Terms:
    return [(place, weight / len(sums)) for terms in sums for place, weight in terms]
