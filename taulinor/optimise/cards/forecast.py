"""What the judging bot would make of any nudged cards, going by every game played so far.

It is a Gaussian process on log-odds. A step of a number mostly makes its nation stronger or weaker
everywhere; it also does something of its own at each table and against each rival; steps do not
quite add up; and a weaker bot has its own view.
"""

from collections.abc import Collection, Mapping, Sequence

import numpy as np

from taulinor.optimise.cards.aims import Aim
from taulinor.optimise.cards.nudges import COPIES, LATER, Nudge
from taulinor.rules.model import RuleSet
from taulinor.stats.intervals import Numbers

# Standard deviations before any game is played, in log-odds.
_STEP, _AT_A_TABLE, _TOGETHER, _START = 0.25, 0.15, 0.15, 2.0
_UNREAD = 100.0  # of an aim at a table that a trial left out
# How far a weaker bot's view differs, in times the doubt.
_BOTS_DIFFER = {
    "matchup": 1.0,
    "setups": 1.0,
    "ending": 1.5,
    "nation": 0.6,
    "starter": 0.6,
    "corner": 0.4,
}
_USUAL_STEP = 0.06  # the mean, for each copy of the card
_A_TRADE = 0.4  # of a step in a number
_ALIKE = 4.0  # steps; cards so far apart no longer go together in the same way

Changes = Collection[Nudge]


