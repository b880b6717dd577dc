"""Playing games against a wall clock, so that a busy computer does less and not longer."""

import math
import time
from collections.abc import Callable
from numbers import Real
from typing import NamedTuple

from taulinor.errors import TaulinorError, quoted
from taulinor.language import tr
from taulinor.studies.batch_player import BatchPlayer
from taulinor.studies.plan import Plan
from taulinor.studies.simulation import Progress, Simulation
from taulinor.studies.study import Study

DEFAULT_SECONDS = 60
_MAX_SECONDS = 86_400
_SECONDS_AFTER_STOP = 6.0  # for a few hundred games by the practised bot
_NEWS_SECONDS = 0.25


class Status(NamedTuple):
    """How far a search is. While `preparing`, it waits for the compile and its time stands."""

    spent: float
    seconds: float
    boards: int
    games: int
    preparing: bool = False

    def sentence(self) -> str:
        """How far the search has come, in words for a progress bar."""
        left = max(math.ceil(self.seconds - self.spent), 0)
        return tr(
            "Tried {boards:# board|# boards} in {games:,} games; at most "
            "{left:# second|# seconds} left.",
            boards=self.boards,
            games=self.games,
            left=left,
        )


class Clock:
    """`tell` hears the status several times a second, and may raise to abandon the search."""

    def __init__(
        self,
        seconds: float = DEFAULT_SECONDS,
        jobs: int | None = None,
        tell: Callable[[Status], None] = lambda status: None,
    ) -> None:
        is_number = isinstance(seconds, Real) and not isinstance(seconds, bool)
        if not is_number or not 1 <= seconds <= _MAX_SECONDS:
            raise TaulinorError(
                tr(
                    "seconds: must be from 1 to {limit:,}, not {seconds}.",
                    limit=_MAX_SECONDS,
                    seconds=quoted(seconds),
                )
            )
        self.seconds, self.jobs, self.notify = float(seconds), jobs, tell
        self.boards = self.games = 0
        self.stopped = False
        self._end = self.seconds
        self._began: float | None = None
        self._told = -math.inf

    def start(self, plan: Plan) -> None:
        """Wait for the simulator, if need be, and then start the time."""
        if self._began is None:
            Simulation(plan, 1, self.jobs)  # a bad number of jobs is refused before the wait
            BatchPlayer(plan, lambda: self.notify(Status(0, self.seconds, 0, 0, preparing=True)))
            self._began = time.monotonic()

    @property
    def spent(self) -> float:
        """Seconds since the start."""
        return 0.0 if self._began is None else time.monotonic() - self._began

    def stop(self) -> None:
        """From any thread: leave only a moment to check the best candidate so far."""
        self.stopped = True
        self._end = min(self._end, self.spent + _SECONDS_AFTER_STOP)

    def is_past(self, moment: float) -> bool:
        """Whether it is later than that. Long work calls this often, which also sends the news."""
        if self.spent - self._told >= _NEWS_SECONDS:
            self._told = self.spent
            self.notify(Status(self.spent, self.seconds, self.boards, self.games))
        return self.spent >= min(moment, self._end)

    def play(self, plan: Plan, games: int, until: float, earlier: Study | None = None) -> Study:
        """So many games, or the whole blocks that fit in the time, but at least one."""
        simulation = Simulation(plan, games, self.jobs, earlier.results if earlier else None)
        before = self.games - simulation.earlier

        def report(progress: Progress) -> None:
            self.games = before + progress.played
            if self.is_past(until) and progress.played >= len(plan.lineups):
                simulation.cancel()

        return Study(plan, simulation.run(report))
