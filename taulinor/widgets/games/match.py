"""A game between people and bots: who plays when, and who may see what."""

from collections.abc import Callable

from taulinor.bots.players import is_slow_for_now, load_bot
from taulinor.play.actions import Action
from taulinor.records.tree import Node, Record


class Match:
    """Plays on at the end of a record's main line. `record.bots` says which seats are bots.
    `thinking` is called before a bot takes long."""

    def __init__(
        self, record: Record, seed: int | None = None, thinking: Callable[[], None] = lambda: None
    ) -> None:
        self.record, self._thinking = record, thinking
        self.node = record.main_line()[-1]
        self.people = [corner for corner in record.start.seats if corner not in record.bots]
        self._bots = {corner: load_bot(name, seed) for corner, name in record.bots.items()}
        self._at_the_screen = self.people[0] if len(self.people) == 1 else None
        self._let_bots_play()

    @property
    def turn(self) -> str:
        """The corner in turn."""
        return str(self.node.position["turn"])

    @property
    def awaits_handover(self) -> bool:
        """Whether the screen must pass to the next person before their hand may show."""
        return (
            not self.node.ending and self.turn in self.people and self.turn != self._at_the_screen
        )

    @property
    def person_may_act(self) -> bool:
        """Whether clicks count now."""
        return not self.node.ending and self.turn == self._at_the_screen

    @property
    def hidden(self) -> list[str]:
        """The corners whose hands must not show."""
        if self.node.ending or not self.people:
            return []
        seeing = None if self.awaits_handover else self._at_the_screen
        return [corner for corner in self.record.start.seats if corner != seeing]

    def hand_over(self) -> None:
        """The person in turn now has the screen."""
        self._at_the_screen = self.turn

    def play(self, action: Action) -> None:
        """A person's action, followed by the bots' turns if it ends theirs."""
        self.node = self.node.play(action)
        self._let_bots_play()

    def play_bot_turn(self) -> None:
        """One turn of the bot in turn."""
        if is_slow_for_now(self.record.bots[self.turn]):
            self._thinking()
        for action in self._bots[self.turn].plan_turn(self.record.game_from(self.node.position)):
            self.node = self.node.play(action)

    def last_decision(self) -> Node | None:
        """The latest action by a person; or, between bots alone, the first of the latest turn."""
        for node in reversed(self.node.path()):
            if (parent := node.parent) and (
                parent.position["turn"] in self.people if self.people else parent.opens_turn
            ):
                return node
        return None

    def undo(self) -> None:
        """Take back the last decision, and whatever else was played or tried from there."""
        if (node := self.last_decision()) and node.parent:
            self.node = node.parent
            for child in list(self.node.children):
                child.remove()

    @property
    def undo_loses_notes(self) -> bool:
        """Whether what `undo` takes away has annotations or variations."""
        node = self.last_decision()
        return node is not None and any(
            each.comment
            or each.mark
            or each.arrows
            or each.highlights
            or len(each.parent.children) > 1
            for each in node.walk()
            if each.parent
        )

    def news(self) -> list[Node]:
        """What the player in turn has yet to see: the others' turns, or else their last action."""
        path = self.node.path()
        if self.node.action and self.node.action.verb != "end":
            return path[-1:]
        own = [n for n, node in enumerate(path[:-1]) if node.position["turn"] == self.turn]
        return path[own[-1] + 1 :] if own else path

    def _let_bots_play(self) -> None:
        while self.people and not self.node.ending and self.turn in self._bots:
            self.play_bot_turn()
