"""Trying changes to the cards. A forecast points to likely ones, and bots try them."""

import dataclasses
import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import islice, zip_longest
from typing import NamedTuple

import numpy as np

from taulinor.bots.styles import MAX_BUDGET, STYLES, at_most
from taulinor.errors import TaulinorError
from taulinor.experiments.changes import Variant
from taulinor.experiments.kills import flags
from taulinor.language import tr
from taulinor.optimise.cards.aims import Aim, shortfall
from taulinor.optimise.cards.character import outclassed
from taulinor.optimise.cards.following import Following
from taulinor.optimise.cards.forecast import Forecast
from taulinor.optimise.cards.nudges import Nudge, nudged
from taulinor.rules.model import RuleSet
from taulinor.stats.intervals import Numbers
from taulinor.studies.plan import Plan
from taulinor.studies.runner import Runner
from taulinor.studies.study import Study

Changes = frozenset[Nudge]
NO_CHANGES: Changes = frozenset()

_BUDGETS = 1, STYLES["quick-search"].budget  # of the faster bot and the stronger one
_DOUBTS = 0.5, 0.22  # their distances to a judge that tries more turns, in log-odds
_PRACTICES_DIFFER = 0.1  # in log-odds
_BEAM, _DEPTH, _MAX_CHECKED = 30, 5, 300
_RECHECKS = 3
_SKETCHES = 4  # new card sets that the faster bot plays in each round
_GAMBLES = 2  # and others, which are best under a guess at the steps' effects (Thompson sampling)
_GOOD_ENOUGH = 3.0  # points of shortfall


class ScoredChanges(NamedTuple):
    """Some changes, with a study at each table, duels first."""

    changes: Changes
    studies: tuple[Study, ...]


