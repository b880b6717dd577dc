"""One study on the dashboard, and its check under stronger play."""

from taulinor.experiments.findings import is_stronger, plan_with_bot
from taulinor.reports.findings import FindingsSection, findings_section
from taulinor.studies.plan import Plan
from taulinor.studies.study import Study
from taulinor.studies.versions import version_of
from taulinor.widgets.core.tasks import Task, TaskQueue
from taulinor.widgets.editor.scores import default_games

_CHECKING_BOT = "search"


def side_games() -> int:
    """The size of the check, and of each of the many studies that a tab may need."""
    return max(default_games() // 5, 1)


class StudyRun:
    """A new board or size gets a new one, so nothing of the old can be shown as current."""

    def __init__(self, agenda: TaskQueue, plan: Plan, games: int, file: str = "") -> None:
        self.plan, self.games, self.file = plan, plan.whole_blocks(games), file
        self.study: Study | None = None
        self.check: Study | None = None
        self.findings: FindingsSection | None = None
        self.check_plan = plan_with_bot(plan, _CHECKING_BOT)
        self._agenda, self._check_games = agenda, plan.whole_blocks(side_games())
        self.playing = Task("Playing games", lambda: [agenda.run(plan, self.games)], self._played)
        self.checking = Task(
            "Checking the findings under stronger play",
            lambda: [agenda.run(self.check_plan, self._check_games)],
            lambda check: self._accept(self.study, check),
        )

    @property
    def outdated(self) -> bool:
        """Whether the study was played by another engine or bot than today's."""
        return bool(self.study and self.study.version != version_of(self.plan))

    @property
    def can_check(self) -> bool:
        """Whether there is a study, and a stronger bot to compare it with."""
        return bool(self.study and not self.outdated and is_stronger(_CHECKING_BOT, self.study.bot))

    def accept_and_check(self, study: Study) -> None:
        """Show a study, and start on its check."""
        self._accept(study, None)
        if self.can_check:
            self._agenda.add(self.checking)

    def check_further(self) -> None:
        """Finish the check, or add as many games again to a finished one."""
        if self.check and not self.check.partial:
            self._check_games = self.check.games + side_games()
        self._agenda.add(self.checking, first=True)

    def cancel(self, task: Task) -> None:
        """Stop a task. If it is the study or the check, make do with its games so far."""
        self._agenda.drop(task)
        if task is self.playing:
            self._accept(self._agenda.so_far(self.plan, self.games), None)
        elif task is self.checking:
            self._accept(self.study, self._agenda.so_far(self.check_plan, self._check_games))

    def _played(self, study: Study) -> None:
        if self.playing in self._agenda:  # or it was cancelled or replaced at the last moment
            self.accept_and_check(study)

    def _accept(self, study: Study | None, check: Study | None) -> None:
        self.study, self.check = study, check
        self.findings = findings_section(study, check) if study else None
