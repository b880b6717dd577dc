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
    traits = [("", say.barred(rules.barred_to(nation_id)))]
    for ability_id, ability in rules.abilities.items():
        deck = _deck(order, nation_id).values()
        owners = [say.name(card.name) for card in deck if ability_id in card.abilities]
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
    for card_id, card in _deck(order, nation_id).items():
        kinds = [say("nation.ranged")] * card.ranged + [say("word.leader").lower()] * card.leader
        numbers = [printed_number(order.rules, card_id, number) for number in card.numbers]
        if spell := card.spell:
            kinds = [say("word.spell").lower()]
            numbers += [f"+{n}" if n else "" for n in (spell.strength, spell.heal, spell.shield)]
        name = say.name(card.name) + (f" ({', '.join(kinds)})" if kinds else "")
        rows.append([name, f"{card.copies}×", *numbers])
    return {
        "name": nation.name,
        "colour": colour,
        "emblem": icon(nation_emblem(order.rules, nation_id, colour), 100),
        "traits": nation_traits(order, nation_id),
        "deck": rows,
    }


def _deck(order: Order, nation_id: str) -> dict[str, Card]:
    return {card_id: order.rules.cards[card_id] for card_id in order.rules.deck(nation_id)}
