"""The editor's page that makes a board fairer, or makes new ones."""

import dataclasses
from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import lru_cache
from itertools import count
from typing import Any, NamedTuple

from taulinor.board.model import Board
from taulinor.board.shapes import new_board
from taulinor.draw import suggestions as drawn
from taulinor.draw.controls import button, element, line, paragraph, words
from taulinor.errors import TaulinorError
from taulinor.optimise.boards.clock import Clock, Status
from taulinor.optimise.boards.generate import Contents
from taulinor.optimise.boards.jobs import Generating, Improving, Job
from taulinor.optimise.boards.results import Suggestion, Suggestions
from taulinor.storage.document import Desk
from taulinor.studies.plan import Plan
from taulinor.studies.progress import PREPARING
from taulinor.widgets.core.surface import Command
from taulinor.widgets.core.tasks import Task, TaskQueue
from taulinor.widgets.editor.limits_form import LimitsForm
from taulinor.widgets.editor.scores import TABLES, LiveScores, default_games

_INTRODUCTION = (
    "Bots try out small edits, and the best few are offered here. "
    "Nothing changes until you apply one."
)
_OUTDATED = (
    "These suggestions were made for an earlier board, or for other rules or players. "
    "Go back to that (Undo) to see them again, or search afresh."
)


class Hooks(NamedTuple):
    """What the page needs of its editor. All are called with its lock held."""

    lock: AbstractContextManager[Any]
    show_progress: Callable[[], None]
    refresh: Callable[[], None]
    report: Callable[[Exception], None]
    came_in: Callable[[], None]


