"""A widget's long work, on one thread: the most wanted goes first and the rest carries on after."""

import atexit
import threading
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import count
from typing import Any, Generic, Literal, TypeVar
from weakref import WeakValueDictionary

from taulinor.board.model import Board
from taulinor.bots.practice.model import Practice
from taulinor.engine.jit.packing import Packed
from taulinor.rules.model import RuleSet
from taulinor.studies.plan import Plan
from taulinor.studies.practising import latest_practice
from taulinor.studies.progress import PRACTISING, PREPARING, time_left
from taulinor.studies.runner import simulation_of
from taulinor.studies.simulation import Progress
from taulinor.studies.study import Study
from taulinor.studies.tables import practice_table
from taulinor.widgets.core.commands import Command, on
from taulinor.widgets.core.study_options import practice_effort

Result = TypeVar("Result")

# Commands and the news from tasks take turns. Widgets follow each other, so they share one lock.
LOCK = threading.Condition()

_SECONDS_TO_JUDGE_PACE = 1.0
_SECONDS_TO_CLOSE = 5.0  # making a PDF cannot be interrupted
_MAX_PLANS_KEPT, _MAX_GAMES_KEPT = 200, 3_000_000
_ids = count()
_exited = threading.Event()


class _Interrupted(Exception):
    """Unwinds a task that has been stopped, or has to give way."""


def _python_is_exiting() -> bool:
    """Then thread pools refuse work, which is no fault. The public flags are set too late."""
    return _exited.is_set() or bool(getattr(threading, "_SHUTTING_DOWN", False))


@atexit.register
def _silence_tasks() -> None:
    """Wait for any drawing under way, and allow no more. A kernel closes its sockets in an exit
    handler too, which was registered earlier and so runs later."""
    _exited.set()
    if LOCK.acquire(timeout=_SECONDS_TO_CLOSE):
        LOCK.release()


@dataclass(eq=False)
class Task(Generic[Result]):
    """`work` yields ever better results, and after giving way it is called afresh. Only the task
    holds its result, so one that has been replaced can never show.

    `on_end` is called when it is done, or stopped by the designer."""

    purpose: str
    work: Callable[[], Iterable[Result]]
    on_end: Callable[[], None] = lambda: None
    scheduler: str | None = None  # the Dask cluster that plays its games, if any
    result: Result | None = None
    state: Literal["queued", "done", "stopped", "failed"] = "stopped"
    error: Exception | None = None
    news: str = ""
    share_done: float | None = None
    id: str = field(default_factory=lambda: str(next(_ids)))


