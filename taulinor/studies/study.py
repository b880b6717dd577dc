"""The results of a fairness study, as pandas tables."""

from __future__ import annotations

import numbers
import os
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from taulinor.board.field import CORNERS
from taulinor.engine.jit.packing import Packed
from taulinor.engine.records import ENDINGS
from taulinor.errors import TaulinorError, located, quoted
from taulinor.files.arguments import public
from taulinor.files.shipped import user_path
from taulinor.files.spreadsheet import csv_text
from taulinor.files.text import PathLike, write_file
from taulinor.files.values import Choice, Whole
from taulinor.language import tr
from taulinor.play.game import Game
from taulinor.stats.intervals import Z95, Numbers, effective_games, wilson
from taulinor.studies.batch_player import play_in_python
from taulinor.studies.claims import verdict_on
from taulinor.studies.doubt import doubted, subject_of
from taulinor.studies.plan import Plan
from taulinor.studies.rounds import rounds_of
from taulinor.studies.setups import Setups
from taulinor.studies.study_data import study_data
from taulinor.studies.study_file import SUFFIX, Saved, check_header, encode, read_study
from taulinor.studies.summary import rival_corners, summarise
from taulinor.studies.versions import OWN_BOT, is_outdated, version_of

GROUPS = ("corner", "nation", "rival", "order", "seating", "role")
DEFAULT_MARGIN = 3.0


def checked_margin(points: float) -> float:
    """A margin in percentage points."""
    if isinstance(points, bool) or not isinstance(points, numbers.Real) or not 0 < points <= 50:
        raise TaulinorError(
            tr(
                "margin: must be above 0 and at most 50 points, not {points}.",
                points=quoted(points),
            )
        )
    return float(points)


