"""A design's search for a fairer board, or for new ones."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Iterator
from functools import cache
from itertools import count
from typing import TYPE_CHECKING

from taulinor.board.model import Board
from taulinor.design.effort import scaled
from taulinor.design.tasks import Task
from taulinor.errors import TaulinorError
from taulinor.experiments.changes import Variant, changed_parts
from taulinor.language import tr
from taulinor.optimise.boards.clock import DEFAULT_SECONDS, Clock, Status
from taulinor.optimise.boards.generate import Contents
from taulinor.optimise.boards.jobs import Generating, Improving, Job
from taulinor.optimise.boards.results import Suggestion, Suggestions
from taulinor.studies.plan import USUAL_GAMES, Plan
from taulinor.studies.progress import PREPARING
from taulinor.studies.study import Study
from taulinor.studies.tables import TABLES

if TYPE_CHECKING:
    from taulinor.design.design import Design


class Suggesting:
    """Suggestions belong to the board, rules and tables that were searched, and to no others."""

    def __init__(self, design: Design) -> None:
        self._design, self._seeds = design, count(1)  # so that asking again finds something else
        self._games = scaled(USUAL_GAMES, design.effort)
        self._about: tuple[Board | None, Variant, tuple[str, ...]] | None = None
        self._clock = Clock()
        self.task: Task[Suggestions] | None = None

    @property
    def is_current(self) -> bool:
        """Whether the latest search is about today's design. New boards need only its rules."""
        if not self._about:
            return False
        bare, searched, tables = self._about
        today = Variant(bare or self._design.board, self._design.rules)
        return tables == self._design.tables and not changed_parts(searched, today)

    @property
    def found(self) -> tuple[Suggestion, ...]:
        """The suggestions confirmed so far, unless the design has changed since."""
        result = self.task.result if self.task and self.is_current else None
        return () if result is None else result.found

    def follow(self) -> None:
        """Abandon a search whose subject has changed."""
        if self.task and self.task.state == "queued" and not self.is_current:
            self._design.tasks.drop(self.task)

    def improve(self, seconds: float = DEFAULT_SECONDS) -> None:
        """Look for edits to the board, by the best bot that there is so far."""
        design, seed = self._design, next(self._seeds)
        limits, first = design.locks.limits, self._plan(design.board)  # refuses an unplayable one
        plans = list(design.plans().values()) or [first]

        def studied(plan: Plan) -> Study:
            plan = plan.played_by(design.assessor.strongest(plan))
            games = design.assessor.usual_games(plan)
            return design.games.run(plan.sampled(), games, tr("Playing the board as it stands"))

        def make(clock: Clock) -> Job:
            return Improving(list(map(studied, plans)), limits, clock, self._games, seed=seed)

        self._start(None, make, seconds)

    def generate(self, bare: Board, contents: Contents, seconds: float = DEFAULT_SECONDS) -> None:
        """Fill a bare board in several ways."""
        plan = dataclasses.replace(self._plan(bare), seed=next(self._seeds))
        distinct = self._design.locks.limits.distinct_starts
        Generating(plan, contents, distinct, Clock(), 1)  # refuses contents that do not fit
        self._start(bare, lambda c: Generating(plan, contents, distinct, c, self._games), seconds)

    def stop(self) -> None:
        """A search that has begun still checks its best candidate."""
        if self._clock.spent:
            self._clock.stop()
        else:
            self.dismiss()

    def dismiss(self) -> None:
        """Forget the search."""
        self._design.tasks.drop(self.task)
        self.task = self._about = None

    def apply(self, chosen: Suggestion) -> None:
        """Make a suggestion's edits as one step to undo, or open a generated board."""
        design = self._design
        if not chosen.before:
            design.boards.open_unsaved(chosen.board.with_new_identity())
            design.follow()
        elif locked := sorted(design.locks.limits.lock.intersection(chosen.changed)):
            raise TaulinorError(
                tr("That would change {locked}, which you have since locked.", locked=locked[0])
            )
        else:
            design.board = dataclasses.replace(design.board, rows=chosen.board.rows)

    def _plan(self, board: Board) -> Plan:
        return Plan(board, self._design.rules, *TABLES[self._design.tables[0]])

    def _start(self, bare: Board | None, make: Callable[[Clock], Job], seconds: float) -> None:
        design = self._design

        def hear(status: Status) -> None:
            if status.preparing:
                return design.tasks.tell(PREPARING())
            task.result = job().result()
            news = tr("Checking the best so far…") if clock.stopped else status.sentence()
            return design.tasks.tell(news, status.spent / status.seconds)

        def search() -> Iterator[Suggestions]:
            job().run()
            yield job().result()

        self.dismiss()
        self._clock = clock = Clock(seconds, tell=hear)
        job, task = cache(lambda: make(clock)), Task(tr("Searching"), search)
        self._about = bare, Variant(bare or design.board, design.rules), design.tables
        self.task = design.tasks.add(task, first=True)
