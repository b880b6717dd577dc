"""The picture of a board, in parts, so that a widget can resend only what changed."""

import textwrap
from dataclasses import dataclass

from markupsafe import Markup, escape

from taulinor.board.field import Field
from taulinor.board.hexes import DIRECTIONS, Place
from taulinor.board.model import Board
from taulinor.draw import art
from taulinor.draw.cells import (
    HALF_WIDTH,
    RADIUS,
    ROW_HEIGHT,
    VERTICES,
    cell,
    centre,
    field_face,
    place_name,
)
from taulinor.draw.controls import image
from taulinor.draw.overlay import Overlay
from taulinor.language import Message, shipped_text
from taulinor.pictures.folder import Artwork
from taulinor.pictures.framing import Box
from taulinor.terrain import PLAIN, TERRAINS
from taulinor.words import capitalised

_MARGIN = 10.0
_DEFAULT_WIDTH = 520.0
_LEGEND = (
    *((Field(terrain), each.word) for terrain, each in TERRAINS.items() if terrain != PLAIN),
    (Field(house=True), Message("House")),
    (Field(gold=2), Message("Gold")),
    (Field(power=True), Message("Power")),
    (Field(corner="NW"), Message("Corner")),
)


@dataclass(frozen=True)
class Picture:
    """An SVG as its opening, which holds the size and background, and named parts in order."""

    opening: str
    parts: dict[str, str]

    def svg(self) -> Markup:
        """The whole picture."""
        parts = "".join(f'<g data-part="{key}">{part}</g>' for key, part in self.parts.items())
        return Markup(f"{self.opening}{parts}</svg>")

    def thumbnail(self) -> Markup:
        """The picture as an image, whose fields take no clicks."""
        return image(self.svg().encode(), "image/svg+xml")


def board_svg(board: Board, overlay: Overlay | None = None) -> Markup:
    """The board with its name, a legend and its note."""
    return board_picture(board, overlay, title=True).svg()


def board_picture(
    board: Board,
    overlay: Overlay | None = None,
    *,
    title: bool = False,
    legend: bool = True,
    gaps: bool = False,
) -> Picture:
    """The board on its own paper, so that it reads in any theme. `gaps` shows the empty places."""
    overlay = overlay or Overlay()
    places = list(board.all_places)
    if gaps:
        places = [Place(row, col) for row in range(board.height) for col in range(board.width)]
    parts = {place.name: field_part(board, place, overlay) for place in places}
    parts["corners"] = _corner_outlines(board, art.CORNER_COLOURS | dict(overlay.owners))
    parts["names"] = "".join(place_name(Place.named(n), given) for n, given in board.names.items())
    parts |= {name: "".join(layer) for name, layer in overlay.layers().items()}

    xs, ys = zip(*map(centre, places or [Place(0, 0)]), strict=True)
    board_width = max(xs) - min(xs) + 2 * (HALF_WIDTH + _MARGIN)
    width = max(board_width, 400.0 if legend else 0.0)
    left, top = (min(xs) + max(xs) - width) / 2, min(ys) - RADIUS - _MARGIN
    bottom = max(ys) + RADIUS + _MARGIN
    scale = width / _DEFAULT_WIDTH  # words grow with the board, to stay legible when it is fitted
    if title:
        top -= 0.6 * ROW_HEIGHT * scale
        size = min(18.0, 820 / max(len(board.name), 1))
        heading = art.text(_DEFAULT_WIDTH / 2, 26, board.name, size, bold=True)
        parts["title"] = art.placed(heading, left, top, scale)
    if legend:
        footer, footer_height = _footer(board)
        parts["legend"] = art.placed(footer, left, bottom, scale)
        bottom += footer_height * scale
    height, shown = bottom - top, min(1.0, 900 / width)
    box = f'x="{left:.1f}" y="{top:.1f}" width="{width:.1f}" height="{height:.1f}"'
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="{escape(board.name)}" '
        f'viewBox="{left:.1f} {top:.1f} {width:.1f} {height:.1f}" width="{width * shown:.0f}" '
        f'height="{height * shown:.0f}" font-family="{art.FONT}">'
        f"<defs>{art.DEFINITIONS}{overlay.definitions}</defs>"
        f'<rect {box} rx="10" fill="{art.PAPER}"/>{overlay.under}'
    )
    return Picture(opening, parts)


def extent_of(board: Board) -> Box:
    """The rectangle around all of a board's rows and columns."""
    return (
        -HALF_WIDTH,
        -RADIUS,
        (2 * board.width + 1) * HALF_WIDTH,
        (board.height - 1) * ROW_HEIGHT + 2 * RADIUS,
    )


def underlay(board: Board, artwork: Artwork, box: Box | None = None, pixels: int = 1_000) -> str:
    """The designer's picture where it lies under the board, or under a box of it."""
    from taulinor.pictures.cropping import board_crop  # slow to import

    left, top, _, height = extent = extent_of(board)
    right = max((centre(place)[0] for place in board.all_places), default=0) + HALF_WIDTH
    return board_crop(
        artwork, extent, 2 * HALF_WIDTH, box or (left, top, right - left, height), pixels
    )


def field_part(board: Board, place: Place, overlay: Overlay) -> str:
    """One field, with what lies over it."""
    name = place.name
    wash, covered = overlay.washes.get(name, ""), overlay.covers(name)
    field, remark = board.all_places.get(place), overlay.remarks.get(name, "")
    owner = overlay.owners.get(field.corner, "") if field and field.corner else ""
    part = cell(
        place,
        field,
        wash=wash,
        covered=covered,
        label=board.label(name),
        remark=remark,
        owner=owner,
        see_through=bool(overlay.under),
    )
    label = overlay.on_field(name)
    return part + art.placed(label, *centre(place)) if label else part


def _corner_outlines(board: Board, colours: dict[str, str]) -> str:
    outlines = []
    for corner, names in board.corners.items():
        places, edges = [Place.named(name) for name in names], []
        for place in places:
            x, y = centre(place)
            for side, direction in enumerate(DIRECTIONS):
                neighbour = board.places.get(place.step(direction))
                if not neighbour or neighbour.corner != corner:
                    ends = (VERTICES[side], VERTICES[(side + 1) % 6])
                    edges.append("M" + " ".join(f"{x + dx:.1f},{y + dy:.1f}" for dx, dy in ends))
        outlines.append(
            f'<path d="{"".join(edges)}" stroke="{colours[corner]}" stroke-width="3" '
            'stroke-linecap="round" fill="none"/>'
        )
    return "".join(outlines)


def legend_of(board: Board) -> list[tuple[Field, Message]]:
    """A field of each kind, with its meaning. Water is listed only if there is some."""
    return [each for each in _LEGEND if each[0].is_land or each[0] in board.hexes.values()]


def _footer(board: Board) -> tuple[str, float]:
    """The legend and the board's note, for a picture of the usual width, and their height."""
    markup, x = "", 34.0
    for field, word in legend_of(board):
        meaning = capitalised(word)
        markup += art.placed(field_face(field), x, 12, 0.42)
        markup += art.text(x + 15, 16, meaning, 11.5, anchor="start")
        x += 44 + 6.2 * len(meaning)
    markup = art.placed(markup, 0, 0, min(_DEFAULT_WIDTH / x, 1.0))
    lines = textwrap.wrap(shipped_text(board.note), 88, max_lines=3, placeholder=" …")
    for number, line in enumerate(lines):
        markup += art.text(_DEFAULT_WIDTH / 2, 42 + 14 * number, line, 10.5, art.FAINT_INK)
    return markup, 35 + 14 * len(lines)
