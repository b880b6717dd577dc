"""What happened, turn by turn, in words."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from markupsafe import Markup

from taulinor.draw import controls
from taulinor.draw.controls import button, element, paragraph
from taulinor.draw.game import MARK_WORDS
from taulinor.language import Message, tr
from taulinor.records.steps import SET_UP, Step, steps_of
from taulinor.records.tree import Node

_TURNS_IN_FULL, _TURNS_LISTED = 4, 10  # on either side; annotated turns are always in full


def log(steps: Sequence[Step], here: int, *, clickable: bool) -> Markup:
    """The turns around step number `here`. A click sends "seek" with a step's number, or "branch"
    with that and the number of a sibling."""
    starts = [
        n for n, s in enumerate(steps) if not n or (s.events and s.events[0].kind == "turn-began")
    ]
    turns = [range(*ends) for ends in pairwise([*starts, len(steps)])]
    now = next(number for number, turn in enumerate(turns) if here in turn)
    sections = []
    for number, turn in enumerate(turns):
        full = abs(number - now) <= _TURNS_IN_FULL or any(
            _is_noted(step.node) for step in steps[turn.start : turn.stop + 1]
        )
        if full or abs(number - now) <= _TURNS_LISTED:
            sections.append(_section(steps, turn if full else turn[:1], here, clickable))
    return controls.box(sections, style="tl-log")


def _is_noted(node: Node) -> bool:
    return bool(node.comment or node.mark or (node.parent and len(node.parent.children) > 1))


def _section(steps: Sequence[Step], turn: range, here: int, clickable: bool) -> Markup:
    node = steps[turn[0]].node
    start, position = node.record.start, node.position
    nation = start.seats[position["turn"]]
    title = element("strong", tr("Round {round}, {nation}", round=position["round"], nation=nation))
    is_current = here == turn[0] and not steps[here].summary()
    is_set_up = all(steps[number].phase == SET_UP for number in turn)
    entries = [] if is_set_up else [_entry(title, turn[0], is_current, clickable)]
    for number in turn:
        step, is_own = steps[number], not _judges_an_end(steps[number])
        entries += _entries(step, step.summary(), is_own, number, number == here, clickable)
    if turn.stop < len(steps) and _judges_an_end(last := steps[turn.stop]):
        entries += _entries(last, tr("End the turn."), True, turn.stop, False, clickable)
    style = "tl-variation" if steps[turn[-1]].node.nesting else ""
    return controls.in_colour(start.rules.nation(nation).colour_code, entries, "section", style)


def _judges_an_end(step: Step) -> bool:
    """Such a step opens the next player's turn, but its mark and rivals are the last player's."""
    node = step.node
    if not (node.parent and node.opens_turn and step.is_annotated) or node.puzzle:
        return False
    return bool(node.mark) or len(node.parent.children) > 1


def _entries(
    step: Step, words: str, with_notes: bool, number: int, current: bool, clickable: bool
) -> Iterator[Markup]:
    node, noted = step.node, with_notes and step.is_annotated
    notes = [MARK_WORDS[node.mark]] if noted and node.mark else []
    notes += [Message("note")] if noted and node.comment else []
    if words or notes:
        yield _entry([words, *(element("b", note) for note in notes)], number, current, clickable)
    for sibling, other in enumerate(
        node.parent.children if node.parent and noted and clickable else ()
    ):
        if other is not node:
            instead = tr("End the turn.") if other.opens_turn else steps_of(other)[0].summary()
            yield paragraph(
                button(
                    tr("Or: {instead}", instead=instead),
                    "branch",
                    f"{number} {sibling}",
                    style="tl-branch",
                )
            )


def _entry(content: controls.Content, number: int, current: bool, clickable: bool) -> Markup:
    marked = "true" if current else None
    if clickable:
        return element("button", content, data_do="seek", data_arg=number, aria_current=marked)
    return element("span", content, "tl-entry", data_key=number, aria_current=marked)
