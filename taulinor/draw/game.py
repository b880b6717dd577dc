"""A moment of a game: the warriors on the board, what just happened there, and the caption."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from typing import Any

from markupsafe import Markup

from taulinor.board.hexes import Place
from taulinor.board.model import Board
from taulinor.draw import art
from taulinor.draw.board import Picture, board_picture, board_svg
from taulinor.draw.card import box
from taulinor.draw.cells import RADIUS, centre
from taulinor.draw.controls import element, html, paragraph
from taulinor.draw.faces import Faces
from taulinor.draw.overlay import HIGHLIGHT, Arrow, Overlay
from taulinor.draw.warriors import pieces_of
from taulinor.language import Message, shipped_text, tr
from taulinor.play.game import Event, Game, game_at
from taulinor.play.insight import ranges, standings
from taulinor.records.steps import Step

ANNOTATION, NOBODYS = "#e08600", "#a89e8a"
MARK_WORDS = {
    "!!": Message("brilliant", "a move"),
    "!": Message("good", "a move"),
    "!?": Message("interesting", "a move"),
    "?!": Message("doubtful", "a move"),
    "?": Message("mistake", "a move"),
    "??": Message("blunder", "a move"),
}
_CHANGED, ENCHANTED = "#ffe98a", "#9fe3c0"


def game_svg(game: Game) -> Markup:
    """The board with the warriors as they stand."""
    return board_svg(game.board, table_overlay(game, game.position()))


def step_svg(step: Step, events: Iterable[Event] | None = None) -> Markup:
    """A step as a picture of its own."""
    board = step.node.record.start.board
    return board_picture(board, step_overlay(step, events), legend=False).svg()


def close_up(board: Board, overlay: Overlay, fields: Collection[str], margin: float) -> Picture:
    """The part of the board around these fields, half as wide again as it is high."""
    xs, ys = zip(*(centre(Place.named(name)) for name in fields), strict=True)
    height = max(max(ys) - min(ys), (max(xs) - min(xs)) / 1.5) + 2 * margin
    x, y, width = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2, 1.5 * height
    parts = board_picture(board, overlay, legend=False).parts
    for place in board.all_places:
        if (
            abs(centre(place)[0] - x) > width / 2 + RADIUS
            or abs(centre(place)[1] - y) > height / 2 + RADIUS
        ):
            del parts[place.name]
    left, top = x - width / 2, y - height / 2
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" font-family="{art.FONT}" '
        f'viewBox="{left:.0f} {top:.0f} {width:.0f} {height:.0f}">'
        f"<defs>{art.DEFINITIONS}{overlay.definitions}</defs>"
        f"{box(left, top, width, height, art.PAPER)}"
    )
    return Picture(opening, parts)


def table_overlay(start: Game, position: Mapping[str, Any], hover: Faces | None = None) -> Overlay:
    """The warriors, and the corners in their owners' colours. `hover` has the cards that show when
    a warrior is pointed at."""
    pieces, game = pieces_of(start), game_at(start, position)
    fighters = [fighter for each in standings(game).values() for fighter in each.army]
    reach = ranges(game) if hover else {}
    owners = {corner: start.rules.nation(name).colour_code for corner, name in start.seats.items()}
    return Overlay(
        pieces={fighter.field: pieces.warrior(fighter) for fighter in fighters},
        remarks={fighter.field: pieces.remark(fighter) for fighter in fighters},
        above=[pieces.on_hover(each, reach[each.field], hover) for each in fighters if hover],
        definitions=pieces.definitions,
        owners=dict.fromkeys(start.board.corners, NOBODYS) | owners,
    )


def step_overlay(
    step: Step,
    events: Iterable[Event] | None = None,
    *,
    hover: Faces | None = None,
    moving: bool = False,
) -> Overlay:
    """The table, what these events (or else the step's own) changed, and the annotations. With
    `moving`, the changes are acted out when the picture appears."""
    node, start = step.node, step.node.record.start
    table = table_overlay(start, step.position, hover)
    pieces, arrows, washes = dict(table.pieces), [], {}
    motions: dict[str, str] = {}
    damage: dict[str, int] = {}
    striker, dealt = "", 0
    for event in step.events if events is None else events:
        field = event.field or ""
        if event.kind == "recruited":
            washes[field], motions[field] = _CHANGED, 'class="tl-enters"'
        elif event.kind == "moved" and event.origin:
            washes[field], motions[field] = _CHANGED, _slide(event.origin, field)
            arrows.append(Arrow(event.origin, field))
            for stale in (washes, motions, damage):
                stale.pop(event.origin, None)
            damage.pop(field, None)
        elif event.kind in ("cast", "healed"):
            washes[field] = ENCHANTED
        elif event.kind in ("damaged", "struck-back"):
            striker, dealt = field, event.amount
        elif event.kind in ("survived", "died"):
            washes[field], motions[field] = (
                art.mixed("#ffffff", HIGHLIGHT, 0.4),
                'class="tl-struck"',
            )
            damage[field] = damage.get(field, 0) + dealt
            arrows.append(Arrow(striker, field, HIGHLIGHT))
            if event.kind == "died":
                pieces.setdefault(field, _fallen(pieces_of(start).disc(str(event.card))))
    for field in motions.keys() & pieces.keys() if moving else ():
        pieces[field] = f"<g {motions[field]}>{pieces[field]}</g>"
    blows = [
        blow(field, f"−{amount}" if amount else "0", moving) for field, amount in damage.items()
    ]
    noted = step.is_annotated
    return replace(
        table,
        pieces=pieces,
        above=[*blows, *table.above],
        washes=washes,
        rings=dict.fromkeys(node.highlights if noted else (), ANNOTATION),
        arrows=[*arrows, *(Arrow(*ends, ANNOTATION) for ends in node.arrows if noted)],
    )


def blow(field: str, words: str, moving: bool = False) -> str:
    """The damage of an attack, at its target's shoulder."""
    width = 8 + 7 * len(words)
    badge = (
        f'<rect x="{-width / 2}" y="-8.5" width="{width}" height="17" rx="8.5" fill="{HIGHLIGHT}" '
        f'stroke="#fff" stroke-width="1.3"/>{art.text(0, 4.2, words, 12, "#ffffff", bold=True)}'
    )
    return art.placed(f'<g class="tl-blow">{badge}</g>' if moving else badge, *shoulder(field))


def shoulder(field: str) -> tuple[float, float]:
    """The middle of the mark that shows the damage dealt on a field."""
    x, y = centre(Place.named(field))
    return x, y - 21


def caption(step: Step, hidden: Collection[str] = ()) -> Markup:
    """The winner if there is one, the comment, and what happened."""
    node, said, noted = step.node, step.sentences(hidden), step.is_annotated
    title, mark = step.title, MARK_WORDS[node.mark]() if node.mark and noted else ""
    if mark and node.parent and node.opens_turn:  # it judges the player before
        mark = tr(
            "{nation} ended their turn: {mark}",
            nation=node.record.start.seats[node.parent.position["turn"]],
            mark=mark,
        )
    title += mark and f" · {mark}"
    return html(
        paragraph(said.pop(0), "tl-lead") if node.ending and step.is_last else None,
        paragraph(element("b", title), "tl-soft"),
        paragraph(" ".join(said), "tl-narration"),
        paragraph(tr("Your turn"), "tl-lead") if node.puzzle and noted else None,
        paragraph(shipped_text(node.comment), "tl-comment") if noted else None,
    )


def _slide(origin: str, target: str) -> str:
    (x, y), (to_x, to_y) = centre(Place.named(origin)), centre(Place.named(target))
    return f'class="tl-slides" style="--from:{x - to_x:.0f}px {y - to_y:.0f}px"'


def _fallen(disc: str) -> str:
    cross = '<path d="M-10-13 10 7M10-13-10 7" stroke="#7a150e" stroke-width="4"/>'
    return f'<g opacity=".4">{disc}</g>{cross}'
