"""Annotated turns for the rule book."""

from collections.abc import Iterable
from typing import NamedTuple

from taulinor.draw.game import close_up, step_overlay
from taulinor.errors import TaulinorError, quoted
from taulinor.files.text import PathLike
from taulinor.language import tr
from taulinor.records.file import load_record
from taulinor.records.steps import steps_of
from taulinor.records.tree import Node, Record
from taulinor.rules.parts import Card


class PrintedTurn(NamedTuple):
    """A turn up to a chosen step, and the `cards` that it was played with."""

    title: str
    svg: str
    comments: tuple[str, ...]
    cards: tuple[tuple[str, Card], ...]


def chosen_turns(sources: Iterable[Record | PathLike]) -> tuple[PrintedTurn, ...]:
    """The turns of these records, each of which must have one."""
    turns: list[PrintedTurn] = []
    for source in sources:
        record = source if isinstance(source, Record) else load_record(source)
        if not (own := turns_of(record)):
            raise TaulinorError(
                tr(
                    "{record} has no turn for the rule book. Choose one under Annotate, or put "
                    'the line "print" after an action.',
                    record=quoted(record.title),
                )
            )
        turns += own
    return tuple(turns)


def turns_of(record: Record) -> tuple[PrintedTurn, ...]:
    """Those that are marked for the rule book."""
    return tuple(_printed(node) for node in record.root.walk() if node.in_rule_book)


def _printed(node: Node) -> PrintedTurn:
    turn, record = node.turn_so_far(), node.record
    step = next(step for step in steps_of(node) if step.is_annotated)
    overlay = step_overlay(step, [event for each in turn for event in each.events])
    ends = (field for arrow in overlay.arrows for field in arrow[:2])
    fields = {*ends, *overlay.washes, *overlay.rings} or set(record.start.board.fields)
    svg = close_up(record.start.board, overlay, fields, 70).svg()
    comments = tuple(each.comment for each in turn if each.comment)
    return PrintedTurn(record.title, str(svg), comments, tuple(record.start.rules.cards.items()))
