"""A turn, or any run of steps, picked out of a record."""

from collections.abc import Sequence
from itertools import takewhile

from taulinor.errors import TaulinorError, located
from taulinor.files.values import Choice, Whole
from taulinor.language import tr
from taulinor.records.tree import Node, Record

MAX_STEPS = 40  # more would not be legible on one board


def turn_around(node: Node) -> list[Node]:
    """The actions of the turn that a node lies in. Where a turn has only begun, those of the last
    one that has any."""
    while node.opens_turn and not _rest_of_turn(node) and node.parent:
        node = node.parent
    return checked_run([*([] if node.opens_turn else node.turn_so_far()), *_rest_of_turn(node)])


def chosen_run(
    record: Record, round: int | None, corner: str | None, steps: tuple[int, int] | None
) -> list[Node]:
    """A turn of the main line: by default the first, or the first of that round or corner. `steps`
    are the first and last to take, counted from that turn's first; they may reach later turns."""
    turns = [node for node in record.main_line() if node.opens_turn and not node.ending]
    if round is not None and turns:
        with located("round"):
            number = Whole(turns[0].position["round"], turns[-1].position["round"])(round)
        turns = [node for node in turns if node.position["round"] == number]
    if corner is not None and turns:
        with located("corner"):
            whose = Choice(tuple(dict.fromkeys(node.position["turn"] for node in turns)))(corner)
        turns = [node for node in turns if node.position["turn"] == whose]
    onward = turns[0].onward()[1:] if turns else []
    if not (deeds := [node for node in onward if not node.opens_turn]) or steps is None:
        return checked_run(_rest_of_turn(turns[0]) if turns else [])
    with located("steps"):
        first = Whole(1, len(deeds))(steps[0])
        last = Whole(first, len(deeds))(steps[1])
    return checked_run(onward[onward.index(deeds[first - 1]) : onward.index(deeds[last - 1]) + 1])


def checked_run(nodes: list[Node]) -> list[Node]:
    """These successive nodes, if they make a figure."""
    count = sum(not node.opens_turn for node in nodes)
    if not count:
        raise TaulinorError(
            tr("Nobody recruits, moves or attacks there, so there is nothing to draw.")
        )
    if count > MAX_STEPS:
        raise TaulinorError(
            tr(
                "That is {count:,} steps, and a figure holds {limit}. Export the whole game as a "
                "page.",
                count=count,
                limit=MAX_STEPS,
            )
        )
    return nodes


def as_record(nodes: Sequence[Node]) -> Record:
    """A record of these successive nodes alone, with their annotations."""
    before, whole = nodes[0].parent or nodes[0], nodes[0].record
    record = Record(whole.game_from(before.position), whole.title, whole.bots)
    copy = record.root
    copy.comment = before.comment if before.opens_turn else ""
    for node in nodes:
        copy = copy.play(str(node.action))
        copy.comment, copy.mark = node.comment, node.mark
        copy.arrows, copy.highlights = node.arrows, node.highlights
    return record


def _rest_of_turn(node: Node) -> list[Node]:
    return list(takewhile(lambda each: not each.opens_turn, node.onward()[1:]))
