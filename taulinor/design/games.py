"""A design's one store of games, through which all of them are played."""

import time
from collections.abc import Callable, Hashable

from taulinor.design.tasks import LOCK, TaskQueue
from taulinor.engine.jit.packing import Packed
from taulinor.language import tr
from taulinor.studies.plan import Plan
from taulinor.studies.practices import marks_of
from taulinor.studies.progress import PREPARING, time_left
from taulinor.studies.runner import simulation_of
from taulinor.studies.simulation import Progress
from taulinor.studies.study import Study
from taulinor.words import capitalised

_SECONDS_TO_JUDGE_PACE = 1.0
_MAX_PLANS, _MAX_GAMES = 2_000, 3_000_000


class Games:
    """Names, notes and texts are no part of a plan here, so changing them replays nothing. The
    plans that have been unused longest are forgotten. `on_news` is called when games come in."""

    def __init__(self, tasks: TaskQueue, on_news: Callable[[], None]) -> None:
        self._tasks, self._on_news = tasks, on_news
        self._played: dict[Hashable, Packed] = {}

    def results(self, plan: Plan) -> Packed | None:
        """The whole blocks that have been played."""
        with LOCK:
            if (found := self._played.pop(key := _key(plan), None)) is not None:
                self._played[key] = found
            return found

    def so_far(self, plan: Plan, games: int) -> Study | None:
        """Those that have been played out of so many."""
        results, games = self.results(plan), plan.whole_blocks(games)
        return None if results is None else Study(plan, results[:games], wanted=games)

    def keep(self, plan: Plan, results: Packed) -> None:
        """Take these games as played. They must be of today's version."""
        with LOCK:
            played, old = self._played, self.results(plan)
            if len(results) > (0 if old is None else len(old)):
                played[_key(plan)] = results
                while len(played) > _MAX_PLANS or sum(map(len, played.values())) > max(
                    _MAX_GAMES, len(results)
                ):
                    del played[next(iter(played))]
                self._on_news()

    def run(self, plan: Plan, games: int, purpose: str, scheduler: str | None = None) -> Study:
        """The `Runner` of the task under way. It plays only the games that are missing."""
        _key(plan)  # slow the first time, so not with the lock held
        if (study := self.so_far(plan, games)) and not study.partial:
            return study
        simulation = simulation_of(plan, games, None, scheduler, study.results if study else None)
        games, before, began = simulation.games, simulation.played, time.monotonic()

        def report(progress: Progress) -> None:
            nonlocal began
            if progress.preparing:
                began = time.monotonic()
                return self._tasks.tell(PREPARING())
            news = tr(
                "{purpose}: {played:,} of {games:,} games",
                purpose=capitalised(purpose),
                played=progress.played,
                games=games,
            )
            spent = time.monotonic() - began
            left = time_left(progress.played - before, spent, games - progress.played)
            judged = left and spent > _SECONDS_TO_JUDGE_PACE
            with LOCK:
                self._tasks.tell(f"{news}, {left}" if judged else news, progress.played / games)
                return self.keep(plan, simulation.results())

        try:
            report(Progress(before, games))
            return Study(plan, simulation.run(report), wanted=games)
        finally:
            self.keep(plan, simulation.results())


def _key(plan: Plan) -> Hashable:
    table = plan.players, plan.teams, plan.seating, plan.only
    return marks_of(plan.board, plan.rules), table, plan.contender, plan.challenger, plan.seed
