"""The fairness study in one call, with its progress on show."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from taulinor.analysis.plan import Contender, Plan
from taulinor.analysis.simulation import Progress, Simulation
from taulinor.analysis.study import USUAL_MARGIN, Study, checked_margin
from taulinor.board.model import Board, load_board
from taulinor.bots.players import style_named
from taulinor.files.text import PathLike
from taulinor.rules.file import load_rules
from taulinor.rules.model import RuleSet

USUAL_GAMES = 14_400
PREPARING = "Preparing the simulator. This happens once and takes about half a minute."


def fairness(
    board: Board | PathLike,
    rules: RuleSet | PathLike = "standard",
    *,
    players: int | None = None,
    teams: bool = False,
    seating: str = "all",
    games: int = USUAL_GAMES,
    bot: str = "heuristic",
    seed: int = 1,
    jobs: int | None = None,
    margin: float = USUAL_MARGIN,
    progress: bool = True,
) -> Study:
    """Let bots play every seating equally often, and score the corners and nations.

    There are two players unless told, or four with `teams`. `games` is rounded up to whole
    balanced blocks, and `margin` is in percentage points. `jobs` never changes the result.
    """
    if players is None:
        players = 4 if teams else 2
    contender = Contender(style_named(bot))
    plan = Plan(load_board(board), load_rules(rules), players, teams, seating, contender, seed=seed)
    margin, simulation = checked_margin(margin), Simulation(plan, games, jobs)
    with progress_bar(simulation.games, progress) as report:
        return Study(plan, simulation.run(report), margin)


@contextmanager
def progress_bar(games: int, shown: bool = True) -> Iterator[Callable[[Progress], None]]:
    """A reporter that draws a bar in a terminal or notebook, and explains a wait anywhere."""
    from tqdm.auto import tqdm

    explained = not shown
    watched = sys.stderr.isatty() or "ipykernel" in sys.modules
    with tqdm(total=games, unit=" games", leave=False, disable=not (shown and watched)) as bar:

        def report(progress: Progress) -> None:
            nonlocal explained
            if progress.preparing and not explained:
                explained = True
                bar.write(PREPARING, file=sys.stdout if "ipykernel" in sys.modules else sys.stderr)
            if progress.preparing:
                bar.reset()  # so that the wait does not count towards the time left
            bar.update(progress.played - bar.n)

        yield report
