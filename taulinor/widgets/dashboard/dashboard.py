"""The fairness report: what is wrong, why, and what a change has done."""

import dataclasses
from collections.abc import Iterable

from markupsafe import Markup

from taulinor.board.model import Board
from taulinor.bots.styles import STYLES
from taulinor.draw import controls
from taulinor.draw.board import board_picture
from taulinor.draw.controls import (
    Content,
    button,
    caveat,
    html,
    line,
    menu,
    option,
    paragraph,
    words,
)
from taulinor.errors import TaulinorError
from taulinor.experiments.changes import Design, changed_parts, title_of
from taulinor.experiments.why.results import Cause
from taulinor.files.arguments import public
from taulinor.files.text import PathLike
from taulinor.records.tree import Record
from taulinor.rules.model import RuleSet
from taulinor.storage.catalogue import file_stem
from taulinor.storage.kinds import BOARD, RULES, STUDY
from taulinor.studies.plan import Contender, Plan
from taulinor.studies.study import Study
from taulinor.studies.tables import TABLE_LABELS, TABLES, table_of
from taulinor.widgets.core.chooser import BoardSource, RulesSource
from taulinor.widgets.core.commands import Command, Handler, on
from taulinor.widgets.core.document_widget import DocumentWidget
from taulinor.widgets.core.live import CountedTables
from taulinor.widgets.core.progress import progress
from taulinor.widgets.core.study_options import default_games, study_sizes
from taulinor.widgets.core.tasks import LOCK
from taulinor.widgets.core.widget import LOOK_AGAIN, WorkTrait, column, row
from taulinor.widgets.dashboard.next_steps import next_steps, watch_buttons
from taulinor.widgets.dashboard.study_run import StudyRun
from taulinor.widgets.dashboard.topics import Topics
from taulinor.widgets.games.stepper import Stepper
from taulinor.words import bot_label

_OLDER = {
    (
        "board",
    ): "These results are about the board in the small picture, not the chosen one as it is now.",
    ("rules",): "These results are about other rules than the chosen ones as they are now.",
    (
        "board",
        "rules",
    ): "These results are about another board and other rules than the chosen ones.",
}
_COMPARE_HELP = (
    "Choose an earlier board or rule set as the “before”. The “after” is the board and the rules "
    "chosen at the top, saved or not. Both are dealt the same cards, so small changes show."
)


