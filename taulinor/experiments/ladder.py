"""The same game under better and better bots, and each bot against the one below it."""

import dataclasses
from collections.abc import Iterator

import pandas as pd

from taulinor.bots.styles import LADDER, STYLES
from taulinor.experiments.findings import plan_with_bot
from taulinor.stats.differences import unpaired_change
from taulinor.studies.plan import Contender, Plan
from taulinor.studies.runner import Runner
from taulinor.studies.study import Study
from taulinor.words import bot_label

# The better bot, the worse one, and by how much the games are cut for the better one's slowness.
_CONTESTS = (
    ("basic", "random", 5),
    ("heuristic", "basic", 5),
    ("learned", "heuristic", 10),
    ("quick-search", "learned", 10),
)
_MAX_CONTEST_GAMES = 14_400


def ladder_steps(study: Study, games: int, run: Runner) -> Iterator[list[Study]]:
    """Plays each other bot, and after each yields all the studies so far, the weakest bot first."""
    rungs, order = {study.bot: study}, dict.fromkeys([*LADDER, study.bot])
    for bot in LADDER:
        if bot != study.bot:
            rungs[bot] = run(
                plan_with_bot(study.plan, bot), games, f"Playing with the {bot_label(bot)} bot"
            )
            yield [rungs[name] for name in order if name in rungs]


def largest_clear_change(before: pd.DataFrame, after: pd.DataFrame) -> str | None:
    """The row whose score moves most between two tables, of those that luck cannot explain."""
    changes = {str(key): unpaired_change(before.loc[key], after.loc[key]) for key in before.index}
    clear = [key for key, change in changes.items() if change.is_clear(len(changes))]
    return max(clear, key=lambda key: abs(changes[key].value), default=None)


def skill_contests(plan: Plan, games: int, run: Runner) -> list[Study]:
    """Studies in which one bot challenges a table of the bot below it."""
    studies = []
    for better, worse, cut in _CONTESTS:
        contest = dataclasses.replace(
            plan, contender=Contender(STYLES[worse]), challenger=Contender(STYLES[better])
        )
        size = max(min(games // cut, _MAX_CONTEST_GAMES), 1)
        studies.append(run(contest, size, f"Playing {better} against {worse}"))
    return studies