class SuggestionsPage:
    """Suggestions belong to the board, rules and table that were searched, and to no others."""

    def __init__(self, desk: Desk, scores: LiveScores, hooks: Hooks) -> None:
        self._desk, self._scores, self._hooks = desk, scores, hooks
        self.wishes = LimitsForm()
        self.agenda = TaskQueue(hooks.lock, hooks.show_progress, hooks.refresh, hooks.report)
        self.previewed: Suggestion | None = None
        self._job: Job | None = None
        self._subject: object = None
        self._status: Status | None = None
        self._result = Suggestions((), "")
        # A button names its suggestion for good, since the list changes under the pointer.
        self._numbers: dict[Suggestion, int] = {}
        self._counter, self._seeds = count(), count(1)
        self._limits_open = True

    def follow(self) -> None:
        """Abandon a search whose subject has changed."""
        self.wishes.follow(self._desk.board)
        if self._is_outdated():
            self.previewed = None
            if self._job and self.agenda.first:
                self.agenda.clear()
                self._job.clock.stop()
                self._take(self._job.result())

    def intercepts(self, command: Command) -> bool:
        """Whether a touch of the board closes a preview or locks a field, and must not paint."""
        if command.name in ("brush", "gold"):
            self.previewed, self.wishes.locking = None, False
        if command.name not in ("press", "drag") or not (self.previewed or self.wishes.locking):
            return False
        if not self.previewed:
            self.wishes.touch(command)
        self.previewed = None
        return True

    def markup(self) -> str:
        """The button and the limits."""
        start = button("Make it fairer", "suggest", style="tl-main")
        if self.agenda.first:
            start = button("Stop", "stop-suggesting", tip="Keep what has been found")
        limits = button("Limits", "limits", pressed=self._limits_open)
        form = self.wishes.markup(self._desk.board) * self._limits_open
        return line(start, words("", "tl-grow"), limits) + form

    def progress_markup(self) -> str:
        """How far the search is, or what came of it."""
        status = self._status
        if not self._job:
            return paragraph(_INTRODUCTION, "tl-soft")
        if self._is_outdated():
            return paragraph(_OUTDATED if self._result else _INTRODUCTION, "tl-soft")
        if not self.agenda.first:
            return element("div", paragraph(self._result.answer, "tl-lead"), data_searched=True)
        if not status or status.preparing:
            return paragraph(PREPARING if status else "Starting…") + element("progress")
        told = "Checking the best so far…" if self._job.clock.stopped else status.sentence()
        return paragraph(told) + element("progress", value=status.spent, max=status.seconds)

    def list_markup(self) -> str:
        """The suggestions confirmed so far."""
        return "" if self._is_outdated() else "".join(map(self._entry, self._result))

    def _entry(self, suggestion: Suggestion) -> str:
        number, shown = self._numbers[suggestion], suggestion == self.previewed
        picture, remarks, figures = _drawn(suggestion)
        buttons = line(
            button("Apply" if suggestion.before else "Open", "apply", number, style="tl-main"),
            button("Hide" if shown else "Show", "preview", number, tip="On the large board"),
        )
        content = element("span", picture, data_do="preview", data_arg=str(number))
        content += paragraph(suggestion.description, "tl-lead") + remarks + buttons
        return element("div", content + figures * shown, "tl-suggestion", aria_current=shown)

    def _subject_of(self, job: Job | None) -> object:
        board = None if isinstance(job, Generating) else self._desk.board.rows
        return board, self._scores.rules, self._scores.table

    def _is_outdated(self) -> bool:
        return self._subject != self._subject_of(self._job)

    def _plan(self, board: Board) -> Plan:
        # Each search has a seed of its own, so asking again finds something else.
        return Plan(board, self._scores.rules, *TABLES[self._scores.table], seed=next(self._seeds))

    def _start(self, make: Callable[[Clock], Job]) -> None:
        def hear(status: Status) -> None:
            with self._hooks.lock:
                self.agenda.waiting()
                self._status, result = status, job.result()
                is_news = result.found != self._result.found
                self._take(result)
                (self._hooks.refresh if is_news else self._hooks.show_progress)()

        def deliver(_: None) -> None:
            if job is self._job:
                self._take(job.result())

        job = make(Clock(self.wishes.seconds, tell=hear))
        self.agenda.clear()
        self._job, self._subject, self._status = job, self._subject_of(job), None
        self._take(Suggestions((), ""))
        self._limits_open = self.wishes.locking = False
        self.agenda.add(Task("", lambda: [job.run()], deliver))  # type: ignore[func-returns-value]

    def _take(self, result: Suggestions) -> None:
        self._result = result
        self._numbers = {s: self._numbers.get(s, next(self._counter)) for s in result}
        if self.previewed not in result:
            self.previewed = None

    def _chosen(self, command: Command) -> Suggestion:
        for suggestion, number in self._numbers.items():
            if str(number) == command.argument and not self._is_outdated():
                return suggestion
        raise TaulinorError("That suggestion is no longer on offer for this board.")

    def _on_suggest(self, command: Command) -> None:
        plan = self._plan(self._desk.board)
        self._start(lambda clock: Improving(plan, self.wishes.limits, clock, default_games()))

    def _on_generate(self, command: Command) -> None:
        values: Any = command.values
        plan = self._plan(new_board(values["shape"], values["width"], values["height"]))
        contents = Contents(**{f.name: values[f.name] for f in dataclasses.fields(Contents)})
        distinct = self.wishes.limits.distinct_starts
        self._start(lambda clock: Generating(plan, contents, distinct, clock, default_games()))

    def _on_stop_suggesting(self, command: Command) -> None:
        if self._job and self._status and not self._status.preparing:
            self._job.clock.stop()
        else:
            self.agenda.clear()
            self._job = None

    def _on_limits(self, command: Command) -> None:
        self._limits_open, self.wishes.locking = not self._limits_open, False

    def _on_preview(self, command: Command) -> None:
        chosen = self._chosen(command)
        self.previewed = None if chosen == self.previewed else chosen

    def _on_apply(self, command: Command) -> None:
        chosen, self.previewed = self._chosen(command), None
        if not chosen.before:
            self._desk.open_unsaved(chosen.board)
            self._hooks.came_in()
        elif locked := sorted(self.wishes.limits.lock.intersection(chosen.changed)):
            raise TaulinorError(f"That would change {locked[0]}, which you have since locked.")
        else:
            self._desk.change(dataclasses.replace(self._desk.board, rows=chosen.board.rows))


@lru_cache(maxsize=8)
def _drawn(suggestion: Suggestion) -> tuple[str, str, str]:
    picture = drawn.thumbnail(drawn.difference_picture(suggestion, legend=False))
    return picture, drawn.remarks(suggestion), drawn.figures(suggestion)
