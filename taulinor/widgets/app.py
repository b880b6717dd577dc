"""The whole suite on one page. Its tabs share the editor's board and the workshop's rules."""

from collections.abc import Callable
from typing import Any, NamedTuple

from taulinor.draw import controls
from taulinor.experiments.changes import title_of
from taulinor.files.text import PathLike
from taulinor.rules.model import RuleSet
from taulinor.storage.catalogue import saving_trouble
from taulinor.storage.kinds import RULES
from taulinor.widgets.core.commands import Command, on
from taulinor.widgets.core.widget import Widget, column
from taulinor.widgets.dashboard.dashboard import Dashboard
from taulinor.widgets.editor.editor import Editor
from taulinor.widgets.games.play import PlayTable
from taulinor.widgets.games.stepper import Stepper
from taulinor.widgets.guide import Guide
from taulinor.widgets.workshop.workshop import CardWorkshop


class _Tab(NamedTuple):
    label: str
    advice: str


_TABS = {
    "edit": _Tab("Edit", "Pick a brush and click. Scores use the rules “{rules}” from Cards."),
    "fairness": _Tab("Fairness", "Bots play thousands of games, to find who has an advantage."),
    "cards": _Tab("Cards", "Change the cards and rules. Every other tab follows your changes."),
    "examples": _Tab(
        "Examples", "Learn the rules step by step. Or set up a position, and ask the bots."
    ),
    "play": _Tab("Play", "Play, or watch bots play. A game waits while you use other tabs."),
    "print": _Tab("Print", "Make a PDF of the board, cards and rules, to play at a table."),
    "diary": _Tab("My game", "Your playtests, and your design as one file."),
}


class _AppEditor(Editor):
    """Its Why, Play and Print buttons lead to the app's tabs."""

    go_to: Callable[[str], Any]

    def _dashboard(self) -> Dashboard:
        dashboard: Dashboard = self.go_to("fairness")
        return dashboard

    def _on_play(self, command: Command) -> None:
        self.go_to("play")

    def _on_print(self, command: Command) -> None:
        self.go_to("print")


class App(Widget):
    """Each tab is made when it is first opened, and then only ever hidden. A reload reopens the
    board, the rules and the games."""

    _ipython_display_: Any = None  # its page is never read without a kernel

    def __init__(self, *, folder: PathLike = ".") -> None:
        super().__init__(folder)
        self.remove_class("tl-widget").add_class("tl-app")  # its pages are not widgets within one
        self._workshop = CardWorkshop(folder=self._folder, reopen=True)
        self._workshop._hide()
        self._editor = _AppEditor(rules=self._workshop, folder=self._folder, reopen=True)
        self._workshop.board, self._editor.go_to = self._editor, self._leave_editor
        self._chooser(RULES, self._workshop)
        self._pages: dict[str, Widget] = {"edit": self._editor, "cards": self._workshop}
        self._open = "edit"
        self._header = self._surface("tl-app-header")
        self._guide, self._guide_line = (
            Guide(self._folder, self._editor, self._workshop, self._turn_to, self._notices),
            self._surface(),
        )
        self._register(self._guide)
        top = column("tl-app-top", self._header, self._guide_line, self._notices.surface).add_class(
            "tl-widget"
        )
        if trouble := saving_trouble(self._folder):
            self._notices.notify(trouble, style="tl-error")
        self._lay_out(top, *self._pages.values())
        self._guide.show_step()
        self._refresh()

    @property
    def rules(self) -> RuleSet:
        """The rule set of every tab."""
        return self._workshop.rules

    def _draw(self) -> None:
        self._draw_header(self._open, _TABS[self._open].advice.format(rules=title_of(self.rules)))
        self._guide_line.show(self._guide.markup())

    def _draw_header(self, chosen: str, advice: str) -> None:
        labels = {name: tab.label for name, tab in _TABS.items()}
        self._header.show(
            controls.line(
                controls.element("h1", "Taulinor", title=f"Your work is kept in {self._folder}"),
                controls.tabs(labels, chosen, "app-tab"),
                controls.words(advice, "tl-grow tl-clip tl-advice"),
                self._guide.way_in() if chosen == "diary" else None,
            )
        )

    def _make(self, name: str) -> Widget:
        design, folder = (self._editor, self._workshop), self._folder
        if name == "fairness":
            return Dashboard(*design, folder=folder)
        if name == "examples":
            return Stepper(folder=folder, reopen=True)
        if name == "play":
            return PlayTable(*design, folder=folder, reopen=True)
        if name == "diary":
            from taulinor.widgets.diary.page import DiaryPage  # slow to import

            return DiaryPage(*design, folder=folder)
        from taulinor.widgets.printing import PrintPanel  # slow to import

        return PrintPanel(*design, folder=folder)

    def _leave_editor(self, name: str) -> Widget:
        self.dispatch(Command("app-tab", name))
        if isinstance(table := self._pages.get(name), PlayTable):
            table.offer_new_game()
        return self._pages[name]

    @on("app-tab", quiet=True)
    def _on_app_tab(self, command: Command) -> None:
        self._turn_to(command.argument)

    def _turn_to(self, name: str) -> None:
        if name not in self._pages:
            self._draw_header(name, "Opening…")
            self._pages[name] = self._make(name)
        if name != self._open:
            self._pages[self._open]._hide()
        self._open = name
        self._pages[name]._reveal()
        self.children = self.children[0], *self._pages.values()
