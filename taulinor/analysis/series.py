"""Several studies in a row from Python, under one progress bar."""

from collections.abc import Iterator
from contextlib import contextmanager

from taulinor.analysis.plan import Plan
from taulinor.analysis.progress import progress_bar
from taulinor.analysis.runner import Runner
from taulinor.analysis.simulation import Progress, Simulation
from taulinor.analysis.study import Study

GAMES_EACH = 2_880


@contextmanager
def runner_with_bar(total: int, jobs: int | None, shown: bool) -> Iterator[Runner]:
    """A runner whose studies, `total` games in all, fill one bar."""
    done = 0
    with progress_bar(total, shown) as report:

        def overall(progress: Progress) -> None:
            report(progress._replace(played=done + progress.played, games=total))

        def run(plan: Plan, games: int, purpose: str) -> Study:
            nonlocal done
            study = Study(plan, Simulation(plan, games, jobs).run(overall))
            done += study.games
            return study

        yield run
