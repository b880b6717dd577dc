"""What can be laid over a board: tints, numbers, rings, warriors and arrows."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from taulinor.board.hexes import Place
from taulinor.draw import art
from taulinor.draw.cells import HEXAGON, centre

HIGHLIGHT, OPEN = "#d92d20", "#1f6fc5"


class Arrow(NamedTuple):
    """From one field to another. A greater `size` suits a small picture."""

    origin: str
    target: str
    colour: str = art.INK
    size: float = 1


@dataclass(frozen=True)
class Overlay:
    """Marks by field name. Colours are #rrggbb."""

    washes: Mapping[str, str] = field(default_factory=dict)
    labels: Mapping[str, str] = field(default_factory=dict)
    rings: Mapping[str, str] = field(default_factory=dict)
    arrows: Sequence[Arrow] = ()
    remarks: Mapping[str, str] = field(default_factory=dict)  # shown when the field is hovered
    pieces: Mapping[str, str] = field(default_factory=dict)  # SVG, each centred on the origin
    above: Sequence[str] = ()  # SVG that lies over all else
    definitions: str = ""  # what `pieces` and `above` use
    owners: Mapping[str, str] = field(default_factory=dict)  # a colour by corner
    under: str = ""  # SVG that shows through the fields

    def covers(self, name: str) -> bool:
        """Whether something takes up the middle of the field."""
        return name in self.labels or name in self.pieces

    def on_field(self, name: str) -> str:
        """The field's label, centred on the origin."""
        label = self.labels.get(name, "")
        return art.text(0, 9, label, 17 if len(label) < 4 else 12, bold=True) if label else ""

    def layers(self) -> dict[str, list[str]]:
        """All that lies above the fields, from the lowest layer to the highest."""
        pieces = [
            art.placed(piece, *centre(Place.named(name))) for name, piece in self.pieces.items()
        ]
        return {"pieces": pieces, "marks": [self.on_top()], "above": list(self.above)}

    def on_top(self) -> str:
        """Rings and arrows, which must not be hidden by neighbouring fields."""
        rings = (
            art.placed(
                f'<path d="{HEXAGON}" fill="none" stroke="{colour}" stroke-width="4" '
                f'stroke-linejoin="round" data-ring="{name}"/>',
                *centre(Place.named(name)),
                0.92,
            )
            for name, colour in self.rings.items()
        )
        return "".join((*rings, *map(_arrow, self.arrows)))


def _arrow(arrow: Arrow) -> str:
    (x, y), (to_x, to_y) = centre(Place.named(arrow.origin)), centre(Place.named(arrow.target))
    start = 16 / arrow.size**3
    tip = math.hypot(to_x - x, to_y - y) / arrow.size - start
    angle = math.degrees(math.atan2(to_y - y, to_x - x))
    larger = f" scale({arrow.size:g})" * (arrow.size != 1)
    return (
        f'<path transform="translate({x:.1f} {y:.1f}) rotate({angle:.1f}){larger}" '
        f'd="M{start:g}-2.6H{tip - 11:.1f}V-7L{tip:.1f} 0 {tip - 11:.1f} 7V2.6H{start:g}z" '
        f'fill="{arrow.colour}" stroke="#fff" stroke-width="1.2" opacity=".9" '
        f'data-arrow="{arrow.origin} {arrow.target}"/>'
    )
