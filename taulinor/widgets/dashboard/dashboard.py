"""The full fairness report: findings first, then tabs that dig deeper."""

import ipywidgets

from taulinor.draw import controls
from taulinor.draw.board import board_picture
from taulinor.draw.controls import button, menu
from taulinor.errors import TaulinorError
from taulinor.files.shipped import user_path
from taulinor.files.text import PathLike
from taulinor.reports.findings import FindingsSection
from taulinor.reports.section import Section
from taulinor.reports.section_markup import above_chart, below_chart
from taulinor.studies.plan import Plan
from taulinor.studies.study import Study
from taulinor.widgets.core.activity import activity_markup
from taulinor.widgets.core.chart import ChartBox
from taulinor.widgets.core.chooser import (
    BoardChooser,
    BoardSource,
    ChoosesRules,
    RulesChooser,
    RulesSource,
    differences,
)
from taulinor.widgets.core.surface import Command
from taulinor.widgets.core.tasks import TaskQueue
from taulinor.widgets.core.widget import Widget, row
from taulinor.widgets.dashboard.caveats import caption, caveats
from taulinor.widgets.dashboard.panel import study_sizes
from taulinor.widgets.dashboard.study_run import StudyRun
from taulinor.widgets.dashboard.studybar import StudyBar
from taulinor.widgets.dashboard.topics import Topics
from taulinor.widgets.dashboard.watching import Watching
from taulinor.widgets.editor.editor import Editor
from taulinor.widgets.editor.scores import TABLES, default_games

_TOP = '<div class="tl-line tl-apart">{form}{files}</div>'
# Cancel is a part of its own, or the bar's redrawing would swallow a click on it.
_STATUS = '<div class="tl-line tl-activity">{activity}{cancel}</div>{caveats}'


