"""Trying changes to the cards. A forecast points to likely ones, and bots try them."""

import dataclasses
import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import islice, zip_longest
from typing import NamedTuple

import numpy as np

from taulinor.bots.styles import DEFAULT_BOT, NATIONS_BOT, STYLES, Style
from taulinor.experiments.kills import flags
from taulinor.optimise.cards.aims import Aim, shortfall
from taulinor.optimise.cards.forecast import Forecast
from taulinor.optimise.cards.nudges import Nudge, nudged
from taulinor.rules.model import RuleSet
from taulinor.stats.intervals import Numbers
from taulinor.studies.plan import Contender, Plan
from taulinor.studies.runner import Runner
from taulinor.studies.study import Study

Changes = frozenset[Nudge]
NO_CHANGES: Changes = frozenset()

_DOUBTS = {DEFAULT_BOT: 0.35, NATIONS_BOT: 0.12}  # each bot's distance to the judge, in log-odds
_BEAM, _DEPTH, _MAX_CHECKED = 30, 5, 300
_RECHECKS = 3
_SKETCHES = 4  # new card sets that the fastest bot plays in each round
_GAMBLES = 2  # and others, which are best under a guess at the steps' effects (Thompson sampling)
_GOOD_ENOUGH = 3.0  # points of shortfall


class Trial(NamedTuple):
    """Some changes, with a study at each table, duels first."""

    changes: Changes
    studies: tuple[Study, ...]


