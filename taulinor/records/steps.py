"""A record cut into the steps that a reader sees: each action, and each automatic phase."""

import copy
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Any

from taulinor.language import Message, tr
from taulinor.play.game import Event, opening_position
from taulinor.records.narration import GOLD_TAKEN, narrate, summary
from taulinor.records.tree import Node

SET_UP, VICTORY, INCOME = Message("Set-up"), Message("A. Victory check"), Message("B. Income")
_PHASE_OF_VERB = {
    "recruit": Message("C. Recruit"),
    "move": Message("D. Move"),
    "attack": Message("E. Attack"),
    "cast": Message("A spell"),
    "end": Message("The end"),
}
_VICTORY_EVENTS = (
    "turn-began",
    "power-counted",
    "token-taken",
    "token-lost",
    "rich",
    "no-longer-rich",
)


@dataclass(frozen=True)
class Step:
    """One thing that happened. An `end` is seen as the next player's income, after their
    victory check if anything came of that."""

    node: Node
    phase: Message
    events: tuple[Event, ...]

    @property
    def is_last(self) -> bool:
        """Whether the node's action has run its course, so that a player may act."""
        return self == steps_of(self.node)[-1]

    @property
    def is_annotated(self) -> bool:
        """Whether this is the step that its node's annotations are about: the first, though a
        puzzle is set once the player may act."""
        return self == steps_of(self.node)[-1 if self.node.puzzle else 0]

    @property
    def position(self) -> dict[str, Any]:
        """The table at this step."""
        if self.phase == SET_UP:
            return opening_position(self.node.record.start) | {"phase": self.node.position["phase"]}
        if self.phase != VICTORY:
            return self.node.position
        position = copy.deepcopy(self.node.position)  # with the income that followed taken back
        player = position["players"][position["turn"]]
        for event in self.node.events:
            if event.kind == "drew":
                player["deck"].insert(0, player["hand"].pop())
            elif event.kind in GOLD_TAKEN:
                player["gold"] -= event.amount
            elif event.kind == "healed":
                position["warriors"][event.field]["wounds"] += event.amount
        return position

    @property
    def title(self) -> str:
        """'Round 2 · Tauredar (NW) · D. Move'."""
        if self.phase == SET_UP:
            return SET_UP()
        corner, nations = self.node.position["turn"], self.node.record.start.seats
        return tr(
            "Round {round} · {nations} ({corner}) · {phase}",
            round=self.node.position["round"],
            nations=nations[corner],
            corner=corner,
            phase=self.phase,
        )

    @property
    def judgement(self) -> str:
        """The mark with the action that it judges, which for `end` is the previous player's."""
        return (
            f"{self.node.action} {self.node.mark}" if self.node.mark and self.is_annotated else ""
        )

    def sentences(self, hidden: Collection[str] = ()) -> list[str]:
        """What happened and why. The cards drawn by `hidden` corners go unnamed."""
        game = self.node.record.start
        if self.phase == SET_UP:
            seats = ", ".join(
                tr("{nation} in {corner}", nation=nation, corner=corner)
                for corner, nation in game.seats.items()
            )
            seating = (
                tr("{seats}, with opposite corners as partners.", seats=seats)
                if game.teams
                else f"{seats}."
            )
            return [f"{seating} " + tr("{nation} are to play.", nation=game.seats[game.turn])]
        said = narrate(self.node, self.events, hidden)
        return said or [
            tr("{nation} get no cards and no gold.", nation=game.seats[self.node.position["turn"]])
        ]

    def summary(self) -> str:
        """What happened, in a few words; nothing if nothing did."""
        return SET_UP() if self.phase == SET_UP else summary(self.node, self.events)


def steps_of(node: Node) -> list[Step]:
    """The one to three steps that a node is seen as."""
    events = node.events
    steps = [] if node.action else [Step(node, SET_UP, ())]
    if events and events[0].kind == "turn-began":
        if node.ending in ("power", "gold"):
            return [*steps, Step(node, VICTORY, events)]
        checked = sum(event.kind in _VICTORY_EVENTS for event in events)
        if all(event.kind in _VICTORY_EVENTS[:2] for event in events[:checked]):
            return [*steps, Step(node, INCOME, events)]
        return [*steps, Step(node, VICTORY, events[:checked]), Step(node, INCOME, events[checked:])]
    return [Step(node, _PHASE_OF_VERB[node.action.verb], events)] if node.action else steps


def steps_along(nodes: Iterable[Node]) -> list[Step]:
    """The steps of a line."""
    return [step for node in nodes for step in steps_of(node)]