class Dashboard(ChoosesRules, Widget):
    """Starts on a board at once, which may be an `Editor`'s. `study` holds the result, and
    `check` the same under stronger play."""

    def __init__(
        self,
        board: BoardSource = "standard",
        rules: RulesSource = "standard",
        *,
        folder: PathLike = ".",
    ) -> None:
        self._rules = RulesChooser(rules, folder)
        self._chooser, self._folder = BoardChooser(board, folder), user_path(folder).absolute()
        self._choices = {"table": "2 players", "games": str(default_games())}
        super().__init__()
        self._agenda = TaskQueue(self._lock, self._show_status, self._show_news, self._report)
        self._inquiry: StudyRun | None = None
        self._topics: Topics | None = None
        self._shown: Section | None = None
        self._older: list[str] = []
        self._turned = False
        self._top, self._status, self._menu = self._surface(), self._surface(), self._surface()
        self._picture, self._chart = self._surface("tl-board"), ChartBox()
        self._controls, self._above, self._below = (self._surface() for _ in range(3))
        self._bar = StudyBar(self, self._folder, self.notify, self._top.offer_download)
        self._watching = Watching(lambda: self.study, folder)
        side = ipywidgets.VBox([self._picture, self._menu]).add_class("tl-contents")
        self._answer = answer = ipywidgets.VBox([self._above, self._chart, self._below])
        answer.add_class("tl-answer")
        main = ipywidgets.VBox([self._status, self._controls, answer]).add_class("tl-main-part")
        self.children = [self._top, self._notice, row(side, main), self._watching.box]
        self.add_class("tl-dashboard")
        self.dispatch(Command("run"))
        if isinstance(board, Editor):
            board._picture.observe(self._notice_edit, ["markup", "patch"])

    @property
    def study(self) -> Study | None:
        """The study on show; None while it is being played."""
        return self._inquiry.study if self._inquiry else None

    @property
    def check(self) -> Study | None:
        """The search bot's study of the same game, once it has ended."""
        return self._inquiry.check if self._inquiry else None

    def wait(self) -> Study | None:
        """Wait for the study, its check and any tabs opened, and return the study."""
        self._agenda.wait()
        return self.study

    def show(self, study: Study, file: str = "") -> None:
        """Turn to a study that has been played already. `file` names it on screen."""
        with self._lock:
            inquiry = self._turn_to(study.plan, study.wanted, file)
            inquiry.accept_and_check(study)
            if not inquiry.outdated:
                self._agenda.remember(study)
            table = study.plan.players, study.plan.teams
            self._choices["table"] = next(name for name in TABLES if TABLES[name] == table)
            self._refresh()

    def report(self) -> str:
        """One offline HTML page, with the findings, the charts and the tabs opened so far."""
        from taulinor.reports.report import study_report  # slow to import

        with self._lock:
            if not self.study or not self._topics:
                raise TaulinorError("There is no study to report on yet.")
            return study_report(self.study, self.check, self._topics.chapters())

    def close(self) -> None:
        """Stop playing, and remove the dashboard from the page."""
        if hasattr(self, "_agenda"):  # also called on one that failed to open
            self._agenda.clear()
        super().close()

    def _turn_to(self, plan: Plan, games: int, file: str = "") -> StudyRun:
        self._inquiry = inquiry = StudyRun(self._agenda, plan, games, file)
        self._topics = Topics(inquiry, self._agenda, self._folder)
        self._sections = [self._bar, self._watching, self._topics]
        self._agenda.clear(keep=[plan, inquiry.check_plan])
        self._on_dismiss()
        self._picture.draw(board_picture(plan.board, legend=False))
        return inquiry

    def _refresh(self) -> None:
        form = controls.line(
            self._chooser.markup(),
            self._rules.markup(),
            menu("table", list(TABLES), self._choices["table"], "choose"),
            menu("games", study_sizes(), self._choices["games"], "choose"),
            button("Run", "run", style="tl-main", tip="Study the chosen board as it is now"),
        )
        self._top.show(_TOP, form=form, files=self._bar.markup())
        self._older = self._differences()
        self._show_status()
        inquiry, topics = self._inquiry, self._topics
        self._menu.markup = caption(inquiry) + topics.menu() if inquiry and topics else ""
        self._controls.markup = topics.choices() if topics else ""
        section = topics.section if topics else None
        if section is not self._shown:
            self._show_section(section)

    def _show_section(self, section: Section | None) -> None:
        if section and self._shown and section.title != self._shown.title:
            self._turned = not self._turned  # see style.css
            (self._answer.add_class if self._turned else self._answer.remove_class)("tl-turned")
        self._shown = section
        watch = self._watching.markup() if isinstance(section, FindingsSection) else ""
        self._above.markup = above_chart(section) if section else ""
        self._below.markup = below_chart(section) + watch if section else ""
        self._chart.show(section.figure if section else None)

    def _show_news(self) -> None:
        with self._reporting():
            self._refresh()

    def _show_status(self) -> None:
        activity, inquiry, topics = self._agenda.activity, self._inquiry, self._topics
        notes = ""
        if inquiry and topics:
            notes = caveats(inquiry, topics, self._agenda, self._older)
        self._status.show(
            _STATUS,
            activity=activity_markup(activity) if activity else "",
            cancel=button("Cancel", "cancel") if activity else "",
            caveats=notes,
        )

    def _differences(self) -> list[str]:
        plan = self._inquiry.plan if self._inquiry else None
        return differences(plan.board, plan.rules, self._chooser, self._rules) if plan else []

    def _notice_edit(self, change: object) -> None:
        with self._lock:
            self._older = self._differences()
            self._show_status()

    def _on_run(self, command: Command) -> None:
        # First, so that a board that cannot be played is not left with another's result.
        old, self._inquiry, self._topics = self._inquiry, None, None
        self._sections = [self._bar]
        self._agenda.clear(keep=[old.plan, old.check_plan] if old else [])
        board = self._chooser.board
        self._picture.draw(board_picture(board, legend=False))
        plan = Plan(board, self.rules, *TABLES[self._choices["table"]])
        self._agenda.add(self._turn_to(plan, int(self._choices["games"])).playing)

    def _on_board(self, command: Command) -> None:
        self._chooser._on_board(command)
        self._on_run(command)

    def _on_rules(self, command: Command) -> None:
        self._rules._on_rules(command)
        self._on_run(command)

    def _on_catch_up(self, command: Command) -> None:
        """Follow a change made elsewhere. A long or saved study stays, and is marked as older."""
        old = self._inquiry
        precious = old and (old.file or old.games > old.plan.whole_blocks(default_games()))
        if not old or (self._differences() and not precious):
            self._on_dismiss()
            self._on_run(command)

    def _on_choose(self, command: Command) -> None:
        self._choices = {key: command.values[key] for key in self._choices}
        self._on_run(command)

    def _on_extend(self, command: Command) -> None:
        old = self._inquiry
        if old and not old.outdated:
            finished = old.study and not old.study.partial
            games = old.games + default_games() * bool(finished)
            self._agenda.add(self._turn_to(old.plan, games, old.file).playing)

    def _on_check(self, command: Command) -> None:
        if self._inquiry and self._inquiry.can_check:
            self._inquiry.check_further()

    def _on_carry_on(self, command: Command) -> None:
        if self._topics and self._topics.page:
            self._on_dismiss()
            self._agenda.add(self._topics.page.task, first=True)

    def _on_cancel(self, command: Command) -> None:
        if self._inquiry and self._agenda.first:
            self._inquiry.cancel(self._agenda.first)
