"""One hexagon of the picture, and where it lies."""

import math
from functools import lru_cache
from html import escape

from taulinor.board.field import Field
from taulinor.board.hexes import Place
from taulinor.draw import art
from taulinor.language import tr
from taulinor.terrain import TERRAINS

RADIUS = 32.0
HALF_WIDTH = RADIUS * math.sqrt(3) / 2
ROW_HEIGHT = 1.5 * RADIUS

# Edge d, which faces DIRECTIONS[d], runs from VERTICES[d] to the next.
VERTICES = tuple(
    (RADIUS * math.cos(angle), RADIUS * math.sin(angle))
    for angle in (math.radians(60 * vertex - 30) for vertex in range(6))
)
HEXAGON = "M" + " ".join(f"{x:.1f},{y:.1f}" for x, y in VERTICES) + "z"
_HALO = f'stroke="{art.PAPER}" stroke-width="2" stroke-linejoin="round" paint-order="stroke"'

# By how many drawings share the field: their size, and their centres.
_ARRANGEMENTS: dict[int, tuple[float, list[tuple[float, float]]]] = {
    1: (1.0, [(0, -4)]),
    2: (0.76, [(-11.5, -7), (12.5, 1)]),
    3: (0.62, [(0, -16), (-12, 3), (12, 3)]),
    4: (0.54, [(-11, -12), (11, -12), (-11, 6), (11, 6)]),
    5: (0.44, [(-9, -14), (9, -14), (-17, 4), (0, 4), (17, 4)]),
}


def centre(place: Place) -> tuple[float, float]:
    """The middle of a place, with a1 at the origin."""
    return place.across * HALF_WIDTH, place.row * ROW_HEIGHT


def cell(
    place: Place,
    field: Field | None,
    *,
    wash: str = "",
    covered: bool = False,
    label: str = "",
    remark: str = "",
    owner: str = "",
    see_through: bool = False,
) -> str:
    """A field with its name, or the outline of a gap. A `wash` tints the ground. On a `covered`
    field the drawings shrink to the top, to make room for a warrior or a number. A corner
    takes the colour of its `owner`, if it has one. `label` and `remark` show on hovering."""
    x, y = centre(place)
    if field is None:
        face = (
            f'<path d="{HEXAGON}" transform="scale(.88)" fill="{art.PAPER}" stroke="#d9cfb8" '
            f'stroke-dasharray="4 4" fill-opacity="{0.1 if see_through else 1}"/>'
        )
    else:
        name = art.text(0, 26 if covered else 23.5, place.name, 9.5, "#574c3e")
        if see_through:  # the picture beneath may be dark
            name = f"<g {_HALO}>{name}</g>"
        face = field_face(field, wash, covered, owner, see_through) + name
    holds = field.describe() if field else tr("no field")
    says = f"{label or place.name}: {holds}. {remark}".strip()
    return (
        f'<g data-field="{place.name}" aria-label="{escape(says)}" '
        f'transform="translate({x:.1f} {y:.1f})">{face}</g>'
    )


def place_name(place: Place, name: str) -> str:
    """The designer's name for a field, across its foot."""
    words = art.text(0, 14, name, min(10.5, 150 / len(name)), bold=True)
    return art.placed(
        f'<g {_HALO} font-style="italic" pointer-events="none">{words}</g>', *centre(place)
    )


@lru_cache(maxsize=2048)
def field_face(
    field: Field, wash: str = "", covered: bool = False, owner: str = "", see_through: bool = False
) -> str:
    """The hexagon and its drawings, centred on the origin."""
    ground = TERRAINS[field.terrain].colour
    drawings = [art.symbol(field.terrain)] if field.terrain != "plain" else []
    if field.corner:
        colour = owner or art.CORNER_COLOURS[field.corner]
        ground = art.mixed(art.mixed(ground, "#ffffff", 0.5), colour, 0.26)
        if not covered:
            drawings.append(art.text(0, 8, field.corner, 16, colour, bold=True))
    elif field.power and field.terrain == "plain":
        ground = "#e2d7ef"
    drawings += [art.symbol(mark) for mark in ("house", "power") if getattr(field, mark)]
    if field.gold:
        drawings.append(art.coin(field.gold))
    if wash:
        ground = art.mixed(ground, wash, 0.8)
    face = f'<path d="{HEXAGON}" fill="{ground}" stroke="#a39578" stroke-width="1.1"/>'
    if see_through:
        opacity = 0.45 if drawings or wash else 0.1
        face = f'<path d="{HEXAGON}" fill="{ground}" fill-opacity="{opacity}" '
        face += f'stroke="{art.INK}" stroke-width=".8"/>'
    if not drawings:
        return face
    scale, centres = _ARRANGEMENTS[len(drawings)]
    if covered:
        across = [13.0 * (index - (len(drawings) - 1) / 2) for index in range(len(drawings))]
        scale, centres = 0.46, [(x, -24.5 + 0.4 * abs(x)) for x in across]
    return face + "".join(
        art.placed(drawing, x, y, scale) for drawing, (x, y) in zip(drawings, centres, strict=True)
    )
