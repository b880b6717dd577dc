"""The preview of the brush in hand, kept up to date beside a design's other work."""

from __future__ import annotations

import time
from collections.abc import Hashable, Iterator
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from taulinor.board.brushes import Stroke
from taulinor.bots.styles import FAST_BOT, STYLES, at_most
from taulinor.design.effort import scaled
from taulinor.design.tasks import LOCK, Priority, Task
from taulinor.experiments.preview.advice import Click, advise
from taulinor.experiments.preview.strokes import BrushTrials, strokes_of
from taulinor.experiments.preview.trials import PARTS, Changes, TimeIsUp
from taulinor.language import Message
from taulinor.studies.plan import Plan
from taulinor.studies.progress import PREPARING
from taulinor.studies.simulation import Progress

if TYPE_CHECKING:
    from taulinor.design.design import Design

PURPOSE = Message("Trying the brush on each field")
_NEWS_SECONDS = 0.7
_KEPT = 24  # sets of trials, so that Undo or an earlier brush finds its picture again


class Brush(NamedTuple):
    """As a `Stroke` takes them."""

    name: str
    mirroring: str


class _Stage(NamedTuple):
    """So many passes at the first table, and at the others. On a large board the time runs out
    first, and a later stage goes on."""

    priority: Priority
    is_first: bool  # of its priority
    passes: int
    other_passes: int
    seconds: float


_STAGES = (
    _Stage(Priority.FIRST_LOOK, False, 1, 1, 2),
    _Stage(Priority.UNASKED, True, PARTS - 1, 1, 5),
    _Stage(Priority.UNASKED, False, PARTS, PARTS - 1, 15),
    _Stage(Priority.PRACTICE, False, PARTS + 2, PARTS, 180),
)


class Previewing:
    """Its stages take turns with the assessment's, and the last comes after the practice."""

    def __init__(self, design: Design) -> None:
        self._design = design
        self.brush: Brush | None = None
        self._strokes: dict[str, Changes] = {}
        self._kept: dict[Hashable, BrushTrials] = {}  # the latest used is last
        self._current: dict[str, BrushTrials] = {}
        self._tasks: list[Task[None]] = []
        self._advised: tuple[object, dict[str, Click]] = None, {}

    @property
    def is_ready(self) -> bool:
        """Whether there is a first picture of today's board, at the first table."""
        if (brush := self.trials) and brush.trials.tried == len(brush.trials.strokes):
            return True
        return all(task.state == "done" for task in self._tasks[:1])

    @property
    def trials(self) -> BrushTrials | None:
        """Those at the first table."""
        return next(iter(self._current.values()), None)

    @property
    def clicks(self) -> dict[str, Click]:
        """By field, for each click that would change the board and leave it playable."""
        studies = self._design.assessment.studies
        state = dict(studies), [(each, each.trials.games) for each in self._current.values()]
        if self._current and state != self._advised[0]:
            self._advised = state, advise(self._current, studies)
        return self._advised[1]

    def follow(self, plans: dict[str, Plan], brush: Brush | None) -> None:
        """Turn to these plans, by table. With none, or with no brush, rest."""
        queue, board = self._design.tasks, self._design.board
        queue.drop(*self._tasks)
        if brush != self.brush:
            self._strokes, self._advised = {}, (None, {})
        self.brush, self._current, self._tasks = brush, {}, []
        if plans and brush:
            old, self._strokes = self._strokes, strokes_of(board, Stroke.clicks(board, *brush))
            # For the moment until there are new games, a like click keeps its effect.
            kept = {
                n: c.shifts for n, c in self._advised[1].items() if old[n] == self._strokes.get(n)
            }
            self._advised = None, {name: Click(kept.get(name, {})) for name in self._strokes}
            for stage in _STAGES:
                task = Task(PURPOSE(), partial(self._play, stage, plans), priority=stage.priority)
                self._tasks.append(queue.add(task, first=stage.is_first))

    def _play(self, stage: _Stage, plans: dict[str, Plan]) -> Iterator[None]:
        design, began = self._design, time.monotonic()
        told = began

        def report(progress: Progress) -> None:
            nonlocal began, told
            design.tasks.tell(PREPARING() if progress.preparing else "")
            if progress.preparing:
                began = time.monotonic()
            elif time.monotonic() - began > stage.seconds:
                raise TimeIsUp
            elif time.monotonic() - told > _NEWS_SECONDS:
                design.tasks.announce()
                told = time.monotonic()

        brushes = [self._trials_of(table, plan) for table, plan in plans.items()]
        with suppress(TimeIsUp):
            for number, brush in enumerate(brushes):
                passes = scaled(stage.other_passes if number else stage.passes, design.effort)
                brush.trials.play(passes, report=report)
                yield None

    def _trials_of(self, table: str, plan: Plan) -> BrushTrials:
        """By the nearest practice, if there is one. New trials learn from the latest like them."""
        search = self._design.assessor.strongest(plan)
        plan = plan.played_by(at_most(search, 1) if search.practice else STYLES[FAST_BOT])
        with LOCK:
            self._design.tasks.tell()  # stops here if the board or the brush has changed meanwhile
            kind, strokes = (table, self.brush), self._strokes
        key = kind, plan.board.rows, plan.rules, plan.contender
        if not (found := self._kept.pop(key, None)):
            found = BrushTrials(plan, strokes)
            alike = (old for was, old in reversed(self._kept.items()) if was[0] == kind)  # type: ignore[index]
            if (old := next(alike, None)) and old.trials.plan.rules == plan.rules:
                found.trials.carry_over(old.trials)
        self._kept = dict([*self._kept.items(), (key, found)][-_KEPT:])
        with LOCK:
            self._design.tasks.tell()
            self._current[table] = found
            self._design.tasks.announce()
        return found
