"""Changes to a rule set, one at a time. Each returns a new one."""

import dataclasses
import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from itertools import count
from operator import attrgetter
from typing import Any

from taulinor.errors import TaulinorError, quoted
from taulinor.language import tr
from taulinor.rules.file import load_rules
from taulinor.rules.model import Heading, RuleSet
from taulinor.rules.parts import CARD_NUMBERS, COLOURS, Card, key_words

_WARRIOR = {"copies": 3, "cost": 2, "strength": 2, "health": 2}
_LEADER = {"copies": 1, "cost": 5, "strength": 3, "health": 4, "shield": 1, "leader": True}
_SPELL = {"copies": 1, "cost": 1, "spell": {"heal": 2}}
_NEW_CARDS: dict[str, Mapping[str, object]] = {
    "warrior": _WARRIOR,
    "leader": _LEADER,
    "spell": _SPELL,
}
_FIRST_DECK = {
    "fighter": {**_WARRIOR, "copies": 6},
    "guard": {"copies": 5, "cost": 3, "strength": 1, "health": 2, "shield": 1},
    "archer": {"copies": 4, "cost": 3, "strength": 2, "health": 1, "ranged": True},
}

_standard = cache(load_rules)


def plain_name(name: str) -> str:
    """A name in small letters and hyphens, without its accents and punctuation."""
    bare = re.sub("['\u2018\u2019\u0300-\u036f]", "", unicodedata.normalize("NFKD", name).lower())
    return "-".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFC", bare)))


def free_id(name: str, taken: Collection[str]) -> str:
    """An id made from a name."""
    stem = (plain_name(name)[:34] or "new").strip("-")
    return next(each for each in _numbered(stem, "-") if each not in taken)


def _numbered(stem: str, joint: str) -> Iterator[str]:
    yield stem
    yield from (f"{stem}{joint}{number}" for number in count(2))


def _free_name(rules: RuleSet, name: str, taken: Collection[str]) -> str:
    """A name for a new card that is like no other card's name or id, nor any of `taken`."""
    used = {*taken, *rules.cards, *(plain_name(card.name) for card in rules.cards.values())}
    return next(each for each in _numbered(name, " ") if plain_name(each) not in used)


@contextmanager
def _by_name(rules: RuleSet) -> Iterator[None]:
    """An error names a card or nation as it is printed, and not as a file's table."""
    try:
        yield
    except TaulinorError as error:
        names: dict[object, str] = {Heading("settings"): tr("Settings")}
        names |= {Heading("cards", key): card.name for key, card in rules.cards.items()}
        names |= {Heading("nations", key): nation.name for key, nation in rules.nations.items()}
        names |= {Heading("abilities", key): each.name for key, each in rules.abilities.items()}
        if not error.places or error.places[0] not in names:
            raise
        words = [key_words(str(key)) for key in error.places[1:]]
        raise TaulinorError(
            f"{names[error.places[0]]}: {' '.join([*words, error.problem])}"
        ) from None


def value_at(rules: RuleSet, place: str) -> Any:
    """The value at a place such as "cards/smau-dnag/cost", "cards/oron-mend/spell.heal",
    "settings//hand_limit" or "//note"."""
    section, part, key = place.split("/")
    parts: Any = getattr(rules, section) if section else rules
    if part and part not in parts:
        raise TaulinorError(tr("{part} is no longer in the rule set.", part=quoted(part)))
    return attrgetter(key)(parts[part] if part else parts)


def difference_at(place: str, value: object) -> dict[str, Any]:
    """The value at a place, as `RuleSet.changed` takes it."""
    nested: Any = value
    for key in reversed(list(filter(None, re.split("[/.]", place)))):
        nested = {key: nested}
    return dict(nested)


