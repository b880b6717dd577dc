"""The best turn and its alternatives, on show for as long as one of them is being followed."""

from collections.abc import Callable
from dataclasses import replace

from markupsafe import Markup

from taulinor.design.tasks import Task, TaskQueue
from taulinor.draw import controls
from taulinor.draw.chances import BASIS
from taulinor.draw.controls import button, element, paragraph
from taulinor.draw.overlay import HIGHLIGHT, Arrow, Overlay
from taulinor.draw.warriors import pieces_of
from taulinor.errors import TaulinorError
from taulinor.experiments.best_turn import AdvisedTurn, best_turns, tried
from taulinor.experiments.chances import percent
from taulinor.language import tr
from taulinor.play.actions import Action
from taulinor.records.steps import steps_along
from taulinor.records.tree import Node
from taulinor.widgets.core.commands import Command, on
from taulinor.widgets.core.progress import progress

_ADVISED = "#7a3fc4"


class Advice:
    """`plan` is the rest of the chosen turn, tried out from the node last given to `follow`."""

    def __init__(self, tasks: TaskQueue, play: Callable[[Action], None]) -> None:
        self._tasks, self._play = tasks, play
        self._asked: Node | None = None
        self._task: Task[list[AdvisedTurn]] | None = None
        self._chosen, self._is_at_start = 0, False
        self.plan: list[Node] = []

    def ask(self, node: Node) -> None:
        """Start looking for the best turns from this position."""
        self._tasks.drop(self._task)
        task = Task(
            tr("Looking for the best turn"), lambda: [best_turns(node, tell=self._tasks.tell)]
        )
        self._asked, self._chosen, self._task = node, 0, self._tasks.add(task, first=True)

    def follow(self, node: Node | None) -> None:
        """See what is left of the chosen turn at this node. Its order is the player's to vary."""
        self.plan, self._is_at_start = [], node is self._asked
        if not (node and self._task and self._task.result):
            return
        rest, back = list(self._task.result[self._chosen].actions), node
        while back is not self._asked:
            if back.opens_turn or not back.parent or back.action not in rest:
                return
            rest.remove(back.action)
            back = back.parent
        try:
            self.plan = tried(node, rest)[1:]
        except TaulinorError:  # such as a move, after an attack was made early
            self.plan = []

    def dress(self, overlay: Overlay) -> Overlay:
        """The overlay with the plan drawn on it: recruits faintly, spells as rings, and moves and
        attacks as arrows."""
        pieces, arrows, rings = dict(overlay.pieces), list(overlay.arrows), dict(overlay.rings)
        for node in self.plan:
            if (action := node.action) and action.verb == "recruit":
                disc = pieces_of(node.record.start).disc(action.subject)
                pieces[action.target] = f'<g opacity=".6">{disc}</g>'
            elif action and action.plays_card:
                rings[action.target] = _ADVISED
            elif action and action.target:
                colour = HIGHLIGHT if action.verb == "attack" else _ADVISED
                arrows.append(Arrow(action.subject, action.target, colour))
        return replace(overlay, pieces=pieces, arrows=arrows, rings=rings)

    def markup(self) -> Markup:
        """The turns to choose from, and the chosen one in words."""
        if not (self._task and self._task.result and self.plan):
            return progress(self._task, stop=None) if self._is_at_start else Markup()
        choices = (
            button(
                [
                    element("b", tr("{percent} to win", percent=percent(turn.chance))),
                    controls.words(turn.reason),
                ],
                "advice",
                number,
                style="tl-advised",
                tip=tr("The chance of winning after this turn. {basis}", basis=BASIS),
                pressed=number == self._chosen,
            )
            for number, turn in enumerate(self._task.result)
            if self._is_at_start or number == self._chosen
        )
        said = [step.summary() for step in steps_along(self.plan[:-1])]
        return controls.html(
            choices,
            paragraph(" ".join([*said, tr("End the turn.")]), "tl-plan"),
            controls.line(button(tr("Play this turn"), "play-advice")),
        )

    @on("advice", quiet=True)
    def _on_advice(self, command: Command) -> None:
        self._chosen = int(command.argument)

    @on("play-advice")
    def _on_play_advice(self, command: Command) -> None:
        for node in self.plan:
            if node.action:
                self._play(node.action)
