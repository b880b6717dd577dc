"""The brush's preview, as a layer over the board: on each field, what a click there would do."""

from collections.abc import Mapping
from html import escape

from markupsafe import Markup

from taulinor.board.field import CORNERS, Field, opposite
from taulinor.board.hexes import Place
from taulinor.board.model import Board
from taulinor.draw import art
from taulinor.draw.cells import HEXAGON, centre
from taulinor.draw.controls import element, html, words
from taulinor.experiments.preview.advice import Click, Shift
from taulinor.language import Message, tr
from taulinor.studies.tables import TABLES
from taulinor.words import listed, plus_minus

_NEARER, _STAR = "#17663a", "#f7cb45"
_FULL_TINT = 0.12  # the least change at which a field has its deepest colour
_TURNS = dict(zip(CORNERS, (-90, 0, 90, 180), strict=True))
_ARROW = "M-3.2 3.2 3.2-3.2M-1.4-3.4H3.4V1.4"
_STAR_SHAPE = "M0-11 3.5-4.9 10.5-3.4 5.7 1.9 6.5 8.9 0 6-6.5 8.9-5.7 1.9-10.5-3.4-3.5-4.9z"
_AT = {
    "duel": Message("in duels"),
    "across": Message("in duels across the board"),
    "teams": Message("with two teams"),
    "three": Message("with three players"),
    "four": Message("with four players"),
}
_EFFECTS = {  # by whether it is rough, and whether it helps
    (False, True): Message("helps {who} by {points:.0f} {doubt} points {table}"),
    (False, False): Message("hurts {who} by {points:.0f} {doubt} points {table}"),
    (True, True): Message("probably helps {who} by {points:.0f} {doubt} points {table}"),
    (True, False): Message("probably hurts {who} by {points:.0f} {doubt} points {table}"),
}
_WAYS = {1: Message("That is nearer to fair."), -1: Message("That is further from fair."), 0: ""}


def preview_layer(board: Board, clicks: Mapping[str, Click]) -> str:
    """Each mark carries its sentence, and where the scores would move, for the page to show while
    its field is hovered."""
    changes = (abs(shift.change) for click in clicks.values() for shift in click.shifts.values())
    marks, largest = [], max([_FULL_TINT, *changes])
    for name, click in clicks.items():
        moves = "".join(
            f"--{table}-{corner}:{100 * score:.0f};"
            for table, shift in click.shown
            for corner, score in shift.scores.items()
        )
        x, y = centre(Place.named(name))
        mark = _mark(click, board.hexes[name] == Field(), largest)
        marks.append(
            f'<g data-about="{name}" data-says="{escape(sentence(click))}" data-moves="{moves}" '
            f'transform="translate({x:.1f} {y:.1f})">{mark}</g>'
        )
    return "".join(marks)


def sentence(click: Click) -> str:
    """What one click would do."""
    if not click.is_known:
        return tr("What the brush would do here is not known yet.")
    if not (clear := [_effect(*each) for each in click.shown]):
        table, shift = next(iter(click.shifts.items()))
        reach = 100 * (abs(shift.change) + shift.luck)
        return tr(
            "A click here has no clear effect: at most {reach:.0f} points {at}.",
            reach=reach,
            at=_AT[table],
        )
    best = tr("It is this brush's number {rank} choice.", rank=click.rank) if click.rank else ""
    return " ".join(
        filter(
            None, (tr("A click here {clear}.", clear=listed(clear)), str(_WAYS[click.way]), best)
        )
    )


def headline(board: Board, clicks: Mapping[str, Click], is_final: bool) -> str:
    """Where to click, if anywhere. The design's scores may not be final yet."""
    if best := [name for name, each in clicks.items() if each.rank == 1]:
        shifts = (_effect(*each) for each in clicks[best[0]].shown)
        return tr(
            "Try this brush on {board}: it {shifts}.",
            board=board.label(best[0]),
            shifts=listed(shifts),
        )
    if not clicks:
        return tr("No click of this brush would change the board.")
    return (
        tr("No click of this brush is shown to make the corners fairer.")
        if is_final
        else tr("No click of this brush is yet shown to make the corners fairer.")
    )


