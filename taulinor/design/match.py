"""A game between people and bots: who plays when, and who may see what."""

from collections.abc import Callable

from taulinor.bots.players import Bot, is_slow_for_now
from taulinor.bots.practice.model import Practice
from taulinor.bots.styles import style_named
from taulinor.play.actions import Action
from taulinor.records.tree import Node, Record
from taulinor.studies.plan import Plan
from taulinor.studies.players import known_practice_of, load_bot


class Match:
    """Plays on at the end of a record's main line. `record.bots` says which seats are bots.
    `thinking` is called before a bot takes long. A practised bot waits for `seat_bots` to give it
    its practice, unless that is known."""

    def __init__(
        self, record: Record, seed: int | None = None, thinking: Callable[[], None] = lambda: None
    ) -> None:
        self.record, self._seed, self._thinking = record, seed, thinking
        self.node = record.main_line()[-1]
        self.people = [corner for corner in record.start.seats if corner not in record.bots]
        self._styles = {corner: style_named(name) for corner, name in record.bots.items()}
        self._bots: dict[str, Bot] = {
            corner: load_bot(style, seed)
            for corner, style in self._styles.items()
            if not style.needs_practice
        }
        self._practising = self._styles.keys() - self._bots.keys()
        self._at_the_screen = self.people[0] if len(self.people) == 1 else None
        if self._practising and (practice := known_practice_of(record.start)):
            self.seat_bots(practice)
        self._let_bots_play()

    @property
    def practice_needed(self) -> Plan | None:
        """The board, rules and table that a bot has yet to practise, if any."""
        if not self._practising or self.node.ending:
            return None
        game = self.record.start
        return Plan(game.board, game.rules, len(game.seats), game.teams)

    @property
    def waits_for_practice(self) -> bool:
        """Whether the bot in turn cannot play until then."""
        return not self.node.ending and self.turn in self._styles.keys() - self._bots.keys()

    def seat_bots(self, practice: Practice | None) -> None:
        """Let the practised bots play by this practice; or, with None, without one meanwhile."""
        for corner in self._practising:
            budget = self._styles[corner].budget
            self._bots[corner] = load_bot(practice or "search", self._seed, budget=budget)
        if practice:
            self._practising = set()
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