class Screening:
    """A faster form of each table's bot sketches many sets of changes, and a stronger form screens
    the best of them. With `following`, practice keeps up with each set that is screened.
    Each step away from the designer's numbers costs `price` points of unevenness."""

    def __init__(
        self,
        plans: Sequence[Plan],
        aims: Sequence[Aim],
        nudges: Iterable[Nudge],
        run: Runner,
        games: int,
        allowed: Callable[[RuleSet], bool],
        price: float,
        following: Following | None = None,
    ) -> None:
        self._plans, self._aims, self._run, self._games = plans, aims, run, games
        self._rules, self._luck, self._price = plans[0].rules, random.Random(plans[0].seed), price
        self._following = following
        spoiled = _flaws(self._rules)

        @cache
        def is_sound(changes: Changes) -> bool:
            """It can be played, and no card becomes unkillable, useless or outclassed."""
            try:
                rules = self.changed(changes, -1).rules
            except TaulinorError:
                return False
            return allowed(rules) and _flaws(rules) <= spoiled

        self._is_sound, self._nudges = is_sound, list(nudges)
        self._forecast = Forecast(self._rules, self._nudges, aims)
        self._faster, self._stronger = _BUDGETS
        self._sketched: set[Changes] = set()
        self._screened: dict[Changes, ScoredChanges] = {}
        self._screenings: Counter[Changes] = Counter()

    def changed(self, changes: Changes, table: int) -> Plan:
        """A table's plan with these changes."""
        plan = self._plans[table]
        return dataclasses.replace(
            plan, **nudged(Variant(plan.board, plan.rules), changes)._asdict()
        )

    def play(self, changes: Changes, budget: int, purpose: str) -> ScoredChanges:
        """At every table, on new deals, by bots that try at most so many turns."""
        return ScoredChanges(changes, tuple(self._studies(changes, budget, purpose)))

    def _studies(self, changes: Changes, budget: int, purpose: str) -> Iterator[Study]:
        """Every nation is in each game at a larger table, so those need fewer games."""
        seed = self._luck.getrandbits(48)
        for table, each in enumerate(self._plans):
            plan = dataclasses.replace(self.changed(changes, table), seed=seed).sampled()
            style = at_most(each.contender.style, budget)
            if self._following:
                practice = self._following.nearest(table, changes)
                if budget > self._faster:
                    practice = self._following.go_on(table, changes, plan)
                style = dataclasses.replace(style, practice=practice)
            plan = plan.played_by(style)
            study = self._run(plan, -(-self._games // (4 if table else 1)), purpose)
            self._learn(changes, table, study)
            yield study

    def _learn(self, changes: Changes, table: int, study: Study) -> None:
        budget, judge = study.plan.contender.style.budget, self._plans[table].contender.style.budget
        doubt = _DOUBTS[budget > _BUDGETS[0]] if budget < judge else 0.0
        readings = {aim: aim.read(study) for aim in self._aims if aim.table == table}
        if self._following:
            readings = {
                aim: (x, luck + _PRACTICES_DIFFER**2) for aim, (x, luck) in readings.items()
            }
        self._sketched.add(changes)
        self._forecast.learn(changes, readings, doubt)

    def begin(self, studies: Sequence[Study]) -> ScoredChanges:
        """Take the judge's studies of the cards as they stand."""
        for table, study in enumerate(studies):
            self._learn(NO_CHANGES, table, study)
        self._screened[NO_CHANGES] = ScoredChanges(NO_CHANGES, tuple(studies))
        return self._screened[NO_CHANGES]

    def promote(self, judged: Iterable[ScoredChanges]) -> None:
        """From now on the judge screens. Cards chosen by a fast bot's games alone come to suit that
        bot's faults."""
        self._faster, self._stronger = self._stronger, MAX_BUDGET
        self._screened = {trial.changes: trial for trial in judged}
        self._sketched = set(self._screened)
        self._screenings.clear()

    def _screen(self, changes: Changes) -> None:
        """Duels are cheapest, so a set that falls behind in them is played no further."""
        self._screenings[changes] += 1
        studies = self._studies(changes, self._stronger, tr("Checking the best changes"))
        duels = next(studies)
        self._forecast.fit()
        if len(self._plans) == 1 or self._ranked({changes, *self._screened})[0] == changes:
            self._screened[changes] = ScoredChanges(changes, (duels, *studies))

    def explore(self) -> None:
        """Try each single step. Nations meet in pairs, so one step of each is tried at once, with
        one of a setting or of the board."""
        by_nation = defaultdict(list)
        for nudge in self._luck.sample(self._nudges, len(self._nudges)):
            if abs(nudge.steps) == 1 and self._is_sound(frozenset([nudge])):
                by_nation[nudge.card and self._rules.cards[nudge.card].nation].append(nudge)
        for nudges in (NO_CHANGES, *zip_longest(*by_nation.values())):
            changes = frozenset(filter(None, nudges))
            self.play(changes, self._faster, tr("Trying each change"))

    def best(self) -> ScoredChanges:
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
            self.play(changes, self._faster, tr("Trying changes together"))
        forecast.fit()
        ranked = list(filter(self._is_sound, self._ranked(self._sketched)))
        has_rival = ranked[0] != leader
        untried = [each for each in ranked if each not in self._screenings and each != leader]
        if has_rival:
            self._screen(ranked[0])
        elif falls_short and untried:
            self._screen(untried[0])
        # The winner of a race is flattered by luck, so it is measured again.
        if self.best().changes == leader and self._screenings[leader] < _RECHECKS:
            self._screen(leader)
        return bool(has_rival or falls_short or near[0] != leader)

    def _ranked(self, every: Iterable[Changes]) -> list[Changes]:
        sets = sorted(every, key=sorted)
        return [
            sets[n] for n in self._faults(sets, self._forecast.odds(sets)).argsort(kind="stable")
        ]

    def _faults(self, sets: Sequence[Changes], odds: Numbers) -> Numbers:
        steps = np.array([sum(abs(n.steps) * n.weight for n in each) for each in sets])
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


def _flaws(rules: RuleSet) -> set[object]:
    return {*(flag for flag in flags(rules) if flag.grave), *outclassed(rules)}


def _varied(ranked: Iterable[Changes], count: int) -> list[Changes]:
    """The best few of which no two are nearly the same."""
    chosen: list[Changes] = []
    for changes in ranked:
        if len(chosen) < count and all(len(changes ^ each) > 1 for each in chosen):
            chosen.append(changes)
    return chosen
