"""How even the shipped games are: python -m benchmarks.standard [balanced] [others]

`balanced` is held to its aims under mastered play, which takes about an hour of one core.
"""

import sys
from collections.abc import Callable
from itertools import combinations
from typing import Any

import taulinor
from benchmarks.mastery import mastered
from benchmarks.report import begin, row, table
from taulinor.bots.styles import Style
from taulinor.engine.records import VICTORIES
from taulinor.studies.summary import with_interval
from taulinor.studies.tables import TABLES

SEED = 2027  # of practices and games; no tuning used it
MASTERED_EFFORT = 10
GAMES = {"duel": 6_912, "teams": 2_304, "four": 1_728}
OTHERS = {"standard": "standard", "expansion": "standard", "reach": "standard", "even": "even"}


def master_of(table_id: str) -> Style:
    return mastered(
        taulinor.practise(
            "even", "balanced", tables=table_id, seed=SEED, effort=MASTERED_EFFORT, progress=False
        )
    )


def played(table_id: str) -> taulinor.Study:
    players, teams, _ = TABLES[table_id]
    study = taulinor.fairness(
        *("even", "balanced"),
        players=players,
        teams=teams,
        bot=master_of(table_id),
        games=GAMES[table_id],
        seed=SEED,
        progress=False,
    )
    row(f"**{study.plan.describe().capitalize()}**", f"**{study.games:,} games**", "", "")
    return study


def held_to(label: str, scores: Any, low: int, high: int = 100, column: str = "score") -> None:
    aim = f"at least {low}%" if high == 100 else f"{low}–{high}%"
    is_met = low <= round(100 * scores[column], 1) <= high
    row(label, with_interval(scores, column), aim, "" if is_met else "**missed**")


def balanced() -> None:
    with table("benchmarks.standard balanced", "", "mastered play", "aim", ""):
        duels = played("duel")
        for corner, scores in duels.corners.iterrows():
            held_to(str(corner), scores, 47, 53)
        held_to("The starter", duels.turn_order.iloc[0], 47, 53)
        for pair in combinations(duels.rules.nation_names, 2):
            held_to(" v ".join(pair), duels.matchups.loc[pair], 42, 58)
        for ending in VICTORIES:
            held_to(f"Ending: {ending}", duels.endings.loc[ending], 10, column="share")
        _plans()
        teams = played("teams")
        held_to("NW and SE", teams.corners.loc["NW"], 47, 53)
        for nation, scores in teams.nations.iterrows():
            held_to(str(nation), scores, 43, 57)
        for nation, scores in played("four").nations.iterrows():
            held_to(str(nation), scores, 20, 30)


def _plans() -> None:
    found = taulinor.strategies(
        "even", "balanced", bot=master_of("duel"), seed=SEED, progress=False
    )
    for nation in found.plan.rules.nation_names:
        own = found.plans.loc[nation]
        scores = (
            f"{way} {each['score']:.0%} ±{100 * each['doubt']:.0f} ({each['verdict']})"
            for way, each in own.iterrows()
        )
        is_met = (own["verdict"] == "viable").sum() >= 2
        row(f"Plans of {nation}", ", ".join(scores), "two viable", "" if is_met else "**missed**")


def others() -> None:
    """Duels by `practised`, as `fairness` gives them."""
    studies = [taulinor.fairness(board, rules, progress=False) for rules, board in OTHERS.items()]

    def across(label: str, scores_of: Callable[[taulinor.Study], Any]) -> None:
        found = map(scores_of, studies)
        cells = ("" if e is None else f"{e['score']:.0%} ±{100 * e['doubt']:.0f}" for e in found)
        row(label, *cells)

    with table("benchmarks.standard others", "", *(f"`{name}`" for name in OTHERS)):
        row("Duels", *(f"{each.games:,}" for each in studies))
        for corner in studies[0].corners.index:
            across(corner, lambda study: study.corners.loc[corner])  # noqa: B023
        across("The starter", lambda study: study.turn_order.iloc[0])
        for nation in dict.fromkeys(name for each in studies for name in each.nations.index):
            across(nation, lambda study: dict(study.nations.iterrows()).get(nation))  # noqa: B023


PARTS = {each.__name__: each for each in (balanced, others)}

if __name__ == "__main__":
    begin("The shipped games")
    for part in sys.argv[1:] or PARTS:
        PARTS[part]()