class TaskQueue:
    """Tasks play their games through `run`, which remembers them, so starting afresh is cheap.
    All callbacks come with `LOCK` held. When Python or its kernel ends, all tasks stop and no
    callback comes any more."""

    def __init__(
        self,
        on_progress: Callable[[], None],
        on_change: Callable[[], None],
        on_error: Callable[[Exception], None],
    ) -> None:
        self._on_progress, self._on_change, self._on_error = on_progress, on_change, on_error
        self.jobs: int | None = None
        self._tasks: list[Task[Any]] = []
        self._known: WeakValueDictionary[str, Task[Any]] = WeakValueDictionary()
        self._running: Task[Any] | None = None
        self._played: dict[Plan, Packed] = {}
        self._practised: dict[Plan, Plan] = {}  # as asked for, and as played
        self._working = self._closed = False

    @property
    def first(self) -> Task[Any] | None:
        """The task that has the thread, or is about to."""
        return self._tasks[0] if self._tasks else None

    def add(self, task: Task[Result], *, first: bool = False) -> Task[Result]:
        """Put a task in line, or move it there."""
        with LOCK:
            self.drop(task)
            if not self._closed and not _python_is_exiting():
                task.state, task.error, self._known[task.id] = "queued", None, task
                self._tasks.insert(0 if first else len(self._tasks), task)
                if not self._working:
                    self._working = True
                    threading.Thread(target=self._work, name="taulinor", daemon=True).start()
            return task

    def drop(self, *tasks: Task[Any] | None) -> None:
        """Stop these tasks, and forget their failures. Their games so far are kept."""
        with LOCK:
            for task in filter(None, tasks):
                task.error = None
                if task.state == "queued":
                    task.state = "stopped"
                    self._tasks.remove(task)

    def clear(self) -> None:
        """Drop every task."""
        self.drop(*self._known.values())

    def wait(self) -> None:
        """Return when nothing is left to do, or raise what made a task fail."""
        with LOCK:
            LOCK.wait_for(lambda: not self._working)
            for task in self._known.values():
                if task.error:
                    raise task.error

    def close(self) -> None:
        """Stop for good."""
        with LOCK:
            self._closed, self._played = True, {}
            self.clear()
            LOCK.wait_for(lambda: not self._working, _SECONDS_TO_CLOSE)

    def tell(self, news: str = "", share_done: float | None = None) -> None:
        """For the task under way to call often, as this is also where it stops."""
        with LOCK:
            self._stop_at_exit()
            if not (task := self._running) or task is not self.first:
                raise _Interrupted
            task.news, task.share_done = news, share_done
            self._on_progress()

    def run(self, plan: Plan, games: int, purpose: str = "") -> Study:
        """The `Runner` of the task under way."""
        if plan.needs_practice:
            table = practice_table(plan.players, plan.teams)
            self._practised[plan] = plan.with_practice(self.practise(plan.board, plan.rules, table))
            plan = self._practised[plan]
        if (study := self.so_far(plan, games)) and not study.partial:
            return study
        earlier = study.results if study else None
        scheduler = self._running.scheduler if self._running else None
        simulation = simulation_of(plan, games, self.jobs, scheduler, earlier)
        games, before, began = simulation.games, simulation.played, time.monotonic()
        purpose = purpose or "Playing games"

        def report(progress: Progress) -> None:
            nonlocal began
            if progress.preparing:
                began = time.monotonic()
                return self.tell(PREPARING)
            news = f"{purpose[0].upper()}{purpose[1:]}: {progress.played:,} of {games:,} games"
            spent = time.monotonic() - began
            left = time_left(progress.played - before, spent, games - progress.played)
            self.remember(plan, simulation.results())
            judged = left and spent > _SECONDS_TO_JUDGE_PACE
            return self.tell(f"{news}, {left}" if judged else news, progress.played / games)

        report(Progress(before, games))
        results = simulation.run(report)
        self.remember(plan, results)
        return Study(plan, results, wanted=games)

    def practise(self, board: Board, rules: RuleSet, table: str) -> Practice:
        """For the task under way: the design's practice, made now if need be."""
        began = time.monotonic()

        def report(progress: Progress) -> None:
            nonlocal began
            if progress.preparing:
                began = time.monotonic()
                return self.tell(PREPARING)
            done, rounds = progress.played, progress.games
            left = time_left(done, time.monotonic() - began, rounds - done)
            return self.tell(f"{PRACTISING}{left and ', '}{left}", done / rounds)

        return latest_practice(board, rules, table, practice_effort(), report)

    def so_far(self, plan: Plan, games: int) -> Study | None:
        """The whole blocks that have been played, out of so many games."""
        plan = self._practised.get(plan, plan)
        results, games = self._played.get(plan), plan.whole_blocks(games)
        return None if results is None else Study(plan, results[:games], wanted=games)

    def remember(self, plan: Plan, results: Packed) -> None:
        """Take these games as played. They must be of today's version."""
        with LOCK:
            played = self._played
            if len(results):
                played[plan] = max(results, played.pop(plan, results), key=len)
            while len(played) > 1 and (
                len(played) > _MAX_PLANS_KEPT or sum(map(len, played.values())) > _MAX_GAMES_KEPT
            ):
                del played[next(iter(played))]

    @on("stop")
    def _stop(self, command: Command) -> None:
        if (task := self._known.get(command.argument)) and task.state == "queued":
            self.drop(task)
            task.on_end()

    @on("carry-on")
    def _carry_on(self, command: Command) -> None:
        if (task := self._known.get(command.argument)) and task.state != "done":
            self.add(task, first=True)

    def _stop_at_exit(self) -> None:
        if _python_is_exiting():
            self.clear()
            raise _Interrupted

    def _work(self) -> None:
        while True:
            with LOCK:
                self._running = task = self.first
                if not task:
                    self._working = False
                    LOCK.notify_all()
                    return
            try:
                self._carry_out(task)
            except _Interrupted:
                pass
            except Exception as error:  # it would otherwise vanish with the thread
                with LOCK:
                    if _python_is_exiting():
                        self.clear()
                    elif task.state != "stopped":
                        self.drop(task)
                        task.state, task.error = "failed", error
                        self._on_error(error)
                        self._on_change()
            finally:
                task.news, task.share_done = "", None

    def _carry_out(self, task: Task[Any]) -> None:
        self.tell()
        for result in task.work():
            with LOCK:
                self._stop_at_exit()
                task.result = result  # even if it is stopped, which is how a partial one comes
                self._on_change()
                if task.state != "queued":
                    return
        with LOCK:
            self._stop_at_exit()
            if task.state == "queued":
                self.drop(task)
                task.state = "done"
                task.on_end()
                self._on_change()
