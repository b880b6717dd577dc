"""How even the shipped games are: python -m benchmarks.standard [NAME ...] (five minutes each)."""

import sys
from collections.abc import Callable, Hashable, Iterable
from itertools import combinations
from operator import attrgetter
from typing import Any, NamedTuple

import taulinor
from benchmarks.report import begin, row, table
from taulinor.studies.summary import with_interval

SEED = 2022
BOTS = {"search": 1, "learned": 5}  # each plays so many times the games


class Shipped(NamedTuple):
    """A rule set's board, and its games under `search` at each table."""

    board: str
    duels: int
    teams: int = 0
    fours: int = 0


GAMES = {
    "even": Shipped("even", 4_320, 1_152, 1_152),
    "standard": Shipped("standard", 2_880, 384, 384),
    "expansion": Shipped("standard", 2_880),
    "reach": Shipped("standard", 1_440),
}


def played(rules: str, games: int, **options: Any) -> list[taulinor.Study]:
    studies = [
        taulinor.fairness(
            GAMES[rules].board,
            rules,
            bot=bot,
            games=times * games,
            seed=SEED,
            progress=False,
            **options,
        )
        for bot, times in BOTS.items()
    ]
    row(
        f"**{studies[0].plan.describe().capitalize()}**",
        *(f"**{each.games:,} games**" for each in studies),
        "",
    )
    return studies


def rows(
    studies: list[taulinor.Study],
    part: str,
    aim: str,
    keys: Iterable[Hashable] = (),
    label: Callable[[Any], str] = str,
) -> None:
    tables = list(map(attrgetter(part), studies))
    column = "share" if part == "endings" else "score"
    for key in keys or tables[0].index:
        row(label(key), *(with_interval(each.loc[key], column) for each in tables), aim)


def least_played_card(study: taulinor.Study, games: int = 48) -> str:
    """The card that a sample of the study's games plays least, and how often."""
    counts = dict.fromkeys(study.rules.cards, 0)
    sample = range(0, study.games, study.games // games + 1)
    for number in sample:
        for action in study.replay(number).history:
            if action.verb in ("recruit", "cast"):
                counts[action.subject] += 1
    card = min(counts, key=counts.__getitem__)
    return f"`{card}`, {counts[card]} times in {len(sample)} games"


def measure(rules: str) -> None:
    _, duels, teams, fours = GAMES[rules]
    studies = played(rules, duels)
    rows(studies, "corners", "47–53%")
    rows(
        studies,
        "turn_order",
        "47–53%",
        list(studies[0].turn_order.index[:1]),
        lambda _: "The starter",
    )
    if rules == "expansion":
        rows(studies, "nations", "42–58%")
    else:
        rows(
            studies,
            "matchups",
            "43–57%",
            combinations(studies[0].rules.nation_names, 2),
            " v ".join,
        )
    rows(
        studies, "endings", "at least 10%", ("power", "gold", "last-standing"), "Ending: {}".format
    )
    rows(studies, "endings", "under 2%", ["unfinished"], str.capitalize)
    row("Least played card", *map(least_played_card, studies), "played at all")
    if teams:
        studies = played(rules, teams, teams=True)
        rows(studies, "corners", "47–53%", ["NW"], lambda _: "NW and SE")
        rows(studies, "nations", "43–57%")
        rows(studies, "endings", "under 2%", ["unfinished"], str.capitalize)
    if fours:
        studies = played(rules, fours, players=4)
        rows(studies, "corners", "22–28%")
        rows(studies, "nations", "20–30%")
        rows(studies, "endings", "under 2%", ["unfinished"], str.capitalize)


if __name__ == "__main__":
    for name in sys.argv[1:] or GAMES:
        begin(name)
        with table(
            f"benchmarks.standard {name}", "", *(f"`{bot}`" for bot in BOTS), "aim, under `search`"
        ):
            measure(name)
