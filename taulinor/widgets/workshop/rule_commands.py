"""The workshop's commands that change cards, abilities, nations and settings."""

from taulinor.language import tr
from taulinor.pictures.folder import follow_names, pictured_ids
from taulinor.rules import edits
from taulinor.rules.model import RuleSet
from taulinor.storage.document import Document
from taulinor.storage.holdings import holdings
from taulinor.widgets.core.commands import Command, on
from taulinor.widgets.core.notices import Notices, typed_name


class RuleCommands:
    """Each command is one step to undo."""

    def __init__(self, document: Document[RuleSet], notices: Notices) -> None:
        self._document, self._notices = document, notices
        self._card = self._nation = self._ability = ""

    @property
    def card(self) -> str:
        """The card in hand; if that has gone, another of its nation or of any."""
        cards = self._document.work.cards
        if self._card in cards:
            return self._card
        return min(cards, key=lambda key: cards[key].nation != self._nation)

    @property
    def nation(self) -> str:
        """The nation of the card in hand."""
        return self._document.work.cards[self.card].nation

    @property
    def ability(self) -> str:
        """The ability in hand; nothing if the rules have none."""
        abilities = self._document.work.abilities
        return self._ability if self._ability in abilities else next(iter(abilities), "")

    def _take(self, card_id: str) -> None:
        self._card = card_id
        self._nation = self.nation

    def _set(self, place: str, value: object) -> None:
        self.change(edits.with_value(self._document.work, place, value))

    def change(self, rules: RuleSet) -> None:
        """Make these rules the next step. A card that is renamed in them keeps its picture."""
        before = self._document.work
        self._document.change(rules)
        follow_names(self._document.folder, before, rules)

    def _taken_ids(self) -> set[str]:
        """A new card with one of these ids would share its picture with another."""
        others = holdings(self._document.kind, self._document.folder)
        return pictured_ids(self._document.folder).union(*(each.work.cards for each in others))

    @on("card", quiet=True)
    def _on_card(self, command: Command) -> None:
        self._take(command.argument)

    @on("nation", quiet=True)
    def _on_nation(self, command: Command) -> None:
        self._card, self._nation = "", command.argument

    @on("type")
    def _on_type(self, command: Command) -> None:
        self._set(command.argument, command.values[command.argument])

    @on("put")
    def _on_put(self, command: Command) -> None:
        self._set(*command.argument.split("="))

    @on("step")
    def _on_step(self, command: Command) -> None:
        place, step = command.argument.split("=")
        self._set(place, edits.value_at(self._document.work, place) + int(step))

    @on("toggle")
    def _on_toggle(self, command: Command) -> None:
        place, item = command.argument.split("=")
        items = edits.value_at(self._document.work, place)
        self._set(
            place, [each for each in items if each != item] if item in items else [*items, item]
        )

    @on("add-card")
    def _on_add_card(self, command: Command) -> None:
        rules = edits.with_new_card(
            self._document.work, self.nation, command.argument, self._taken_ids()
        )
        self._document.change(rules)
        self._take(list(rules.cards)[-1])

    @on("ask-ability")
    def _on_ask_ability(self, command: Command) -> None:
        self._notices.ask_name(tr("The new ability's name:"), "", "add-ability", tr("Add"))

    @on("add-ability")
    def _on_add_ability(self, command: Command) -> None:
        self._document.change(edits.with_ability(self._document.work, typed_name(command)))
        self._ability = list(self._document.work.abilities)[-1]
        self._notices.notify(tr("Choose what it does. Then give it to a card or a nation."))

    @on("ability", quiet=True)
    def _on_ability(self, command: Command) -> None:
        self._ability = command.argument

    @on("remove-ability")
    def _on_remove_ability(self, command: Command) -> None:
        self._document.change(edits.without_ability(self._document.work, self.ability))

    @on("remove-card")
    def _on_remove_card(self, command: Command) -> None:
        self._document.change(edits.without_card(self._document.work, self.card))

    @on("ask-nation")
    def _on_ask_nation(self, command: Command) -> None:
        self._notices.ask_name(tr("The new nation's name:"), "", "add-nation", tr("Add"))

    @on("add-nation")
    def _on_add_nation(self, command: Command) -> None:
        name = typed_name(command)
        self._document.change(edits.with_nation(self._document.work, name, self._taken_ids()))
        self._card, self._nation = "", list(self._document.work.nations)[-1]
        self._notices.notify(
            tr("{name} has 15 plain cards. Give it abilities here, then see Cards.", name=name)
        )

    @on("remove-nation")
    def _on_remove_nation(self, command: Command) -> None:
        self._document.change(edits.without_nation(self._document.work, command.argument))
