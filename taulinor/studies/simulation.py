"""Playing a plan's games in compiled code, across threads, in pieces small enough to stop."""

import os
import threading
import time
from collections.abc import Callable
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from typing import NamedTuple

import numpy as np

from taulinor.bots.fixtures import Result
from taulinor.engine.jit.packing import Packed, dtype_of
from taulinor.errors import located
from taulinor.files.values import Whole
from taulinor.studies.batch_player import BatchPlayer
from taulinor.studies.plan import Plan

_PIECE_SECONDS = 0.04
_REPORT_SECONDS = 0.1


class Progress(NamedTuple):
    """How far a simulation is. While `preparing`, it waits for the one-time compile."""

    played: int
    games: int
    preparing: bool = False


class _Cancelled(Exception):
    """Ends the wait for the compiler."""


def usable_cores() -> int:
    """The cores that this process may run on."""
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def checked_jobs(jobs: int | None) -> int:
    """The number of threads that a user asks for; by default one for each core."""
    with located("jobs"):
        return usable_cores() if jobs is None else Whole(1, 256)(jobs)


class Simulation:
    """One run of a plan. Any thread may cancel it, or take the results so far.

    `earlier` holds the plan's first games, if this version of the engine has played them already.
    """

    def __init__(
        self, plan: Plan, games: int, jobs: int | None = None, earlier: Packed | None = None
    ) -> None:
        self.plan = plan
        self.games = plan.whole_blocks(games)
        self._jobs = checked_jobs(jobs)
        self._results = np.zeros(self.games, dtype_of(Result))
        self.earlier = 0 if earlier is None else min(len(earlier), self.games)
        if earlier is not None:
            self._results[: self.earlier] = earlier[: self.earlier]
        self._lock = threading.Lock()
        self._handed_out = self.earlier
        self._under_way: set[int] = set()
        self._stop = threading.Event()

    def cancel(self) -> None:
        """Stop soon, keeping what has been played."""
        self._stop.set()

    @property
    def played(self) -> int:
        """The games finished, counting from the first without a gap."""
        with self._lock:
            return min(self._under_way, default=self._handed_out)

    def results(self) -> Packed:
        """A row for each game of the whole blocks played so far."""
        played = self.played
        return self._results[: played - played % len(self.plan.lineups)]

    def run(self, report: Callable[[Progress], None] = lambda progress: None) -> Packed:
        """Play until done or cancelled, calling `report` on this thread as it goes."""

        def waiting() -> None:
            if self._stop.is_set():
                raise _Cancelled
            report(Progress(self.played, self.games, preparing=True))

        if self.played == self.games:
            return self.results()
        try:
            player = BatchPlayer(self.plan, waiting)
        except _Cancelled:
            return self.results()
        with ThreadPoolExecutor(self._jobs, "taulinor-games") as pool:
            try:
                workers = [pool.submit(self._work, player) for _ in range(self._jobs)]
                while workers:
                    done, left = wait(workers, _REPORT_SECONDS, FIRST_EXCEPTION)
                    for worker in done:
                        worker.result()
                    workers = list(left)
                    report(Progress(self.played, self.games))
            finally:
                self._stop.set()  # also on Ctrl-C, or the pool would wait for every game
        return self.results()

    def _work(self, player: BatchPlayer) -> None:
        size = 1
        while not self._stop.is_set() and (piece := self._take(size)):
            began = time.perf_counter()
            player.play(piece.start, self._results[piece.start : piece.stop])
            size = self._next_size(size, time.perf_counter() - began, _PIECE_SECONDS)
            self._finish(piece.start)

    def _take(self, size: int) -> range:
        """The numbers of the next games to play; empty when all are taken."""
        with self._lock:
            piece = range(self._handed_out, min(self._handed_out + size, self.games))
            if piece:
                self._under_way.add(piece.start)
                self._handed_out = piece.stop
            return piece

    def _finish(self, start: int) -> None:
        with self._lock:
            self._under_way.remove(start)

    @staticmethod
    def _next_size(size: int, took: float, seconds: float) -> int:
        return max(1, min(8 * size, int(size * seconds / (took + 1e-6))))
