"""New boards, and growing or trimming an edge.

All of it works in rows and half-hexes across, in which a field keeps its neighbours wherever the
board is shifted. Field names are given afresh at the end.
"""

import dataclasses
from contextlib import suppress

from taulinor.board.field import CORNERS, Field
from taulinor.board.file import Rows, drawn_offsets
from taulinor.board.hexes import Place
from taulinor.board.model import Board
from taulinor.errors import TaulinorError, collected_warnings, located
from taulinor.files.arguments import public
from taulinor.files.values import Choice, Whole
from taulinor.language import Message, tr

_NEW = {
    "rectangle": Message("New rectangle"),
    "hexagon": Message("New hexagon"),
    "rhombus": Message("New rhombus"),
}
SHAPES = tuple(_NEW)
EDGES = ("top", "bottom", "left", "right")
SMALLEST, LARGEST = 5, 60

_Cells = dict[tuple[int, int], Field]


@public
def new_board(shape: str = "rectangle", width: int = 9, height: int = 9) -> Board:
    """Bare plains with four corners. `width` counts the fields of the longest row."""
    with located("shape"):
        shape = Choice(SHAPES)(shape)
    with located("width"):
        width = Whole(SMALLEST, LARGEST)(width)
    with located("height"):
        height = Whole(SMALLEST, LARGEST)(height)
    cells: _Cells = {}
    for row in range(height):
        indent = {"rectangle": row % 2, "hexagon": abs(row - height // 2), "rhombus": row}[shape]
        length = width if shape == "rhombus" else width - indent
        if length < 4:
            raise TaulinorError(
                tr(
                    "A hexagon of {height} rows needs a width of {width}.",
                    height=height,
                    width=height // 2 + 4,
                )
            )
        cells |= {(row, indent + 2 * column): Field() for column in range(length)}
    for corner in CORNERS:
        _mark_corner(cells, corner, height)
    return Board(_rows(cells), _NEW[shape]())


def _mark_corner(cells: _Cells, corner: str, height: int) -> None:
    """The two outermost fields of the first two rows from that corner."""
    for row in (0, 1) if corner[0] == "N" else (height - 1, height - 2):
        for cell in sorted((c for c in cells if c[0] == row), reverse=corner[1] == "E")[:2]:
            cells[cell] = Field(corner=corner)


def grow(board: Board, edge: str) -> Board:
    """The board with a line of plains added along one edge."""
    cells = _cells(board)
    if not cells:
        return dataclasses.replace(board, rows=((Field(),),))
    rim = _rim(cells, edge)
    if edge in ("left", "right"):
        added = [(row, across + (2 if edge == "right" else -2)) for row, across in rim]
    else:
        left, right = min(across for _, across in cells), max(across for _, across in cells)
        down = 1 if edge == "bottom" else -1
        added = [(row + down, across + side) for row, across in rim for side in (-1, 1)]
        added = [cell for cell in added if left <= cell[1] <= right] or added[-1:]
    return _relaid(board, cells | dict.fromkeys(added, Field()))


def trim(board: Board, edge: str) -> Board:
    """The board without the fields along one edge."""
    cells = _cells(board)
    for cell in _rim(cells, edge):
        del cells[cell]
    if not cells:
        raise TaulinorError(tr("Trimming that edge would leave no fields."))
    return _relaid(board, cells)


def as_drawn(board: Board) -> Board | None:
    """The board that the indentation of its typed map shows, if that is another one. Once the
    outline has been edited, the drawing no longer counts."""
    offsets = drawn_offsets(board._drawing)
    if not board.places or all(offset == row % 2 for row, offset in enumerate(offsets)):
        return None
    with collected_warnings():
        if Board.from_map(board._drawing).hexes.keys() != board.hexes.keys():
            return None
    moved = {at: (at.row, offsets[at.row] + 2 * at.column) for at in board.all_places}
    cells = {moved[at]: field for at, field in board.all_places.items()}
    with suppress(TaulinorError):  # slanted, it may be past the limits
        return dataclasses.replace(_relaid(board, cells, moved), _drawing="")
    return None


def _cells(board: Board) -> _Cells:
    return {(place.row, place.across): field for place, field in board.all_places.items()}


def _relaid(
    board: Board, cells: _Cells, moved: dict[Place, tuple[int, int]] | None = None
) -> Board:
    """The board with these cells. Names stay with their fields, which may have `moved`."""
    moved, now = moved or {at: (at.row, at.across) for at in board.all_places}, _places(cells)
    was = {moved[Place.named(name)]: given for name, given in board.names.items()}
    names = tuple((now[cell].name, given) for cell, given in was.items() if cell in now)
    return dataclasses.replace(board, rows=_rows(cells), _names=names)


def _rim(cells: _Cells, edge: str) -> list[tuple[int, int]]:
    with located("edge"):
        Choice(EDGES)(edge)
    ordered = sorted(cells, reverse=edge in ("left", "top"))
    if edge in ("left", "right"):
        return list({row: (row, across) for row, across in ordered}.values())
    return [cell for cell in ordered if cell[0] == ordered[-1][0]]


def _places(cells: _Cells) -> dict[tuple[int, int], Place]:
    top, (some_row, some_across) = min(cells)[0], min(cells)
    left = min(across for _, across in cells)
    left -= (some_across - left + some_row - top) % 2  # the first row must start on a whole hex
    return {(row, across): Place.at(row - top, across - left) for row, across in cells}


def _rows(cells: _Cells) -> Rows:
    places = {place: cells[cell] for cell, place in _places(cells).items()}
    columns = range(max(place.column for place in places) + 1)
    rows = range(max(place.row for place in places) + 1)
    return tuple(tuple(places.get(Place(row, column)) for column in columns) for row in rows)
