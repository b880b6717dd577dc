"""Cards nine to a sheet, each sheet followed by its backs."""

import math

from taulinor.draw import art
from taulinor.draw.card import HEIGHT, WIDTH, WINDOW, card_back_svg, card_svg
from taulinor.kit.order import Order
from taulinor.kit.sheets import Piece, Sheet, drawn, stroke, upright

_ACROSS = _DOWN = 3
_WIDTH, _HEIGHT = WIDTH / 10, HEIGHT / 10


def card_sheets(order: Order) -> list[Sheet]:
    """Fronts and backs by turns. The backs are mirrored, for a flip on the long edge."""
    rules, size, ink_saving = order.rules, order.page_size(), order.ink_saving
    pictured = {picture.card_id for picture in order.pictures}
    faces = {
        card: card_svg(
            rules, card, lang=order.lang, ink_saving=ink_saving, emblem=card not in pictured
        )
        for card in rules.cards
    }
    backs = {
        nation: card_back_svg(rules, nation, ink_saving=ink_saving) for nation in rules.nations
    }
    cards = [card for nation in rules.nations for card in rules.deck(nation)]
    starts = range(0, len(cards), _ACROSS * _DOWN)
    left, top = (size[0] - _ACROSS * _WIDTH) / 2, (size[1] - _DOWN * _HEIGHT) / 2

    def margins(side: str, number: int, marks: str = "") -> Piece:
        caption = order.say(f"sheet.{side}", number=number, count=len(starts))
        words = upright(art.text(0, 0, caption, 26, art.FAINT_INK), 10 * left - 20, 5 * size[1])
        return drawn(words + marks, 0, 0, *size)

    sheets = []
    for number, start in enumerate(starts, 1):
        front, back = [], []
        for slot, card in enumerate(cards[start : start + _ACROSS * _DOWN]):
            x, y = left + slot % _ACROSS * _WIDTH, top + slot // _ACROSS * _HEIGHT
            front.append(Piece(faces[card], x, y, _WIDTH, _HEIGHT))
            if card in pictured:
                dx, dy, width, height = (length / 10 for length in WINDOW)
                front.append(Piece("", x + dx, y + dy, width, height, card))
            behind = size[0] - x - _WIDTH
            back.append(Piece(backs[rules.cards[card].nation], behind, y, _WIDTH, _HEIGHT))
        rows = math.ceil(len(back) / _ACROSS)
        front.append(margins("fronts", number, _cut_marks(10 * left, 10 * top, rows)))
        sheets += [Sheet(size, front), Sheet(size, [*back, margins("backs", number)])]
    return sheets


def _cut_marks(left: float, top: float, rows: int) -> str:
    """Ticks in the margin, and a cross where cards meet, which outlasts the first cuts."""
    xs = [left + column * WIDTH for column in range(_ACROSS + 1)]
    ys = [top + row * HEIGHT for row in range(rows + 1)]
    ticks = [f"M{x:g} {ys[0] - 10:g}v-50M{x:g} {ys[-1] + 10:g}v50" for x in xs]
    ticks += [f"M{xs[0] - 10:g} {y:g}h-50M{xs[-1] + 10:g} {y:g}h50" for y in ys]
    crosses = [f"M{x - 18:g} {y:g}h36M{x:g} {y - 18:g}v36" for x in xs for y in ys]
    return stroke("".join(ticks)) + stroke("".join(crosses), thickness=1.2)
