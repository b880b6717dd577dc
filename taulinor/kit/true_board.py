"""The board at the size of its tokens, with a line of credit beneath."""

from typing import NamedTuple

from taulinor.draw import art
from taulinor.draw.board import board_picture, underlay
from taulinor.draw.card import WHITE, box
from taulinor.draw.cells import HALF_WIDTH, RADIUS, centre
from taulinor.draw.lettering import fitted_block
from taulinor.draw.overlay import Overlay
from taulinor.kit.order import Order
from taulinor.pictures.folder import BOARD
from taulinor.play.notes import board_note

_PLAY = 2.0  # mm by which a field is wider than a token
_BORDER, _CREDIT, _LEAST_WIDTH = 5.0, 13.0, 120.0
_LONGEST_NOTE = 200
_PIXELS_PER_MM, _MOST_PIXELS = 7, 3_600


class Area(NamedTuple):
    """A rectangle, in millimetres from the board's top left."""

    left: float
    top: float
    right: float
    bottom: float

    def meets(self, other: "Area") -> bool:
        """Whether the two overlap."""
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom


class TrueBoard:
    """The one renderer's picture, measured in millimetres."""

    def __init__(self, order: Order) -> None:
        self._order = order
        self._scale = scale = (order.token + _PLAY) / (2 * HALF_WIDTH)
        centres = {place.name: centre(place) for place in order.board.all_places}
        xs, ys = zip(*centres.values(), strict=True)
        # A corner's outline is thick, and lies half outside its fields.
        across, down = (HALF_WIDTH + 1.5) * scale, (RADIUS + 1.5) * scale
        self.width = max((max(xs) - min(xs)) * scale + 2 * (across + _BORDER), _LEAST_WIDTH)
        self.height = (max(ys) - min(ys)) * scale + 2 * down + _BORDER + _CREDIT + 4
        self._x = (self.width - (min(xs) + max(xs)) * scale) / 2
        self._y = _BORDER + down - min(ys) * scale
        placed = {n: (self._x + x * scale, self._y + y * scale) for n, (x, y) in centres.items()}
        self._fields = {
            name: Area(x - across, y - down, x + across, y + down)
            for name, (x, y) in placed.items()
        }
        # Under the last row, where there is paper anyway.
        half, foot = min(self.width / 2 - _BORDER, 90), self.height - 3
        lowest = max(ys)
        last_row = [placed[name][0] for name, (_, y) in centres.items() if y == lowest]
        middle = sum(last_row) / len(last_row)
        middle = min(max(middle, _BORDER + half), self.width - _BORDER - half)
        self._credit = Area(middle - half, foot - _CREDIT, middle + half, foot)
        washes = dict.fromkeys(centres, WHITE) if order.ink_saving else {}
        self._artwork = order.picture_of(BOARD)
        overlay = Overlay(under="<g/>") if self._artwork else Overlay(washes=washes)
        self._parts = board_picture(order.board, overlay, legend=False).parts

    def has_anything_in(self, area: Area) -> bool:
        """Whether an area is worth a sheet of paper."""
        return any(map(area.meets, (self._credit, *self._fields.values())))

    def drawing(self, area: Area | None = None, *, framed: bool = True) -> str:
        """All that shows in an area, with the origin at the board's top left."""
        shown = [name for name, own in self._fields.items() if not area or area.meets(own)]
        fields = "".join(self._parts[name] for name in (*shown, "corners", "names"))
        paper = WHITE if self._order.ink_saving else art.PAPER
        frame = box(2, 2, 10 * self.width - 4, 10 * self.height - 4, paper, art.FAINT_INK, 50)
        credit = self._credit_line() if not area or area.meets(self._credit) else ""
        return (
            f"<defs>{art.DEFINITIONS}</defs>{frame if framed else ''}"
            f'<g transform="translate({10 * self._x} {10 * self._y}) scale({10 * self._scale})">'
            f"{self._art(area)}{fields}</g>{credit}"
        )

    def _art(self, area: Area | None) -> str:
        """The designer's picture, inside the border and above the credit."""
        inside = Area(_BORDER / 2, _BORDER / 2, self.width - _BORDER / 2, self._credit.top)
        if not self._artwork or (area and not area.meets(inside)):
            return ""
        area = area or inside
        left, top = max(area.left, inside.left), max(area.top, inside.top)
        width, height = min(area.right, inside.right) - left, min(area.bottom, inside.bottom) - top
        x, y, across, down = (
            mm / self._scale for mm in (left - self._x, top - self._y, width, height)
        )
        pixels = min(round(_PIXELS_PER_MM * max(width, height)), _MOST_PIXELS)
        return underlay(self._order.board, self._artwork, (x, y, across, down), max(pixels, 1))

    def _credit_line(self) -> str:
        say, board = self._order.say, self._order.board
        left, top, right, bottom = (10 * length for length in self._credit)
        note = " ".join(say.name(board_note(board, self._order.rules)).split())
        note = note if len(note) <= _LONGEST_NOTE else note[:_LONGEST_NOTE] + "…"
        lines = [(say.name(board.name), say("sheet.board")), *([("", note)] if note else [])]
        return fitted_block(lines, (left, top, right - left, bottom - top), 46, art.FAINT_INK)
