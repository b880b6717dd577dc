"""The whole suite on one page. Its tabs share the editor's board and the workshop's rules."""

from collections.abc import Callable
from typing import NamedTuple

import ipywidgets

from taulinor.draw import controls
from taulinor.files.shipped import user_path
from taulinor.files.text import PathLike
from taulinor.rules.file import load_rules
from taulinor.rules.model import RuleSet
from taulinor.storage.catalogue import saving_trouble
from taulinor.storage.kinds import RULES
from taulinor.storage.snapshots import keepsakes_in
from taulinor.widgets.core.chooser import Tuning
from taulinor.widgets.core.surface import Command
from taulinor.widgets.core.widget import Widget
from taulinor.widgets.dashboard.dashboard import Dashboard
from taulinor.widgets.editor.editor import Editor
from taulinor.widgets.games.game_view import GameView
from taulinor.widgets.games.play import PlayTable
from taulinor.widgets.games.stepper import Stepper


class _Tab(NamedTuple):
    label: str
    advice: str


_TABS = {
    "edit": _Tab("Edit", "Pick a brush and click. Scores use the rules “{rules}” from Cards."),
    "fairness": _Tab("Fairness", "Bots play thousands of games, to find who has an advantage."),
    "cards": _Tab("Cards", "Change the cards and rules. Every other tab follows your changes."),
    "examples": _Tab("Examples", "Learn the rules step by step. Open lists all the examples."),
    "play": _Tab("Play", "Play, or watch bots play. A game waits while you use other tabs."),
    "print": _Tab("Print", "Make a PDF of the board, cards and rules, to play at a table."),
}


class _AppEditor(Editor):
    """Its Play and Print buttons lead to the app's tabs."""

    go_to: Callable[[str], None]

    def _on_play(self, command: Command) -> None:
        self.go_to("play")

    def _on_print(self, command: Command) -> None:
        self.go_to("print")


class App(Widget):
    """Each tab is made when it is first opened, and then only ever hidden."""

    def __init__(self, *, folder: PathLike = ".") -> None:
        super().__init__()
        self.remove_class("tl-widget").add_class("tl-app")  # its pages are not widgets within one
        self._folder, self._first_rules = user_path(folder).absolute(), load_rules()
        self._pages: dict[str, Widget] = {}
        self._editor = self._pages["edit"] = _AppEditor(rules=self, folder=self._folder)
        self._editor.go_to = self._leave_editor
        self._open = "edit"
        self._header = self._surface("tl-app-header")
        top = ipywidgets.VBox([self._header, self._notice]).add_class("tl-widget")
        self.children = [top.add_class("tl-app-top"), self._editor]
        if trouble := saving_trouble(self._folder):
            self.notify(trouble, error=True)
        elif keepsakes_in(self._folder / RULES.drafts, RULES)[0]:
            self.notify(
                "There are unsaved changes to the cards or rules from last time.",
                controls.button("See them in Cards", "app-tab", "cards", style="tl-main"),
                controls.button("Later", "dismiss"),
            )
        self._refresh()

    @property
    def rules(self) -> RuleSet:
        """The rule set of every tab."""
        workshop = self._pages.get("cards")
        return workshop.rules if isinstance(workshop, Tuning) else self._first_rules

    def _refresh(self) -> None:
        advice = _TABS[self._open].advice.format(rules=self.rules.name)
        self._show_header(self._open, advice)

    def _show_header(self, chosen: str, advice: str) -> None:
        labels = {name: tab.label for name, tab in _TABS.items()}
        self._header.markup = controls.line(
            controls.element("h1", "Taulinor", title=f"Your work is kept in {self._folder}"),
            controls.tabs(labels, chosen, "app-tab"),
            controls.words(advice, "tl-grow tl-clip tl-advice"),
        )

    def _make(self, name: str) -> Widget:
        editor, folder = self._editor, self._folder
        if name == "fairness":
            return Dashboard(editor, self, folder=folder)
        if name == "cards":
            from taulinor.widgets.workshop.workshop import CardWorkshop

            return CardWorkshop(self.rules, editor, folder=folder)
        if name == "examples":
            return Stepper(folder=folder)
        if name == "play":
            return PlayTable(editor, self, folder=folder)
        from taulinor.widgets.printing import PrintPanel

        return PrintPanel(editor, self, folder=folder)

    def _on_app_tab(self, command: Command) -> None:
        name = command.argument
        if isinstance(left := self._pages[self._open], GameView):
            left.dispatch(Command("pause"))
        if name in self._pages:
            # While it is hidden, so that an older result is never seen. Any command redraws.
            self._pages[name].dispatch(Command("catch-up"))
        else:
            self._show_header(name, "Opening…")
            self._pages[name] = self._make(name)
        if name == "cards" and "tl-error" not in self._notice.markup:
            self._on_dismiss()  # the workshop offers unsaved changes back by itself
        self._open = name
        for each, page in self._pages.items():
            page.layout.display = None if each == name else "none"
        self.children = [self.children[0], *self._pages.values()]

    def _leave_editor(self, name: str) -> None:
        if isinstance(table := self._pages.get(name), PlayTable):
            table.offer_new_game()
        self.dispatch(Command("app-tab", name))
