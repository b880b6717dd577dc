"""Cards on sheets, each sheet followed by its backs."""

import math
from dataclasses import replace

from taulinor.draw import art
from taulinor.draw.card import HEIGHT, WIDTH, Livery, box, card_back_svg
from taulinor.kit.order import Order
from taulinor.kit.sheets import Piece, Sheet, drawn, stroke, upright

_WIDTH, _HEIGHT = WIDTH / 10, HEIGHT / 10
_UNPRINTABLE = 5.5  # mm from the paper's edge, on most home printers
_CROSS, _TICK = 1.8, 5.0


def cards_to_print(order: Order) -> list[str]:
    """Every copy of every card; or only those that a box printed from `order.since` lacks."""
    rules, cards = order.rules, []
    for nation in rules.nations:
        for card_id in dict.fromkeys(rules.deck(nation)):
            copies, old = rules.cards[card_id].copies, order.since
            if old and card_id in old.cards:
                now, then = (replace(order, rules=each, pictures=()) for each in (rules, old))
                copies -= old.cards[card_id].copies * (
                    now.face_of(card_id) == then.face_of(card_id)
                )
            cards += [card_id] * copies
    return cards


def card_sheets(order: Order) -> list[Sheet]:
    """Fronts and backs by turns. The backs are mirrored, for a flip on the long edge."""
    rules, size, cards = order.rules, order.page_size(), cards_to_print(order)
    faces = {card: order.face_of(card) for card in dict.fromkeys(cards)}
    backs = {key: card_back_svg(rules, key, ink_saving=order.ink_saving) for key in rules.nations}
    xs, ys = _places(size[0], _WIDTH, order.bleed), _places(size[1], _HEIGHT, order.bleed)
    slots = [(x, y) for y in ys for x in xs]
    starts = range(0, len(cards), len(slots))

    def margins(side: str, number: int, marks: str = "") -> Piece:
        caption = art.text(
            0, 0, order.say(f"sheet.{side}", number=number, count=len(starts)), 26, art.FAINT_INK
        )
        return drawn(
            upright(caption, 10 * (xs[0] - order.bleed) - 20, 5 * size[1]) + marks, 0, 0, *size
        )

    sheets = []
    for number, start in enumerate(starts, 1):
        front, back = [], []
        for card, (x, y) in zip(cards[start:], slots, strict=False):
            front += _bleed(order, card, faces[card], x, y)
            front.append(Piece(faces[card], x, y, _WIDTH, _HEIGHT))
            behind = size[0] - x - _WIDTH + order.backs_right, y + order.backs_down
            back.append(Piece(backs[rules.cards[card].nation], *behind, _WIDTH, _HEIGHT))
        rows = ys[: math.ceil(len(back) / len(xs))]
        front.append(margins("fronts", number, _cut_marks(xs, rows, order.bleed)))
        sheets += [Sheet(size, front), Sheet(size, [*back, margins("backs", number)])]
    return sheets


def _places(paper: float, card: float, bleed: float) -> list[float]:
    """Where each card begins along one side of the paper, with room left for the marks."""
    pitch = card + 2 * bleed
    count = int((paper - 2 * (_UNPRINTABLE + _CROSS)) // pitch)
    return [(paper - count * pitch) / 2 + bleed + place * pitch for place in range(count)]


def _bleed(order: Order, card_id: str, face: str, x: float, y: float) -> list[Piece]:
    """The card's edge carried on past the cut. The backs have a white edge, and need none."""
    if not (bleed := order.bleed):
        return []
    place = x - bleed, y - bleed, _WIDTH + 2 * bleed, _HEIGHT + 2 * bleed
    if (artwork := order.picture_of(card_id)) and artwork.framing.layout == "whole":
        return [Piece(face, *place)]
    ground = Livery.of(
        order.rules.nations[order.rules.cards[card_id].nation], order.ink_saving
    ).ground
    return [drawn(box(0, 0, 10 * place[2], 10 * place[3], ground), *place)]


def _cut_marks(lefts: list[float], tops: list[float], bleed: float) -> str:
    """Ticks in the margin, and a cross at each corner, which outlasts the first cuts."""
    xs, ys = (
        sorted({round(10 * (start + side), 1) for start in starts for side in (0, length)})
        for starts, length in ((lefts, _WIDTH), (tops, _HEIGHT))
    )
    gap, arm = 10 * bleed, 10 * _CROSS
    wide, high = (min(ends[0] - gap - 10 * _UNPRINTABLE, 10 * _TICK) for ends in (xs, ys))
    ticks = [f"M{x:g} {ys[0] - gap:g}v{-high:g}M{x:g} {ys[-1] + gap:g}v{high:g}" for x in xs]
    ticks += [f"M{xs[0] - gap:g} {y:g}h{-wide:g}M{xs[-1] + gap:g} {y:g}h{wide:g}" for y in ys]
    crosses = [
        f"M{x - arm:g} {y:g}h{2 * arm:g}M{x:g} {y - arm:g}v{2 * arm:g}" for x in xs for y in ys
    ]
    return stroke("".join(ticks)) + stroke("".join(crosses), thickness=1.2)
