"""The board over several sheets, with the map for gluing them; or on one, as a poster."""

import math

from taulinor.draw import art
from taulinor.draw.card import WHITE, disc, sheet
from taulinor.draw.lettering import fitted_line
from taulinor.errors import TaulinorError
from taulinor.kit.order import Order
from taulinor.kit.sheets import FOOT, MARGIN, Sheet, drawn, numbered, stroke, upright
from taulinor.kit.true_board import Area, TrueBoard
from taulinor.language import tr

OVERLAP = 10  # mm
MAX_TILES = 60
_MAX_POSTER = 5_000  # mm; PDF readers open no larger page
_EDGE = MARGIN + 2  # leaves room for the words beside a cut

_MARK = disc(25, "none", art.FAINT_INK, 2) + stroke("M-40 0h80M0-40v80", art.FAINT_INK)


class Tiling:
    """Sheets by row and column. Each lies over the ones to its left and above."""

    def __init__(self, order: Order, board: TrueBoard, landscape: bool) -> None:
        self._order, self.board, self._page = order, board, order.page_size(landscape)
        self._width, self._height = self._page[0] - 2 * _EDGE, self._page[1] - _EDGE - FOOT
        self._columns = math.ceil((board.width - OVERLAP) / (self._width - OVERLAP))
        self._rows = math.ceil((board.height - OVERLAP) / (self._height - OVERLAP))
        grid = ((row, column) for row in range(self._rows) for column in range(self._columns))
        wanted = (tile for tile in grid if board.has_anything_in(self._on_top(*tile)))
        self.numbers = {tile: number for number, tile in enumerate(wanted, 1)}
        self._framed = len(self.numbers) == self._rows * self._columns

    def sheets(self) -> list[Sheet]:
        """The pages, in reading order."""
        return numbered(self._order, "board", [self._sheet(*tile) for tile in self.numbers])

    def map_svg(self) -> str:
        """The whole board, with each sheet's outline and number."""
        content = f'<g opacity=".55">{self.board.drawing(framed=self._framed)}</g>'
        size = min(max(self.board.width, self.board.height) / 2.4, 600)
        for tile, number in self.numbers.items():
            left, top, right, bottom = (10 * length for length in self._on_top(*tile))
            content += stroke(f"M{left} {top}H{right}V{bottom}H{left}z", thickness=size / 16)
            label = disc(size, WHITE, art.INK, size / 16)
            label += fitted_line(0, 0, str(number), 1.3 * size, 1.6 * size)
            content += art.placed(label, (left + right) / 2, (top + bottom) / 2)
        width, height = (10 * length + 2 * size for length in (self.board.width, self.board.height))
        return sheet(width, height, art.placed(content, size, size))

    def _area(self, row: int, column: int) -> Area:
        left, top = column * (self._width - OVERLAP), row * (self._height - OVERLAP)
        return Area(left, top, left + self._width, top + self._height)

    def _on_top(self, row: int, column: int) -> Area:
        """The part of a sheet that no later one covers."""
        area, after = self._area(row, column), self._area(row + 1, column + 1)
        right = after.left if column + 1 < self._columns else self.board.width
        bottom = after.top if row + 1 < self._rows else self.board.height
        return Area(area.left, area.top, right, bottom)

    def _sheet(self, row: int, column: int) -> Sheet:
        area = self._area(row, column)
        content = self.board.drawing(area, framed=self._framed) + self._marks(row, column)
        window = drawn(
            art.placed(content, -10 * area.left, -10 * area.top),
            _EDGE,
            _EDGE,
            self._width,
            self._height,
        )
        return Sheet(self._page, [window, drawn(self._cuts(row, column), 0, 0, *self._page)])

    def _marks(self, row: int, column: int) -> str:
        """Marks that straddle a cut: half on the upper sheet, and whole on the lower."""
        left, top, right, bottom = self._on_top(row, column)
        spots = []
        for share in (0.15, 0.85):
            x, y = left + share * (right - left), top + share * (bottom - top)
            sides = {(0, -1): (left, y), (0, 1): (right, y), (-1, 0): (x, top), (1, 0): (x, bottom)}
            spots += [
                at for (dy, dx), at in sides.items() if (row + dy, column + dx) in self.numbers
            ]
        return "".join(art.placed(_MARK, 10 * x, 10 * y) for x, y in spots)

    def _cuts(self, row: int, column: int) -> str:
        advice = art.text(0, 0, self._order.say("sheet.cut"), 28, art.FAINT_INK)
        width, height, edge = 10 * self._page[0], 10 * self._page[1], 10 * _EDGE
        down = stroke(f"M{edge - 1} 0V{height - 10 * FOOT}", dashes="20 12")
        down += upright(advice, edge - 16, height / 2)
        across = stroke(f"M0 {edge - 1}H{width}", dashes="20 12")
        across += art.placed(advice, width / 2, edge - 16)
        return down * bool(column) + across * bool(row)


def tiling_of(order: Order) -> Tiling:
    """The board on upright or on sideways sheets, whichever takes fewer."""
    board = TrueBoard(order)
    both = (Tiling(order, board, landscape) for landscape in (False, True))
    tiling = min(both, key=lambda each: len(each.numbers))
    if len(tiling.numbers) > MAX_TILES:
        raise TaulinorError(
            tr(
                "With tokens of {token} mm this board would take {numbers:,} sheets; the limit is "
                "{limit}. Choose smaller tokens or a smaller board.",
                token=order.token,
                numbers=len(tiling.numbers),
                limit=MAX_TILES,
            )
        )
    return tiling


def poster_sheet(order: Order) -> Sheet:
    """The board on one page of its own size."""
    board = TrueBoard(order)
    size = (board.width + 2 * MARGIN, board.height + 2 * MARGIN)
    if max(size) > _MAX_POSTER:
        raise TaulinorError(
            tr(
                "The poster would be {size:.1f} m long; the limit is {limit:g} m. Choose "
                "smaller tokens or a smaller board.",
                size=max(size) / 1000,
                limit=_MAX_POSTER / 1000,
            )
        )
    return Sheet(size, [drawn(board.drawing(), MARGIN, MARGIN, board.width, board.height)])
