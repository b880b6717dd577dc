"""A widget that draws a `Design`, and where its board and rules come from."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, Generic, TypeVar
from weakref import WeakSet

import ipywidgets
from markupsafe import Markup

from taulinor.board.model import Board
from taulinor.design.design import Design
from taulinor.design.tasks import LOCK, Listener, TaskQueue
from taulinor.draw import controls
from taulinor.experiments.changes import title_of
from taulinor.files.text import PathLike
from taulinor.language import tr
from taulinor.rules.model import RuleSet
from taulinor.storage.catalogue import on_offer
from taulinor.storage.choices import Choices
from taulinor.storage.document import Document
from taulinor.storage.kinds import BOARD, RULES, Kind, titled
from taulinor.widgets.core.commands import Command, on
from taulinor.widgets.core.widget import Widget, WorkTrait

Part = TypeVar("Part", Board, RuleSet)
View = TypeVar("View", bound="DesignView")

_VIEWS: "WeakSet[DesignView]" = WeakSet()


class _Source(Generic[Part]):
    """A board or rules that a widget uses but does not edit: another widget's, or its own."""

    def __init__(self, kind: Kind[Part], folder: Path) -> None:
        self._own: Document[Part] = Document(kind, folder)
        self._followed: _Source[Any] | Document[Any] = self._own

    @property
    def document(self) -> Document[Part]:
        return _document_of(self._followed)

    @property
    def current(self) -> Part:
        return self.document.work

    state = current

    def assign(self, given: Any) -> None:
        kind = self._own.kind
        if isinstance(given, Design):
            self._followed = given.boards if kind is BOARD else given.rule_sets
        elif not isinstance(given, DesignView):
            self._own.open(given)
            self._followed = self._own
        elif not self._leads(source := given._sources[kind.key]):
            self._followed = source

    def close(self) -> None:
        self._own.close()

    def _leads(self, other: object) -> bool:
        return other is self or (isinstance(other, _Source) and self._leads(other._followed))


def _document_of(source: Any) -> Document[Any]:
    document: Document[Any] = source.document if isinstance(source, _Source) else source
    return document


class DesignView(Widget):
    """Widgets that have the same board and rules in hand share one `design`."""

    board = WorkTrait[Board]()
    rules = WorkTrait[RuleSet]()

    _wants_scores = False

    design: Design

    def close(self) -> None:
        """Stop all work, and remove the widget and its parts from the page."""
        with LOCK:
            super().close()
            if self in _VIEWS:
                _VIEWS.remove(self)
                self._leave()

    def _join(self, board: Any, rules: Any, reopen: bool = False) -> None:
        """Take up a board and rules, except one that the widget edits. Either may be None, and then
        comes with the other, or is the standard one."""
        whole = next(
            (each for each in (board, rules) if isinstance(each, Design | DesignView)), None
        )
        self._is_in_app = isinstance(whole, Design)
        for kind, given in ((BOARD, board), (RULES, rules)):
            if kind.key not in self._sources:
                source: _Source[Any] = _Source(kind, self._folder)
                with self._notices.showing_warnings():
                    source.assign(whole or "standard" if given is None else given)
                self._sources[kind.key] = source
        self._listener = Listener(self._refresh, self._on_progress, self._on_error)
        self.design = self._design_in_hand()
        keeps = reopen or (self._is_in_app and self.design.reopens)
        self._choices = Choices(self._folder if keeps else None, type(self).__name__)

    def _lay_out(self, *children: ipywidgets.Widget) -> None:
        with LOCK:  # only now may news come
            _VIEWS.add(self)
            self._enter(self.design)
            super()._lay_out(*children)

    def _design_in_hand(self) -> Design:
        return Design.of(*(_document_of(self._sources[kind.key]) for kind in (BOARD, RULES)))

    def _enter(self, design: Design) -> None:
        self.design = design
        design.tasks.listeners.append(self._listener)
        if self._wants_scores:
            design.assess()

    def _leave(self) -> None:
        self.design.tasks.listeners.remove(self._listener)
        if not self.design.tasks.listeners:
            self.design.close()

    def _after_change(self) -> None:
        """Any other widget may follow this one, or share one of its documents."""
        stale, left = {self}, []
        for view in list(_VIEWS):
            if (design := view._design_in_hand()) is not view.design:
                left.append(view.design)
                view.design.tasks.listeners.remove(view._listener)
                view._enter(design)
                stale.add(view)
        redrawn = [each for each in {view.design for view in _VIEWS} if each.follow()]
        for view in stale:
            if view.design not in redrawn:
                view._refresh()
        for design in left:
            if not design.tasks.listeners:
                design.close()

    def _queues(self) -> list[TaskQueue]:
        return [*super()._queues(), self.design.tasks]

    def _on_error(self, error: Exception) -> None:
        if not self._hidden and not self._guest:
            self._notices.report(error)

    def _menu(self, kind: Kind[Any]) -> Markup:
        """The one menu for the board, or for the rules: what is in hand, and what can be opened."""
        labels = {"": titled(kind, title_of(getattr(self, kind.key)))}
        return controls.menu(
            kind.key, kind.noun, labels | on_offer(kind, self._folder), "", kind.key
        )

    def _menus(self) -> Markup:
        """Both, unless the app has them."""
        return Markup() if self._is_in_app else self._menu(BOARD) + self._menu(RULES)

    def _turn_to(self, tab: str, kind: type[View]) -> View:
        """Go to another tab of the app. A widget on its own shows that one in its place."""
        if self._host:
            page: View = self._host(tab)
            return page
        make: Callable[..., View] = kind
        return self._make_way_for(kind, lambda: make(self, self, folder=self._folder), tr("◀ Back"))

    @on("board")
    def _on_board(self, command: Command) -> None:
        if command.argument:
            self.design.boards.open(command.argument)

    @on("rules")
    def _on_rules(self, command: Command) -> None:
        if command.argument:
            self.design.rule_sets.open(command.argument)

    @on("table")
    def _on_table(self, command: Command) -> None:
        self.design.toggle_table(command.argument)


BoardSource = Board | DesignView | Design | PathLike
RulesSource = RuleSet | DesignView | Design | PathLike
