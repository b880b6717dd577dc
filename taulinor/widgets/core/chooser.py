"""Choosing a board or a rule set that a widget uses but does not edit."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, Generic, Protocol, TypeVar, runtime_checkable

import traitlets
from markupsafe import Markup

from taulinor.board.model import Board
from taulinor.draw import controls
from taulinor.errors import TaulinorError, collected_warnings, warn
from taulinor.experiments.changes import title_of
from taulinor.files.shipped import find_file, is_shipped
from taulinor.files.text import PathLike
from taulinor.rules.model import RuleSet
from taulinor.storage.catalogue import on_offer
from taulinor.storage.kinds import BOARD, Kind
from taulinor.widgets.core.commands import Command

Part = TypeVar("Part", Board, RuleSet)


@runtime_checkable
class HasBoard(Protocol):
    """An editor, or anything else whose board keeps changing."""

    @property
    def board(self) -> Board: ...


@runtime_checkable
class HasRules(Protocol):
    """A card workshop, or anything else whose rule set keeps changing."""

    @property
    def rules(self) -> RuleSet: ...


BoardSource = Board | HasBoard | PathLike
RulesSource = RuleSet | HasRules | PathLike


class Chooser(Generic[Part]):
    """What the widget was given, or any saved or shipped file. Its menu sends the command `name`.
    `on_change` is called when a widget that it follows changes."""

    def __init__(
        self, kind: Kind[Part], name: str, folder: Path, on_change: Callable[[Any], None]
    ) -> None:
        self.kind: Kind[Part] = kind
        self._name, self._folder, self._on_change = name, folder, on_change
        self._given: Any = None
        self._read: Part
        self._chosen = self._failure = ""

    @property
    def current(self) -> Part:
        """As it is now in its widget, or as it was when its file was last looked at."""
        return self._read if self._chosen else getattr(self._given, self.kind.key, self._given)

    state = current

    def assign(self, given: Any) -> None:
        """Start again from a value, a widget, a shipped name or a path."""
        if isinstance(given, self.kind.type) or hasattr(given, self.kind.key):
            self._chosen = ""
        else:
            self._open(given)
            given = None
        self.close()
        self._given = given
        if isinstance(given, traitlets.HasTraits):
            given.observe(self._on_change, self.kind.key)

    def choose(self, command: Command) -> None:
        """Answer the menu. A broken file is reported, and the choice stays."""
        if command.argument:
            self._open(command.argument)
        else:
            self._chosen = ""

    def change(self, work: Part | Path) -> None:
        """Hand an edit to the widget that is followed, as one of its steps, or a file for it to
        open; or else use it here."""
        if not self._chosen and isinstance(self._given, traitlets.HasTraits):
            setattr(self._given, self.kind.key, work)
        else:
            self.assign(work)

    def look_again(self) -> None:
        """Read the chosen file afresh. What is wrong with it is told once."""
        if not self._chosen:
            return
        before, failure = self._read, ""
        try:
            with collected_warnings() as warnings:
                self._read = self.kind.load(self._chosen)
        except TaulinorError as error:
            failure = f"{error} The version that was read earlier is still in use."
            warnings = [failure]
        if (before, self._failure) != (self._read, failure):
            for warning in warnings:
                warn(warning)
        self._failure = failure

    def menu(self, given_label: str = "") -> Markup:
        """The files that are there now, after what the widget was given."""
        offer = on_offer(self.kind, self._folder)
        if self._chosen:
            offer.setdefault(self._chosen, Path(self._chosen).name)
        if (given := self._given) is not None:
            offer = {"": given_label or title_of(getattr(given, self.kind.key, given))} | offer
        label = "board: {}" if self.kind is BOARD else "rules: {}"
        labels = {source: label.format(name) for source, name in offer.items()}
        return controls.menu(self._name, labels, self._chosen, self._name)

    def close(self) -> None:
        """Stop following."""
        if isinstance(self._given, traitlets.HasTraits):
            self._given.unobserve(self._on_change, self.kind.key)

    def _open(self, source: PathLike) -> None:
        path = find_file(source, self.kind.noun, self.kind.shipped).absolute()
        self._read, self._failure = self.kind.load(path), ""
        self._chosen = path.stem if is_shipped(path) else os.fspath(path)
