"""The fairness report: what is wrong and why, who wins, how games go, and what a change did."""

from markupsafe import Markup

from taulinor.design.tasks import LOCK
from taulinor.draw import controls
from taulinor.draw.board import board_picture
from taulinor.draw.controls import Content, button, caveat, html, menu, option, paragraph
from taulinor.experiments.changes import title_of
from taulinor.files.arguments import public
from taulinor.files.text import PathLike
from taulinor.language import Message, tr
from taulinor.records.tree import Record
from taulinor.storage.catalogue import file_stem
from taulinor.storage.kinds import STUDY
from taulinor.studies.study import Study
from taulinor.studies.tables import TABLE_LABELS
from taulinor.widgets.core.commands import Command, on
from taulinor.widgets.core.design_view import BoardSource, DesignView, RulesSource
from taulinor.widgets.core.document_widget import DocumentWidget
from taulinor.widgets.core.scores import sharpness, tables_markup
from taulinor.widgets.core.widget import WorkTrait, column, row
from taulinor.widgets.dashboard.pages import Pages
from taulinor.widgets.games.stepper import Stepper
from taulinor.words import bot_label

_SAVED = Message("This is a saved study, which does not follow your changes.")


@public
class Dashboard(DocumentWidget[Study], DesignView):
    """What the bots make of a board and rules, which may be an `Editor`'s. `study` is the best
    evidence so far, or None before any game. A study that is assigned or opened stays instead."""

    study = WorkTrait[Study | None]()

    _wants_scores = True

    def __init__(
        self,
        board: BoardSource = "standard",
        rules: RulesSource | None = None,
        *,
        folder: PathLike = ".",
    ) -> None:
        super().__init__(STUDY, None, folder, reopen=False)
        self._join(board, rules)
        self.add_class("tl-dashboard")
        self._live: Study | None = None  # the assessment's, as last put into the document
        self._pages = Pages(self._choices, lambda: self.design)
        self._register(self._pages)
        self._status, self._contents = self._surface(), self._surface()
        self._picture, self._answer = self._surface("tl-board"), self._surface("tl-result")
        side = column("tl-contents", self._picture, self._contents)
        self._lay_out(row(side, column("tl-main-part", self._status, self._answer)))

    def wait(self) -> Study | None:
        """Wait for the practice, the games and any pages opened, and return the study."""
        self._wait()
        return self.study

    def report(self) -> str:
        """One offline HTML page, with the summary, the charts and the answers found so far."""
        with LOCK:
            return self._pages.report(self._document.work, self._table)

    def ask_why(self, table: str, family: str) -> None:
        """Open on the cause of what is wrong with the "corner"s or the "nation"s at a table."""
        with self._changing():
            self._live = self._document.current
            self._choices.set(table=table)
            self._pages.ask_why(family)

    @property
    def _is_live(self) -> bool:
        return self._wants_scores and self._document.current is self._live

    @property
    def _table(self) -> str:
        """That of the assessment on show; nothing for any other study."""
        design = self.design
        tables = design.assessment.tables or design.tables
        return self._choices.among("table", tables) if self._is_live else ""

    def _refresh(self) -> None:
        with LOCK:
            if (
                self._is_live
                and (study := self.design.assessment.studies.get(self._table)) is not self._live
            ):
                self._live = study
                self._document.open(study) if study else self._document.clear()
            super()._refresh()

    def _draw(self) -> None:
        study, title = self._document.current, tr("Fairness") if self._is_live else ""
        downloads = (
            option(tr("Download the report"), "report"),
            option(tr("Download every game (CSV)"), "csv"),
        )
        self._files.show(self._controls(), more=downloads, title=title if study else tr("Fairness"))
        self._picture.draw(board_picture(study.board if study else self.board, legend=False))
        tables = tables_markup(self.design) if self._is_live else None
        pages = self._pages.menu(self._is_live)
        self._contents.show(_caption(study, self._pages.is_of_study), pages, tables)
        self._answer.show(self._pages.markup(study, self._table))
        self._draw_progress()

    def _controls(self) -> Content:
        labels = {key: TABLE_LABELS[key] for key in self.design.assessment.tables}
        tables = (
            menu("table", tr("Kind of game"), labels, self._table, "show-table")
            if self._is_live and labels
            else None
        )
        return self._menus(), tables

    def _draw_progress(self) -> None:
        self._status.show(self._state(), self._pages.heading())

    def _state(self) -> Content:
        """What the study on show is, or how far it has come."""
        if not self._is_live:
            return caveat(_SAVED, button(tr("Back to your design"), "live"))
        if not self.design.assessment.tables:
            return caveat(tr("This design cannot be played yet. Edit lists its problems."))
        return None if self._pages.task else sharpness(self.design, "stop")

    def _still_content(self) -> Content:
        sections = [(each.answer, each.pictures) for each in self._pages.shown]
        return super()._still_content(), controls.box(sections)

    @on("live")
    def _on_live(self, command: Command) -> None:
        self._live = self._document.current

    @on("show-table", quiet=True)
    def _on_show_table(self, command: Command) -> None:
        self._choices.set(table=command.argument)

    @on("watch")
    def _on_watch(self, command: Command) -> None:
        self._watch(self._pages.game_to_watch(command.argument))

    @on("watch-opening")
    def _on_watch_opening(self, command: Command) -> None:
        self._watch(self._pages.opening_to_watch(command.argument))

    def _watch(self, record: Record) -> None:
        stepper = self._make_way_for(
            Stepper, lambda: Stepper(record, folder=self._folder), tr("◀ Back to the study")
        )
        stepper.show(record)

    @on("csv")
    def _on_csv(self, command: Command) -> None:
        # Without the byte order mark, Excel garbles accented names.
        content = self._document.work.csv_text().encode("utf-8-sig")
        self._notices.download(f"{file_stem(self._document.name)}.csv", content)

    @on("report")
    def _on_report(self, command: Command) -> None:
        advice = tr("It has the summary, the charts, and the causes that you have asked for.")
        self._notices.download(f"{file_stem(self._document.name)}.html", self.report(), advice)


def _caption(study: Study | None, has_games: bool) -> Markup | None:
    """Under the board: what was studied."""
    if not study:
        return None
    games = (
        tr(
            "{games:,} {table}, {bot} bot; ",
            games=study.games,
            table=study.plan.describe(),
            bot=bot_label(study.bot),
        )
        * has_games
    )
    return html(
        paragraph(title_of(study.board), "tl-lead tl-clip"),
        paragraph(games + tr("rules “{rules}”", rules=title_of(study.rules)), "tl-soft tl-basis"),
    )
