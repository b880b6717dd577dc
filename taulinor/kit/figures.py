"""The booklet's illustrations."""

from taulinor.board.field import Field
from taulinor.board.hexes import DIRECTIONS, Place
from taulinor.draw import art
from taulinor.draw.board import legend_of
from taulinor.draw.card import WHITE, disc
from taulinor.draw.cells import centre, field_face
from taulinor.draw.emblems import number_emblem
from taulinor.draw.overlay import HIGHLIGHT
from taulinor.kit.order import Order
from taulinor.kit.sheets import icon
from taulinor.language import in_english


def field_icons(order: Order) -> dict[str, str]:
    """A field of each kind."""
    wash = WHITE if order.ink_saving else ""
    return {
        in_english(kind).lower(): icon(field_face(field, wash), 66)
        for field, kind in legend_of(order.board)
    }


def number_icon(order: Order, number: str) -> str:
    """The shape behind one of a card's numbers."""
    return icon(number_emblem(number, hollow=order.ink_saving), 106)


def specimen(order: Order) -> str:
    """The first warrior of the first deck."""
    card_id = next(key for key, card in order.rules.cards.items() if card.copies and not card.spell)
    return order.face_of(card_id)


def reach(order: Order) -> str:
    """The fields that a ranged warrior can hit."""
    middle, plain = Place(2, 2), field_face(Field(), WHITE if order.ink_saving else "")
    ring = [middle.step(direction) for direction in DIRECTIONS]
    targets = [middle.step(direction, 2) for direction in DIRECTIONS]
    targets += ring * order.rules.settings.ranged_adjacent
    marks = dict.fromkeys(targets, disc(14, WHITE, HIGHLIGHT) + disc(6, HIGHLIGHT))
    marks[middle] = disc(19, art.INK)
    around = sorted({place.step(direction) for place in ring for direction in DIRECTIONS})
    fields = "".join(art.placed(plain + marks.get(place, ""), *centre(place)) for place in around)
    x, y = centre(middle)
    return icon(art.placed(fields, -x, -y), 282)
