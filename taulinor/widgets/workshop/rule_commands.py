"""The workshop's commands that change cards, nations and settings."""

from collections.abc import Callable

from taulinor.draw import controls
from taulinor.draw.controls import button
from taulinor.errors import TaulinorError
from taulinor.rules import edits
from taulinor.rules.model import RuleSet
from taulinor.storage.document import WorkDesk
from taulinor.widgets.core.saving import typed_name
from taulinor.widgets.core.surface import Command
from taulinor.widgets.workshop.forms import Forms


class RuleCommands:
    """Each command is one step to undo."""

    def __init__(self, desk: WorkDesk[RuleSet], tell: Callable[..., None]) -> None:
        self._desk, self.notify = desk, tell
        self._card = self._nation = ""
        self._refusals = 0

    @property
    def card(self) -> str:
        """The card in hand; if that has gone, another of its nation or of any."""
        cards = self._desk.work.cards
        if self._card in cards:
            return self._card
        return min(cards, key=lambda key: cards[key].nation != self._nation)

    @property
    def nation(self) -> str:
        """The nation of the card in hand."""
        return self._desk.work.cards[self.card].nation

    @property
    def forms(self) -> Forms:
        """The forms for the rules as they are."""
        return Forms(self._desk.work, self._refusals)

    def _take(self, card_id: str) -> None:
        self._card = card_id
        self._nation = self.nation

    def _set(self, place: str, value: object) -> None:
        try:
            rules = edits.with_value(self._desk.work, place, value)
        except TaulinorError:
            self._refusals += 1
            raise
        self._desk.change(rules)

    def _on_card(self, command: Command) -> None:
        self._take(command.argument)

    def _on_nation(self, command: Command) -> None:
        self._card, self._nation = "", command.argument

    def _on_type(self, command: Command) -> None:
        self._set(command.argument, command.values[command.argument])

    def _on_put(self, command: Command) -> None:
        self._set(*command.argument.split("="))

    def _on_step(self, command: Command) -> None:
        place, step = command.argument.split("=")
        self._set(place, edits.value_at(self._desk.work, place) + int(step))

    def _on_toggle(self, command: Command) -> None:
        place, item = command.argument.split("=")
        items = edits.value_at(self._desk.work, place)
        self._set(
            place, [each for each in items if each != item] if item in items else [*items, item]
        )

    def _on_add_warrior(self, command: Command, leader: bool = False) -> None:
        self._desk.change(edits.with_warrior(self._desk.work, self.nation, leader=leader))
        self._take(list(self._desk.work.cards)[-1])

    def _on_add_leader(self, command: Command) -> None:
        self._on_add_warrior(command, leader=True)

    def _on_remove_card(self, command: Command) -> None:
        self._desk.change(edits.without_card(self._desk.work, self.card))

    def _on_ask_nation(self, command: Command) -> None:
        self.notify(
            "The new nation's name:",
            controls.text_box("name", "", "add-nation", focus=True),
            button("Add", "add-nation", style="tl-main"),
            button("Cancel", "dismiss"),
        )

    def _on_add_nation(self, command: Command) -> None:
        name = typed_name(command)
        self._desk.change(edits.with_nation(self._desk.work, name))
        self._card, self._nation = "", list(self._desk.work.nations)[-1]
        self.notify(f"{name} has 15 plain cards. Give it abilities here, then see Cards.")

    def _on_remove_nation(self, command: Command) -> None:
        self._desk.change(edits.without_nation(self._desk.work, command.argument))
