"""From a board and a rule set to the engine's numbered tables."""

import dataclasses
from functools import lru_cache

from taulinor.board.field import CORNERS
from taulinor.board.hexes import DIRECTIONS
from taulinor.board.model import Board
from taulinor.engine import records
from taulinor.engine.jit.dual import blank
from taulinor.engine.records import FieldList, Gift, Hex, Kind, People, Rulings, Table
from taulinor.rules.model import RuleSet
from taulinor.rules.parts import Settings, Spell

GROUND = {"plain": 0, "forest": records.FOREST, "mountain": records.MOUNTAIN}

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
        self._rulings = _rulings(rules.settings)
        self._kinds = [_kind(rules, card_id) for card_id in rules.cards]
        self.peoples = [self._people(nation_id) for nation_id in rules.nations]
        self._corners = [self._corner(corner) for corner in CORNERS]

    def new_table(self) -> Table:
        """A table with nobody seated. It shares this layout's unchanging parts."""
        return blank(
            Table,
            rulings=self._rulings,
            field_count=len(self.hexes),
            hexes=self.hexes,
            kinds=self._kinds,
            peoples=self.peoples,
            corners=self._corners,
            owner_at=[records.NOBODY] * len(self.hexes),
            slot_at=[0] * len(self.hexes),
        )

    def card_name(self, card: int) -> str:
        """The printed name of a numbered card."""
        return self.rules.cards[self.card_ids[card]].name

    def _corner(self, corner: str) -> FieldList:
        fields = [self.field_numbers[name] for name in self.board.corners.get(corner, ())]
        return FieldList(len(fields), fields)

    def _people(self, nation_id: str) -> People:
        deck = [self.card_numbers[card_id] for card_id in self.rules.deck(nation_id)]
        kinds = [
            self._kinds[number]
            for number, card in enumerate(self.rules.cards.values())
            if card.nation == nation_id
        ]
        return People(
            barred=sum(GROUND[terrain] for terrain in self.rules.barred_to(nation_id)),
            has_auras=any(kind.gives_shield or kind.gives_strength for kind in kinds),
            has_healers=any(kind.heals for kind in kinds),
            deck_size=len(deck),
            deck=deck,
        )


@lru_cache(maxsize=8)
def layout_of(board: Board, rules: RuleSet) -> Layout:
    """The layout, worked out once for the boards in recent use."""
    return Layout(board, rules)


def _hexes(board: Board) -> list[Hex]:
    numbers = {place: number for number, place in enumerate(board.places, 1)}
    hexes = [blank(Hex, ground=records.GAP, corner=records.NOBODY)]
    for place, field in board.places.items():
        beside, beyond = (
            [numbers.get(place.step(direction, away), records.NOWHERE) for direction in DIRECTIONS]
            for away in (1, 2)
        )
        ground = GROUND[field.terrain] | records.HOUSE * field.house
        corner = CORNERS.index(field.corner) if field.corner else records.NOBODY
        hexes.append(Hex(ground, field.house, field.gold, field.power, corner, beside, beyond))
    return hexes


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