class Screening:
    """Each step away from the designer's numbers costs `price` points of unevenness."""

    def __init__(
        self,
        plans: Sequence[Plan],
        aims: Sequence[Aim],
        nudges: Iterable[Nudge],
        run: Runner,
        games: int,
        allowed: Callable[[RuleSet], bool],
        price: float,
    ) -> None:
        self._plans, self._aims, self._run, self._games = plans, aims, run, games
        self._rules, self._luck, self._price = plans[0].rules, random.Random(plans[0].seed), price
        spoiled = {flag for flag in flags(self._rules) if flag.grave}

        @cache
        def is_sound(changes: Changes) -> bool:
            """No card becomes unkillable or useless."""
            rules = nudged(self._rules, changes)
            return allowed(rules) and {flag for flag in flags(rules) if flag.grave} <= spoiled

        self._is_sound, self._nudges = is_sound, list(nudges)
        self._forecast = Forecast(self._rules, self._nudges, aims)
        self._sketched: set[Changes] = set()
        self._screened: dict[Changes, Trial] = {}
        self._screenings: Counter[Changes] = Counter()

    def play(self, changes: Changes, style: Style, purpose: str) -> Trial:
        """On new deals. Every nation is in each game at a larger table, so those need fewer."""
        rules, seed = nudged(self._rules, changes), self._luck.getrandbits(48)
        plans = (
            dataclasses.replace(each, rules=rules, contender=Contender(style), seed=seed)
            for each in self._plans
        )
        studies = tuple(
            self._run(plan, self._games if plan.players == 2 else -(-self._games // 4), purpose)
            for plan in plans
        )
        readings = [aim.read(studies[aim.table]) for aim in self._aims]
        self._forecast.learn(changes, readings, _DOUBTS.get(style.name, 0.0))
        self._sketched.add(changes)
        return Trial(changes, studies)

    def screen(self, changes: Changes, purpose: str) -> Trial:
        """By the quick search, which makes it one of those that `best` chooses from."""
        self._screened[changes] = self.play(changes, STYLES[NATIONS_BOT], purpose)
        self._screenings[changes] += 1
        return self._screened[changes]

    def explore(self) -> None:
        """Try each single step. Nations meet in pairs, so one step of each is tried at once."""
        by_nation = defaultdict(list)
        for nudge in self._luck.sample(self._nudges, len(self._nudges)):
            if abs(nudge.steps_from(self._rules)) == 1 and self._is_sound(frozenset([nudge])):
                by_nation[nudge.card and self._rules.cards[nudge.card].nation].append(nudge)
        for nudges in (NO_CHANGES, *zip_longest(*by_nation.values())):
            changes = frozenset(filter(None, nudges))
            self.play(changes, STYLES[DEFAULT_BOT], "Trying each change")

    def best(self) -> Trial:
        """The latest trial of the most even cards that have been screened."""
        self._forecast.fit()
        return self._screened[self._ranked(self._screened)[0]]

    def improve(self) -> bool:
        """One round of trials. Returns whether another is worth playing."""
        leader, forecast = self.best().changes, self._forecast
        near = self._ranked(self._near(leader, forecast.effects))
        hopeful = islice(near, min(near.index(leader), _MAX_CHECKED))
        fresh = (each for each in hopeful if each not in self._sketched and self._is_sound(each))
        sketches = _varied(fresh, _SKETCHES)
        if falls_short := shortfall(self._aims, forecast.odds([leader]))[0] > _GOOD_ENOUGH:
            chance = np.random.default_rng(self._luck.getrandbits(48))
            guesses = (forecast.guess(chance) for _ in range(_GAMBLES))
            sketches += [self._near(leader, guess, _BEAM // 10)[0] for guess in guesses]
        for changes in sketches:
            self.play(changes, STYLES[DEFAULT_BOT], "Trying changes together")
        forecast.fit()
        ranked = self._ranked(self._sketched)
        better = [each for each in ranked[: ranked.index(leader)] if self._is_sound(each)]
        untried = (each for each in ranked if each not in self._screened and self._is_sound(each))
        if rivals := better[:1] or list(islice(untried, int(falls_short))):
            self.screen(rivals[0], "Checking the best changes")
        # The winner of a race is flattered by luck, so it is measured again.
        if (leader := self.best().changes) not in rivals and self._screenings[leader] < _RECHECKS:
            self.screen(leader, "Checking the best changes")
        return bool(better or falls_short or near[0] != leader)

    def _ranked(self, every: Iterable[Changes]) -> list[Changes]:
        sets = sorted(every, key=sorted)
        return [
            sets[n] for n in self._faults(sets, self._forecast.odds(sets)).argsort(kind="stable")
        ]

    def _faults(self, sets: Sequence[Changes], odds: Numbers) -> Numbers:
        steps = np.array([self._forecast.steps(each).sum() for each in sets])
        return np.asarray(shortfall(self._aims, odds) + self._price * steps)

    def _near(self, start: Changes, effects: Numbers, width: int = _BEAM) -> list[Changes]:
        """A beam search for the best sets a few changes away, as if the effects added up."""
        forecast, beam = self._forecast, [start]
        base = forecast.odds([start])[0] - forecast.steps(start) @ effects

        def faults_of(sets: Sequence[Changes]) -> Numbers:
            return self._faults(sets, base + np.array(list(map(forecast.steps, sets))) @ effects)

        found = {start: faults_of(beam)[0]}
        usable = [nudge for nudge in self._nudges if self._is_sound(frozenset([nudge]))]
        for _ in range(_DEPTH):
            wider = {each - {nudge} for each in beam for nudge in each}
            wider |= {
                frozenset([nudge, *(old for old in each if old[:2] != nudge[:2])])
                for each in beam
                for nudge in usable
            }
            if not (sets := sorted(wider - found.keys(), key=sorted)):
                break
            faults = dict(zip(sets, faults_of(sets), strict=True))
            ranked = sorted(sets, key=faults.__getitem__)[:_MAX_CHECKED]
            beam = list(islice(filter(self._is_sound, ranked), width))
            found |= {each: faults[each] for each in beam}
        return sorted(found, key=found.__getitem__)


def _varied(ranked: Iterable[Changes], count: int) -> list[Changes]:
    """The best few of which no two are nearly the same."""
    chosen: list[Changes] = []
    for changes in ranked:
        if len(chosen) < count and all(len(changes ^ each) > 1 for each in chosen):
            chosen.append(changes)
    return chosen
