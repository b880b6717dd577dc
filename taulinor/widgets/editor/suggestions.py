"""The editor's page that makes a board fairer, or makes new ones."""

import dataclasses
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import count
from typing import Any

from markupsafe import Markup

from taulinor.board.model import Board
from taulinor.board.shapes import new_board
from taulinor.draw import suggestions as drawn
from taulinor.draw.controls import button, element, html, line, paragraph, words
from taulinor.errors import TaulinorError
from taulinor.experiments.changes import Design, changed_parts
from taulinor.optimise.boards.clock import Clock, Status
from taulinor.optimise.boards.generate import Contents
from taulinor.optimise.boards.jobs import Generating, Improving, Job
from taulinor.optimise.boards.results import Suggestion
from taulinor.rules.model import RuleSet
from taulinor.storage.document import Document
from taulinor.studies.plan import Plan
from taulinor.studies.progress import PREPARING
from taulinor.studies.tables import TABLES
from taulinor.widgets.core.chooser import Chooser
from taulinor.widgets.core.commands import Command, on
from taulinor.widgets.core.live import CountedTables
from taulinor.widgets.core.progress import progress
from taulinor.widgets.core.study_options import default_games
from taulinor.widgets.core.tasks import Task, TaskQueue
from taulinor.widgets.editor.limits_form import LimitsForm

_INTRODUCTION = (
    "Bots try out small edits, and the best few are offered here. "
    "Nothing changes until you apply one."
)
_OUTDATED = (
    "These suggestions were made for an earlier board, or for other rules or players. "
    "Go back to that (Undo) to see them again, or search afresh."
)


