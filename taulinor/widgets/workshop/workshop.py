"""The card workshop: cards, nations and settings, and what they do to the game."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from taulinor.board.model import Board
from taulinor.draw import controls
from taulinor.draw.controls import Content, box, button, option, paragraph
from taulinor.errors import TaulinorError, collected_warnings, located
from taulinor.experiments.changes import Design, list_rule_changes
from taulinor.files.arguments import public
from taulinor.files.text import PathLike
from taulinor.pictures.folder import Artwork
from taulinor.rules.model import RuleSet
from taulinor.storage.catalogue import file_stem
from taulinor.storage.kinds import BOARD, RULES
from taulinor.widgets.core.chooser import BoardSource
from taulinor.widgets.core.commands import Command, Handler, on
from taulinor.widgets.core.document_widget import DocumentWidget
from taulinor.widgets.core.live import CountedTables
from taulinor.widgets.core.notices import CANCEL
from taulinor.widgets.core.picture_form import PictureForm
from taulinor.widgets.core.progress import progress
from taulinor.widgets.core.widget import WorkTrait, column, row
from taulinor.widgets.workshop.balance_page import BalancePage
from taulinor.widgets.workshop.experiment_page import ExperimentPage
from taulinor.widgets.workshop.forms import Forms, gallery, nation_tabs
from taulinor.widgets.workshop.kills import flags_markup, kills_markup
from taulinor.widgets.workshop.rule_commands import RuleCommands
from taulinor.widgets.workshop.rulings_page import RulingsPage
from taulinor.widgets.workshop.scores import NationScores
from taulinor.widgets.workshop.sweep_page import SweepPage
from taulinor.words import counted, listed

if TYPE_CHECKING:
    from taulinor.storage.cards.card_sheet import CardSheet

_PAGES = {
    "cards": "Cards",
    "abilities": "Abilities",
    "nations": "Nations",
    "settings": "Settings",
    "rulings": "Rulings",
    "sweep": "Try a number",
    "balance": "Balance the nations",
}
_SIDES = {"scores": "Who wins", "kills": "Hits needed to kill"}
_SHEETS = {
    ".xlsx en": "Download cards for Excel (XLSX)",
    ".csv en": "Download cards as CSV",
    ".xlsx cs": "Download cards in Czech (XLSX)",
    ".csv cs": "Download cards in Czech (CSV with semicolons)",
}


@public
class CardWorkshop(DocumentWidget[RuleSet]):
    """Edit a rule set, see who kills whom, sweep a number, and balance the nations. Games are
    played on `board`, which may be an `Editor`'s. Rule sets are saved under `folder`, and with
    `reopen` the one that was open last comes back.

    Assigning a rule set to `rules` is one step that can be undone; a name or a path is opened."""

    board = WorkTrait[Board]()
    rules = WorkTrait[RuleSet]()

    def __init__(
        self,
        rules: RuleSet | PathLike = "standard",
        board: BoardSource = "standard",
        *,
        folder: PathLike = ".",
        reopen: bool = False,
    ) -> None:
        super().__init__(RULES, rules, folder, reopen)
        self.add_class("tl-workshop")
        shared = self._document, self._chooser(BOARD, board), self._tasks
        tables = CountedTables(self._folder)
        self._scores, self._side = NationScores(tables, self._tasks), "scores"
        self._page, self._helped = "cards", False
        self._uploaded: CardSheet | None = None
        self._edits, self._sweep = RuleCommands(self._document, self._notices), SweepPage(*shared)
        self._experiments: dict[str, ExperimentPage[Any]] = {
            "rulings": RulingsPage(*shared),
            "sweep": self._sweep,
            "balance": BalancePage(*shared),
        }
        self._picture_form = PictureForm(self._folder, lambda: self.rules, lambda: self._edits.card)
        self._register(tables, self._edits, self._picture_form, *self._experiments.values())
        self._handlers["upload"] = Handler(self._upload)
        self._tabs, self._decks, self._form = self._surface(), self._surface(), self._surface()
        self._gallery, self._fights = self._surface("tl-board"), self._surface("tl-fights")
        self._trying = self._surface("tl-trying")
        self._editing = row(
            column("tl-bench", self._decks, self._gallery, self._form), self._fights
        )
        self._lay_out(self._tabs, column("tl-body", self._editing, self._trying))

    def _draw(self) -> None:
        self._files.show(more=(option(label, "sheet", key) for key, label in _SHEETS.items()))
        page = self._experiments.get(self._page)
        self._flags = box(flags_markup(self.rules), style="tl-flags")
        self._scores.follow(None if page else Design(self.board, self.rules))
        for each in self._experiments.values():
            each.follow_page(each is page)
        self._draw_progress()
        self._editing.layout.display = "none" if page else None
        self._trying.show([box(page.form()), page.answer()] if page else None)
        if not page:
            self._draw_forms()

    def _draw_progress(self) -> None:
        page = self._experiments.get(self._page)
        self._tabs.show(
            controls.tabs(_PAGES, self._page, "page"), progress(page.task if page else None)
        )
        if not page and self._side == "scores":
            self._fights.show(
                controls.tabs(_SIDES, self._side, "side"),
                box(self._flags, self._scores.markup(), style="tl-scroll"),
            )

    def _still_content(self) -> Content:
        return box(self._scores.markup()), box(kills_markup(self.rules))

    def _hide(self) -> None:
        self._scores.follow(None)
        for each in self._experiments.values():
            each.follow_page(False)
        super()._hide()

    def _draw_forms(self) -> None:
        rules = self._document.work
        forms, card = Forms(rules), self._edits.card if self._page == "cards" else ""
        self._decks.show(card and nation_tabs(rules, self._edits.nation))
        pictures: dict[str, Artwork] = {}
        with self._notices.reporting():
            pictures = self._picture_form.pictures
        self._gallery.show(card and gallery(rules, card, pictures, self._notices.report))
        pages: dict[str, Callable[[], Content]] = {
            "cards": lambda: [
                forms.card(card, self._picture_form.card_markup()),
                self._picture_form.unused_markup(),
            ],
            "abilities": lambda: forms.ability(self._edits.ability),
            "nations": forms.nations,
            "settings": forms.settings,
        }
        self._form.show(pages[self._page]())
        if self._side == "kills":
            tip = "Each stands beside a friend who gives strength and one who gives a shield"
            helped = button("With Cooperation", "helped", pressed=self._helped, tip=tip)
            table = kills_markup(rules, card, helped=self._helped)
            self._fights.show(
                controls.tabs(_SIDES, self._side, "side"),
                box(self._flags, table, helped, style="tl-scroll"),
            )

    def _upload(self, command: Command) -> None:
        """What a spreadsheet would change is shown first; a rule set file is opened."""
        from taulinor.storage.cards.card_sheet import read_card_sheet  # slow to import

        name, before = Path(command.argument).name, self._document.work
        if name.lower().endswith(RULES.suffix):
            self._files.upload(command)
            return
        with located(name), collected_warnings() as warnings:
            sheet = read_card_sheet(command.upload, before)
            rules = sheet.applied()
        self._uploaded, changes = sheet, list_rule_changes(before, rules)
        changes += [
            f"{old.name} is renamed {card.name}."
            for key, card in rules.cards.items()
            if (old := before.cards.get(key)) and old.name != card.name
        ]
        said = map(controls.caveat, warnings), map(paragraph, changes)
        stay = remove = None
        if missing := [card.name for card in sheet.missing.values()]:
            stay = paragraph(
                f"Not in the sheet, and kept unless you remove them: {listed(missing)}."
            )
            verb = "Apply, and remove" if changes else "Remove"
            label = f"{verb} the {counted(len(missing), 'card')} not in the sheet"
            remove = button(label, "apply-upload", "remove")
        details = box(said, stay, style="tl-details tl-scroll")
        if changes:
            apply = button("Apply", "apply-upload", style="tl-main")
            message = f"{name} would make {counted(len(changes), 'change')}."
            self._notices.notify(message, apply, remove, CANCEL, details)
        else:
            self._notices.notify(
                f"{name} changes no card.", button("OK", "dismiss"), remove, details
            )

    @on("apply-upload")
    def _on_apply_upload(self, command: Command) -> None:
        if not self._uploaded or self._uploaded.before != self._document.work:
            raise TaulinorError("The rules have changed since. Upload the sheet again.")
        self._edits.change(self._uploaded.applied(remove_missing=command.argument == "remove"))

    @on("sheet")
    def _on_sheet(self, command: Command) -> None:
        from taulinor.storage.cards.card_sheet import sheet_bytes  # slow to import

        rules, (suffix, lang) = self._document.work, command.argument.split()
        name, advice = (
            f"{file_stem(rules.name)}-cards{suffix}",
            "Edit it, and bring it back with Upload.",
        )
        self._notices.download(name, sheet_bytes(rules, suffix, lang), advice)

    @on("page", quiet=True)
    def _on_page(self, command: Command) -> None:
        if (self._page, command.argument) == ("cards", "sweep"):
            self._sweep.follow(self._edits.card)
        self._page = command.argument

    @on("side", quiet=True)
    def _on_side(self, command: Command) -> None:
        self._side = command.argument

    @on("helped", quiet=True)
    def _on_helped(self, command: Command) -> None:
        self._helped = not self._helped
