"""A record as one HTML page that steps through its frames offline."""

import json
from collections.abc import Callable, Collection, Iterable
from html import escape
from pathlib import Path
from string import Template

from taulinor.board.hexes import Place
from taulinor.draw import controls
from taulinor.draw.board import board_picture, field_part
from taulinor.draw.controls import STYLE_SHEET
from taulinor.draw.faces import Faces, faces_of
from taulinor.draw.game import caption, step_overlay, table_overlay
from taulinor.draw.language import AUTHOR
from taulinor.draw.players import hand, player_panels, seated
from taulinor.language import current_language, shipped_text, tr
from taulinor.play.notes import notes_on
from taulinor.records.steps import Step, steps_of
from taulinor.records.tree import Record

_PAGE = Path(__file__).with_name("export.html")
_MOST_STEPS_WITH_HOVER = 2_000  # past that, the ranges would take minutes to find


def record_page(
    record: Record,
    progress: Callable[[list[Step]], Iterable[Step]] = iter,
    faces: Faces | None = None,
    hidden: Collection[str] | None = None,
) -> str:
    """Every step of every line. A frame's parts are lists from a pool, since most pieces repeat.
    The page holds nothing of the `hidden` corners' cards; by default those are the secret hands."""
    start, faces = record.start, faces or faces_of(record.start)
    hidden = record.secret_hands() if hidden is None else hidden
    empty = faces.defined_in(table_overlay(start, {**record.root.position, "warriors": {}}))
    steps = [step for node in record.root.walk() for step in steps_of(node)]
    hover = faces if len(steps) <= _MOST_STEPS_WITH_HOVER else None
    first = {step.node: number for number, step in reversed(list(enumerate(steps)))}
    last = {step.node: number for number, step in enumerate(steps)}
    pool: dict[str, int] = {}
    fields: dict[tuple[object, ...], str] = {}
    frames = []
    for number, step in enumerate(progress(steps)):
        node = step.node
        overlay = step_overlay(step, hover=hover, moving=True)
        parts = overlay.layers()
        for name in {**overlay.pieces, **overlay.washes}:
            look = name, name in overlay.pieces, overlay.remarks.get(name), overlay.washes.get(name)
            if look not in fields:
                fields[look] = field_part(start.board, Place.named(name), overlay)
            parts[name] = [fields[look]]
        following = [first[child] for child in node.children] if step.is_last else [number + 1]
        parts["branches"] = [
            controls.button(
                tr("Or: {instead}", instead=steps[other].summary() or tr("End the turn.")),
                "frame",
                other,
            )
            for other in following[1:]
        ]
        parts |= {"caption": [caption(step, hidden)], "hand": [hand(step, faces, hidden)]}
        parts |= {corner: [panel] for corner, panel in player_panels(step, faces, hidden).items()}
        opens = node.parent and number == first[node]
        frames.append(
            {
                "parts": {
                    name: [pool.setdefault(piece, len(pool)) for piece in pieces]
                    for name, pieces in parts.items()
                },
                "turn": tr(
                    "Round {round} · {nation}",
                    round=node.position["round"],
                    nation=start.seats[node.position["turn"]],
                ),
                "said": step.summary(),
                "next": following[0] if following else number,
                "back": last[node.parent] if node.parent and opens else max(number - 1, 0),
            }
        )
    values = {
        "language": current_language(),
        "title": escape(shipped_text(record.title)),
        "start": tr("Start"),
        "back": tr("◀ Back"),
        "next": tr("Next ▶"),
        "step": tr("Step"),
        "credit": tr("Taulinor is a game by {author}.", author=AUTHOR),
        "note": escape(notes_on(start.board, start.rules)),
        "style": STYLE_SHEET,
        "board": board_picture(start.board, empty, legend=False).svg(),
        "players": seated(start, {c: controls.element("div", data_part=c) for c in start.seats}),
        "data": json.dumps({"pool": list(pool), "frames": frames}).replace("<", "\\u003c"),
    }
    return Template(_PAGE.read_text(encoding="utf-8")).substitute(values)