class SuggestionsPage:
    """Suggestions belong to the board, rules and table that were searched, and to no others."""

    def __init__(
        self,
        document: Document[Board],
        rules: Chooser[RuleSet],
        tables: CountedTables,
        tasks: TaskQueue,
    ) -> None:
        self._document, self._rules, self._tables, self._tasks = document, rules, tables, tasks
        self._searched_tables: list[str] = []
        self.limits = LimitsForm()
        self.previewed: Suggestion | None = None
        self._search: tuple[Plan, Job, Task[None]] | None = None
        # A button names its suggestion for good, since the list changes under the pointer.
        self._numbers: dict[Suggestion, int] = {}
        self._seeds = count(1)
        self._limits_open = True

    @property
    def found(self) -> tuple[Suggestion, ...]:
        """Those confirmed so far, unless they are about something else by now."""
        return self._search[1].result().found if self._search and self._is_current() else ()

    def follow(self) -> None:
        """Abandon a search whose subject has changed."""
        self.limits.follow(self._document.work)
        if self.previewed not in self.found:
            self.previewed = None
        if self._search and self._search[2].state == "queued" and not self._is_current():
            self._tasks.drop(self._search[2])
            self._search[1].clock.stop()

    def leave_board(self) -> None:
        """Let clicks on the board paint again."""
        self.previewed, self.limits.locking = None, False

    def takes(self, command: Command) -> bool:
        """Whether a touch of the board closes a preview or locks a field, and must not paint."""
        previewed, self.previewed = self.previewed, None
        if self.limits.locking and not previewed:
            self.limits.touch(command)
        return bool(previewed) or self.limits.locking

    def markup(self) -> Markup:
        """The button and the limits, how far the search is, and what it has found."""
        start = button("Make it fairer", "suggest", style="tl-main")
        limits = button("Limits", "limits", pressed=self._limits_open)
        return html(
            line(start, words("", "tl-grow"), limits),
            self.limits.markup(self._document.work) if self._limits_open else None,
            self._status(),
            map(self._entry, self.found),
        )

    def improve(self) -> None:
        """Look for edits to the board."""
        plan = self._plan(self._document.work)
        limits, others = self.limits.limits, self._tables.plans(plan.board, plan.rules)[1:]
        self._start(
            plan, lambda clock: Improving(plan, limits, clock, default_games(), others=others)
        )

    def generate(self, values: Any) -> None:
        """Make new boards, by the values of the Shape page."""
        plan = self._plan(new_board(values["shape"], values["width"], values["height"]))
        contents = Contents(**{f.name: values[f.name] for f in dataclasses.fields(Contents)})
        distinct = self.limits.limits.distinct_starts
        self._start(
            plan, lambda clock: Generating(plan, contents, distinct, clock, default_games())
        )

    def apply(self, number: str) -> None:
        """Make a suggestion's edits, or open a generated board."""
        chosen, self.previewed = self._chosen(number), None
        if not chosen.before:
            self._document.open_unsaved(chosen.board.with_new_identity())
        elif locked := sorted(self.limits.limits.lock.intersection(chosen.changed)):
            raise TaulinorError(f"That would change {locked[0]}, which you have since locked.")
        else:
            self._document.change(dataclasses.replace(self._document.work, rows=chosen.board.rows))

    def _status(self) -> Markup:
        if not self._search:
            return paragraph(_INTRODUCTION, "tl-soft")
        _, job, task = self._search
        if not self._is_current():
            return paragraph(_OUTDATED if job.result() else _INTRODUCTION, "tl-soft")
        if task.state in ("queued", "failed"):
            return progress(task, stop="stop-suggesting")
        return element("div", paragraph(job.result().answer, "tl-lead"), data_searched=True)

    def _entry(self, suggestion: Suggestion) -> Markup:
        number = self._numbers.setdefault(suggestion, len(self._numbers))
        shown = suggestion == self.previewed
        picture, remarks, figures = _drawn(suggestion)
        content = (
            element("span", picture, data_do="preview", data_arg=str(number)),
            paragraph(suggestion.description, "tl-lead"),
            remarks,
            line(
                button("Apply" if suggestion.before else "Open", "apply", number, style="tl-main"),
                button("Hide" if shown else "Show", "preview", number, tip="On the large board"),
            ),
            figures if shown else None,
        )
        return element("div", content, "tl-suggestion", aria_current=shown)

    def _is_current(self) -> bool:
        if not self._search:
            return False
        plan, job, _ = self._search
        board = plan.board if isinstance(job, Generating) else self._document.work
        same_table = self._searched_tables == self._tables.keys
        return same_table and not changed_parts(plan, Design(board, self._rules.current))

    def _plan(self, board: Board) -> Plan:
        # Each search has a seed of its own, so asking again finds something else.
        table = TABLES[self._tables.keys[0]]
        return Plan(board, self._rules.current, *table, seed=next(self._seeds))

    def _start(self, plan: Plan, make: Callable[[Clock], Job]) -> None:
        def hear(status: Status) -> None:
            if status.preparing:
                self._tasks.tell(PREPARING)
            else:
                news = "Checking the best so far…" if job.clock.stopped else status.sentence()
                self._tasks.tell(news, status.spent / status.seconds)

        def search() -> Iterator[None]:
            job.run()
            yield

        job = make(Clock(self.limits.seconds, tell=hear))
        self._tasks.drop(self._search[2] if self._search else None)
        self._search = plan, job, self._tasks.add(Task("Searching", search), first=True)
        self._searched_tables = self._tables.keys
        self._limits_open = self.limits.locking = False

    def _chosen(self, number: str) -> Suggestion:
        for suggestion in self.found:
            if str(self._numbers.get(suggestion)) == number:
                return suggestion
        raise TaulinorError("That suggestion is no longer on offer for this board.")

    @on("stop-suggesting")
    def _on_stop(self, command: Command) -> None:
        if self._search and self._search[1].clock.spent:
            self._search[1].clock.stop()  # it still checks its best candidate
        elif self._search:
            self._tasks.drop(self._search[2])
            self._search = None

    @on("limits", quiet=True)
    def _on_limits(self, command: Command) -> None:
        self._limits_open, self.limits.locking = not self._limits_open, False

    @on("preview", quiet=True)
    def _on_preview(self, command: Command) -> None:
        chosen = self._chosen(command.argument)
        self.previewed = None if chosen == self.previewed else chosen


@lru_cache(maxsize=8)
def _drawn(suggestion: Suggestion) -> tuple[Markup, Markup, Markup]:
    picture = drawn.difference_picture(suggestion, legend=False).thumbnail()
    return picture, drawn.remarks(suggestion), drawn.figures(suggestion)
