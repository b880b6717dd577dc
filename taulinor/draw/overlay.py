"""What can be laid over a board: tints, numbers, rings, tokens and arrows."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from taulinor.board.hexes import Place
from taulinor.draw import art
from taulinor.draw.cells import HEXAGON, centre

HIGHLIGHT = "#d92d20"


class Arrow(NamedTuple):
    """From one field to another."""

    origin: str
    target: str
    colour: str = art.INK


class Token(NamedTuple):
    """A warrior: the number on its token, and a few letters for its card."""

    number: int
    letters: str
    colour: str
    wounds: int = 0


@dataclass(frozen=True)
class Overlay:
    """Marks by field name. Colours are #rrggbb."""

    washes: Mapping[str, str] = field(default_factory=dict)
    labels: Mapping[str, str] = field(default_factory=dict)
    rings: Mapping[str, str] = field(default_factory=dict)
    tokens: Mapping[str, Token] = field(default_factory=dict)
    arrows: Sequence[Arrow] = ()
    remarks: Mapping[str, str] = field(default_factory=dict)  # shown when the field is hovered

    def covers(self, name: str) -> bool:
        """Whether something takes up the middle of the field."""
        return name in self.labels or name in self.tokens

    def on_field(self, name: str) -> str:
        """The field's token or label, centred on the origin."""
        label = self.labels.get(name, "")
        if name not in self.tokens:
            return art.text(0, 9, label, 17 if len(label) < 4 else 12, bold=True) if label else ""
        damage = _badge(-17, 8, label, art.INK) if label else ""
        return art.placed(token(self.tokens[name]) + damage, 0, -2.5)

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


def token(warrior: Token) -> str:
    """A warrior's token, centred just below the origin."""
    ink = art.readable_on(warrior.colour)
    return (
        f'<circle cy="3.5" r="16" fill="{art.INK}" opacity=".45"/>'
        f'<circle cy="1.5" r="15.5" fill="{warrior.colour}" stroke="#fff" stroke-width="1.6"/>'
        + art.text(0, 2.5, warrior.number, 15, ink, bold=True)
        + art.text(0, 11.5, warrior.letters, 8.5, ink, bold=True)
        + (_badge(17, 8, f"−{warrior.wounds}", "#a3120a") if warrior.wounds else "")
    )


def _badge(x: float, y: float, words: str, colour: str) -> str:
    disc = f'<circle cx="{x}" cy="{y}" r="8.5" fill="#fff" stroke="{colour}" stroke-width="1.5"/>'
    return disc + art.text(x, y + 3.7, words, 10.5, colour, bold=True)


def _arrow(arrow: Arrow) -> str:
    (x, y), (to_x, to_y) = centre(Place.named(arrow.origin)), centre(Place.named(arrow.target))
    tip = math.hypot(to_x - x, to_y - y) - 13
    angle = math.degrees(math.atan2(to_y - y, to_x - x))
    return (
        f'<path transform="translate({x:.1f} {y:.1f}) rotate({angle:.1f})" '
        f'd="M13-2.8H{tip - 12:.1f}V-8L{tip:.1f} 0 {tip - 12:.1f} 8V2.8H13z" '
        f'fill="{arrow.colour}" stroke="#fff" stroke-width="1.2" opacity=".9" '
        f'data-arrow="{arrow.origin} {arrow.target}"/>'
    )
