"""The card workshop: cards, nations and settings, and what they do to the game."""

from pathlib import Path
from typing import TYPE_CHECKING

from taulinor import widgets
from taulinor.design.design import Design
from taulinor.draw import controls
from taulinor.draw.controls import Content, box, button, option, paragraph
from taulinor.draw.kills import flags_markup, kills_markup
from taulinor.draw.questions import QUESTIONS
from taulinor.errors import TaulinorError, collected_warnings, located
from taulinor.experiments.changes import list_rule_changes
from taulinor.files.arguments import public
from taulinor.files.text import PathLike
from taulinor.language import Message, tr
from taulinor.pictures.folder import Artwork
from taulinor.rules.model import RuleSet
from taulinor.storage.catalogue import file_stem
from taulinor.storage.kinds import BOARD, RULES
from taulinor.widgets.core.commands import Command, Handler, on
from taulinor.widgets.core.design_view import BoardSource, DesignView
from taulinor.widgets.core.document_widget import DocumentWidget
from taulinor.widgets.core.notices import cancel_button
from taulinor.widgets.core.picture_form import PictureForm
from taulinor.widgets.core.progress import progress
from taulinor.widgets.core.scores import live_scores, tables_markup
from taulinor.widgets.core.widget import column, row
from taulinor.widgets.workshop.experiments import ExperimentsPage
from taulinor.widgets.workshop.forms import Forms, gallery, nation_tabs
from taulinor.widgets.workshop.rule_commands import RuleCommands
from taulinor.widgets.workshop.rulings_page import ruling_markup
from taulinor.words import listed

if TYPE_CHECKING:
    from taulinor.storage.cards.card_sheet import CardSheet

_PAGES = {
    "cards": Message("Cards"),
    "nations": Message("Nations and abilities"),
    "rules": Message("Rules"),
    "balance": Message("Balance"),
}
_SIDES = {"scores": Message("Who wins"), "kills": Message("Hits needed to kill")}
_APPLY_AND_REMOVE = Message("Apply, and remove the {cards:# card|# cards} not in the sheet")
_REMOVE = Message("Remove the {cards:# card|# cards} not in the sheet")
_SHEETS = {
    ".xlsx en": Message("Download cards for Excel (XLSX)"),
    ".csv en": Message("Download cards as CSV"),
    ".xlsx cs": Message("Download cards in Czech (XLSX)"),
    ".csv cs": Message("Download cards in Czech (CSV with semicolons)"),
}


