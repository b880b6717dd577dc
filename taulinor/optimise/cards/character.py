"""What balancing must leave as it is, if the game is to stay the same game."""

from collections.abc import Callable, Iterator
from itertools import permutations
from statistics import mean

from taulinor.rules.model import RuleSet
from taulinor.rules.parts import Card

_QUALITIES: dict[str, Callable[[Card], int]] = {
    "strongest": lambda card: card.strength,
    "toughest": lambda card: card.health + card.shield,
    "cheapest": lambda card: -card.cost,
}
_CHEAP = 2  # relief gold buys such a card
_STRONG = 3


def traits_of(rules: RuleSet) -> frozenset[tuple[str, str]]:
    """Each (nation or card, trait). Those of the standard cards include all that the author's
    playtests say of them."""
    return frozenset(_traits(rules))


def outclassed(rules: RuleSet) -> frozenset[str]:
    """The warriors that another of their deck beats in some number, and matches in all else."""
    return frozenset(
        key
        for nation in rules.nations
        for key, other in permutations(set(rules.deck(nation)), 2)
        if _is_worse(rules.cards[key], rules.cards[other], rules.settings.ranged_adjacent)
    )


def _is_worse(card: Card, other: Card, ranged_is_better: bool) -> bool:
    if any(each.spell or each.leader for each in (card, other)):
        return False
    if card.abilities != other.abilities or (card.ranged != other.ranged and not ranged_is_better):
        return False
    gains = ("strength", "health", "shield", "ranged")
    leads = [card.cost - other.cost, *(getattr(other, n) - getattr(card, n) for n in gains)]
    return bool(min(leads) >= 0 and max(leads) > 0)


def _traits(rules: RuleSet) -> Iterator[tuple[str, str]]:
    decks = {
        nation: [card for key in rules.deck(nation) if not (card := rules.cards[key]).spell]
        for nation in rules.nations
    }
    for trait, quality in _QUALITIES.items():
        means = {nation: mean(map(quality, deck)) for nation, deck in decks.items()}
        first, *others = sorted(means, key=means.__getitem__, reverse=True)
        if all(means[other] < means[first] for other in others):
            yield first, trait
    for nation, deck in decks.items():
        troops = [card for card in deck if not card.leader] or deck
        strengths, costs = ([getattr(card, n) for card in troops] for n in ("strength", "cost"))
        facts = {
            "has a cheap card": min(costs) <= _CHEAP,
            "has none dearer than the starting gold": max(costs) <= rules.settings.start_gold,
            "has none that is strong": max(strengths) < _STRONG,
            "has one of strength 1": min(strengths) == 1,
            "has one of more strength": max(strengths) > 1,
        }
        yield from ((nation, fact) for fact, holds in facts.items() if holds)
    yield from ((key, "has a shield") for key, card in rules.cards.items() if card.shield)