class Forecast:
    """A rule set is given by its `Changes` to the original, each one of `nudges`."""

    def __init__(self, rules: RuleSet, nudges: Sequence[Nudge], aims: Sequence[Aim]) -> None:
        self._rules, self._nudges, self._aims = rules, list(nudges), aims
        self._steps_of = {nudge: self._steps_to(nudge) for nudge in nudges}
        bearings = np.array([[self._bearing(nudge, aim) for nudge in nudges] for aim in aims])
        self._signs, self._own = bearings[..., 0], bearings[..., 1]  # aims × steps
        self._usual = self._signs * [self._usual_gain(nudge) for nudge in nudges]
        self._tables = np.array([aim.table for aim in aims])
        # For each set and bot: the aims' log-odds times their precision, and that precision.
        self._trials: dict[tuple[frozenset[Nudge], float], Numbers] = {}
        self._weights = np.zeros((0, len(aims)))  # trials × aims
        self._fitted = np.zeros((0, len(nudges)))
        self.effects = self._usual.T  # steps × aims

    def steps(self, changes: Changes) -> Numbers:
        """A 1 for each step that is taken: a number two higher has been one higher too."""
        return sum((self._steps_of[each] for each in changes), np.zeros(len(self._nudges)))

    def learn(
        self, changes: Changes, readings: Mapping[Aim, tuple[float, float]], doubt: float
    ) -> None:
        """Note some aims' log-odds and variance, under a bot that differs by `doubt` from the
        judge. They count from the next `fit`."""
        unread = np.tile([[0.0], [1 / _UNREAD**2]], len(self._aims))
        totals = self._trials.setdefault((frozenset(changes), doubt), unread)
        for aim, (odds, variance) in readings.items():
            totals[:, self._aims.index(aim)] += odds / variance, 1 / variance

    def fit(self) -> None:
        """Bring the forecast up to date."""
        from scipy.linalg import solve  # slow to import

        trials = np.array([self.steps(changes) for changes, _ in self._trials])
        doubts = np.array([doubt for _, doubt in self._trials])
        weighted, precisions = np.stack(list(self._trials.values()), axis=-1)
        odds, variances = weighted / precisions, 1 / precisions  # aims × trials
        count, self._fitted = len(trials), trials
        signed = (self._signs[:, None] * trials).reshape(-1, trials.shape[1])
        shared = _STEP**2 + _AT_A_TABLE**2 * np.equal.outer(self._tables, self._tables)
        covariance = signed @ signed.T * np.kron(shared, np.ones((count, count)))
        same_bot = np.equal.outer(doubts, doubts) * doubts**2
        for aim, own in enumerate(self._own):
            likeness, rows = self._likeness(aim, trials), slice(aim * count, (aim + 1) * count)
            covariance[rows, rows] += (
                (trials * own**2) @ trials.T
                + _START**2
                + _TOGETHER**2 * likeness
                + same_bot * (0.5 + 0.5 * likeness) * _BOTS_DIFFER[self._aims[aim].kind] ** 2
                + np.diag(variances[aim])
            )
        surprises = (odds - self._usual @ trials.T).ravel()
        self._weights = solve(covariance, surprises, assume_a="pos").reshape(-1, count).T
        pulls = self._weights.T @ trials
        learned = self._signs * (shared @ (self._signs * pulls)) + self._own**2 * pulls
        self.effects = (self._usual + learned).T

    def odds(self, every: Sequence[Changes]) -> Numbers:
        """The log-odds of each aim, for each of these."""
        steps = np.array([self.steps(changes) for changes in every])
        rest = [
            (_START**2 + _TOGETHER**2 * self._likeness(aim, steps)) @ weights
            for aim, weights in enumerate(self._weights.T)
        ]
        return np.asarray(steps @ self.effects + np.array(rest).T)

    def guess(self, chance: np.random.Generator) -> Numbers:
        """`effects` as they may well be. The less a step has been tried, the further they stray."""
        taken = self._fitted.sum(axis=0)
        doubt = (1 + np.minimum(taken, len(self._fitted) - taken)) ** -0.5
        at_tables = chance.normal(0, _AT_A_TABLE, (self._tables.max() + 1, len(doubt)))
        shared = chance.normal(0, _STEP, len(doubt)) + at_tables[self._tables]
        errors = self._signs * shared + chance.normal(0, self._own)
        return np.asarray(self.effects + (doubt * errors).T)

    def _likeness(self, aim: int, steps: Numbers) -> Numbers:
        """To each fitted trial, in the numbers that bear on an aim."""
        bears = self._own[aim] > 0
        one, other = steps[:, bears], self._fitted[:, bears]
        return np.asarray(np.exp(-(one @ (1 - other).T + (1 - one) @ other.T) / _ALIKE))

    def _steps_to(self, nudge: Nudge) -> Numbers:
        on_the_way = (
            step._replace(value=0, steps=0) == nudge._replace(value=0, steps=0)
            and 0 < step.steps / nudge.steps <= 1
            for step in self._nudges
        )
        return np.fromiter(on_the_way, float)

    def _usual_gain(self, nudge: Nudge) -> float:
        """To the card's nation; or for a setting, to those who do not start."""
        way = np.sign(nudge.steps) * {"cost": -1, COPIES: 0}.get(nudge.number, 1)
        return float(
            way * _USUAL_STEP * (self._rules.cards[nudge.card].copies if nudge.card else 4)
        )

    def _bearing(self, nudge: Nudge, aim: Aim) -> tuple[float, float]:
        """How a step's gain counts for an aim, and how much it may do beyond that."""
        if nudge.number in LATER:
            return (-1.0, 0.1) if aim.kind == "starter" else (0.0, 0.06)
        if not nudge.card:
            return 0.0, {"ending": 0.5, "matchup": 0.2}.get(aim.kind, 0.12)
        if nudge.number == COPIES:
            sign, own = self._bearing(nudge._replace(number=""), aim)
            return _A_TRADE * sign, _A_TRADE * own
        if aim.kind in ("starter", "corner", "ending"):
            return 0.0, 0.12 if aim.kind == "ending" else 0.02
        nation = self._rules.nations[self._rules.cards[nudge.card].nation].name
        if aim.kind == "nation":
            others = len(self._rules.nations) - 1
            return (0.7, 0.06) if nation in aim.names else (-0.7 / others, 0.05)
        return (1.0 - 2 * aim.names.index(nation), 0.13) if nation in aim.names else (0.0, 0.0)
