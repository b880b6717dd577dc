"""What the workshop's pages of long work share: a board, a cluster, and a task to start."""

from collections.abc import Callable, Iterable
from typing import Any

from taulinor.draw import controls
from taulinor.draw.controls import button, paragraph
from taulinor.reports.section import Section
from taulinor.rules.model import RuleSet
from taulinor.storage.document import WorkDesk
from taulinor.studies.plan import Plan
from taulinor.widgets.core.chooser import BoardChooser
from taulinor.widgets.core.surface import Command
from taulinor.widgets.core.tasks import Task, TaskQueue


class Trial:
    """A page whose command starts a task. Its `section` is the task's result so far."""

    def __init__(self, desk: WorkDesk[RuleSet], chooser: BoardChooser, agenda: TaskQueue) -> None:
        self._desk, self._chooser, self._agenda = desk, chooser, agenda
        self.section: Section | None = None
        self._plan: Plan | None = None
        self._task: Task | None = None

    def form(self) -> str:
        """The choices, and the button that starts."""
        raise NotImplementedError

    def actions(self) -> str:
        """What to do with the result, and whether it is still about the rules on the desk."""
        if self._task and self._task not in self._agenda and not (self._task.done or self.section):
            return paragraph("It stopped before there was anything to show.", "tl-caveat")
        if self.section and self._is_outdated():
            return paragraph(
                "The rules or the board have changed since this was played.", "tl-caveat"
            )
        return ""

    def _is_outdated(self) -> bool:
        if not self._plan:
            return False
        same_board = self._plan.board.rows == self._chooser.board.rows
        return not (same_board and self._is_on_desk(self._plan.rules))

    def _is_on_desk(self, rules: RuleSet) -> bool:
        return rules.renamed(self._desk.work.name) == self._desk.work

    def _where(self, label: str, command: str) -> str:
        address = self._agenda.scheduler or ""
        return controls.line(
            controls.words("on the board"),
            self._chooser.markup(),
            controls.text_box("scheduler", address, command, hint="Dask cluster's address, if any"),
            button(label, command, style="tl-main"),
        )

    def _start(
        self,
        command: Command,
        plan: Plan,
        purpose: str,
        work: Callable[[], Iterable[Any]],
        deliver: Callable[[Any], None],
    ) -> None:
        def deliver_if_wanted(result: Any) -> None:
            if task is self._task:
                deliver(result)

        self._agenda.clear()
        self._agenda.scheduler = command.values.get("scheduler", "").strip() or None
        self._task = task = Task(purpose, work, deliver_if_wanted)
        self._plan, self.section = plan, None
        self._agenda.add(task)
