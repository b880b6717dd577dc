"""How an analysis that needs several studies gets them played."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import accumulate
from typing import TypeVar

from taulinor.engine.jit.packing import Packed
from taulinor.language import tr
from taulinor.studies.cluster import ClusterError, ClusterSimulation
from taulinor.studies.plan import PRACTISED_DUELS, Plan
from taulinor.studies.progress import progress_bar, say
from taulinor.studies.simulation import Progress, Simulation
from taulinor.studies.study import Study

GAMES_EACH = PRACTISED_DUELS  # of each variant, so that the design itself gets its usual scores

# Plays so many games of a plan. The text says what they are for, for a progress bar. A runner may
# raise to cancel; an analysis that yields its rows one by one then keeps those that it has.
Runner = Callable[[Plan, int, str], Study]
Step = TypeVar("Step")


def simulation_of(
    plan: Plan,
    games: int,
    jobs: int | None = None,
    scheduler: str | None = None,
    earlier: Packed | None = None,
) -> Simulation:
    """A simulation on this computer, or on the cluster of a Dask `scheduler`."""
    if scheduler is None:
        return Simulation(plan, games, jobs, earlier)
    return ClusterSimulation(plan, games, scheduler, earlier)


def run_quietly(plan: Plan, games: int, purpose: str = "") -> Study:
    """A runner without progress or cancelling."""
    return Study(plan, Simulation(plan, games).run())


@contextmanager
def runner_with_bar(
    total: int, jobs: int | None, shown: bool, scheduler: str | None = None
) -> Iterator[Runner]:
    """A runner whose studies, about `total` games in all, fill one bar."""
    done = 0
    with progress_bar(total, shown) as report:

        def overall(progress: Progress) -> None:
            report(progress._replace(played=min(done + progress.played, total), games=total))

        def run(plan: Plan, games: int, purpose: str) -> Study:
            nonlocal done
            study = Study(plan, simulation_of(plan, games, jobs, scheduler).run(overall))
            done += study.games
            return study

        yield run


def last_step(steps: Iterable[Step]) -> Step:
    """The last of an analysis's results, or the latest one after Ctrl-C or a lost cluster."""
    latest: deque[Step] = deque(maxlen=1)
    try:
        latest.extend(steps)
    except KeyboardInterrupt:
        if not latest:
            raise Stopped from None
    except ClusterError as error:
        if not latest:
            raise
        say(str(error))
    return latest[0]


def rows_so_far(rows: Iterable[Step], wanted: int) -> list[Step]:
    """All the rows of a table; or after Ctrl-C those that are finished, with a word about it."""
    finished = last_step(accumulate([row] for row in rows))
    if len(finished) < wanted:
        say(
            tr(
                "This result is partial: it was stopped after {finished} of {wanted} rows.",
                finished=len(finished),
                wanted=wanted,
            )
        )
    return finished


class Stopped(KeyboardInterrupt):
    """Ctrl-C came before there was anything to show."""

    def _render_traceback_(self) -> list[str]:
        return [tr("Stopped before enough games had been played, so there is no result.")]
