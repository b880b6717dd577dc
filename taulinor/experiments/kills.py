"""Who kills whom in how many hits, as the engine works it out."""

from typing import NamedTuple

from taulinor.board.shapes import new_board
from taulinor.engine.armies import add_warrior, warrior_at
from taulinor.engine.combat import damage_dealt, shield_at, strength_at, wounds_to_kill
from taulinor.engine.layout import Layout
from taulinor.engine.records import Kind
from taulinor.engine.setup import prepare_seats
from taulinor.language import Message, tr
from taulinor.rules.model import RuleSet
from taulinor.rules.parts import EFFECTS
from taulinor.words import listed

_SUPPORTS = Message("{card} only supports others: it can hurt no enemy.")
_USELESS = Message("{card} is useless in a fight: it can hurt no enemy.")
_GROUND, _FIELD = new_board("rectangle", 7, 7), "d3"

Hits = dict[tuple[str, str], int | None]


class Flag(NamedTuple):
    """Something about a card that its designer should know. `grave` ones can spoil a game."""

    card: str
    sentence: str
    grave: bool


class _Fighter(NamedTuple):
    kind: Kind
    strength: int
    shield: int
    wounds_to_kill: int


def warriors_of(rules: RuleSet) -> list[str]:
    """The cards that fight, nation by nation."""
    cards = rules.cards.items()
    return [k for n in rules.nations for k, card in cards if card.nation == n and not card.spell]


def hits_to_kill(rules: RuleSet, *, helped: bool = False) -> Hits:
    """For each (attacker, victim) of two nations, the hits that kill it; None if none ever do.
    When `helped`, each stands beside one friend of either kind that Cooperation has."""
    layout = Layout(_GROUND, rules)
    fighters = {card_id: _fighter(layout, card_id, helped) for card_id in warriors_of(rules)}
    hits: Hits = {}
    for attacker, striking in fighters.items():
        for victim, struck in fighters.items():
            if rules.cards[attacker].nation != rules.cards[victim].nation:
                damage = damage_dealt(striking.kind, striking.strength, struck.shield)
                hits[attacker, victim] = -(-struck.wounds_to_kill // damage) if damage else None
    return hits


def _fighter(layout: Layout, card_id: str, helped: bool) -> _Fighter:
    """A fresh warrior, put on a real table so that the engine can be asked about it."""
    nation = layout.nation_ids.index(layout.rules.cards[card_id].nation)
    table, card, field = (
        layout.new_table(),
        layout.card_numbers[card_id],
        layout.field_numbers[_FIELD],
    )
    table.player_count, table.seats[0].nation = 1, nation
    prepare_seats(table)
    add_warrior(table, 0, card, field)
    others = list(layout.peoples[nation].deck) if helped else []
    if card in others:
        others.remove(card)  # a single copy cannot stand beside itself
    helpers = {
        next((other for other in others if getattr(table.kinds[other], gift)), None)
        for gift in ("gives_strength", "gives_shield")
    }
    for helper, beside in zip(helpers, table.hexes[field].beside, strict=False):
        if helper is not None:
            add_warrior(table, 0, helper, beside)
    return _Fighter(
        table.kinds[card],
        strength_at(table, 0, card, field),
        shield_at(table, 0, card, field),
        wounds_to_kill(table, warrior_at(table, field)),
    )


def flags(rules: RuleSet) -> list[Flag]:
    """The cards that a nation cannot hurt and those that hurt nobody, the gravest first."""
    layout, found = Layout(_GROUND, rules), []
    in_play = [card_id for card_id in warriors_of(rules) if rules.cards[card_id].copies]
    alone, helped = ({c: _fighter(layout, c, help_) for c in in_play} for help_ in (False, True))

    spells = (card for card in rules.cards.values() if card.copies)
    might = {
        card.nation: card.spell.strength for card in spells if card.spell and card.spell.strength
    }
    for card_id, fighter in helped.items():
        more = might.get(rules.cards[card_id].nation, 0)
        helped[card_id] = fighter._replace(strength=fighter.strength + more)

    def hurts(attacker: _Fighter, victim: str) -> bool:
        return damage_dealt(attacker.kind, attacker.strength, alone[victim].shield) > 0

    for card_id, card in rules.cards.items():
        enemies = [other for other in in_play if rules.cards[other].nation != card.nation]
        if not card.copies:
            found.append(
                Flag(
                    card_id,
                    tr("{card} has no copies, so it is never played.", card=card.name),
                    False,
                )
            )
            continue
        if card.spell:
            if not any(vars(card.spell).values()):
                found.append(
                    Flag(card_id, tr("The spell {card} does nothing.", card=card.name), False)
                )
            continue
        rivals = {rules.cards[enemy].nation for enemy in enemies}
        able, able_with_help = (
            {rules.cards[enemy].nation for enemy in enemies if hurts(fighters[enemy], card_id)}
            for fighters in (alone, helped)
        )
        if powerless := rivals - able_with_help:
            sentence = tr("{card} is unkillable: no card can hurt it.", card=card.name)
            if able_with_help:
                whose = _named(rules, powerless)
                sentence = tr(
                    "{card} is unkillable: no {nation} card can hurt it.",
                    card=card.name,
                    nation=whose,
                )
            found.append(Flag(card_id, sentence, True))
        if needy := able_with_help - able:
            names = {"nation": _named(rules, needy), "card": card.name}
            sentence = tr("No {nation} card can hurt {card} without a friend's help.", **names)
            if needy & might.keys():
                sentence = tr(
                    "No {nation} card can hurt {card} without a friend's help or a spell.", **names
                )
            found.append(Flag(card_id, sentence, False))
        if enemies and not any(hurts(helped[card_id], enemy) for enemy in enemies):
            kind = alone[card_id].kind
            serves = any(getattr(kind, key) for key, each in EFFECTS.items() if each.supports)
            verdict = _SUPPORTS if serves else _USELESS
            found.append(Flag(card_id, verdict(card=card.name), not serves))
    return sorted(found, key=lambda flag: not flag.grave)


def _named(rules: RuleSet, nations: set[str]) -> str:
    return listed((each.name for key, each in rules.nations.items() if key in nations), last="nor")
