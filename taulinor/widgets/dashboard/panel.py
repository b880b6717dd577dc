"""A full fairness study at the press of a button, with progress and Cancel."""

from taulinor.bots.styles import STYLES
from taulinor.draw import controls
from taulinor.draw.controls import button, menu, paragraph
from taulinor.files.text import PathLike
from taulinor.reports.subjects import subjects_of
from taulinor.studies.plan import Contender, Plan
from taulinor.studies.progress import PREPARING
from taulinor.studies.simulation import Progress
from taulinor.studies.study import Study
from taulinor.widgets.core.background import Background, Update
from taulinor.widgets.core.chart import ChartBox
from taulinor.widgets.core.chooser import (
    BoardChooser,
    BoardSource,
    ChoosesRules,
    RulesChooser,
    RulesSource,
)
from taulinor.widgets.core.surface import Command
from taulinor.widgets.core.widget import Widget
from taulinor.widgets.dashboard.watching import Watching
from taulinor.widgets.editor.scores import TABLES, default_games


def study_sizes() -> dict[str, str]:
    """The choices in a menu of sizes."""
    return {str(n): f"{n:,} games" for n in (default_games(), 72_000, 360_000, 1_008_000)}


class StudyPanel(ChoosesRules, Widget):
    """Studies a board, which may be an `Editor`'s. `study` holds the latest result."""

    def __init__(
        self,
        board: BoardSource = "standard",
        rules: RulesSource = "standard",
        *,
        folder: PathLike = ".",
    ) -> None:
        self._rules = RulesChooser(rules, folder)
        self._chooser = BoardChooser(board, folder)
        super().__init__()
        self.study: Study | None = None
        self._watching = Watching(lambda: self.study, folder)
        self._sections = [self._chooser, self._rules, self._watching]
        self._choices = {"table": "2 players", "games": str(default_games()), "bot": "heuristic"}
        self._subject = "corners"
        self._progress: Progress | None = None
        self._background = Background(self._receive, self._fail, self._lock)
        self._form, self._answer, self._details = self._surface(), self._surface(), self._surface()
        self._chart = ChartBox()
        result = self._answer, self._chart, self._details, self._watching.box
        self.children = [self._form, self._notice, *result]
        self._refresh()

    def run(self) -> Study | None:
        """Press the button from Python, and wait for the result."""
        self.dispatch(Command("run"))
        self._background.wait()
        return self.study

    def _refresh(self) -> None:
        choices, progress = self._choices, self._progress
        form = controls.line(
            self._chooser.markup(),
            self._rules.markup(),
            menu("table", list(TABLES), choices["table"], "choose"),
            menu("games", study_sizes(), choices["games"], "choose"),
            menu("bot", {name: f"{name} bot" for name in STYLES}, choices["bot"], "choose"),
            button("Run the study", "run", style="tl-main", enabled=not progress),
            button("Cancel", "cancel", enabled=bool(progress)),
        )
        status = ""
        if progress and progress.preparing:
            status = controls.element("progress") + paragraph(PREPARING)
        elif progress:
            status = controls.element("progress", value=progress.played, max=progress.games)
            status += paragraph(f"Played {progress.played:,} of {progress.games:,} games…")
        self._form.show("{form}{status}", form=form, status=status)

    def _show_study(self) -> None:
        study = self.study
        if not study:
            self._answer.markup = self._details.markup = ""
            self._chart.show(None)
            return
        subjects = subjects_of(study)
        subject = self._subject if self._subject in subjects else "corners"
        verdict, *rest = study.summary().split("\n")
        about = f"“{study.board.name}” and the rules “{study.plan.rules.name}”"
        self._answer.markup = (
            paragraph(verdict, "tl-lead")
            + paragraph(f"This is about {about} as they were when you pressed Run.", "tl-soft")
            + controls.tabs(subjects, subject, "subject")
        )
        self._details.markup = "".join(map(paragraph, rest)) + self._watching.markup()

        from taulinor.reports.charts import chart  # slow to import, so the words go first

        self._chart.show(chart(study, subject))

    def _receive(self, update: Update) -> None:
        self._progress = None if update.finished else update.progress
        self._refresh()
        if update.finished:
            self.study = update.study
            if not update.study:
                self.notify("Cancelled before any games were counted.")
            elif update.study.games < update.progress.games:
                self.notify(f"Cancelled. Below is what the first {update.study.games:,} games say.")
            with self._reporting():
                self._show_study()

    def _fail(self, error: Exception) -> None:
        self._progress = None
        self._report(error)
        self._refresh()

    def _on_choose(self, command: Command) -> None:
        self._choices = {key: command.values[key] for key in self._choices}

    def _on_run(self, command: Command) -> None:
        choices = self._choices
        contender = Contender(STYLES[choices["bot"]])
        plan = Plan(self._chooser.board, self.rules, *TABLES[choices["table"]], contender=contender)
        self._on_dismiss()
        self.study, self._progress = None, Progress(0, plan.whole_blocks(int(choices["games"])))
        self._show_study()
        self._background.ask([plan], int(choices["games"]))

    def _on_cancel(self, command: Command) -> None:
        self._background.stop()

    def _on_subject(self, command: Command) -> None:
        self._subject = command.argument
        self._show_study()
