"""How an analysis that needs several studies gets them played."""

from collections.abc import Callable

from taulinor.analysis.cluster import ClusterSimulation
from taulinor.analysis.plan import Plan
from taulinor.analysis.simulation import Simulation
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