@public
class Dashboard(DocumentWidget[Study]):
    """Starts on a board at once, which may be an `Editor`'s. `study` holds the result, or None
    while a new one is being played."""

    board = WorkTrait[Board]()
    rules = WorkTrait[RuleSet]()
    study = WorkTrait[Study | None]()

    _runs_unasked = True

    def __init__(
        self,
        board: BoardSource = "standard",
        rules: RulesSource = "standard",
        *,
        folder: PathLike = ".",
    ) -> None:
        super().__init__(STUDY, None, folder, reopen=False)
        self.add_class("tl-dashboard")
        self._boards, self._rules = self._chooser(BOARD, board), self._chooser(RULES, rules)
        self._boards_before = self._chooser(BOARD, self, "before-board")
        self._rules_before = self._chooser(RULES, self, "before-rules")
        self._choices = {
            "table": CountedTables(self._folder).keys[0],
            "games": str(default_games()),
            "bot": Contender().style.name,
        }
        self._file = ""
        self._run = StudyRun(self._document, self._tasks, self._runs_unasked)
        self._topics = Topics(
            self._tasks, self._sides, "summary" if self._runs_unasked else "charts"
        )
        self._register(self._run, self._topics)
        self._handlers |= dict.fromkeys(("board", "rules"), Handler(self._on_choose))
        self._form, self._status, self._menu = self._surface(), self._surface(), self._surface()
        self._picture, self._answer = self._surface("tl-board"), self._surface("tl-result")
        side = column("tl-contents", self._picture, self._menu)
        self._results = row(side, column("tl-main-part", self._status, self._answer))
        self._lay_out(self._form, self._results)

    @property
    def check(self) -> Study | None:
        """The search bot's study of the same game, once it has ended."""
        return self._run.check

    def wait(self) -> Study | None:
        """Wait for the study, its check and any tabs opened, and return the study."""
        self._wait()
        return self.study

    def show(self, study: Study, file: str = "") -> None:
        """Turn to a study that has been played already. `file` names it on screen."""
        with self._changing():
            self._document.open(study)
            self._draw()
            self._file = file

    def report(self) -> str:
        """One offline HTML page, with the findings, the charts and the tabs opened so far."""
        from taulinor.reports.report import study_report  # slow to import

        with LOCK:
            opening, rest = (self._topics.chapters(opening=each) for each in (True, False))
            return study_report(self._document.work, self.check, rest, opening)

    def _reveal(self) -> None:
        """Follow a change made elsewhere. A long or saved study stays, and is marked as older."""
        run = self._run
        if self._runs_unasked and (not run.plan or (run.is_quick and self._older())):
            self.dispatch(Command("run"))
        super()._reveal()

    def _sides(self) -> tuple[Design, Design]:
        before = Design(self._boards_before.current, self._rules_before.current)
        return before, Design(self.board, self.rules)

    def _older(self) -> str | None:
        plan = self._run.plan
        return _OLDER.get(changed_parts(plan, self)) if plan else None

    def _draw(self) -> None:
        run, topics, study = self._run, self._topics, self._document.current
        if self._files.has_opened() and study:
            self._file = ""
            self._choices["table"] = table_of(study.plan)
        run.follow()
        topics.follow(study, run.check, run.outdated)
        downloads = (
            option("Download the report", "report"),
            option("Download every game (CSV)", "csv"),
        )
        self._files.show(more=downloads, title=self._file or "Fairness")
        self._form.show(self._form_markup())
        self._results.layout.display = None if run.plan else "none"
        if run.plan:
            self._picture.draw(board_picture(run.plan.board, legend=False))
            self._menu.show(_caption(run.plan, study, run.outdated), topics.menu())
        self._draw_progress()
        shown = list(filter(None, [run.findings])) if topics.open == "findings" else topics.shown
        content = [
            controls.element("section", [each.answer, next_steps(each.about, study), each.evidence])
            for each in shown
        ]
        watch = watch_buttons(study) if study and topics.open in ("findings", "charts") else None
        key = topics.open if topics.open == "summary" or not shown else shown[0].title
        self._answer.show(
            controls.element("div", [content, watch], f"tl-{topics.open}-tab", data_key=key)
        )

    def _still_content(self) -> Content:
        sections = [(each.answer, each.pictures) for each in self._topics.shown]
        return super()._still_content(), controls.box(sections)

    def _explain(self, table: str, played: Iterable[Study]) -> None:
        """Open on Why for a table, making use of an editor's games."""
        with self._changing():
            for study in (each for each in played if not changed_parts(each, self)):
                self._tasks.remember(
                    dataclasses.replace(study.plan, board=self.board), study.results
                )
            plan, self._topics.open = self._run.plan, "why"
            if not plan or self._older() or table_of(plan) != table:
                self._choices |= {"table": table, "games": str(default_games())}
                self._on_run(Command("run"))

    def _form_markup(self) -> Markup:
        menus = {"table": TABLE_LABELS, "games": study_sizes()}
        if not self._runs_unasked:
            menus["bot"] = {name: f"{bot_label(name)} bot" for name in STYLES}
        return line(
            self._boards.menu(),
            self._rules.menu(),
            LOOK_AGAIN,
            (menu(key, labels, self._choices[key], "choose") for key, labels in menus.items()),
            button("Run", "run", style="tl-main", tip="Study the chosen board as it is now"),
        )

    def _draw_progress(self) -> None:
        run, topics, older = self._run, self._topics, self._older()
        own = run.playing or topics.task
        comparing = topics.open == "compare"
        before = self._boards_before.menu("the same"), self._rules_before.menu("the same")
        self._status.show(
            progress(self._tasks.first),
            progress(own) if own and own.state != "queued" else None,
            caveat(older, button("Study those", "run")) if older and not comparing else None,
            run.caveats(about_check=topics.open == "findings"),
            line(words("Before:", "tl-lead"), before) if comparing else None,
            paragraph(_COMPARE_HELP) if comparing and not topics.task else None,
            topics.section_tabs(),
        )

    @on("run")
    def _on_run(self, command: Command) -> None:
        # First, so that a board that cannot be played is not left with another's result.
        self._run.set_aside()
        self._file, choices = "", self._choices
        contender = Contender(STYLES[choices["bot"]])
        plan = Plan(self.board, self.rules, *TABLES[choices["table"]], contender=contender)
        self._run.start(plan, int(choices["games"]))

    @on("choose")
    def _on_choose(self, command: Command) -> None:
        self._choices |= {
            key: command.values[key] for key in self._choices if key in command.values
        }
        if command.name != "choose":
            (self._boards if command.name == "board" else self._rules).choose(command)
        if self._runs_unasked:
            self._on_run(command)

    @on("watch")
    def _on_watch(self, command: Command) -> None:
        study, number = self._document.work, int(command.argument)
        title = f"Game {number:,} of the study of {title_of(study.board)}"
        record = Record(study.replay(number), title[:200])
        stepper = self._make_way_for(
            Stepper, lambda: Stepper(record, folder=self._folder), "◀ Back to the study"
        )
        stepper.show(record)

    @on("mend")
    def _on_mend(self, command: Command) -> None:
        cause = next((each.about for each in self._topics.shown), None)
        if not isinstance(cause, Cause) or self._older():
            raise TaulinorError("That was found for another board or other rules. Press Run first.")
        if cause.fields:
            self._boards.change(dataclasses.replace(self.board, rows=cause.board.rows))
        else:
            self._rules.change(
                dataclasses.replace(
                    self.rules, cards=cause.rules.cards, nations=cause.rules.nations
                )
            )
        self._topics.open = "summary"
        self._on_run(command)

    @on("csv")
    def _on_csv(self, command: Command) -> None:
        # Without the byte order mark, Excel garbles accented names.
        content = self._document.work.csv_text().encode("utf-8-sig")
        self._notices.download(f"{file_stem(self._document.name)}.csv", content)

    @on("report")
    def _on_report(self, command: Command) -> None:
        advice = "It has the findings, the charts, and every tab that you have opened."
        self._notices.download(f"{file_stem(self._document.name)}.html", self.report(), advice)


@public
class StudyPanel(Dashboard):
    """A dashboard that waits for its button, offers every bot, and opens on the charts."""

    _runs_unasked = False

    def run(self) -> Study | None:
        """Press the button from Python, and wait for the result."""
        self.dispatch(Command("run"))
        return self.wait()


def _caption(plan: Plan, study: Study | None, outdated: bool) -> Markup:
    """Under the board: what was studied, and a way to study it further."""
    games = (
        f"{study.games:,} {plan.describe()}, {bot_label(study.bot)} bot"
        if study
        else plan.describe()
    )
    return html(
        paragraph(title_of(plan.board), "tl-lead tl-clip"),
        paragraph(f"{games}; rules “{title_of(plan.rules)}”", "tl-soft"),
        button(
            f"Add {plan.whole_blocks(default_games()):,} games",
            "extend",
            style="tl-more",
            tip="More games narrow the intervals",
            enabled=bool(study and not study.partial and not outdated),
        ),
    )
