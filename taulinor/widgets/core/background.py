"""Studies that run behind a widget and give way to newer questions."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from typing import Any, NamedTuple

from taulinor.studies.plan import Plan
from taulinor.studies.simulation import Progress, Simulation
from taulinor.studies.study import Study

_STUDIES_REMEMBERED = 12


class Update(NamedTuple):
    """News of one plan. `study` is None until a whole block has been played."""

    plan: Plan
    progress: Progress
    study: Study | None
    finished: bool


class Background:
    """Works through a list of plans on one thread.

    `on_update` and `on_error` are called with the re-entrant `lock` held, and only for the latest
    request, so an old board's result can never follow a newer question.
    """

    def __init__(
        self,
        on_update: Callable[[Update], None],
        on_error: Callable[[Exception], None],
        lock: AbstractContextManager[Any],
        jobs: int | None = None,
    ) -> None:
        self._lock = lock
        self._on_update, self._on_error, self._jobs = on_update, on_error, jobs
        self._queue: list[tuple[Plan, int]] = []
        self._running: Simulation | None = None
        self._thread: threading.Thread | None = None
        self._finished: OrderedDict[tuple[Plan, int], Study] = OrderedDict()

    def ask(self, plans: Sequence[Plan], games: int) -> None:
        """Study these plans in order, in place of whatever was asked before."""
        with self._lock:
            wanted = [(plan, plan.whole_blocks(games)) for plan in dict.fromkeys(plans)]
            self._queue = [key for key in wanted if key not in self._finished]
            running = self._running
            if running and self._queue[:1] == [(running.plan, running.games)]:
                del self._queue[0]
            elif running:
                running.cancel()
                self._running = None
            for key in wanted:
                if study := self._finished.get(key):
                    self._finished.move_to_end(key)
                    self._on_update(Update(key[0], Progress(key[1], key[1]), study, True))
            if self._queue and not self._thread:
                self._thread = threading.Thread(target=self._work, name="taulinor", daemon=True)
                self._thread.start()

    def stop(self) -> None:
        """End early, and report the games played so far as finished."""
        with self._lock:
            waiting, self._queue = self._queue, []
            if self._running:
                self._running.cancel()
            for plan, games in waiting:
                self._on_update(Update(plan, Progress(0, games), None, True))

    def wait(self) -> None:
        """Return when nothing is left to do."""
        if thread := self._thread:
            thread.join()

    def _work(self) -> None:
        while True:
            with self._lock:
                if not self._queue:
                    self._thread = self._running = None
                    return
                self._running = simulation = Simulation(*self._queue.pop(0), self._jobs)
            try:
                self._run(simulation)
            except Exception as error:  # it would otherwise vanish with the thread
                with self._lock:
                    if self._running is simulation:
                        self._running = None
                        self._on_error(error)

    def _run(self, simulation: Simulation) -> None:
        def report(progress: Progress, finished: bool = False) -> None:
            results = simulation.results()
            study = (
                Study(simulation.plan, results, wanted=simulation.games) if len(results) else None
            )
            with self._lock:
                if study and finished and study.games == simulation.games:
                    self._finished[simulation.plan, study.games] = study
                    if len(self._finished) > _STUDIES_REMEMBERED:
                        self._finished.popitem(last=False)
                if self._running is simulation:
                    self._running = None if finished else simulation
                    self._on_update(Update(simulation.plan, progress, study, finished))

        simulation.run(report)
        report(Progress(simulation.played, simulation.games), finished=True)
