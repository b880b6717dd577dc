"""Choosing the board and the rule set that a widget works on."""

from contextlib import suppress
from typing import Protocol, runtime_checkable

from taulinor.board.model import Board, load_board
from taulinor.draw import controls
from taulinor.errors import TaulinorError
from taulinor.files.shipped import user_path
from taulinor.files.text import PathLike
from taulinor.rules.file import load_rules
from taulinor.rules.model import RuleSet
from taulinor.storage.catalogue import boards_on_offer, rules_on_offer
from taulinor.widgets.core.surface import Command


@runtime_checkable
class Editing(Protocol):
    """An editor, or anything else whose board keeps changing."""

    @property
    def board(self) -> Board:
        """The board as it is now."""


@runtime_checkable
class Tuning(Protocol):
    """A card workshop, or anything else whose rule set keeps changing."""

    @property
    def rules(self) -> RuleSet:
        """The rule set as it is now."""


BoardSource = Board | Editing | PathLike
RulesSource = RuleSet | Tuning | PathLike


class BoardChooser:
    """The board that the widget was given, or any saved or shipped one."""

    def __init__(self, given: BoardSource, folder: PathLike) -> None:
        self._folder = user_path(folder).absolute()
        self._given = given if isinstance(given, Editing) else load_board(given)
        self._chosen = given if isinstance(given, str) and given in self._offer() else ""
        self._lists_given = not self._chosen

    @property
    def board(self) -> Board:
        """The chosen board as it is now, on disk or in its editor."""
        if self._chosen:
            return load_board(self._chosen)
        return self._given.board if isinstance(self._given, Editing) else self._given

    def markup(self) -> str:
        """The menu, with the files that are there now."""
        given = "the board in the editor" if isinstance(self._given, Editing) else self._given.name
        offer = ({"": given} if self._lists_given else {}) | self._offer()
        look = controls.button("↻", "look-again", tip="Look for newly saved boards")
        return controls.menu("board", offer, self._chosen, "board") + look

    def _offer(self) -> dict[str, str]:
        return boards_on_offer(self._folder)

    def _on_board(self, command: Command) -> None:
        if command.argument:
            load_board(command.argument)  # a broken file is reported, and the choice stays
        self._chosen = command.argument


class RulesChooser:
    """The rule set that the widget was given, or any saved or shipped one.

    It is a section for the command "rules"."""

    def __init__(self, given: RulesSource, folder: PathLike) -> None:
        self._folder = user_path(folder).absolute()
        self.give(given)

    def give(self, given: RulesSource) -> None:
        """Start again from another source."""
        self._given = given if isinstance(given, Tuning) else load_rules(given)
        self._chosen = given if isinstance(given, str) and given in self._offer() else ""
        self._lists_given = not self._chosen

    @property
    def rules(self) -> RuleSet:
        """The chosen rule set as it is now, on disk or in its workshop."""
        if self._chosen:
            return load_rules(self._chosen)
        return self._given.rules if isinstance(self._given, Tuning) else self._given

    def markup(self) -> str:
        """The menu, with the files that are there now."""
        given = "the current rules"
        if isinstance(self._given, RuleSet):
            given = f"rules: {self._given.name}"
        offer = {source: f"rules: {label}" for source, label in self._offer().items()}
        offer = ({"": given} if self._lists_given else {}) | offer
        return controls.menu("rules", offer, self._chosen, "rules")

    def _offer(self) -> dict[str, str]:
        return rules_on_offer(self._folder)

    def _on_rules(self, command: Command) -> None:
        if command.argument:
            load_rules(command.argument)  # a broken file is reported, and the choice stays
        self._chosen = command.argument


def differences(
    board: Board, rules: RuleSet, boards: BoardChooser, rule_sets: RulesChooser
) -> list[str]:
    """Which of "board" and "rules" is not the chosen one now. A lost or broken file is not."""
    same = {"board": False, "rules": False}
    with suppress(TaulinorError):
        same["board"] = boards.board.rows == board.rows
    with suppress(TaulinorError):
        same["rules"] = rule_sets.rules == rules
    return [what for what in same if not same[what]]


class ChoosesRules:
    """Gives a widget with a `RulesChooser` its `rules`."""

    _rules: RulesChooser

    @property
    def rules(self) -> RuleSet:
        """The chosen rule set as it is now. One that is assigned counts from the next click."""
        return self._rules.rules

    @rules.setter
    def rules(self, rules: RulesSource) -> None:
        self._rules.give(rules)
