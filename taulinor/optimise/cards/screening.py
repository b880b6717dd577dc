"""Trying changes to the cards. The fastest bot points to likely ones, and a search tries them."""

import dataclasses
import random
from collections.abc import Callable, Collection, Sequence
from itertools import combinations, islice
from weakref import WeakKeyDictionary

import numpy as np

from taulinor.bots.styles import DEFAULT_BOT, NATIONS_BOT, STYLES, Style
from taulinor.experiments.kills import flags
from taulinor.optimise.cards import nudges
from taulinor.optimise.cards.nudges import Nudge, differences, drift, nudged, unevenness
from taulinor.rules.model import RuleSet
from taulinor.stats.intervals import Numbers
from taulinor.studies.plan import Contender, Plan
from taulinor.studies.runner import Runner
from taulinor.studies.study import Study
from taulinor.words import counted

Locks = Collection[tuple[str, str]]

_SETS = {1: 2, 2: 3, 4: 5}  # so many nudges at most: so many sets are tried in each round
_UNFINISHED_PRICE = 10.0


def odds_of(study: Study) -> Numbers:
    """The log-odds of each matchup, kept finite where one side won every game. At a larger
    table, each nation's log-odds above an equal share's."""
    if study.plan.players > 2:
        share, even = np.clip(study.nations["score"].to_numpy(), 0.02, 0.98), study.equal_share
        return np.asarray(np.log(share / (1 - share) * (1 - even) / even))
    scores = study.matchups["score"]
    pairs = combinations(study.rules.nation_names, 2)
    share = np.clip([scores[pair] for pair in pairs], 0.02, 0.98)
    odds: Numbers = np.log(share / (1 - share))
    return odds


class Screening:
    """`correction` is how far the matchups' log-odds differ when the judging bot plays.
    `others` has, for a study of duels, the same cards' studies at the other tables that count."""

    def __init__(
        self,
        plan: Plan,
        run: Runner,
        locked: Locks,
        games: int,
        allowed: Callable[[RuleSet], bool],
        others: Sequence[Plan] = (),
    ) -> None:
        self._other_plans = others
        self.others: WeakKeyDictionary[Study, tuple[Study, ...]] = WeakKeyDictionary()
        self._plan, self._run, self._games, self._allowed = plan, run, games, allowed
        self._locked, self._luck = frozenset(locked), random.Random(plan.seed)
        self._spoiled = {flag for flag in flags(plan.rules) if flag.grave}
        self.correction: Numbers = np.zeros(1)

    def play(self, rules: RuleSet, style: Style, games: int, purpose: str, seed: int = 0) -> Study:
        """Duels under these rules, on new deals unless a seed is given."""
        seed = seed or self._luck.getrandbits(48)
        plans = (
            dataclasses.replace(each, rules=rules, contender=Contender(style), seed=seed)
            for each in (self._plan, *self._other_plans)
        )
        # Every nation plays in each of their games, so the other tables need fewer.
        study, *others = (
            self._run(p, games if p.players == 2 else -(-games // 4), purpose) for p in plans
        )
        self.others[study] = tuple(others)
        return study

    def odds(self, study: Study) -> Numbers:
        """`odds_of` at every table that counts."""
        return np.concatenate([odds_of(each) for each in (study, *self.others.get(study, ()))])

    def screen(self, rules: RuleSet, times: int, purpose: str) -> Study:
        """So many times the smallest study, by the quick search."""
        return self.play(rules, STYLES[NATIONS_BOT], times * self._games, purpose)

    def fault(self, study: Study, correction: Numbers | float) -> float:
        """What is to be made small."""
        steps = drift(self._plan.rules, differences(self._plan.rules, study.rules))
        unfinished = float(study.endings["share"]["unfinished"])
        uneven = unevenness(self.odds(study) + correction)
        return uneven + nudges.PRICE * steps + _UNFINISHED_PRICE * unfinished

    def improve(self, now: Study) -> Study | None:
        """A better card set a few nudges away, if one is found."""
        effects = self._effects(now.rules)
        if not effects:
            return None
        original, trials = self._plan.rules, {}
        steps = drift(original, differences(original, now.rules))
        prices = {
            nudge: nudges.PRICE
            * (drift(original, differences(original, nudged(now.rules, [nudge]))) - steps)
            for nudge in effects
        }
        for most, wanted in _SETS.items():
            sets = nudges.promising_sets(self.odds(now) + self.correction, effects, prices, most)
            fresh = (nudged(now.rules, each) for each in islice(sets, 6 * wanted))
            for rules in islice(
                (r for r in fresh if r not in trials and self._is_sound(r)), wanted
            ):
                trials[rules] = self.screen(rules, 2, "Trying changes together")
        best = min([now, *trials.values()], key=lambda study: self.fault(study, self.correction))
        return None if best is now else best

    def _effects(self, rules: RuleSet) -> dict[Nudge, Numbers]:
        """What each nudge does to each matchup, over the same deals."""
        every = nudges.nudges_of(self._plan.rules, rules, self._locked)
        options = [nudge for nudge in every if self._is_sound(nudged(rules, [nudge]))]
        seed, effects = self._luck.getrandbits(48), {}
        bot, games = STYLES[DEFAULT_BOT], self._games
        usual = self.odds(self.play(rules, bot, games, "Playing the cards as they stand", seed))
        purpose = f"Trying each of {counted(len(options), 'change')} alone"
        for nudge in options:
            study = self.play(nudged(rules, [nudge]), bot, games, purpose, seed)
            effects[nudge] = self.odds(study) - usual
        return effects

    def _is_sound(self, rules: RuleSet) -> bool:
        """No card becomes unkillable or useless."""
        return self._allowed(rules) and {f for f in flags(rules) if f.grave} <= self._spoiled