def with_value(rules: RuleSet, place: str, value: object) -> RuleSet:
    """The rules with another value at a place; see `value_at`."""
    section, part, key = place.split("/")
    value_at(rules, place)
    if key == "name" and not str(value).strip():
        raise TaulinorError(tr("It needs a name."))
    with _by_name(rules):
        changed = rules.changed(**difference_at(place, value))
    if rules.own and not changed.own and not changed.note:
        return changed.changed(note=_standard().note)
    original = _standard().cards.get(part) if section == "cards" and key in CARD_NUMBERS else None
    if original and getattr(original, key) == value_at(changed, place):
        # A number that is put back is the author's again.
        card, source = changed.cards[part], original.source(key)
        if source != "provisional" and card.source(key) == "provisional":
            marks = [each for each in CARD_NUMBERS if each == key or card.source(each) == source]
            return changed.changed(cards={part: {source: marks}})
    return changed


def with_cards(rules: RuleSet, cards: Mapping[str, Card]) -> RuleSet:
    """The rules with these cards and no others."""
    with _by_name(rules):
        return dataclasses.replace(rules, cards=cards)


def with_ability(rules: RuleSet, name: str) -> RuleSet:
    """The rules with one more ability, which comes last and does nothing yet."""
    return rules.changed(abilities={free_id(name, rules.abilities): {"name": name}})


def without_ability(rules: RuleSet, ability_id: str) -> RuleSet:
    """The rules without an ability, which every nation and card loses."""

    def stripped(parts: Mapping[str, Any]) -> dict[str, Any]:
        kept = {key: [a for a in part.abilities if a != ability_id] for key, part in parts.items()}
        return {key: dataclasses.replace(part, abilities=kept[key]) for key, part in parts.items()}

    abilities = {key: each for key, each in rules.abilities.items() if key != ability_id}
    return dataclasses.replace(
        rules, abilities=abilities, nations=stripped(rules.nations), cards=stripped(rules.cards)
    )


def with_new_card(
    rules: RuleSet, nation: str, kind: str = "warrior", taken: Collection[str] = ()
) -> RuleSet:
    """The rules with one more "warrior", "leader" or "spell", which comes last. `taken` are the
    ids of cards elsewhere, which it must not be mistaken for."""
    name = _free_name(rules, f"{rules.nation(nation).name[:80]} {kind}", taken)
    card = {"name": name, "nation": rules.nation_id(nation), **_NEW_CARDS[kind]}
    with _by_name(rules):
        return rules.changed(cards={free_id(name, {*rules.cards, *taken}): card})


def without_card(rules: RuleSet, card_id: str) -> RuleSet:
    """The rules without a card."""
    return with_cards(rules, {key: card for key, card in rules.cards.items() if key != card_id})


def with_nation(rules: RuleSet, name: str, taken: Collection[str] = ()) -> RuleSet:
    """The rules with one more nation, which comes last and starts with 15 plain warriors. `taken`
    is as for `with_new_card`."""
    if name.casefold() in map(str.casefold, rules.nation_names):
        raise TaulinorError(tr("There is already a nation called {name}.", name=quoted(name)))
    used = {nation.colour for nation in rules.nations.values()}
    colour = next(colour for colour in COLOURS if colour not in used)
    nation = free_id(name, rules.nations)
    cards = {
        free_id(f"{nation[:24]} {role}", {*rules.cards, *taken}): {
            "name": _free_name(rules, f"{name[:80]} {role}", taken),
            "nation": nation,
            **numbers,
        }
        for role, numbers in _FIRST_DECK.items()
    }
    return rules.changed(nations={nation: {"name": name, "colour": colour}}, cards=cards)


def without_nation(rules: RuleSet, nation: str) -> RuleSet:
    """The rules without a nation and its cards."""
    if len(rules.nations) <= 2:
        raise TaulinorError(tr("A game needs at least two nations."))
    nations = {key: each for key, each in rules.nations.items() if key != nation}
    cards = {key: card for key, card in rules.cards.items() if card.nation != nation}
    return dataclasses.replace(rules, nations=nations, cards=cards)
