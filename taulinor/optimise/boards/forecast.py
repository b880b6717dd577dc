"""A quick guess at how an edit tilts the corners, learned from the games played so far.

It only chooses what to simulate. No figure that a designer sees comes from here.
"""

from functools import lru_cache

import numpy as np

from taulinor.board.field import Field
from taulinor.geometry.reach import Walker
from taulinor.optimise.boards.limits import Changes
from taulinor.stats.intervals import Numbers
from taulinor.studies.plan import Plan

_NEVER = 99
_WITHIN = np.array([1, 2, 3, 4, 6])
# Rows: within each of those numbers of moves, then nearer than the rivals.
# Columns: gold, gold fields, houses, power fields, open ground.
_EXPECTED = np.zeros((len(_WITHIN) + 1, 5))
_EXPECTED[:, 0] = 0.15, 0.35, 0.35, 0.1, 0.0, 0.3  # gold tells most; see docs/benchmarks.md
_DOUBT = np.tile([0.25, 0.15, 0.15, 0.15, 0.15], len(_EXPECTED))


@lru_cache(maxsize=1024)
def _marks(field: Field) -> tuple[int, ...]:
    return field.gold, field.gold > 0, field.house, field.power, 1


def log_odds(share: Numbers) -> Numbers:
    """Shares on a scale on which advantages roughly add up."""
    share = np.clip(share, 0.02, 0.98)
    return np.log(share / (1 - share))


class Forecast:
    """Bayesian linear regression from what each nation finds near each corner to its score."""

    def __init__(self, plan: Plan) -> None:
        board, rules = plan.board, plan.rules
        self._board, self._even = board, 1 / plan.sides
        self._numbers = {name: number for number, name in enumerate(board.fields)}
        self._beside = [[self._numbers[other] for other in board.graph[n]] for n in board.fields]
        self._starts = [[self._numbers[name] for name in names] for names in board.corners.values()]
        self._barred = [rules.barred_to(nation) for nation in rules.nation_names]
        corner = next(iter(board.corners))
        self._paces = np.array([Walker(board, rules, corner, n).pace for n in rules.nation_names])
        self._marks = np.array([_marks(field) for field in board.fields.values()], float)
        self._nearness = lru_cache(maxsize=max(4, 20_000 // len(board.fields)))(self._find_nearness)
        self._lessons: dict[object, tuple[Numbers, Numbers]] = {}

    def features(self, changes: Changes) -> Numbers:
        """Corners × nations × measures, each relative to the average corner."""
        marks, old = self._marks.copy(), self._board.fields
        for name, field in changes.items():
            marks[self._numbers[name]] = _marks(field)
        terrain = frozenset(
            (n, f.terrain) for n, f in changes.items() if f.terrain != old[n].terrain
        )
        found = np.sqrt(1 + self._nearness(terrain) @ marks)
        found = (found - found.mean(axis=0)).reshape(*found.shape[:2], -1)
        # What a corner has, its rivals lack.
        features: Numbers = found + found.mean(axis=1, keepdims=True) / (len(found) - 1)
        return features

    def gold_of(self, changes: Changes) -> frozenset[tuple[str, int]]:
        """What the changes do to the gold. Boards that agree in that tend to score alike."""
        old = self._board.fields
        return frozenset((name, f.gold) for name, f in changes.items() if f.gold != old[name].gold)

    def learn(self, key: object, features: Numbers, cells: Numbers, games: int) -> None:
        """Take in a board's scores by corner and nation, in place of earlier ones for that key."""
        tilt = log_odds(cells) - log_odds(cells).mean(axis=0)
        # No straight line fits exactly, least of all on a board that is far from fair.
        noise = 2 * cells.size / games + 0.02 + 0.15 * (tilt**2).mean()
        rows = features.reshape(cells.size, -1)
        self._lessons[key] = rows.T @ rows / noise, rows.T @ tilt.ravel() / noise

    def belief(self) -> tuple[Numbers, Numbers]:
        """The mean and covariance of the measures' weights."""
        precision, pull = np.diag(_DOUBT**-2.0), _EXPECTED.ravel() / _DOUBT**2
        for squares, products in self._lessons.values():
            precision, pull = precision + squares, pull + products
        covariance = np.linalg.inv(precision)
        return covariance @ pull, covariance

    @property
    def points_per_log_odds(self) -> float:
        """The slope of a score near an even share."""
        return 100 * self._even * (1 - self._even)

    def _find_nearness(self, changed: frozenset[tuple[str, str]]) -> Numbers:
        """Corners × nations × senses of "near" × fields."""
        terrain = [field.terrain for field in self._board.fields.values()]
        for name, kind in changed:
            terrain[self._numbers[name]] = kind
        floods = {
            barred: [
                self._flood(start, [t not in barred for t in terrain]) for start in self._starts
            ]
            for barred in set(self._barred)
        }
        steps = np.array([floods[barred] for barred in self._barred]).swapaxes(0, 1)
        moves = np.ceil(steps / self._paces[:, None])
        claim = np.exp(-1.0 * steps)
        share = claim / claim.mean(axis=1, keepdims=True).sum(axis=0) * (steps < _NEVER)
        return np.concatenate([moves[:, :, None] <= _WITHIN[:, None], share[:, :, None]], axis=2)

    def _flood(self, start: list[int], is_open: list[bool]) -> list[int]:
        # Thousands of boards pass through here, too many to build a graph for each.
        steps = [_NEVER] * len(is_open)
        queue = [field for field in start if is_open[field]]
        for field in queue:
            steps[field] = 0
        for field in queue:
            for other in self._beside[field]:
                if is_open[other] and steps[other] == _NEVER and steps[field] < _NEVER - 1:
                    steps[other] = steps[field] + 1
                    queue.append(other)
        return steps