@public
class Study:
    """Whole blocks of simulated games, and what they say.

    A score is the share of its games that something won, an unfinished game counting as an equal
    share for all. `low` and `high` bound its luck, 95 times in 100, and `doubt` is the ± that also
    allows for stronger play. A study is `partial` if it was stopped before the `wanted` number of
    games. `version` is that of the engine and bots that played it.
    """

    def __init__(
        self,
        plan: Plan,
        results: Packed,
        margin: float = DEFAULT_MARGIN,
        wanted: int = 0,
        version: str | None = None,
    ) -> None:
        self.plan = plan
        self.results = results
        self.margin = checked_margin(margin)
        self.board, self.rules = plan.board, plan.rules
        self.bot = plan.contender.style.name
        self.games = len(results)
        self.wanted = max(wanted, self.games)
        self.partial = self.games < self.wanted
        self.version = version_of(plan) if version is None else version
        self.equal_share = 1 / plan.sides

    @cached_property
    def corners(self) -> pd.DataFrame:
        """Each corner's score."""
        return self.scores("corner")

    @cached_property
    def nations(self) -> pd.DataFrame:
        """Each nation's score."""
        return self.scores("nation")

    @cached_property
    def corner_nations(self) -> pd.DataFrame:
        """Each nation's score from each corner."""
        return self.scores("corner", "nation")

    @cached_property
    def matchups(self) -> pd.DataFrame:
        """Each nation's score against each rival; empty unless the games are duels."""
        return self.scores("nation", "rival")

    @cached_property
    def turn_order(self) -> pd.DataFrame:
        """The score of the player who goes first (1), second (2) and so on."""
        return self.scores("order")

    @property
    def setups(self) -> pd.DataFrame:
        """A row for each way of seating the nations, with a column for each corner. The score is
        that of the side in the first taken corner, over all starters. Each has few games, so they
        are estimated together."""
        return self._setups.table

    @cached_property
    def _setups(self) -> Setups:
        return Setups(self)

    def scores(self, *by: str) -> pd.DataFrame:
        """Scores grouped by any of "corner", "nation", "rival", "order" and "seating".

        `scores("seating", "nation", "rival")` shows opposite and neighbouring duels apart.
        """
        keys = [Choice(GROUPS)(key) for key in by or ("corner",)]
        seats = self._seats
        if self.plan.teams and not {"corner", "nation", "order"} & set(keys):
            seats = seats[seats["seat"] < 2]  # partners share one result, so count it once
        sums = seats.groupby(keys, observed=True)[["points", "games", "lineups", "scatter"]].sum()
        score = (sums["points"] / sums["games"]).clip(0, 1)
        worth = effective_games(score, sums["games"], sums["lineups"], sums["scatter"])
        low, high = wilson(score, worth)
        table = {"score": score, "low": low, "high": high, "games": sums["games"], "bot": self.bot}
        return doubted(pd.DataFrame(table), self.plan, subject_of(keys))

    @cached_property
    def endings(self) -> pd.DataFrame:
        """The share of games that ended in each way."""
        share = np.bincount(self.results["ending"], minlength=len(ENDINGS))[1:] / self.games
        low, high = wilson(share, self.games)
        table = pd.DataFrame(
            {"share": share, "low": low, "high": high, "games": self.games, "bot": self.bot},
            index=pd.Index(ENDINGS[1:], name="ending"),
        )
        return doubted(table, self.plan, "endings")

    @cached_property
    def length(self) -> dict[str, float]:
        """Rounds in a game: the mean with its interval, the median, and the middle 80%."""
        rounds = self.results["rounds"]
        mean, half = float(rounds.mean()), Z95 * float(rounds.std(ddof=1)) / self.games**0.5
        short, median, long = map(float, np.quantile(rounds, [0.1, 0.5, 0.9], method="nearest"))
        return {
            "mean": mean,
            "low": mean - half,
            "high": mean + half,
            "median": median,
            "short": short,
            "long": long,
        }

    @cached_property
    def verdict(self) -> str:
        """About the corners, allowing for their ±: "fair", "unfair" or "undecided"."""
        return verdict_on(self, rival_corners(self))

    def summary(self) -> str:
        """The answer in plain sentences, the most important first."""
        warning = tr(
            "This result is partial: the study was stopped after {games:,} of {wanted:,} games. "
            "Every seating was still played equally often.\n",
            games=self.games,
            wanted=self.wanted,
        )
        return (warning if self.partial else "") + "\n".join(summarise(self))

    def save(self, path: PathLike, overwrite: bool = False) -> Path:
        """Write the games with their board, rules and bots, for `load_study`."""
        return write_file(path, study_bytes(self), overwrite=overwrite, reader=check_header)

    def csv_text(self) -> str:
        """`rows` as CSV."""
        return csv_text(self.rows)

    def to_csv(self, path: PathLike, overwrite: bool = False) -> Path:
        """Write `rows` for a spreadsheet. An existing file is replaced only on request."""
        # Without the byte order mark, Excel garbles accented names.
        content = self.csv_text().encode("utf-8-sig")
        return write_file(path, content, overwrite=overwrite)

    @cached_property
    def rows(self) -> pd.DataFrame:
        """One row for each game. `replay` takes a row's number."""
        lineups, sides = self.plan.lineups, self.plan.sides
        which = np.arange(self.games) % len(lineups)

        def each_game(values: list[str | None], index: Any = which) -> Any:
            return pd.Categorical(values)[index]

        seats = [dict(zip(lineup.corners, lineup.nations, strict=True)) for lineup in lineups]
        winners = [
            "+".join(lineup.corners[side::sides]) if side >= 0 else None
            for lineup in lineups
            for side in range(-1, sides)
        ]
        columns = {
            "seed": self.results["seed"],
            **{corner: each_game([s.get(corner) for s in seats]) for corner in self.board.corners},
            "first": each_game([lineup.corners[lineup.first] for lineup in lineups]),
            "winner": each_game(winners, which * (sides + 1) + self.results["winning_side"] + 1),
            "ending": each_game(list(ENDINGS), self.results["ending"]),
            "rounds": self.results["rounds"],
            "actions": self.results["actions"],
        }
        return pd.DataFrame(columns).rename_axis("game")

    def by_round(self, games: int = 288) -> pd.DataFrame:
        """The first so many games played again, with a row as each turn begins: the `game`, the
        `round`, the player's `corner` and `nation`, whether they `starts` and `won`, and their
        `gold`, `army`, `houses` and `power` fields."""
        self._require_same_version()
        return rounds_of(self.plan, min(self.plan.whole_blocks(games), self.games)).turns

    def points_of(self, corner: str) -> Numbers:
        """The corner's points in each game: 1, 0 or an equal share; NaN where it did not play."""
        lineups, winners = self.plan.lineups, self.results["winning_side"]
        seats = [each.corners.index(corner) if corner in each.corners else -1 for each in lineups]
        seat = np.resize(seats, self.games)
        points = np.where(winners < 0, self.equal_share, winners == seat % self.plan.sides)
        return np.where(seat < 0, np.nan, points)

    def replay(self, number: int) -> Game:
        """One of the study's games, played again move for move."""
        with located("game"):
            number = Whole(0, self.games - 1)(number)
        self._require_same_version()
        return play_in_python(self.plan, number)

    def _require_same_version(self) -> None:
        if is_outdated(self):
            if self.version == OWN_BOT:
                raise TaulinorError(
                    tr(
                        "This study was played by a Python bot that is not saved with it, so its "
                        "games cannot be shown again. Run a new study to watch its games."
                    )
                )
            raise TaulinorError(
                tr(
                    "This study was played by another version of Taulinor, so its games cannot be "
                    "shown again. Run a new study to watch its games."
                )
            )

    def to_dict(self) -> dict[str, Any]:
        """The figures as plain data: what `taulinor fairness --json` prints."""
        return study_data(self)

    @cached_property
    def _seats(self) -> pd.DataFrame:
        """For each seat of each line-up: who sat there, and its points over all blocks."""
        plan, share = self.plan, self.equal_share
        winners = self.results["winning_side"].reshape(-1, len(plan.lineups))
        blocks, unfinished = len(winners), (winners < 0).sum(axis=0)
        wins = np.stack([(winners == s % plan.sides).sum(axis=0) for s in range(plan.players)], 1)
        points = (wins + share * unfinished[:, None]).ravel()
        squares = (wins + share**2 * unfinished[:, None]).ravel()
        seats = pd.DataFrame(
            (
                seat,
                lineup.corners[seat],
                lineup.nations[seat],
                lineup.nations[1 - seat] if plan.players == 2 else None,
                (seat - lineup.first) % plan.players + 1,
                lineup.seating,
                "challenger" if plan.challenges(lineup, seat) else "usual",
            )
            for lineup in plan.lineups
            for seat in range(plan.players)
        ).set_axis(["seat", *GROUPS], axis="columns")
        nations = self.rules.nation_names
        for column, order in (("corner", CORNERS), ("nation", nations), ("rival", nations)):
            seats[column] = pd.Categorical(seats[column], order)
        scatter = np.maximum(squares - points**2 / blocks, 0)
        return seats.assign(points=points, games=blocks, lineups=1, scatter=scatter)

    def __repr__(self) -> str:
        return self.summary()


def study_bytes(study: Study) -> bytes:
    """The content of a study's file."""
    return encode(Saved(study.plan, study.results, study.margin, study.wanted, study.version))


@public
def load_study(path: PathLike) -> Study:
    """A saved study, whichever version of the engine and bots played it."""
    path = user_path(path)
    if not os.path.isfile(path) and os.path.isfile(f"{path}{SUFFIX}"):  # noqa: PTH113
        path = Path(f"{path}{SUFFIX}")
    saved = read_study(path)
    with located(path):
        return Study(*saved)
