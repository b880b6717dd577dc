"""What the workshop's pages of long work share: a board, a cluster, and a task to start."""

from collections.abc import Callable, Iterable
from typing import Generic

from markupsafe import Markup

from taulinor.board.model import Board
from taulinor.draw import controls
from taulinor.draw.controls import button, caveat, html
from taulinor.experiments.changes import Design, HasDesign, changed_parts
from taulinor.reports.section import Section
from taulinor.rules.model import RuleSet
from taulinor.storage.document import Document
from taulinor.widgets.core.chooser import Chooser
from taulinor.widgets.core.commands import Command
from taulinor.widgets.core.tasks import Result, Task, TaskQueue


class ExperimentPage(Generic[Result]):
    """A page whose command starts a task. Its figures show only while they are about the board
    and the rules on screen."""

    def __init__(
        self, document: Document[RuleSet], boards: Chooser[Board], tasks: TaskQueue
    ) -> None:
        self._document, self._boards, self._tasks = document, boards, tasks
        self.task: Task[tuple[Result, Section]] | None = None
        self._played: HasDesign = self._design

    def form(self) -> Markup:
        """The choices, and the button that starts."""
        raise NotImplementedError

    def follow_page(self, is_open: bool) -> None:
        """Called before each drawing, for a page that starts its work without being asked."""

    def answer(self) -> Markup | None:
        """The result so far, with what can be done about it."""
        if not self.task or not self.task.result:
            return None
        found, section = self.task.result
        if not self._is_current(found):
            return caveat(
                "The rules or the board have changed since this was played, so its figures are "
                "put away. Play it again, or undo the change."
            )
        return html(section.answer, self._actions(found), section.evidence)

    @property
    def _design(self) -> Design:
        return Design(self._boards.current, self._document.work)

    def _actions(self, found: Result) -> Markup | None:
        raise NotImplementedError

    def _is_current(self, found: Result) -> bool:
        return not changed_parts(self._played, self._design)

    def _where(self, label: str, command: str) -> Markup:
        address = (self.task and self.task.scheduler) or ""
        return controls.line(
            self._boards.menu(),
            controls.text_box("scheduler", address, command, hint="Other computers (Dask), if any"),
            button(label, command, style="tl-main"),
        )

    def _start(
        self,
        command: Command,
        purpose: str,
        steps: Callable[[], Iterable[Result]],
        section_of: Callable[[Result], Section],
    ) -> None:
        self._tasks.drop(self.task)
        self._played = self._design
        task = Task(purpose, lambda: ((found, section_of(found)) for found in steps()))
        task.scheduler = command.values.get("scheduler", "").strip() or None
        self.task = self._tasks.add(task, first=True)
