"""Several studies in a row from Python, under one progress bar."""

from collections.abc import Iterator
from contextlib import contextmanager

from taulinor.analysis.fairness import progress_bar
from taulinor.analysis.plan import Contender, Plan
from taulinor.analysis.runner import Runner
from taulinor.analysis.simulation import Progress, Simulation
from taulinor.analysis.study import Study
from taulinor.board.model import Board, load_board
from taulinor.bots.players import style_named
from taulinor.files.text import PathLike
from taulinor.rules.file import load_rules
from taulinor.rules.model import RuleSet

GAMES_EACH = 2_880


def plan_of(
    board: Board | PathLike,
    rules: RuleSet | PathLike,
    players: int | None,
    teams: bool,
    seating: str,
    bot: str,
    seed: int,
) -> Plan:
    """The plan for a user's arguments: two players unless told, or four with `teams`."""
    if players is None:
        players = 4 if teams else 2
    contender = Contender(style_named(bot))
    return Plan(load_board(board), load_rules(rules), players, teams, seating, contender, seed=seed)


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
