"""How even a shipped card set is: python -m benchmarks.standard [RULES] [DUELS] [FOURS]

It prints the table of docs/standard.md, in about ten minutes on two cores.
"""

import sys
from itertools import combinations
from typing import Any

import taulinor
from taulinor.studies.summary import with_interval

SEED = 2022
BOTS = ("search", "learned")
LEARNED_DUELS, LEARNED_FOURS = 28_800, 9_600


def row(name: str, figures: list[Any], least: int, most: int, column: str = "score") -> None:
    cells = " | ".join(with_interval(each, column) for each in figures)
    aim = f"at least {least}" if most == 100 else f"{least}–{most}" if least else f"under {most}"
    print(f"| {name} | {cells} | {aim}% |", flush=True)


def studies(rules: str, players: int, *sizes: int) -> list[taulinor.Study]:
    played = [
        taulinor.fairness("standard", rules, players=players, bot=bot, games=games, seed=SEED)
        for bot, games in zip(BOTS, sizes, strict=True)
    ]
    counts = " | ".join(f"**{study.games:,} games**" for study in played)
    print(f"| **{played[0].plan.describe().capitalize()}** | {counts} | |")
    return played


def least_played_card(study: taulinor.Study, games: int = 48) -> str:
    """The card that a sample of the study's games recruits least, and how often."""
    counts = dict.fromkeys(study.rules.cards, 0)
    sample = range(0, study.games, study.games // games + 1)
    for number in sample:
        for action in study.replay(number).history:
            if action.verb == "recruit":
                counts[action.subject] += 1
    card = min(counts, key=counts.__getitem__)
    return f"{study.rules.cards[card].name}, {counts[card]} times in {len(sample)} games"


def main(rules: str = "standard", duels: str = "4320", fours: str = "384") -> None:
    print(f"| | {' | '.join(BOTS)} | aim, under search |\n|---|---|---|---|")
    played = studies(rules, 2, int(duels), LEARNED_DUELS)
    for corner in played[0].corners.index:
        row(corner, [study.corners.loc[corner] for study in played], 47, 53)
    for pair in combinations(played[0].rules.nation_names, 2):
        row(" v ".join(pair), [study.matchups.loc[pair] for study in played], 40, 60)
    for ending in played[0].endings.index:
        limits = (0, 2) if ending == "unfinished" else (10, 100)
        row(f"Ending: {ending}", [study.endings.loc[ending] for study in played], *limits, "share")
    print(f"| Least played card | {' | '.join(map(least_played_card, played))} | played at all |")
    gap = (played[0].matchups["score"] - played[1].matchups["score"]).abs().mean()
    played = studies(rules, 4, int(fours), LEARNED_FOURS)
    for nation in played[0].nations.index:
        row(nation, [study.nations.loc[nation] for study in played], 18, 32)
    print(f"\nThe two bots' matchups differ by {100 * gap:.1f} points on average.")


if __name__ == "__main__":
    main(*sys.argv[1:])
