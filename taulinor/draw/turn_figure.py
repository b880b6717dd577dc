"""A run of steps as one figure: the board after them, with numbered arrows and their captions."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from html import escape
from itertools import count

from taulinor.board.hexes import Place
from taulinor.draw import art
from taulinor.draw.board import board_picture
from taulinor.draw.card import box
from taulinor.draw.cells import centre
from taulinor.draw.game import ANNOTATION, MARK_WORDS, shoulder, step_overlay
from taulinor.draw.language import AUTHOR
from taulinor.draw.lettering import SERIF, lines_of
from taulinor.draw.overlay import Arrow
from taulinor.language import shipped_text, tr
from taulinor.play.actions import Action
from taulinor.play.notes import notes_on
from taulinor.records.steps import steps_of
from taulinor.records.tree import Node

_BOARD, _WORDS, _MARGIN, _INDENT = 560, 380, 16, 28
_APART = 15  # from the middle of a number on the board to that of its neighbour


def turn_figure(nodes: Sequence[Node]) -> str:
    """The SVG, for successive nodes. It shows nobody's hand."""
    deeds, record = [node for node in nodes if not node.opens_turn], nodes[0].record
    board, height = _board(deeds)
    width, left = _BOARD + _WORDS + 3 * _MARGIN, _BOARD + 2 * _MARGIN
    words, y = "", float(_MARGIN)
    for number, text, size, colour, bold in _captions(deeds):
        indent = _INDENT * (number is not None)
        y += 7
        words += _badge(number, left + 10, y + 0.68 * size) if number else ""
        for line in lines_of(text, (_WORDS - indent) / size):
            y += 1.2 * size
            words += art.text(
                left + indent, y - 0.2 * size, line, size, colour, bold=bold, anchor="start"
            )
    y = max(y, _MARGIN + height) + 6
    credit = tr("Taulinor is a game by {author}.", author=AUTHOR)
    for line in lines_of(
        f"{credit} {notes_on(record.start.board, record.start.rules)}", (width - 2 * _MARGIN) / 11
    ):
        words += art.text(_MARGIN, y := y + 14, line, 11, art.FAINT_INK, anchor="start")
    size_in_units = (
        f'width="{width}" height="{y + _MARGIN:.0f}" viewBox="0 0 {width} {y + _MARGIN:.0f}"'
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" {size_in_units} '
        f'aria-label="{escape(shipped_text(record.title))}" font-family="{SERIF}">'
        f"{box(0, 0, width, y + _MARGIN + 1, '#ffffff')}{board}{words}</svg>"
    )


def _board(deeds: Sequence[Node]) -> tuple[str, float]:
    """The board in its place, and its height."""
    overlay = step_overlay(steps_of(deeds[-1])[0], [e for node in deeds for e in node.events])
    overlay = replace(
        overlay,
        rings={name: ANNOTATION for node in deeds for name in node.highlights},
        arrows=[
            *overlay.arrows,
            *(Arrow(*ends, ANNOTATION) for n in deeds[:-1] for ends in n.arrows),
        ],
        above=[*overlay.above, *_numbers(deeds)],
    )
    picture = board_picture(deeds[0].record.start.board, overlay, legend=False)
    wide, high = (
        float(re.findall(rf' {side}="(\d+)"', picture.opening)[0]) for side in ("width", "height")
    )
    scale = min(_BOARD / wide, 1.3 * _BOARD / high)
    return art.placed(str(picture.svg()), _MARGIN, _MARGIN, scale), scale * high


def _numbers(deeds: Sequence[Node]) -> Iterator[str]:
    """Each at the first of its spots where it covers neither another nor a mark of damage."""
    events = (event for node in deeds for event in node.events)
    marks = (shoulder(str(each.field)) for each in events if each.kind in ("survived", "died"))
    taken = [(x + end, y) for x, y in marks for end in (-6, 6)]  # a mark is two numbers wide
    for number, node in enumerate(deeds, 1):
        if node.action:
            spots = ((x + _APART * n, y) for n in count() for x, y in _spots(node.action))
            spot = next(s for s in spots if all(math.dist(s, other) >= _APART for other in taken))
            taken.append(spot)
            yield _badge(number, *spot, 0.8)


def _spots(action: Action) -> list[tuple[float, float]]:
    """At the edge of the field that a card is played on, or on either side of an arrow's middle."""
    x, y = centre(Place.named(action.target))
    if action.plays_card:
        return [(x - 17, y - 18), (x - 21, y - 14)]
    from_x, from_y = centre(Place.named(action.subject))
    # The upper side first, since a warrior's numbers are at its foot.
    up = math.copysign(11 / math.hypot(x - from_x, y - from_y), from_x - x)
    middle_x, middle_y = (x + from_x) / 2, (y + from_y) / 2
    return [(middle_x + (from_y - y) * s, middle_y + (x - from_x) * s) for s in (up, -up)]


def _badge(number: int, x: float, y: float, scale: float = 1) -> str:
    disc = f'<circle r="9" fill="{art.INK}" stroke="#fff" stroke-width="1.4"/>'
    face = disc + art.text(0, 4, number, 12, "#ffffff", bold=True)
    return art.placed(f'<g data-number="{number}">{face}</g>', x, y, scale)


def _captions(deeds: Sequence[Node]) -> Iterator[tuple[int | None, str, float, str, bool]]:
    """Paragraphs, each with its number (0 if it only lies under one), size, colour and boldness."""
    record, turn = deeds[0].record, ""
    if record.title:
        yield None, shipped_text(record.title), 21, art.INK, True
    for number, node in enumerate(deeds, 1):
        nation = record.start.seats[node.position["turn"]]
        if turn != (
            turn := tr("Round {round}, {nation}", round=node.position["round"], nation=nation)
        ):
            yield None, turn, 16, art.FAINT_INK, True
        mark = f" ({MARK_WORDS[node.mark]})" if node.mark else ""
        yield number, " ".join(steps_of(node)[0].sentences()) + mark, 15, art.INK, False
        for comment in shipped_text(node.comment).splitlines():
            yield 0, comment, 14, art.FAINT_INK, False
