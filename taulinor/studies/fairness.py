"""The fairness study in one call: on show, saved as it goes, and safe to stop."""

from contextlib import nullcontext

from taulinor.board.model import Board
from taulinor.bots.styles import DEFAULT_BOT
from taulinor.errors import TaulinorError
from taulinor.files.arguments import public
from taulinor.files.shipped import user_path
from taulinor.files.text import PathLike
from taulinor.language import tr
from taulinor.rules.model import RuleSet
from taulinor.studies.checkpoints import Checkpoints, checkpoints_at
from taulinor.studies.cluster import ClusterError
from taulinor.studies.plan import plan_of
from taulinor.studies.practising import practised
from taulinor.studies.progress import progress_bar, say
from taulinor.studies.runner import Stopped, simulation_of
from taulinor.studies.simulation import Progress, Simulation
from taulinor.studies.study import DEFAULT_MARGIN, Study, checked_margin


@public
def fairness(
    board: Board | PathLike,
    rules: RuleSet | PathLike = "standard",
    *,
    players: int | None = None,
    teams: bool = False,
    seating: str = "all",
    games: int | None = None,
    bot: object = DEFAULT_BOT,
    challenger: object = None,
    seed: int = 1,
    jobs: int | None = None,
    margin: float | None = None,
    progress: bool = True,
    save: PathLike | None = None,
    scheduler: str | None = None,
) -> Study:
    """Let bots play every seating equally often, and score the corners and nations.

    There are two players by default or four with `teams`. `games` is rounded up to whole
    balanced blocks; a practised bot plays 2,016 duels by default, and any other 14,400.
    `margin` is in percentage points: by default 3 or that of the saved study.
    Ctrl-C returns a `partial` study.
    With `save`, the games go into that file as they are played, and those already there are not
    played again. Neither `jobs` nor a Dask `scheduler` changes the result.
    The default bot first lets the bots `practise` this design; "learned" starts at once.
    A `challenger` bot takes each side in turn; `scores("role")` then gives its score.
    """
    plan = plan_of(board, rules, players, teams, seating, bot, seed, challenger)
    margin = None if margin is None else checked_margin(margin)
    games = simulation_of(plan, plan.whole_blocks(games), jobs, scheduler).games  # checks them all
    with nullcontext() if save is None else checkpoints_at(user_path(save), plan) as file:
        margin = margin or (file.margin if file else DEFAULT_MARGIN)
        earlier = file.earlier if file else None
        plan = practised(file.plan if file else plan, games, jobs, progress)
        simulation = simulation_of(plan, games, jobs, scheduler, earlier)
        if file and file.games and progress:
            rest = (
                tr("Carrying on.") if file.games < simulation.games else tr("No more are needed.")
            )
            say(
                tr(
                    "{path} already holds {games:,} games. {rest}",
                    path=file.path,
                    games=file.games,
                    rest=rest,
                )
            )
        return _run(simulation, margin, file, progress)


def _run(simulation: Simulation, margin: float, file: Checkpoints | None, shown: bool) -> Study:
    complaints: set[str] = set()

    def so_far() -> Study:
        return Study(simulation.plan, simulation.results(), margin, simulation.games)

    def keep() -> None:
        try:
            if file:
                file.keep(so_far())
        except TaulinorError as error:  # a full disk must not cost the games in memory too
            if str(error) not in complaints:
                complaints.add(str(error))
                say(tr("{error} The newest games are not in the file.", error=error))

    try:
        with progress_bar(simulation.games, shown, simulation.played) as show:

            def report(progress: Progress) -> None:
                show(progress)
                if file and file.is_due:
                    keep()

            simulation.run(report)
    except KeyboardInterrupt:
        if not len(simulation.results()):
            raise Stopped from None
    except ClusterError as error:
        if not len(simulation.results()) or simulation.played == simulation.earlier:
            raise
        say(str(error))
    finally:
        keep()
    study = so_far()
    if study.partial and file and file.games and shown:
        say(
            tr(
                "{games:,} games are saved in {path}. Run the same again to carry on.",
                games=file.games,
                path=file.path,
            )
        )
    return study