@public
class CardWorkshop(DocumentWidget[RuleSet], DesignView):
    """Edit a rule set, see who kills whom, sweep a number, and balance the nations. Games are
    played on `board`, which may be an `Editor`'s. Rule sets are saved under `folder`, and with
    `reopen` the one that was open last comes back.

    Assigning a rule set to `rules` is one step that can be undone; a name or a path is opened."""

    _wants_scores = True

    def __init__(
        self,
        rules: RuleSet | Design | PathLike = "standard",
        board: BoardSource | None = None,
        *,
        folder: PathLike = ".",
        reopen: bool = False,
    ) -> None:
        super().__init__(
            RULES, rules.rule_sets if isinstance(rules, Design) else rules, folder, reopen
        )
        self._join(board, rules, reopen)
        self.add_class("tl-workshop")
        self._uploaded: CardSheet | None = None
        self._edits = RuleCommands(self._document, self._notices)
        self._experiments = ExperimentsPage(self._choices, lambda: self.design)
        self._picture_form = PictureForm(self._folder, lambda: self.rules, lambda: self._edits.card)
        self._register(self._edits, self._picture_form, self._experiments)
        self._handlers["upload"] = Handler(self._upload)
        self._tabs, self._decks, self._form = self._surface(), self._surface(), self._surface()
        self._gallery, self._fights = self._surface("tl-board"), self._surface("tl-fights")
        self._trying = self._surface("tl-trying")
        self._editing = row(
            column("tl-bench", self._decks, self._gallery, self._form), self._fights
        )
        self._lay_out(self._tabs, column("tl-body", self._editing, self._trying))

    @property
    def _page(self) -> str:
        return self._choices.among("page", _PAGES)

    def _draw(self) -> None:
        sheets = (option(label, "sheet", key) for key, label in _SHEETS.items())
        board = None if self._is_in_app else self._menu(BOARD)
        self._files.show(board, more=sheets, opens=not self._is_in_app)
        self._flags, is_editing = (
            box(flags_markup(self.rules), style="tl-flags"),
            self._page != "balance",
        )
        self._editing.layout.display = None if is_editing else "none"
        self._trying.show(None if is_editing else self._experiments.markup())
        if is_editing:
            self._draw_forms()
        self._draw_progress()

    def _draw_progress(self) -> None:
        task = self._experiments.task if self._page == "balance" else None
        self._tabs.show(controls.tabs(_PAGES, self._page, "page"), progress(task))
        if self._page != "balance" and self._choices.among("side", _SIDES) == "scores":
            self._draw_side(
                "scores", tables_markup(self.design), live_scores(self.design, "nation")
            )

    def _draw_side(self, side: str, *content: Content) -> None:
        self._fights.show(
            controls.tabs(_SIDES, side, "side"), box(self._flags, content, style="tl-scroll")
        )

    def _still_content(self) -> Content:
        return live_scores(self.design, "nation"), box(kills_markup(self.rules))

    def _draw_forms(self) -> None:
        rules, page = self._document.work, self._page
        forms, card = Forms(rules), self._edits.card if page == "cards" else ""
        self._decks.show(card and nation_tabs(rules, self._edits.nation))
        pictures: dict[str, Artwork] = {}
        with self._notices.reporting():
            pictures = self._picture_form.pictures
        self._gallery.show(card and gallery(rules, card, pictures, self._notices.report))
        if page == "cards":
            picture = self._picture_form
            self._form.show(forms.card(card, picture.card_markup()), picture.unused_markup())
        elif page == "nations":
            abilities = controls.heading(tr("Abilities")), forms.ability(self._edits.ability)
            self._form.show(forms.nations(), abilities)
        else:
            ruling = ruling_markup(self.design, self._choices.among("ruling", QUESTIONS))
            self._form.show(forms.settings(), ruling, forms.ownership())
        if self._choices.among("side", _SIDES) == "kills":
            is_helped = self._choices.get("helped", False)
            tip = tr("Each stands beside a friend who gives strength and one who gives a shield")
            helped = button(tr("With Cooperation"), "helped", pressed=is_helped, tip=tip)
            self._draw_side("kills", kills_markup(rules, card, helped=is_helped), helped)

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
            tr("{old} is renamed {card}.", old=old.name, card=card.name)
            for key, card in rules.cards.items()
            if (old := before.cards.get(key)) and old.name != card.name
        ]
        said = map(controls.caveat, warnings), map(paragraph, changes)
        stay = remove = None
        if missing := [card.name for card in sheet.missing.values()]:
            stay = paragraph(
                tr(
                    "Not in the sheet, and kept unless you remove them: {missing}.",
                    missing=listed(missing),
                )
            )
            verb = _APPLY_AND_REMOVE if changes else _REMOVE
            label = verb(cards=len(missing))
            remove = button(label, "apply-upload", "remove")
        details = box(said, stay, style="tl-details tl-scroll")
        if changes:
            apply = button(tr("Apply"), "apply-upload", style="tl-main")
            message = tr(
                "{name} would make {changes:# change|# changes}.", name=name, changes=len(changes)
            )
            self._notices.notify(message, apply, remove, cancel_button(), details)
        else:
            self._notices.notify(
                tr("{name} changes no card.", name=name),
                button(tr("OK"), "dismiss"),
                remove,
                details,
            )

    @on("apply-upload")
    def _on_apply_upload(self, command: Command) -> None:
        if not self._uploaded or self._uploaded.before != self._document.work:
            raise TaulinorError(tr("The rules have changed since. Upload the sheet again."))
        self._edits.change(self._uploaded.applied(remove_missing=command.argument == "remove"))

    @on("sheet")
    def _on_sheet(self, command: Command) -> None:
        from taulinor.storage.cards.card_sheet import sheet_bytes  # slow to import

        rules, (suffix, lang) = self._document.work, command.argument.split()
        name, advice = (
            tr("{name}-cards", name=file_stem(rules.name)) + suffix,
            tr("Edit it, and bring it back with Upload."),
        )
        self._notices.download(name, sheet_bytes(rules, suffix, lang), advice)

    @on("page", quiet=True)
    def _on_page(self, command: Command) -> None:
        if (self._page, command.argument) == ("cards", "balance"):
            self._experiments.suggest(self._edits.card)
        self._choices.set(page=command.argument)

    @on("side", quiet=True)
    def _on_side(self, command: Command) -> None:
        self._choices.set(side=command.argument)

    @on("helped", quiet=True)
    def _on_helped(self, command: Command) -> None:
        self._choices.set(helped=not self._choices.get("helped", False))

    @on("ruling", quiet=True)
    def _on_ruling(self, command: Command) -> None:
        self._choices.set(ruling=command.argument)

    @on("why")
    def _on_why(self, command: Command) -> None:
        self._turn_to("fairness", widgets.Dashboard).ask_why(*command.argument.split())
