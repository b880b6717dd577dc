"""The whole suite on one page. Its tabs all draw one design."""

from typing import Any

from taulinor import widgets
from taulinor.design.design import Design
from taulinor.draw import controls
from taulinor.errors import collected_warnings
from taulinor.files.text import PathLike
from taulinor.language import LANGUAGES, Message, current_language, tr
from taulinor.storage.catalogue import saving_trouble
from taulinor.storage.current import begin_design
from taulinor.storage.kinds import BOARD, RULES
from taulinor.widgets.core.commands import Command, on
from taulinor.widgets.core.design_view import DesignView
from taulinor.widgets.core.widget import Widget, column
from taulinor.widgets.guide import Guide

# Each tab's label and widget, which is imported only when it is opened.
_TABS = {
    "edit": (Message("Edit"), "Editor"),
    "cards": (Message("Cards"), "CardWorkshop"),
    "fairness": (Message("Fairness"), "Dashboard"),
    "examples": (Message("Examples"), "Stepper"),
    "play": (Message("Play"), "PlayTable"),
    "print": (Message("Print"), "PrintPanel"),
    "diary": (Message("My game"), "DiaryPage"),
}


class App(DesignView):
    """Each tab is made when it is first opened, and then only ever hidden. A reload finds all as
    it was."""

    _ipython_display_: Any = None  # its page is never read without a kernel
    _wants_scores = True

    def __init__(self, *, folder: PathLike = ".") -> None:
        super().__init__(folder)
        self.remove_class("tl-widget").add_class("tl-app")  # its pages are not widgets within one
        trouble = saving_trouble(self._folder)
        begin_design(self._folder)
        with collected_warnings() as warnings:
            self._join(Design.open(folder=self._folder, reopen=True), None)
        self._pages: dict[str, Widget] = {}
        self._header, self._guide_line = self._surface("tl-app-header"), self._surface()
        self._guide = Guide(self.design, self._open_tab, self._notices)
        self._register(self._guide)
        top = column("tl-app-top", self._header, self._guide_line, self._notices.surface)
        if trouble := trouble or " ".join(warnings):
            self._notices.notify(trouble, style="tl-error")
        self._lay_out(top.add_class("tl-widget"))
        self._open_tab(self._open)
        self._guide.show_step()

    @property
    def _open(self) -> str:
        return self._choices.among("tab", _TABS)

    def _draw(self) -> None:
        labels = {name: label for name, (label, _) in _TABS.items()}
        self._header.show(
            controls.line(
                controls.element(
                    "h1", "Taulinor", title=tr("Your work is kept in {folder}", folder=self._folder)
                ),
                controls.tabs(labels, self._open, "app-tab"),
                controls.words(
                    tr("Opening…") * (self._open not in self._pages), "tl-grow tl-advice"
                ),
                self._guide.way_in() if self._open == "diary" else None,
                controls.line(self._menu(BOARD), self._menu(RULES), style="tl-design"),
                _language_switch(),
            )
        )
        self._guide_line.show(self._guide.markup())

    def _on_error(self, error: Exception) -> None:
        """Leave an error to the open tab, which shows it."""

    @on("app-tab", quiet=True)
    def _on_app_tab(self, command: Command) -> None:
        self._open_tab(command.argument)

    def _open_tab(self, name: str) -> Widget:
        self._choices.set(tab=name)
        if name not in self._pages:
            self._draw()
            kind = getattr(widgets, _TABS[name][1])
            design = () if name == "examples" else (self.design,)
            own = {"reopen": True} if name in ("examples", "play") else {}
            self._pages[name] = kind(*design, folder=self._folder, **own)
            self._pages[name]._host = self._open_tab
        for page in self._pages.values():
            if page is not self._pages[name]:
                page._hide()
        self._pages[name]._reveal()
        self.children = self.children[0], *self._pages.values()
        self._draw()
        return self._pages[name]


def _language_switch() -> controls.Content:
    """A link to the page in each other language; see workspace/page_language.py."""
    others = (each for each in LANGUAGES.items() if each[0] != current_language())
    return (
        controls.element("a", name, "tl-language", href=f"?language={code}", lang=code)
        for code, name in others
    )
