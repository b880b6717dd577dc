"""Small changes to the numbers of cards, and to the help for those who do not start."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from taulinor.rules.model import RuleSet
from taulinor.rules.parts import MAX_NUMBER

FARTHEST = 2  # from the designer's number
LATER = ("later_gold", "later_cards")

Locks = Collection[tuple[str, str]]


class Nudge(NamedTuple):
    """One of a card's numbers, or without a `card` a setting, set to a nearby value."""

    card: str
    number: str
    value: int

    def steps_from(self, rules: RuleSet) -> int:
        """How far above the value in these rules it lies."""
        part = rules.cards[self.card] if self.card else rules.settings
        return self.value - int(getattr(part, self.number))


def nudged(rules: RuleSet, nudges: Collection[Nudge]) -> RuleSet:
    """The rules with these changes."""
    cards: dict[str, dict[str, int]] = {}
    for card, number, value in nudges:
        cards.setdefault(card, {})[number] = value
    return rules.changed(settings=cards.pop("", {}), cards=cards)


def differences(original: RuleSet, rules: RuleSet) -> list[Nudge]:
    """What turns the one rule set into the other."""
    every = [
        Nudge(card_id, number, getattr(card, number))
        for card_id, card in rules.cards.items()
        for number in card.numbers
    ]
    every += [Nudge("", key, getattr(rules.settings, key)) for key in LATER]
    return [nudge for nudge in every if nudge.steps_from(original)]


def nudges_of(rules: RuleSet, locked: Locks, settings: Sequence[str] = ()) -> Iterator[Nudge]:
    """Every value that an unlocked number may take. Of a warrior's, only the shield goes to 0."""
    numbers = [
        (card_id, number, getattr(card, number), number != "shield" and not card.spell)
        for card_id, card in rules.cards.items()
        for number in card.numbers
        if card.copies and (card_id, number) not in locked
    ]
    numbers += [("", key, getattr(rules.settings, key), False) for key in settings]
    for card_id, number, own, least in numbers:
        for value in range(
            max(own - FARTHEST, min(own, least)), min(own + FARTHEST, MAX_NUMBER) + 1
        ):
            if value != own:
                yield Nudge(card_id, number, value)
