"""Finding out how a design is played, the quickest answers first."""

import dataclasses
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from typing import NamedTuple

from taulinor.board.model import Board
from taulinor.bots.practice.model import Practice
from taulinor.bots.styles import DEFAULT_BOT, Style, at_most
from taulinor.errors import TaulinorError
from taulinor.experiments.strategies.openings import openings_of, scored
from taulinor.experiments.strategies.plans import contests_of
from taulinor.experiments.strategies.result import Strategies
from taulinor.files.arguments import public
from taulinor.files.text import PathLike
from taulinor.language import Message, tr
from taulinor.rules.model import RuleSet
from taulinor.studies.plan import Plan, plan_of
from taulinor.studies.practising import practice_bar, practised, specialised
from taulinor.studies.progress import SPECIALISING, progress_bar, say
from taulinor.studies.runner import Runner, last_step, run_quietly, runner_with_bar
from taulinor.studies.simulation import Progress
from taulinor.studies.study import Study
from taulinor.studies.watching import watch

WATCHED_GAMES = 1_152
WATCHING = Message("Watching how the bots play")
_EXPERIMENT = 14  # times the watched games: for the openings, and again for the plans
_BRISK = 6  # turns tried in those; they are five times as quick as the practised bot's


class Means(NamedTuple):
    """How the work gets done. `report` hears of the games that are watched, and `specialise` goes
    on from a practice to that of the specialists. Any of them may raise to stop it."""

    run: Runner
    report: Callable[[Progress], None]
    specialise: Callable[[Practice], Practice]
    jobs: int | None = None


def strategy_steps(
    plan: Plan, games: int, means: Means, found: Strategies | None = None
) -> Iterator[Strategies]:
    """What watching so many `games` of duels shows; then that with the openings' scores; then with
    the plans. It carries on from what was `found` before."""
    style = plan.contender.style
    if not style.has_networks:
        raise TaulinorError(
            tr('bot: only one with networks can play to a plan, such as "practised" or "learned".')
        )
    if not found:
        seen = watch(plan, range(plan.whole_blocks(games)), means.report, means.jobs)
        found = Strategies(plan, seen, openings_of(plan, seen))
    yield found
    brisk = at_most(style, _BRISK)
    if "score" not in found.openings and len(found.openings):
        fresh = _played_anew(plan, brisk)
        openings = scored(fresh, found.openings, _EXPERIMENT * games, means.run)
        openings.attrs["bot"] = brisk.name
        yield (found := dataclasses.replace(found, openings=openings))
    if style.practice:
        brisk = dataclasses.replace(brisk, practice=means.specialise(style.practice))
    contests = contests_of(_played_anew(plan, brisk), _EXPERIMENT * games, means.run)
    yield dataclasses.replace(found, contests=contests, specialists=brisk)


def _played_anew(plan: Plan, style: Style) -> Plan:
    """On other deals than those that were watched."""
    return dataclasses.replace(plan.played_by(style), seed=plan.seed ^ 0x57A7)


@public
def strategies(
    board: Board | PathLike,
    rules: RuleSet | PathLike = "standard",
    *,
    seating: str = "all",
    games: int = WATCHED_GAMES,
    bot: object = DEFAULT_BOT,
    seed: int = 1,
    jobs: int | None = None,
    progress: bool = True,
) -> Strategies:
    """How good players play a design's duels: their openings, which ways of winning work for whom,
    and when a game is decided. It takes some minutes, and Ctrl-C returns what is known so far.

    So many `games` are watched, and the experiments grow with them. A practised `bot` goes on to
    practise each way of winning; any other plays them as it is. The rest is as for `fairness`.
    """
    plan = practised(plan_of(board, rules, 2, False, seating, bot, seed), games, jobs, progress)
    stage, bar = "", ExitStack()
    play: Runner = run_quietly

    def run(each: Plan, size: int, purpose: str) -> Study:
        """Each experiment is many small studies, which share one bar."""
        nonlocal stage, play
        if stage != (stage := purpose):
            bar.close()
            if progress:
                say(f"{purpose}…")
            play = bar.enter_context(runner_with_bar(_EXPERIMENT * games, jobs, progress))
        return play(each, size, purpose)

    def specialise(start: Practice) -> Practice:
        bar.close()
        with practice_bar(progress, SPECIALISING) as report:
            return specialised(plan, start, jobs, report)

    with bar:
        watched = bar.enter_context(progress_bar(plan.whole_blocks(games), progress))
        return last_step(strategy_steps(plan, games, Means(run, watched, specialise, jobs)))
