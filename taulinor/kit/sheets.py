"""Pages of true-size pieces. Places are in millimetres, and drawings in tenths of one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from taulinor.draw import art
from taulinor.draw.card import sheet
from taulinor.kit.order import Order

MARGIN = 8.0  # that home printers leave blank
FOOT = 16.0  # the bottom margin, with the caption and the ruler


class Piece(NamedTuple):
    """An SVG on a page."""

    svg: str
    x: float
    y: float
    width: float
    height: float


@dataclass(frozen=True)
class Sheet:
    """One page. A `caption` goes at its foot, beside a ruler."""

    size: tuple[float, float]
    pieces: Sequence[Piece]
    caption: str = ""


def drawn(content: str, x: float, y: float, width: float, height: float) -> Piece:
    """A piece from a drawing whose origin is its top left."""
    return Piece(sheet(10 * width, 10 * height, content), x, y, width, height)


def stroke(path: str, colour: str = art.INK, thickness: float = 2, dashes: str = "none") -> str:
    """A line to cut, or to measure by."""
    return (
        f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{thickness:g}" '
        f'stroke-dasharray="{dashes}"/>'
    )


def upright(markup: str, x: float, y: float) -> str:
    """Words that run up the page."""
    return f'<g transform="translate({x:g} {y:g}) rotate(-90)">{markup}</g>'


def icon(drawing: str, across: float) -> str:
    """An SVG of a drawing that is centred on the origin, and may use the board's symbols."""
    content = f"<defs>{art.DEFINITIONS}</defs>{art.placed(drawing, across / 2, across / 2)}"
    return sheet(across, across, content)


def numbered(order: Order, part: str, sheets: Sequence[Sheet]) -> list[Sheet]:
    """The sheets with captions such as "Tokens, sheet 1 of 3"."""
    say, count = order.say, len(sheets)
    return [
        replace(one, caption=say("sheet.numbered", part=say(f"part.{part}"), number=n, count=count))
        for n, one in enumerate(sheets, 1)
    ]
