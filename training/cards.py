"""Random rule sets: the standard one nudged, or new cards altogether, under any rulings."""

import dataclasses
import random
from typing import Any

from taulinor.rules.file import load_rules
from taulinor.rules.model import RuleSet
from taulinor.rules.parts import MAX_NUMBER, SPELL_NUMBERS, Ability, Card, Nation, Settings, Spell

_STANDARD = load_rules("standard")

# Each effect, how often it is drawn, and what it adds to a card's price.
_EFFECTS: dict[str, tuple[dict[str, Any], float, float]] = {
    "speed": ({"steps": 2}, 5, 1.2),
    "gallop": ({"steps": 3}, 0.4, 2.0),
    "flurry": ({"attacks": 2}, 1.5, 1.2),
    "brutal": ({"damage_multiplier": 2}, 1, 1.2),
    "pierce": ({"least_damage": 1}, 3, 0.3),
    "taunt": ({"taunts": True}, 3, 0.2),
    "cover": ({"gives_shield": True}, 3, 0.6),
    "rally": ({"gives_strength": True}, 3, 0.6),
    "trade": ({"income": 1}, 1.5, 1.8),
    "tend": ({"heals": 1}, 1.5, 0.4),
    "mend": ({"heals": 2}, 0.5, 0.6),
    "thorns": ({"strikes_back": 1}, 2, 0.6),
    "revenge": ({"strikes_back": 2}, 0.5, 1.2),
    "sunder": ({"ignores_shield": True}, 1.5, 0.6),
    "roam": ({"any_terrain": True}, 1.5, 0.3),
}
_ABILITIES = {name: Ability(name, **effect) for name, (effect, _, _) in _EFFECTS.items()}

# What a setting may become instead of its default.
_RULINGS: dict[str, tuple[Any, ...]] = {
    "start_gold": (2, 3, 4, 6, 8, 10),
    "start_hand": (2, 3, 5),
    "power_needed_duel": (2, 3, 3, 3, 5),
    "power_needed": (2, 2, 4),
    "gold_needed": (10, 14, 22, 25, 30, 40),
    "relief_card": ("any", "off"),
    "hand_limit": (4, 7, 20),
    "relief_gold": (0, 1, 3, 4),
    "army_limit": (4, 5, 8, 15),
    "ranged_adjacent": (False,),
    "ranged_blocked": (True,),
    "death": ("reach",),
    "aura_shield": ("add", "stack"),
    "aura_strength": ("stack",),
    "round_limit": (20, 40),
    "later_gold": (1, 1, 2, 3),
    "later_cards": (1, 1, 2),
    "leader_start": ("hand",),
}
# What it may become in an odd rule set.
_EXTREMES: dict[str, tuple[int, ...]] = {
    "start_gold": (0, 1, 12, 16, 20, 40),
    "start_hand": (0, 1, 8, 15),
    "power_needed_duel": (1, 1, 2, 6, 8),
    "power_needed": (1, 5, 6),
    "gold_needed": (0, 2, 4, 5, 5, 6, 8, 60, 100, 500),
    "hand_limit": (1, 2, 3, 60),
    "relief_gold": (5, 8, 20),
    "army_limit": (1, 1, 2, 2, 3, 3, 10, 25),
    "round_limit": (6, 10, 14, 100),
    "later_gold": (5, 8),
    "later_cards": (3, 5),
}
_GOLD_SETTINGS = ("start_gold", "gold_needed", "relief_gold", "later_gold")
_ODD = 0.22  # of the rule sets have extreme settings
_EXPANDED = 0.3  # of the rule sets have leaders and spells
_OFTEN_CHANGED = ("power_needed_duel", "gold_needed", "death", "later_gold", "leader_start")


def random_rules(chance: random.Random, gold_factor: int = 1) -> RuleSet:
    """Four nations. Half the time they are the standard ones, with some numbers nudged. Each sum
    of gold is about `gold_factor` times the usual."""
    changed = {
        name: chance.choice(values)
        for name, values in _RULINGS.items()
        if chance.random() < (0.25 if name in _OFTEN_CHANGED else 0.1)
    }
    if chance.random() < _ODD:
        odd = [*_EXTREMES, *["army_limit", "gold_needed"] * 2]
        for name in chance.sample(odd, chance.choice([1, 1, 1, 2, 3])):
            changed[name] = chance.choice(_EXTREMES[name])
    rules = _nudged(chance) if chance.random() < 0.55 else _invented(chance)
    rules = _expanded(rules, chance) if chance.random() < _EXPANDED else rules
    rules = dataclasses.replace(rules, name="Random", settings=Settings(**changed))
    fight_factor = chance.choice([2, 2, 3, 4, 8]) if chance.random() < 0.1 else 1
    return _in_finer_units(rules, chance, gold_factor, fight_factor)