def key() -> Markup:
    """What the marks mean."""
    shift = Shift({}, "NW", 0.05, 0)
    marks = {
        tr("NW gains 5 points; nearer to fair"): _badge("", shift, 1),
        tr("SE loses 5; not nearer"): _badge("", shift._replace(corner="SE", change=-0.05), -1),
        tr("perhaps; it is still rough"): _badge("", shift._replace(luck=0.08), 0),
        tr("the best clicks"): _star(1),
        tr("no clear effect"): _mark(Click({"": shift._replace(change=0)}), True),
        tr("not known yet"): _mark(Click({}), True),
    }
    return html(
        element("div", [Markup(f'<svg viewBox="-21 -11 42 22">{mark}</svg>'), words(meaning)])
        for meaning, mark in marks.items()
    )


def _effect(table: str, shift: Shift) -> str:
    who = f"{shift.corner}–{opposite(shift.corner)}" if TABLES[table].teams else shift.corner
    return _EFFECTS[shift.is_rough, shift.change > 0](
        who=who, points=100 * abs(shift.change), doubt=plus_minus(shift.luck), table=_AT[table]
    )


def _mark(click: Click, is_bare: bool, largest: float = _FULL_TINT) -> str:
    """On a field that holds something, it keeps to the top."""
    if not click.is_known:
        return art.text(0, 4 if is_bare else -19, "?", 12, "#8d826f")
    if not click.shown:
        return f'<circle cy="{0 if is_bare else -24}" r="2.2" fill="#8d826f"/>'
    table, shift = click.shown[0]
    colour = art.CORNER_COLOURS[shift.corner] if shift.change > 0 else art.INK
    depth = (0.24 if shift.change > 0 else 0.14) * abs(shift.change) / largest * is_bare
    tint = f'<path d="{HEXAGON}" fill="{colour}" opacity="{depth:.2f}"/>' if depth else ""
    badge = art.placed(_badge(table, shift, click.way), 0, *((-1, 1) if is_bare else (-22, 0.78)))
    badge = f"<g>{badge}</g>"  # which the flat-topped view turns upright
    if not click.rank:
        return tint + badge
    ring = f'<path d="{HEXAGON}" transform="scale(.94)" fill="none" stroke="{_NEARER}" '
    return f'{tint}{ring}stroke-width="3"/>{badge}<g>{art.placed(_star(click.rank), 20, 13)}</g>'


def _badge(table: str, shift: Shift, way: int) -> str:
    """An arrow towards the corner, or along the team's diagonal, and the points. It is solid if
    that is nearer to fair."""
    ground, ink = (_NEARER, "#ffffff") if way > 0 else (art.PAPER, art.INK)
    arrow = _ARROW + "M1.4 3.4H-3.4V-1.4" * (table in TABLES and TABLES[table].teams)
    points = f"{100 * shift.change:+.0f}".replace("-", "−")
    dashes = f' stroke="{ink}" stroke-dasharray="3 2"' * shift.is_rough
    return (
        f'<rect x="-19" y="-8.5" width="38" height="17" rx="8.5" fill="{ground}"{dashes} '
        f'opacity="{1 if way > 0 else 0.75}"/><g transform="translate(-11 0)"><path d="{arrow}" '
        f'fill="none" stroke="{ink}" stroke-width="1.6" '
        f'transform="rotate({_TURNS[shift.corner]})"/></g>'
    ) + art.text(5.5, 4.2, points, 11.5 if len(points) < 3 else 10.5, ink, bold=way > 0)


def _star(rank: int) -> str:
    shape = f'<path d="{_STAR_SHAPE}" fill="{_STAR}" stroke="{art.INK}" stroke-linejoin="round"/>'
    return shape + art.text(0, 3.8, rank, 10, bold=True)
