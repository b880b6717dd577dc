"""Balancing the nations: the fewest changes to the cards that even out every duel."""

import dataclasses
import random
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from itertools import combinations, islice
from typing import Any

import numpy as np

from taulinor.analysis.intervals import Numbers
from taulinor.analysis.kills import flags
from taulinor.analysis.plan import Contender, Plan
from taulinor.analysis.runner import Runner
from taulinor.analysis.study import Study
from taulinor.analysis.summary import with_interval
from taulinor.bots.styles import STYLES, Style
from taulinor.design import nudges
from taulinor.design.nudges import Nudge, differences, drift, nudged, unevenness
from taulinor.errors import TaulinorError, located
from taulinor.files.values import Choice
from taulinor.rules.model import RuleSet
from taulinor.rules.parts import CARD_NUMBERS
from taulinor.words import counted

USUAL_GAMES = 1_440
Locks = Collection[tuple[str, str]]

_ATTEMPTS, _ROUNDS = 2, 3  # checks by the judge, and rounds of nudges before each
_SETS = {1: 2, 2: 3, 4: 5}  # so many nudges at most: so many sets are tried in each round
_EVEN = 0.05
_UNFINISHED_PRICE = 10.0


@dataclass(frozen=True, repr=False, eq=False)
class Balancing:
    """Proposed `rules`, with duels `before` and `after`. It is `confirmed` when the judging bot
    has played both, and the games `after` had no part in choosing the changes."""

    before: Study
    after: Study
    confirmed: bool

    @property
    def rules(self) -> RuleSet:
        """The rule set with the proposed changes."""
        return self.after.rules

    @property
    def changes(self) -> list[str]:
        """A sentence for each changed number."""
        cards = self.before.rules.cards
        return [
            f"{cards[card].name}: {number} {getattr(cards[card], number)} becomes {value}."
            for card, number, value in differences(self.before.rules, self.rules)
        ]

    def summary(self) -> str:
        """The answer in plain sentences, one to a line."""
        before, after = _worst_matchup(self.before), _worst_matchup(self.after)
        old, new = (
            f"{' against '.join(row.name)}, {with_interval(row)}" for row in (before, after)
        )
        changes = counted(len(self.changes), "number")
        if not self.changes:
            if before["score"] <= 0.5 + _EVEN:
                lines = ["The nations are already about even, so nothing is changed."]
            elif self.confirmed:
                lines = ["No small change to the unlocked numbers made the nations more even."]
            else:
                lines = ["No change has been found yet."]
            lines.append(f"The least even duel is {old}.")
        else:
            if not self.confirmed:
                verdict = "looks promising, but is not yet confirmed by the stronger bot"
            elif after["score"] < before["low"]:
                verdict = "makes the nations more even"
            else:
                verdict = "did not make the nations clearly more even when checked on new games"
            lines = [f"Changing {changes} {verdict}."]
            lines.append(f"The least even duel was {old}; now it is {new}.")
        basis = f"{self.after.games:,} duels on the board “{self.after.board.name}”"
        return "\n".join([*lines, f"From {basis}, by the {self.after.bot} bot; 95% intervals."])

    def __repr__(self) -> str:
        return "\n".join([self.summary(), *self.changes])


def _worst_matchup(study: Study) -> Any:
    return study.matchups.iloc[study.matchups["score"].argmax()]


def _odds(study: Study) -> Numbers:
    """The log-odds of each matchup, kept finite where one side won every game."""
    scores = study.matchups["score"]
    pairs = combinations(study.rules.nation_names, 2)
    share = np.clip([scores[pair] for pair in pairs], 0.02, 0.98)
    odds: Numbers = np.log(share / (1 - share))
    return odds


def authors_numbers(rules: RuleSet) -> frozenset[tuple[str, str]]:
    """The numbers that the author's text states or implies."""
    cards = rules.cards.items()
    return frozenset((key, number) for key, card in cards for number in card.stated + card.inferred)


