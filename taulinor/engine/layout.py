"""From a board and a rule set to the engine's numbered tables."""

import dataclasses
from functools import lru_cache
from typing import Any

from taulinor.board.field import CORNERS
from taulinor.board.hexes import DIRECTIONS, Place
from taulinor.board.model import Board
from taulinor.engine import records
from taulinor.engine.jit.dual import blank
from taulinor.engine.records import FieldList, Gift, Hex, Kind, People, Rulings, Table
from taulinor.rules.model import RuleSet
from taulinor.rules.parts import Settings, Spell
from taulinor.terrain import BARRIERS, LAND

GROUND = dict.fromkeys(LAND, 0) | {name: 1 << bit for bit, name in enumerate(BARRIERS)}

_RELIEF = {
    "no-house": records.RELIEF_NO_HOUSE,
    "any": records.RELIEF_ANY,
    "off": records.RELIEF_OFF,
}
_SHIELD = {"grant": records.SHIELD_GRANT, "add": records.SHIELD_ADD, "stack": records.SHIELD_STACK}


class Layout:
    """A board and a rule set in the engine's numbers, with the way back to their names."""

    def __init__(self, board: Board, rules: RuleSet) -> None:
        self.board = board
        self.rules = rules
        self.field_names = ("", *board.fields)
        self.field_numbers = {name: number for number, name in enumerate(board.fields, 1)}
        self.card_ids = tuple(rules.cards)
        self.card_numbers = {card_id: number for number, card_id in enumerate(rules.cards)}
        self.nation_ids = tuple(rules.nations)
        self.hexes = _hexes(board)
        self._rulings, self._kinds, self.peoples = _rule_parts(rules)
        self._corners = [self._corner(corner) for corner in CORNERS]

    def new_table(self) -> Table:
        """A table with nobody seated. It shares this layout's unchanging parts."""
        rules = {"rulings": self._rulings, "kinds": self._kinds, "peoples": self.peoples}
        return blank(Table, **rules, **self.board_parts())

    def board_parts(self) -> dict[str, Any]:
        """The parts of an empty table that depend on the board."""
        return {
            "field_count": len(self.hexes),
            "hexes": self.hexes,
            "corners": self._corners,
            "owner_at": [records.NOBODY] * len(self.hexes),
            "slot_at": [0] * len(self.hexes),
        }

    def card_name(self, card: int) -> str:
        """The printed name of a numbered card."""
        return self.rules.cards[self.card_ids[card]].name

    def _corner(self, corner: str) -> FieldList:
        fields = [self.field_numbers[name] for name in self.board.corners.get(corner, ())]
        return FieldList(len(fields), fields)


@lru_cache(maxsize=8)
def layout_of(board: Board, rules: RuleSet) -> Layout:
    """The layout, worked out once for the boards in recent use."""
    return Layout(board, rules)


@lru_cache(maxsize=8)
def _rule_parts(rules: RuleSet) -> tuple[Rulings, list[Kind], list[People]]:
    kinds = {card_id: _kind(rules, card_id) for card_id in rules.cards}
    peoples = [_people(rules, kinds, nation_id) for nation_id in rules.nations]
    return _rulings(rules.settings), list(kinds.values()), peoples


def _people(rules: RuleSet, kinds: dict[str, Kind], nation_id: str) -> People:
    deck = [list(kinds).index(card_id) for card_id in rules.deck(nation_id)]
    own = [kinds[card_id] for card_id, card in rules.cards.items() if card.nation == nation_id]
    return People(
        barred=sum(GROUND[terrain] for terrain in rules.barred_to(nation_id)),
        has_auras=any(kind.gives_shield or kind.gives_strength for kind in own),
        has_healers=any(kind.heals for kind in own),
        deck_size=len(deck),
        deck=deck,
    )


def _hexes(board: Board) -> list[Hex]:
    hexes = [blank(Hex, ground=records.GAP, corner=records.NOBODY)]
    around = _surroundings(tuple(board.places))
    for field, (beside, beyond) in zip(board.places.values(), around, strict=True):
        ground = GROUND[field.terrain] | records.HOUSE * field.house
        corner = CORNERS.index(field.corner) if field.corner else records.NOBODY
        hexes.append(Hex(ground, field.house, field.gold, field.power, corner, beside, beyond))
    return hexes


@lru_cache(maxsize=4)
def _surroundings(places: tuple[Place, ...]) -> list[list[list[int]]]:
    """For each field, the numbers of those one step away and two steps away in each direction."""
    numbers = {place: number for number, place in enumerate(places, 1)}
    return [
        [
            [numbers.get(place.step(direction, away), records.NOWHERE) for direction in DIRECTIONS]
            for away in (1, 2)
        ]
        for place in places
    ]


def _rulings(settings: Settings) -> Rulings:
    values = dataclasses.asdict(settings)
    values["relief_card"] = _RELIEF[settings.relief_card]
    values["aura_shield"] = _SHIELD[settings.aura_shield]
    values["survives_equal_wounds"] = values.pop("death") == "exceed"
    values["strength_stacks"] = values.pop("aura_strength") == "stack"
    values["leaders_in_hand"] = values.pop("leader_start") == "hand"
    return Rulings(**values)


def _kind(rules: RuleSet, card_id: str) -> Kind:
    card, effect = rules.cards[card_id], dataclasses.asdict(rules.effect(card_id))
    del effect["name"]
    numbers = card.cost, card.strength, card.health, card.shield, card.ranged
    gift = Gift(**dataclasses.asdict(card.spell or Spell()))
    return Kind(*numbers, **effect, is_leader=card.leader, is_spell=bool(card.spell), spell=gift)
