"""Candidates that have not been played yet, ranked by the forecast."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from taulinor.board.field import Field
from taulinor.optimise.boards.forecast import Forecast
from taulinor.optimise.boards.limits import Changes
from taulinor.optimise.boards.reading import FIT_WEIGHT, Reading, unevenness
from taulinor.stats.intervals import Numbers

CHANGE_COST = 0.45  # in points of unfairness, for each field
_MAX_KEPT = 2_500

Key = frozenset[tuple[str, Field]]


@dataclass(eq=False)
class Candidate:
    """Some changes. `parent` is the played candidate that they grew from, `away` edits ago.
    `stage` counts the races that it has run, and is -1 once it is disqualified."""

    changes: Changes
    features: Numbers
    penalty: float
    gold: frozenset[tuple[str, int]]
    parent: "Candidate | None" = None
    away: int = 0
    reading: Reading | None = None
    stage: int = 0


def varied(candidates: Iterable[Candidate], most_alike: int) -> Iterator[Candidate]:
    """Without repeats of what the forecast cannot tell apart, or too many with the same gold."""
    taken: dict[object, set[bytes]] = defaultdict(set)
    for each in candidates:
        alike, features = taken[each.gold], each.features.tobytes()
        if len(alike) < most_alike and features not in alike:
            alike.add(features)
            yield each


class Pool:
    """Each set of changes enters once. `penalty` is a cost that needs no games to tell."""

    def __init__(self, forecast: Forecast, penalty: Callable[[Changes], float], seed: int) -> None:
        self._forecast, self._penalty = forecast, penalty
        self._chance = np.random.default_rng(seed)
        self._seen: set[Key] = set()
        self.waiting: list[Candidate] = []
        self.played: list[Candidate] = []
        self.origin = self.candidate({})

    def candidate(self, changes: Changes) -> Candidate:
        """These changes, measured but not played."""
        cost = CHANGE_COST * len(changes) + self._penalty(changes)
        return Candidate(
            changes, self._forecast.features(changes), cost, self._forecast.gold_of(changes)
        )

    def add(self, proposals: Iterable[Changes], source: Candidate | None) -> list[Candidate]:
        """Take in and return those that are new."""
        added = []
        for changes in proposals:
            if (key := frozenset(changes.items())) not in self._seen:
                self._seen.add(key)
                added.append(new := self.candidate(changes))
                if source:
                    new.parent = source if source.reading else source.parent
                    new.away = 1 if source.reading else source.away + 1
        self.waiting += added
        return added

    def best(self, count: int, among: list[Candidate] | None = None) -> list[Candidate]:
        """Those with the lowest expected cost, out of all that wait by default."""
        candidates = self.waiting if among is None else among
        order = np.argsort(self.expected_costs(candidates), kind="stable")
        return [candidates[number] for number in order[:count]]

    def ranked(self, played: list[Candidate]) -> list[Candidate]:
        """The surest and best first. The fewer the games, the more the forecast counts."""
        costs = {}
        for each, expected in zip(played, self.expected_costs(played), strict=True):
            if reading := each.reading:
                trust, seen = 1 / (1 + (reading.error / 3) ** 2), reading.cost + each.penalty
                costs[each] = trust * seen + (1 - trust) * expected + reading.error
        return sorted(costs, key=costs.__getitem__)

    def expected_costs(self, candidates: list[Candidate]) -> Numbers:
        """By the forecast, whose doubt counts against a candidate."""
        if not candidates:
            return np.zeros(0)
        mean, covariance = self._forecast.belief()
        features = np.array([candidate.features for candidate in candidates])
        corners = features.mean(axis=2)
        doubt = ((corners @ covariance) * corners).sum(axis=2).mean(axis=1)
        return self._costs(candidates, features, mean, doubt)

    def gambles(self, count: int) -> list[Candidate]:
        """The best under each of several guesses at the weights (Thompson sampling)."""
        if not self.waiting:
            return []
        features = np.array([candidate.features for candidate in self.waiting])
        guesses = self._chance.multivariate_normal(*self._forecast.belief(), count)
        costs = (self._costs(self.waiting, features, guess, 0.0) for guess in guesses)
        return [self.waiting[int(each.argmin())] for each in costs]

    def keep(self, wanted: Callable[[Candidate], bool]) -> None:
        """Drop the unwanted and the least promising."""
        self.waiting = [candidate for candidate in self.waiting if wanted(candidate)]
        if len(self.waiting) > _MAX_KEPT:
            self.waiting = self.best(_MAX_KEPT // 2)

    def _costs(
        self,
        candidates: list[Candidate],
        features: Numbers,
        weights: Numbers,
        doubt: Numbers | float,
    ) -> Numbers:
        slope = self._forecast.points_per_log_odds
        gaps = slope * (features @ weights)
        tilts = gaps.mean(axis=2)
        misfit = 2 * np.sqrt(((gaps - tilts[:, :, None]) ** 2).mean(axis=(1, 2)))
        known = np.array([candidate.penalty for candidate in candidates])
        # Where the forecast was wrong about a board, it is likely wrong about its near relatives.
        surprises: dict[object, list[Numbers]] = defaultdict(list)
        for each in (self.origin, *self.played):
            if reading := each.reading:
                surprise = reading.tilts - slope * (each.features @ weights).mean(axis=1)
                surprises[each.gold].append(surprise)
                surprises[each].append(surprise / (1 + (reading.worst / 15) ** 2))
        typical = {key: np.sum(seen, axis=0) / (len(seen) + 0.3) for key, seen in surprises.items()}
        for number, candidate in enumerate(candidates):
            parent = candidate.parent
            if parent in typical and parent and parent.gold == candidate.gold:
                tilts[number] += (typical[candidate.gold] + typical[parent]) / 2
            elif candidate.gold in typical:
                tilts[number] += typical[candidate.gold]
            elif parent in typical:
                tilts[number] += 0.7**candidate.away * typical[parent]
            if reading := (parent or self.origin).reading:
                known[number] += reading.side_cost
        spread = np.sqrt(unevenness(tilts) ** 2 + slope**2 * doubt)
        return np.asarray(spread + FIT_WEIGHT * misfit + known)
