"""The clickable list of a line's actions, with its variations."""

from collections.abc import Sequence
from itertools import groupby

from markupsafe import Markup

from taulinor.draw import controls
from taulinor.draw.game import short_name
from taulinor.records.tree import Node

_LONGEST_SHOWN_WHOLE = 250  # actions; past that, far-off turns show only if annotated
_TURNS_AROUND = 6
_GAP = controls.line(controls.words("… use the slider for more", "tl-soft"))


def move_list(line: Sequence[Node], current: Node) -> Markup:
    """A button's argument is a node's place in `line`; for a variation, also its sibling number."""

    def turn_of(place: int) -> tuple[int, str]:
        return line[place - 1].position["round"], line[place - 1].position["turn"]

    turns = [(turn, list(places)) for turn, places in groupby(range(1, len(line)), turn_of)]
    here = line.index(current)
    now = next((n for n, (_, places) in enumerate(turns) if here <= places[-1]), 0)
    rows = [controls.line(_button("Start", 0, here == 0))]
    for number, ((round_number, corner), places) in enumerate(turns):
        whole = len(line) <= _LONGEST_SHOWN_WHOLE or abs(number - now) <= _TURNS_AROUND
        items = [_button(f"{round_number} {corner}", places[0] - 1, False, "tl-turn")]
        for place in places:
            node, siblings = line[place], line[place - 1].children
            if whole or node.comment or node.mark or len(siblings) > 1:
                items.append(_button(_label(node), place, place == here))
                items += (
                    controls.button(
                        f"or {_label(other)}", "branch", f"{place} {n}", style="tl-branch"
                    )
                    for n, other in enumerate(siblings)
                    if other is not node
                )
        if len(items) == 1:
            if rows[-1] != _GAP:
                rows.append(_GAP)
            continue
        rows.append(controls.line(items, style="tl-variation" if line[places[-1]].nesting else ""))
    return controls.box(rows, style="tl-moves")


def _button(label: str, place: int, current: bool, style: str = "") -> Markup:
    marked = "true" if current else None
    content = controls.words(label)
    return controls.element(
        "button", content, style, data_do="node", data_arg=place, aria_current=marked
    )


def _label(node: Node) -> str:
    action = node.action
    if not action or action.verb == "end":
        text = "end"
    elif action.verb == "recruit":
        text = f"+{short_name(node.record.start.rules, action.subject)} {action.target}"
    else:
        text = f"{action.subject}{'×' if action.verb == 'attack' else '→'}{action.target}"
    return f"{text}{node.mark} ✎" if node.comment else text + node.mark
