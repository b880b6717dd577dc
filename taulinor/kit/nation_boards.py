"""The board in front of each player: a numbered slot for each warrior's card and token."""

from taulinor.draw import art
from taulinor.draw.card import HEIGHT, WIDTH, Livery, box, disc
from taulinor.draw.emblems import nation_emblem
from taulinor.draw.lettering import fitted_block, fitted_line
from taulinor.kit.nations import nation_traits
from taulinor.kit.order import Order
from taulinor.kit.sheets import MARGIN, Sheet, drawn, numbered

_SLOTS, _ACROSS = 6, 3
_WIDTH, _HEIGHT, _GAP = 2620, 1850, 30
_AISLE = 54  # left of each slot
_PANEL = _WIDTH - _ACROSS * (WIDTH + _AISLE) - 2 * _GAP


def nation_sheets(order: Order) -> list[Sheet]:
    """A sheet for each nation, or more if an army may pass six warriors."""
    size, army = order.page_size(landscape=True), range(1, order.rules.settings.army_limit + 1)
    place = ((size[0] - _WIDTH / 10) / 2, MARGIN, _WIDTH / 10, _HEIGHT / 10)
    sheets = [
        Sheet(size, [drawn(_board(order, nation_id, army[start : start + _SLOTS]), *place)])
        for nation_id in order.rules.nations
        for start in range(0, len(army), _SLOTS)
    ]
    return numbered(order, "nations", sheets)


def _board(order: Order, nation_id: str, numbers: range) -> str:
    livery = Livery.of(order.rules.nations[nation_id], order.ink_saving)
    board = box(2, 2, _WIDTH - 4, _HEIGHT - 4, livery.tint(0.45), livery.deep, 40)
    for slot, number in enumerate(numbers):
        x = _GAP + _PANEL + _AISLE + slot % _ACROSS * (WIDTH + _AISLE)
        y = _GAP + slot // _ACROSS * (HEIGHT + _GAP)
        seat = disc(5 * order.token, livery.tint(0.14), livery.deep, 2)
        seat += fitted_line(0, 0, str(number), 5 * order.token, 7 * order.token, livery.deep)
        board += box(x, y, WIDTH, HEIGHT, livery.paper, livery.deep, 26)
        board += art.placed(seat, x + WIDTH / 2, y + HEIGHT / 2)
        # A card hides its slot, so the number is repeated in the gap beside it.
        tab = box(-23, -34, 50, 68, livery.ground, livery.deep, 8)
        tab += fitted_line(2, 0, str(number), 50, 44, livery.on_ground)
        board += art.placed(tab, x - _AISLE / 2, y + 90)
    return board + art.placed(_panel(order, nation_id, livery), _GAP, _GAP)


def _panel(order: Order, nation_id: str, livery: Livery) -> str:
    say, middle, inside = order.say, _PANEL / 2, _PANEL - 60
    name = order.rules.nations[nation_id].name
    panel = (
        box(0, 0, _PANEL, _HEIGHT - 2 * _GAP, livery.paper, livery.deep, 26)
        + box(20, 20, _PANEL - 40, 370, livery.ground, livery.deep, 14)
        + art.placed(nation_emblem(order.rules, nation_id, livery.on_ground), middle, 150, 2.1)
        + fitted_block([(name, "")], (40, 268, inside - 20, 108), 76, livery.on_ground)
        + fitted_block(nation_traits(order, nation_id), (30, 410, inside, 440), 36)
        + fitted_line(middle, 895, say("sheet.turn"), 44, inside, livery.deep)
    )
    for row, phase in enumerate("abcde"):
        y = 960 + 58 * row
        letter = disc(23, "none", livery.deep) + fitted_line(0, 0, phase.upper(), 30, 40)
        panel += art.placed(letter, 130, y)
        panel += art.text(170, y + 12, say(f"phase.{phase}"), 38, anchor="start")
    return (
        panel
        + box(30, 1260, inside, 420, livery.tint(0.1), livery.deep, 26)
        + fitted_line(middle, 1470, say("sheet.gold"), 60, inside, livery.deep)
        + fitted_block([("", say("sheet.beside"))], (30, 1695, inside, 80), 27, art.FAINT_INK)
    )