class _Search:
    """Changes are screened by the heuristic, corrected by how far the judge's games differ."""

    def __init__(
        self, plan: Plan, run: Runner, locked: Locks, games: int, allowed: Callable[[RuleSet], bool]
    ) -> None:
        self._plan, self._run, self._games, self._allowed = plan, run, games, allowed
        self._locked, self._luck = frozenset(locked), random.Random(plan.seed)
        self._spoiled = {flag for flag in flags(plan.rules) if flag.grave}
        self.correction: Numbers = np.zeros(1)

    def play(self, rules: RuleSet, style: Style, games: int, purpose: str, seed: int = 0) -> Study:
        seed = seed or self._luck.getrandbits(48)
        plan = dataclasses.replace(self._plan, rules=rules, contender=Contender(style), seed=seed)
        return self._run(plan, games, purpose)

    def screen(self, rules: RuleSet, times: int, purpose: str, seed: int = 0) -> Study:
        return self.play(rules, STYLES["heuristic"], times * self._games, purpose, seed)

    def fault(self, study: Study, correction: Numbers | float) -> float:
        """What is to be made small."""
        steps = drift(self._plan.rules, differences(self._plan.rules, study.rules))
        unfinished = float(study.endings["share"]["unfinished"])
        uneven = unevenness(_odds(study) + correction)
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
            sets = nudges.promising_sets(_odds(now) + self.correction, effects, prices, most)
            fresh = (nudged(now.rules, each) for each in islice(sets, 6 * wanted))
            for rules in islice(
                (r for r in fresh if r not in trials and self._is_sound(r)), wanted
            ):
                trials[rules] = self.screen(rules, 3, "Trying changes together")
        best = min([now, *trials.values()], key=lambda study: self.fault(study, self.correction))
        return None if best is now else best

    def _effects(self, rules: RuleSet) -> dict[Nudge, Numbers]:
        """What each nudge does to each matchup, over the same deals."""
        every = nudges.nudges_of(self._plan.rules, rules, self._locked)
        options = [nudge for nudge in every if self._is_sound(nudged(rules, [nudge]))]
        seed, effects = self._luck.getrandbits(48), {}
        usual = _odds(self.screen(rules, 1, "Playing the cards as they stand", seed))
        for count, nudge in enumerate(options, 1):
            purpose = f"Trying each change alone ({count} of {len(options)})"
            study = self.screen(nudged(rules, [nudge]), 1, purpose, seed)
            effects[nudge] = _odds(study) - usual
        return effects

    def _is_sound(self, rules: RuleSet) -> bool:
        """No card becomes unkillable or useless."""
        return self._allowed(rules) and {f for f in flags(rules) if f.grave} <= self._spoiled


def balance_steps(
    plan: Plan,
    run: Runner,
    locked: Locks | None = None,
    games: int = USUAL_GAMES,
    *,
    judge: Style = STYLES["search"],
    allowed: Callable[[RuleSet], bool] = lambda rules: True,
) -> Iterator[Balancing]:
    """The best proposal so far, whenever there is a new one; the last is confirmed.

    `locked` holds (card, number) pairs: unless told, those that go back to the author. `games` is
    the size of the smallest study. Only card sets that are `allowed` are tried.
    """
    original = plan.rules
    if plan.players != 2:
        raise TaulinorError("The nations are balanced on duels, so there must be two players.")
    with located("locked"):
        pairs = authors_numbers(original) if locked is None else locked
        locks = {(original.card_id(card), Choice(CARD_NUMBERS)(number)) for card, number in pairs}
    if not any(nudges.nudges_of(original, original, frozenset(locks))):
        raise TaulinorError(
            "Every number is locked. Unlock some, so that there is room to balance."
        )
    search = _Search(plan, run, locks, games, allowed)
    now = start = search.screen(original, 5, "Playing the cards as they stand")
    yield Balancing(start, start, confirmed=False)
    checks = [search.play(original, judge, games, "The stronger bot plays the cards as they stand")]
    search.correction = _odds(checks[0]) - _odds(now)
    for _ in range(_ATTEMPTS):
        if _worst_matchup(checks[-1])["score"] <= 0.5 + _EVEN:
            break
        for _ in range(_ROUNDS):
            if (better := search.improve(now)) is None:
                break
            # The winner of a race is flattered by luck, so it is measured again.
            now = search.screen(better.rules, 5, "Playing the best change again")
            yield Balancing(start, now, confirmed=False)
        if now.rules == checks[-1].rules:
            break
        checks.append(search.play(now.rules, judge, games, "The stronger bot tries the changes"))
        search.correction = _odds(checks[-1]) - _odds(now)
    best = min(checks, key=lambda study: search.fault(study, 0.0))
    if best is not checks[0]:
        best = search.play(best.rules, judge, games, "The stronger bot confirms them on new games")
    yield Balancing(checks[0], best, confirmed=True)
