"""How an analysis that needs several studies gets them played."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from taulinor.analysis.cluster import ClusterSimulation
from taulinor.analysis.plan import Plan
from taulinor.analysis.progress import progress_bar
from taulinor.analysis.simulation import Progress, Simulation
from taulinor.analysis.study import Study
from taulinor.engine.packing import Packed

# Plays so many games of a plan. The text says what they are for, for a progress bar. A runner may
# raise to cancel; an analysis that yields its rows one by one then keeps those that it has.
Runner = Callable[[Plan, int, str], Study]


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
    """A runner whose studies, `total` games in all, fill one bar."""
    done = 0
    with progress_bar(total, shown) as report:

        def overall(progress: Progress) -> None:
            report(progress._replace(played=done + progress.played, games=total))

        def run(plan: Plan, games: int, purpose: str) -> Study:
            nonlocal done
            study = Study(plan, simulation_of(plan, games, jobs, scheduler).run(overall))
            done += study.games
            return study

        yield run
