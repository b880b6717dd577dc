"""A full fairness study at the press of a button, with progress and Cancel."""

from typing import Any

import ipywidgets

from taulinor.analysis.background import Background, Update
from taulinor.analysis.fairness import PREPARING
from taulinor.analysis.notable import notable_games
from taulinor.analysis.plan import Contender, Plan
from taulinor.analysis.simulation import Progress
from taulinor.analysis.study import Study
from taulinor.bots.players import STYLES
from taulinor.draw import controls
from taulinor.draw.controls import button, menu, paragraph
from taulinor.files.text import PathLike
from taulinor.records.tree import Record
from taulinor.rules.file import load_rules
from taulinor.rules.model import RuleSet
from taulinor.widgets.base import Widget
from taulinor.widgets.chooser import BoardChooser, BoardSource
from taulinor.widgets.scores import TABLES, usual_games
from taulinor.widgets.stepper import Stepper
from taulinor.widgets.surface import Command

_SUBJECTS = {
    "corners": "Corners",
    "nations": "Nations",
    "corner_nations": "Corner × nation",
    "matchups": "Matchups",
    "seatings": "Seating",
    "turn_order": "Turn order",
    "endings": "Endings",
    "length": "Length",
}
_FOR_DUELS = ("matchups", "seatings")


class StudyPanel(Widget):
    """Studies a board, which may be an `Editor`'s. `study` holds the latest result."""

    def __init__(
        self,
        board: BoardSource = "standard",
        rules: RuleSet | PathLike = "standard",
        *,
        folder: PathLike = ".",
    ) -> None:
        self.rules = load_rules(rules)
        self._chooser = BoardChooser(board, folder)
        super().__init__()
        self.study: Study | None = None
        self._sections = [self._chooser]
        self._choices = {"table": "2 players", "games": str(usual_games()), "bot": "heuristic"}
        self._subject = "corners"
        self._progress: Progress | None = None
        self._background = Background(self._receive, self._fail, self._lock)
        self._form, self._answer, self._details = self._surface(), self._surface(), self._surface()
        self._chart_box = ipywidgets.VBox()
        self._figure: Any = None
        self._folder = folder
        self._stepper: Stepper | None = None
        self.children = [self._form, self._notice, self._answer, self._chart_box, self._details]
        self._refresh()

    def run(self) -> Study | None:
        """Press the button from Python, and wait for the result."""
        self._obey(Command("run"))
        self._background.wait()
        return self.study

    def _refresh(self) -> None:
        choices, progress = self._choices, self._progress
        sizes = {str(n): f"{n:,} games" for n in (usual_games(), 72_000, 360_000, 1_008_000)}
        form = controls.line(
            self._chooser.markup(),
            menu("table", list(TABLES), choices["table"], "choose"),
            menu("games", sizes, choices["games"], "choose"),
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
            self._chart_box.layout.display = "none"
            return
        duels = study.plan.players == 2
        subjects = {k: label for k, label in _SUBJECTS.items() if duels or k not in _FOR_DUELS}
        subject = self._subject if self._subject in subjects else "corners"
        verdict, *rest = study.summary().split("\n")
        self._answer.markup = (
            paragraph(verdict, "tl-lead")
            + paragraph(
                f"This is about “{study.board.name}” as it was when you pressed Run.", "tl-soft"
            )
            + controls.tabs(subjects, subject, "subject")
        )
        watch = (button(label, "watch", number) for label, number in notable_games(study).items())
        self._details.markup = "".join(map(paragraph, rest)) + controls.line(
            controls.words("Watch a game:", "tl-lead"), *watch
        )
        self._draw(study, subject)

    def _draw(self, study: Study, subject: str) -> None:
        from plotly.graph_objects import FigureWidget  # slow to import

        from taulinor.draw.charts import chart

        if self._figure is None:  # each carries megabytes of script, so one is reused
            self._figure = FigureWidget()
            self._figure._config = {"displayModeBar": False, "responsive": True}
            self._chart_box.children = [self._figure]
        self._chart_box.layout.display = None
        figure = chart(study, subject)
        self._figure.data = ()
        self._figure.layout = figure.layout
        self._figure.add_traces(figure.data)

    def _receive(self, update: Update) -> None:
        self._progress = None if update.finished else update.progress
        self._refresh()
        if update.finished:
            self.study = update.study
            if not update.study:
                self._tell("Cancelled before any games were counted.")
            elif update.study.games < update.progress.games:
                self._tell(f"Cancelled. Below is what the first {update.study.games:,} games say.")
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

    def _on_watch(self, command: Command) -> None:
        if self.study:
            number = int(command.argument)
            record = Record(self.study.replay(number), f"Game {number:,} of the study")
            if self._stepper:
                self._stepper.show(record)
            else:
                self._stepper = Stepper(record, folder=self._folder)
                self.children = [*self.children, self._stepper]

    def _on_subject(self, command: Command) -> None:
        self._subject = command.argument
        self._show_study()