def _in_finer_units(rules: RuleSet, chance: random.Random, gold: int, fight: int) -> RuleSet:
    """The numbers multiplied, and then shaken within one old unit, as a designer who wants finer
    steps would. Exact multiples would teach nothing, since the inputs do not show them."""
    if gold == fight == 1:
        return rules

    def finer(number: int, factor: int) -> int:
        shaken = number * factor + chance.randint(-(factor // 2), factor // 2)
        return min(shaken, MAX_NUMBER) if number else 0

    def fighting(part: Any, names: tuple[str, ...], **more: Any) -> Any:
        numbers = {name: finer(getattr(part, name), fight) for name in names}
        return dataclasses.replace(part, **numbers, **more)

    cards = {
        card_id: fighting(
            card,
            ("strength", "health", "shield"),
            cost=finer(card.cost, gold),
            spell=card.spell and fighting(card.spell, SPELL_NUMBERS),
        )
        for card_id, card in rules.cards.items()
    }
    abilities = {
        name: fighting(
            each, ("least_damage", "heals", "strikes_back"), income=finer(each.income, gold)
        )
        for name, each in rules.abilities.items()
    }
    sums = {name: getattr(rules.settings, name) * gold for name in _GOLD_SETTINGS}
    settings = dataclasses.replace(rules.settings, **sums)
    return dataclasses.replace(rules, cards=cards, abilities=abilities, settings=settings)


def _nudged(chance: random.Random) -> RuleSet:
    often = chance.uniform(0.05, 0.45)

    def nudge(number: int, least: int, likelihood: float) -> int:
        step = chance.choices([-2, -1, 1, 2, 4], [2, 10, 10, 3, 1])[0]
        return max(number + step * (chance.random() < likelihood), int(least))

    cards = {
        card_id: Card(
            card.name,
            card.nation,
            card.copies,
            nudge(card.cost, chance.random() < 0.9, 1.5 * often),
            nudge(card.strength, chance.random() < 0.9, often),
            nudge(card.health, 1, often),
            nudge(card.shield, 0, often / 3),
            card.ranged,
            card.abilities,
        )
        for card_id, card in _STANDARD.cards.items()
    }
    return dataclasses.replace(_STANDARD, cards=cards)


def _effects(chance: random.Random, likelihood: float) -> tuple[str, ...]:
    weights = [weight for _, weight, _ in _EFFECTS.values()]
    return tuple(chance.choices(list(_EFFECTS), weights)) if chance.random() < likelihood else ()


def _warrior(
    chance: random.Random, nation: str, copies: int, shared: tuple[str, ...], leader: bool = False
) -> Card:
    """A warrior at about its worth. `shared` is the abilities of its nation."""
    own = tuple(name for name in _effects(chance, 0.9 if leader else 0.3) if name not in shared)
    strength = chance.choice([1, 1, 1, 2, 2, 2, 2, 3, 3, 4]) + leader * chance.randint(0, 1)
    health = chance.choice([1, 1, 1, 2, 2, 2, 3, 3, 4, 5]) + leader
    shield = chance.choice([0] * 14 + [1] * 5 + [2])
    ranged = chance.random() < 0.3
    price = 0.7 * strength + 0.5 * health + 1.3 * shield + ranged - 0.8
    price += sum(_EFFECTS.get(name, (0, 0, 0.5))[2] for name in (*shared, *own))
    cost = max(round(0.9 * (price + chance.gauss(0, 0.6))), 1)
    return Card(
        "Warrior", nation, copies, cost, strength, health, shield, ranged, own, leader=leader
    )


def _invented(chance: random.Random) -> RuleSet:
    nations, cards, deck = {}, {}, chance.choices([15, 4, 8, 30, 60], [20, 1, 2, 2, 1])[0]
    for nation in ("north", "east", "south", "west"):
        barred = chance.choice([("forest",), ("mountain",)] * 5 + [(), ("forest", "mountain")])
        shared = _effects(chance, 0.5)
        nations[nation] = Nation(nation.title(), may_not_enter=barred, abilities=shared)
        kinds = chance.choice([1, 2, 2, 3, 3, 3, 3, 3, 4, 4, 5, 8])
        for number in range(kinds):
            copies = max(round(deck * chance.uniform(0.8, 1.2) / kinds), 1)
            cards[f"{nation}-{number}"] = _warrior(chance, nation, copies, shared)
    return dataclasses.replace(_STANDARD, abilities=_ABILITIES, nations=nations, cards=cards)


def _expanded(rules: RuleSet, chance: random.Random) -> RuleSet:
    cards = dict(rules.cards)
    for nation, people in rules.nations.items():
        if chance.random() < 0.7:
            cards[f"{nation}-leader"] = _warrior(chance, nation, 1, people.abilities, leader=True)
        for number in range(chance.choice([0, 1, 2, 3, 3, 3])):
            gifts = chance.sample(SPELL_NUMBERS, chance.choice([1] * 8 + [2, 3]))
            spell = Spell(**{gift: chance.choice([1, 2, 2, 2, 3]) for gift in gifts})
            copies, cost = chance.choice([1, 1, 1, 2, 2, 3]), chance.choice([0, 1, 1, 1, 2, 3])
            cards[f"{nation}-spell-{number}"] = Card(
                "Spell", nation, copies, cost, 0, 0, spell=spell
            )
    return dataclasses.replace(rules, abilities=_ABILITIES | dict(rules.abilities), cards=cards)
