"""Long tasks on one thread, where the most wanted goes first and the others carry on after it."""

import threading
import time
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any, NamedTuple

from taulinor.engine.jit.packing import Packed
from taulinor.studies.plan import Plan
from taulinor.studies.progress import time_left
from taulinor.studies.runner import simulation_of
from taulinor.studies.simulation import Progress
from taulinor.studies.study import DEFAULT_MARGIN, Study

_SECONDS_TO_JUDGE_PACE = 1.0


class Interrupted(Exception):
    """Unwinds a task that has been cancelled, or has to give way."""


@dataclass(eq=False)
class Task:
    """`work` yields its results one by one. After giving way it is called afresh."""

    purpose: str
    work: Callable[[], Iterable[Any]]
    deliver: Callable[[Any], None]
    done: bool = False
    failed: bool = False


class Activity(NamedTuple):
    """What the thread is doing. `progress` is None while it is not playing games."""

    purpose: str
    progress: Progress | None = None
    time_left: str = ""


class TaskQueue:
    """Tasks play their games through `run`, which remembers them, so starting afresh is cheap.

    All callbacks come with the re-entrant `lock` held. A task that is interrupted may still
    deliver one last result, which is how it hands over a partial one.
    """

    def __init__(
        self,
        lock: AbstractContextManager[Any],
        on_progress: Callable[[], None],
        on_change: Callable[[], None],
        on_error: Callable[[Exception], None],
    ) -> None:
        self._lock, self._on_error = lock, on_error
        self._on_progress, self._on_change = on_progress, on_change
        self.scheduler: str | None = None  # the Dask cluster that plays the games, if any
        self._tasks: list[Task] = []
        self._running: Task | None = None
        self._activity = Activity("")
        self._played: dict[Plan, Packed] = {}
        self._margins: dict[Plan, float] = {}
        self._thread: threading.Thread | None = None

    def __contains__(self, task: Task | None) -> bool:
        return task in self._tasks

    @property
    def first(self) -> Task | None:
        """The task that has the thread, or is about to."""
        return self._tasks[0] if self._tasks else None

    @property
    def activity(self) -> Activity | None:
        """None when there is nothing to do."""
        if not self.first:
            return None
        return self._activity if self.first is self._running else Activity(self.first.purpose)

    def add(self, task: Task, *, first: bool = False) -> None:
        """Put a task in line, or move it there."""
        with self._lock:
            self.drop(task)
            task.done = task.failed = False
            self._tasks.insert(0 if first else len(self._tasks), task)
            if not self._thread:
                self._thread = threading.Thread(target=self._work, name="taulinor", daemon=True)
                self._thread.start()

    def drop(self, *tasks: Task) -> None:
        """Cancel these tasks. Their games so far are kept."""
        with self._lock:
            self._tasks = [task for task in self._tasks if task not in tasks]

    def clear(self, keep: Iterable[Plan] = ()) -> None:
        """Cancel every task, and forget the games of all other plans than these."""
        with self._lock:
            self._tasks = []
            self._played = {plan: self._played[plan] for plan in keep if plan in self._played}
            self._margins = {p: margin for p, margin in self._margins.items() if p in self._played}

    def wait(self) -> None:
        """Return when nothing is left to do."""
        if thread := self._thread:
            thread.join()

    def remember(self, study: Study) -> None:
        """Take a study's games as played, and keep its margin. It must be of today's version."""
        with self._lock:
            self._keep(study.plan, study.results)
            self._margins[study.plan] = study.margin

    def so_far(self, plan: Plan, games: int) -> Study | None:
        """The whole blocks that have been played, out of so many games."""
        with self._lock:
            games = plan.whole_blocks(games)
            results = self._played.get(plan)
            return None if results is None else self._study(plan, results[:games], games)

    def waiting(self) -> None:
        """For a task to call often, as this is where it stops."""
        with self._lock:
            if self.first is not self._running:
                raise Interrupted

    def run(self, plan: Plan, games: int, purpose: str = "") -> Study:
        """The `Runner` of the task under way."""
        self.waiting()
        games, earlier = plan.whole_blocks(games), self._played.get(plan)
        if earlier is not None and len(earlier) >= games:
            return self._study(plan, earlier[:games], games)
        simulation = simulation_of(plan, games, scheduler=self.scheduler, earlier=earlier)
        began, before, resting = time.monotonic(), simulation.played, self._activity

        def report(progress: Progress) -> None:
            nonlocal began
            if progress.preparing:
                began = time.monotonic()
            spent, played = time.monotonic() - began, progress.played - before
            left = time_left(played, spent, games - progress.played)
            left *= spent > _SECONDS_TO_JUDGE_PACE
            self._keep(plan, simulation.results())
            self._announce(Activity(purpose or resting.purpose, progress, left))

        self._announce(Activity(purpose or resting.purpose, Progress(before, games)))
        results = simulation.run(report)
        self._keep(plan, results)
        self._announce(resting)
        return self._study(plan, results, games)

    def _study(self, plan: Plan, results: Packed, wanted: int) -> Study:
        return Study(plan, results, self._margins.get(plan, DEFAULT_MARGIN), wanted)

    def _keep(self, plan: Plan, results: Packed) -> None:
        with self._lock:
            if len(results) > len(self._played.get(plan, ())):
                self._played[plan] = results

    def _announce(self, activity: Activity) -> None:
        with self._lock:
            self.waiting()
            self._activity = activity
            self._on_progress()

    def _work(self) -> None:
        while True:
            with self._lock:
                self._running = task = self.first
                if not task:
                    self._thread = None
                    return
                self._activity = Activity(task.purpose)
            try:
                self._carry_out(task)
            except Interrupted:
                pass
            except Exception as error:  # it would otherwise vanish with the thread
                with self._lock:
                    if task in self:
                        task.failed = True
                        self.drop(task)
                        self._on_error(error)
                        self._on_change()

    def _carry_out(self, task: Task) -> None:
        for result in task.work():
            with self._lock:
                task.deliver(result)
                self._on_change()
        with self._lock:
            task.done = True
            self.drop(task)
            self._on_change()
