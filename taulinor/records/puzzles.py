"""Trying a record's puzzle. Any way to the goal is right. The line after the puzzle is the answer,
and its variations are wrong answers that their comments explain."""

from typing import NamedTuple

from taulinor.language import shipped_text, tr
from taulinor.play.actions import Action
from taulinor.play.game import game_at
from taulinor.play.insight import standings
from taulinor.records.tree import Node, Record


class Verdict(NamedTuple):
    """How an attempt ended, and why."""

    solved: bool
    words: str


class Attempt:
    """One try, on a record of its own. `node` is how far it has got."""

    def __init__(self, puzzle: Node) -> None:
        start, self.puzzle = puzzle.record.start, puzzle
        self.node = Record(game_at(start, puzzle.position)).root
        self.verdict: Verdict | None = None

    def play(self, action: Action) -> None:
        """Act, unless the attempt is over. Ending the turn only asks for the verdict."""
        if self.verdict:
            return
        if action.verb != "end":
            self.node = self.node.play(action)
        answer, *others = _turns_from(self.puzzle) or [[self.puzzle]]
        lacking = shortfall(self.puzzle, self.node)
        explained = (
            shipped_text(node.comment)
            for turn in others
            for node in turn
            if node.mark.startswith("?") and _table(node) == _table(self.node)
        )
        if not lacking:
            self.verdict = Verdict(True, shipped_text(answer[-1].comment))
        elif why := next(explained, ""):
            self.verdict = Verdict(False, why)
        elif action.verb == "end" or len(self._legal_actions()) == 1:
            clue = shipped_text(answer[0].comment) if len(answer) > 1 else ""
            self.verdict = Verdict(False, f"{lacking} {clue}".strip())

    def _legal_actions(self) -> list[Action]:
        return game_at(self.node.record.start, self.node.position).legal_actions()


def shortfall(puzzle: Node, node: Node) -> str:
    """What a later moment of the puzzle's turn lacks of its goal; nothing if that is reached."""
    (verb, *fields), start, turn = puzzle.puzzle, puzzle.record.start, puzzle.position["turn"]
    standing = standings(game_at(start, node.position))
    for field in fields:
        found = [(c, f) for c, each in standing.items() for f in each.army if f.field == field]
        if verb == "hold" and not any(corner == turn for corner, _ in found):
            return tr("You have no warrior on {field}.", field=field)
        for corner, fighter in found if verb == "kill" else ():
            if corner != turn:
                name = start.rules.cards[fighter.card].name
                return tr(
                    "The {name} on {field} still has {life} life.",
                    name=name,
                    field=field,
                    life=fighter.life,
                )
    return ""


def _turns_from(node: Node) -> list[list[Node]]:
    """Every recorded way through the rest of this turn, the main one first."""
    return [
        [child, *rest]
        for child in node.children
        if child.action and child.action.verb != "end"
        for rest in _turns_from(child) or [[]]
    ]


def _table(node: Node) -> object:
    """The phase and the warriors, in a form that the order of the actions does not change."""
    return node.position["phase"], {
        field: warrior | {"number": 0} for field, warrior in node.position["warriors"].items()
    }
