"""What is special about each nation, in words and in a table of its deck."""

from typing import Any

from taulinor.draw.card import Livery, printed_number
from taulinor.draw.emblems import nation_emblem
from taulinor.kit.order import Order
from taulinor.kit.sheets import icon
from taulinor.rules.parts import CARD_NUMBERS, Card

_MAX_NAMED = 3


def nation_traits(order: Order, nation_id: str) -> list[tuple[str, str]]:
    """Its terrain, then each ability under its name and the cards that have it."""
    rules, say, nation = order.rules, order.say, order.rules.nations[nation_id]
    traits = [("", say.barred(nation.may_not_enter))]
    for ability_id, ability in rules.abilities.items():
        owners = [card.name for card in _deck(order, nation_id) if ability_id in card.abilities]
        if ability_id in nation.abilities:
            owners = [say("nation.everyone")]
        if owners:
            named = ", ".join([*owners[:_MAX_NAMED], "…"] if len(owners) > _MAX_NAMED else owners)
            effect = say.ability(ability, rules.settings)
            traits.append((say.name(ability.name), f"({named}). {effect}".strip()))
    return traits


def nation_summary(order: Order, nation_id: str) -> dict[str, Any]:
    """A nation for the booklet and the aid."""
    say, nation = order.say, order.rules.nations[nation_id]
    colour = Livery.of(nation).deep
    rows = [[say("nation.card"), say("nation.copies"), *(say(f"word.{n}") for n in CARD_NUMBERS)]]
    for card in _deck(order, nation_id):
        name = f"{card.name} ({say('nation.ranged')})" if card.ranged else card.name
        rows.append([name, f"{card.copies}×", *(printed_number(card, n) for n in CARD_NUMBERS)])
    return {
        "name": nation.name,
        "colour": colour,
        "emblem": icon(nation_emblem(order.rules, nation_id, colour), 100),
        "traits": nation_traits(order, nation_id),
        "deck": rows,
    }


def _deck(order: Order, nation_id: str) -> list[Card]:
    return [card for card in order.rules.cards.values() if card.nation == nation_id and card.copies]
