"""A few scores as dots on one axis: small enough for a side panel, and in need of no script."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from taulinor.draw import art
from taulinor.draw.controls import Content, element, html, words
from taulinor.language import numeral
from taulinor.words import plus_minus

_LEAST_REACH = 0.1


class Mark(NamedTuple):
    """A share, and how far it may be off. `more` goes after the figure. While the style variable
    `would_be` has a percentage, a second dot and figure show it."""

    label: str
    value: float
    half: float
    colour: str = art.FAINT_INK
    more: Content = None
    would_be: str = ""


def scale(
    marks: Sequence[Mark], axis: str, even: float | None = None, margin: float = 0.0
) -> Markup:
    """The axis has `even` in its middle, within a green band; without that it starts at 0."""
    middle = even or 0.0
    furthest = max(abs(mark.value - middle) + mark.half for mark in marks)
    reach = math.ceil(20 * max(furthest, _LEAST_REACH)) / 20
    low, high = (
        (0.0, min(math.ceil(10 * reach) / 10, 1.0))
        if even is None
        else (max(even - reach, 0), min(even + reach, 1))
    )

    def across(share: float) -> str:
        return f"{4 + 92 * min(max((share - low) / (high - low), 0), 1):.1f}%"

    def stroke(left: float, right: float, style: str) -> str:
        return f'<line x1="{across(left)}" x2="{across(right)}" y1="9" y2="9" {style}/>'

    ground = stroke(low, high, 'stroke="#888" opacity=".4"')
    if even is not None:
        ground += stroke(
            even - margin, even + margin, 'stroke="#5fa85f" stroke-width="18" opacity=".3"'
        )
    rows = []
    for mark in marks:
        bar = stroke(
            mark.value - mark.half, mark.value + mark.half, 'stroke="currentColor" stroke-width="2"'
        )
        paint = f'fill="{mark.colour}" stroke="currentColor"'
        dot = f'<circle cx="{across(mark.value)}" cy="9" r="4.5" {paint}/>'
        figure = (
            element("b", numeral(mark.value, ".0%")),
            words(f" {plus_minus(mark.half)}", "tl-soft"),
        )
        more, style = mark.more, ""
        if mark.would_be:
            dot += '<path class="tl-would-be" d="M0 2.5 6.5 9 0 15.5-6.5 9z"/>'
            more = element("span", more, "tl-would-be")
            style = f"--to:var(--{mark.would_be},-1);--low:{100 * low:.0f};--high:{100 * high:.0f}"
        cells = mark.label, Markup(f"<svg>{ground}{bar}{dot}</svg>"), [figure, more]
        row = html(element("td", cell) for cell in cells)
        rows.append(
            Markup('<tr data-label="{}" data-score="{}"{}>{}</tr>').format(
                mark.label, mark.value, Markup(' style="{}"').format(style) if style else "", row
            )
        )
    ticks = "".join(
        f'<text x="{across(share)}" y="13" text-anchor="middle">{numeral(share, ".0%")}</text>'
        for share in (low, (low + high) / 2 if even is None else even, high)
    )
    foot = (
        element("td", cell)
        for cell in (None, Markup(f"<svg>{ticks}</svg>"), words(axis, "tl-soft"))
    )
    return element("table", [rows, element("tr", foot)], "tl-scores")
