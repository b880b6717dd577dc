"""A record as one HTML page that steps through its frames offline."""

import json
from collections.abc import Callable, Iterable
from html import escape
from pathlib import Path
from string import Template

from taulinor.board.hexes import Place
from taulinor.draw import controls
from taulinor.draw.board import board_picture, field_part
from taulinor.draw.controls import STYLE_SHEET
from taulinor.draw.game import caption, player_panels, step_overlay
from taulinor.records.steps import Step, steps_of
from taulinor.records.tree import Record

_PAGE = Path(__file__).with_name("export.html")


def record_page(record: Record, progress: Callable[[list[Step]], Iterable[Step]] = iter) -> str:
    """Every step of every line. Frames refer to a pool of parts, since most parts repeat."""
    board = record.start.board
    bare = board_picture(board)
    steps = [step for node in record.root.walk() for step in steps_of(node)]
    first = {step.node: number for number, step in reversed(list(enumerate(steps)))}
    last = {step.node: number for number, step in enumerate(steps)}
    pool: dict[str, int] = {}
    fields: dict[tuple[object, ...], str] = {}
    frames = []
    for number, step in enumerate(progress(steps)):
        node = step.node
        overlay = step_overlay(step)
        parts = {"marks": overlay.on_top()}
        marks = overlay.tokens, overlay.remarks, overlay.washes, overlay.labels
        for name in {**overlay.tokens, **overlay.washes, **overlay.labels}:
            if (look := (name, *[each.get(name) for each in marks])) not in fields:
                fields[look] = field_part(board, Place.named(name), overlay)
            parts[name] = fields[look]
        following = [first[child] for child in node.children] if step.is_last else [number + 1]
        branches = (
            controls.button(f"Variation: {steps[other].node.action}", "frame", other)
            for other in following[1:]
        )
        parts |= {"caption": caption(step), "branches": "".join(branches), **player_panels(step)}
        frames.append(
            {
                "parts": {name: pool.setdefault(part, len(pool)) for name, part in parts.items()},
                "next": following[0] if following else number,
                "back": last[node.parent]
                if node.parent and number == first[node]
                else max(number - 1, 0),
            }
        )
    values = {
        "title": escape(record.title),
        "note": escape(record.start.rules.note),
        "style": STYLE_SHEET,
        "board": bare.svg(),
        "players": "".join(f'<div data-part="{corner}"></div>' for corner in record.start.seats),
        "data": json.dumps({"pool": list(pool), "frames": frames}).replace("<", "\\u003c"),
    }
    return Template(_PAGE.read_text(encoding="utf-8")).substitute(values)
