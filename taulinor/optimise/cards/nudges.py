"""Small changes to card numbers, and choosing the few that should even the matchups out."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from taulinor.rules.model import RuleSet
from taulinor.rules.parts import CARD_NUMBERS, MAX_NUMBER
from taulinor.stats.intervals import Numbers

FARTHEST = 2  # from the designer's number
CLOSE_ENOUGH = 0.08  # log-odds, about 2 points: nearer to even than this earns nothing
PRICE = 0.07  # of each step away from the designer's numbers, in log-odds


class Nudge(NamedTuple):
    """One of a card's numbers, set to a neighbouring value."""

    card: str
    number: str
    value: int


def nudged(rules: RuleSet, nudges: Sequence[Nudge]) -> RuleSet:
    """The rules with these changes."""
    cards: dict[str, dict[str, int]] = {}
    for card, number, value in nudges:
        cards.setdefault(card, {})[number] = value
    return rules.changed(cards=cards)


def differences(original: RuleSet, rules: RuleSet) -> list[Nudge]:
    """What turns the one set of cards into the other."""
    return [
        Nudge(card_id, number, getattr(card, number))
        for card_id, card in rules.cards.items()
        for number in CARD_NUMBERS
        if getattr(card, number) != getattr(original.cards[card_id], number)
    ]


def drift(original: RuleSet, nudges: Sequence[Nudge]) -> int:
    """How many steps these values lie from the original's."""
    return sum(abs(value - getattr(original.cards[card], key)) for card, key, value in nudges)


def nudges_of(
    original: RuleSet, rules: RuleSet, locked: frozenset[tuple[str, str]]
) -> Iterator[Nudge]:
    """Each unlocked number, one up and one down. Only a shield is ever taken down to 0."""
    for card_id, card in rules.cards.items():
        for number in CARD_NUMBERS:
            if card.copies and (card_id, number) not in locked:
                own = getattr(original.cards[card_id], number)
                least = max(own - FARTHEST, min(own, number != "shield"))
                for value in (getattr(card, number) - 1, getattr(card, number) + 1):
                    if least <= value <= min(own + FARTHEST, MAX_NUMBER):
                        yield Nudge(card_id, number, value)


def unevenness(odds: Numbers) -> float:
    """How far the matchups are from even. Two that are a little off beat one that is far off."""
    leads = np.abs(2 * np.tanh(odds / 2))  # as log-odds near 0, but 99% is no worse than 95%
    return 2.5 * float(np.linalg.norm(np.maximum(leads - CLOSE_ENOUGH, 0)))


def promising_sets(
    odds: Numbers, effects: Mapping[Nudge, Numbers], prices: Mapping[Nudge, float], most: int
) -> Iterator[list[Nudge]]:
    """Sets of at most `most` nudges, the best first if their effects simply added up.

    An integer programme. Its unknowns are a yes or no for each nudge, then each matchup's excess
    over CLOSE_ENOUGH, then the worst excess.
    """
    from scipy.optimize import Bounds, LinearConstraint, milp

    nudges, matchups = list(effects), len(odds)
    count, slopes = len(nudges), np.array(list(effects.values())).T
    each, none = np.eye(matchups), np.zeros((matchups, 1))

    def over_nudges(row: Sequence[float], at_most: float) -> LinearConstraint:
        return LinearConstraint([*row, *[0] * (matchups + 1)], ub=at_most)

    limits = [
        LinearConstraint(np.hstack([slopes, -each, none]), ub=CLOSE_ENOUGH - odds),
        LinearConstraint(np.hstack([-slopes, -each, none]), ub=CLOSE_ENOUGH + odds),
        LinearConstraint(np.hstack([0 * slopes, each, none - 1]), ub=0),
        over_nudges([1] * count, most),
        over_nudges([-1] * count, -1),
    ]
    for card, number in dict.fromkeys(nudge[:2] for nudge in nudges):
        limits.append(over_nudges([nudge[:2] == (card, number) for nudge in nudges], 1))
    while True:
        found = milp(
            [*(prices[nudge] for nudge in nudges), *[1] * (matchups + 1)],
            constraints=limits,
            integrality=[1] * count + [0] * (matchups + 1),
            bounds=Bounds(0, [1] * count + [np.inf] * (matchups + 1)),
            options={"node_limit": 300},
        )
        if found.x is None:
            return
        chosen = found.x[:count] > 0.5
        yield [nudge for nudge, taken in zip(nudges, chosen, strict=True) if taken]
        limits.append(over_nudges(np.where(chosen, 1, -1).tolist(), chosen.sum() - 1))
