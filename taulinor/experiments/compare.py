"""The differences between two studies, with their intervals."""

from itertools import combinations

import numpy as np
import pandas as pd

from taulinor.errors import TaulinorError
from taulinor.files.arguments import public
from taulinor.language import tr
from taulinor.stats.differences import (
    Estimate,
    change_limit,
    counted_games,
    mean_of,
    paired_change,
    share_columns,
    unpaired_change,
)
from taulinor.stats.intervals import Numbers
from taulinor.studies.per_game import are_paired, points_at, seat_points, seats_of
from taulinor.studies.study import Study

Subject = tuple[str, str]
LENGTH = ("length", "rounds")


def largest_clear_change(before: pd.DataFrame, after: pd.DataFrame) -> str | None:
    """The row whose score moves most between two tables, of those that luck cannot explain."""
    changes = {str(key): unpaired_change(before.loc[key], after.loc[key]) for key in before.index}
    clear = [key for key, change in changes.items() if change.is_clear(len(changes))]
    return max(clear, key=lambda key: abs(changes[key].value), default=None)


@public
def compare(before: Study, after: Study) -> pd.DataFrame:
    """What changed between two studies: corners, nations, matchups, starter, endings and length.

    `change` lies between `change_low` and `change_high` (95%), and is `clear` if luck cannot
    explain it, given the number of rows. Studies with one seed and schedule are `paired`.

    Pairs cancel the luck that they share; the longer study is cut to the shorter. Others have wider
    intervals. Studies of different tables are refused.
    """
    _require_one_table(before, after)
    paired, figures = are_paired(before, after), shared_figures(before, after)
    rows = []
    for subject, (old, new) in figures.items():
        change = paired_change(old, new) if paired else _change_of_means(old, new)
        rows.append(
            {
                **_level("before", subject, old),
                **_level("after", subject, new),
                **change.columns("change"),
                "clear": change.is_clear(len(figures)),
                "games_before": len(counted_games(old)),
                "games_after": len(counted_games(new)),
            }
        )
    index = pd.MultiIndex.from_tuples(list(figures), names=["subject", "name"])
    bot = " then ".join(dict.fromkeys([before.bot, after.bot]))
    return pd.DataFrame(rows, index).assign(paired=paired, bot=bot)


def shared_figures(before: Study, after: Study) -> dict[Subject, tuple[Numbers, Numbers]]:
    """Every figure that both studies have, game by game. Paired studies are cut to one length."""
    nations = [name for name in after.rules.nation_names if name in before.rules.nation_names]
    old, new = _figures(before, nations), _figures(after, nations)
    games = min(before.games, after.games) if are_paired(before, after) else None
    return {key: (old[key][:games], new[key][:games]) for key in new if key in old}


def _figures(study: Study, nations: list[str]) -> dict[Subject, Numbers]:
    points, lineups = seat_points(study), study.plan.lineups
    figures = {("corner", corner): study.points_of(corner) for corner in study.corners.index}
    for nation in nations:
        figures["nation", nation] = points_at(points, seats_of(study, nation))
    for nation, rival in combinations(nations if study.plan.players == 2 else [], 2):
        seats = seats_of(study, nation, rival)
        figures["matchup", f"{nation} against {rival}"] = points_at(points, seats)
    figures["order", "first player"] = points_at(points, [each.first for each in lineups])
    for ending in study.endings.index:
        figures["ending", ending] = (study.rows["ending"] == ending).to_numpy(float)
    figures[LENGTH] = study.rows["rounds"].to_numpy(float)
    return figures


def _level(name: str, subject: Subject, values: Numbers) -> dict[str, float]:
    return mean_of(values).columns(name) if subject == LENGTH else share_columns(name, values)


def _change_of_means(before: Numbers, after: Numbers) -> Estimate:
    # One imagined game a point to either side of the mean stands in for pairing's imagined swings.
    old, new = (mean_of(v, (np.nanmean(v) - 1, np.nanmean(v) + 1)) for v in (before, after))
    error, freedom = float(np.hypot(old.error, new.error)), min(old.freedom, new.freedom)
    return Estimate(new.value - old.value, error, freedom, change_limit(before, after))


def _require_one_table(before: Study, after: Study) -> None:
    old, new = before.plan, after.plan
    if (old.players, old.teams) != (new.players, new.teams):
        raise TaulinorError(
            tr(
                "One study is of {table} and the other of {other_table}, so their scores cannot "
                "be compared. Run both with the same players and teams.",
                table=old.describe(),
                other_table=new.describe(),
            )
        )
