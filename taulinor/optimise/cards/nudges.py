"""The small changes from which Balance chooses: to a card, a deck, a setting or a field."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import permutations
from typing import NamedTuple

from taulinor.board.model import Board
from taulinor.board.symmetry import SYMMETRIES, Outline
from taulinor.experiments.changes import Variant
from taulinor.geometry.reach import steps_from
from taulinor.rules.model import RuleSet
from taulinor.rules.parts import MAX_ARMY, MAX_NUMBER
from taulinor.terrain import BARRIERS, PLAIN

FARTHEST = 2  # steps from the designer's number
LATER = ("later_gold", "later_cards")
COPIES, STROKE = "copies", "stroke"
_TRADED = 4  # of a nation's cards, the most numerous
_MAX_STROKES = 12

Locks = Collection[tuple[str, str]]


class Nudge(NamedTuple):
    """One of a card's numbers, or without a `card` a setting, at a `value` so many `steps` from the
    designer's. A card gains `COPIES` at the cost of the card in `others`. A `STROKE` puts the
    tokens in `others` on its `fields`. Two with the same card and number exclude each other."""

    card: str
    number: str
    value: int
    steps: int
    others: tuple[str, ...] = ()
    fields: tuple[str, ...] = ()

    @property
    def weight(self) -> float:
        """How much of the designer's game each step changes. A card's number counts 1."""
        return 1.0 if self.card or self.number in LATER else 2.0


def nudged(design: Variant, nudges: Collection[Nudge]) -> Variant:
    """The design with these changes."""
    board, parts = design.board, defaultdict[str, dict[str, int]](dict)
    for nudge in nudges:
        if nudge.number == STROKE:
            board = board.with_fields(dict(zip(nudge.fields, nudge.others, strict=True)))
        elif nudge.number == COPIES:
            for card, more in ((nudge.card, 1), (nudge.others[0], -1)):
                copies = parts[card].get(COPIES, design.rules.cards[card].copies)
                parts[card][COPIES] = max(copies + more, 0)
        else:
            parts[nudge.card][nudge.number] = nudge.value
    return Variant(board, design.rules.changed(settings=parts.pop("", {}), cards=dict(parts)))


def number_nudges(rules: RuleSet, locked: Locks, settings: Sequence[str] = ()) -> Iterator[Nudge]:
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
                yield Nudge(card_id, number, value, value - own)


def trades(rules: RuleSet, locked: Locks) -> Iterator[Nudge]:
    """One copy more of a card for one fewer of another, so that a deck keeps its size. A card with
    every number locked keeps its copies too, and so does a single one."""
    for nation in rules.nations:
        own = {
            key: card.copies
            for key, card in rules.cards.items()
            if card.nation == nation and card.copies > 1
            if not all((key, number) in locked for number in card.numbers)
        }
        for card, other in permutations(sorted(own, key=lambda key: -own[key])[:_TRADED], 2):
            yield Nudge(card, COPIES, own[card] + 1, 1, (other,))


def setting_nudges(rules: RuleSet, has_many_sides: bool) -> Iterator[Nudge]:
    """What the victories take, the starting gold and the army limit, each a little higher or
    lower."""
    hoard = max(round(rules.settings.gold_needed / 9), 1)
    strides = {"gold_needed": (hoard, FARTHEST), "power_needed_duel": (1, 1), "start_gold": (1, 1)}
    strides |= {"army_limit": (1, 1)} | ({"power_needed": (1, 1)} if has_many_sides else {})
    for key, (stride, farthest) in strides.items():
        for steps in filter(None, range(-farthest, farthest + 1)):
            value = getattr(rules.settings, key) + steps * stride
            if 1 <= value <= (MAX_ARMY if key == "army_limit" else 999):
                yield Nudge("", key, value, steps)


def stroke_nudges(board: Board, locked: Collection[str] = ()) -> list[Nudge]:
    """Other terrain where there is some, and one gold more or less; those nearest to a corner
    first. A field goes with its like mirror images, or the corners would tip."""
    outline, strokes = Outline(board.places), dict[tuple[tuple[str, ...], str], None]()
    away = steps_from(board.graph, [name for each in board.corners.values() for name in each])
    for place, old in sorted(board.places.items(), key=lambda each: away.get(each[0].name, 999)):
        images = (outline.image(place, each) for each in filter(outline.has, SYMMETRIES))
        fields = tuple(sorted({e.name for e in (place, *images) if e and board.places[e] == old}))
        terrains = {PLAIN, *BARRIERS} - {old.terrain} if old.terrain != PLAIN else ()
        news = [old.painted(terrain=each) for each in sorted(terrains)]
        news += [
            old.painted(gold=old.gold + n)
            for n in (-1, 1)
            if 0 < old.gold + n <= 9 * bool(old.gold)
        ]
        if not old.corner and not any(name in locked for name in fields):
            strokes |= dict.fromkeys((fields, each.token) for each in news)
    return [
        Nudge("", STROKE, 0, 1, (token,) * len(fields), fields)
        for fields, token in list(strokes)[:_MAX_STROKES]
    ]
