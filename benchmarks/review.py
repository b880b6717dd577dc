"""Whether a review finds a planted blunder: python -m benchmarks.review (about two minutes)."""

from itertools import permutations

import taulinor
from benchmarks.report import begin, figure
from taulinor.bots.kernel import PLAY_GAMES
from taulinor.experiments.review import mistakes

GAMES, TURNS = 24, 10


def duel(seed: int, planted: int) -> taulinor.Record:
    """The opening between Hard bots, in which the random bot takes one turn."""
    nations = list(permutations(taulinor.load_rules().nation_names, 2))[seed % 12]
    game = taulinor.Game("standard", "standard", {"NW": nations[0], "SE": nations[1]}, seed=seed)
    for turn in range(TURNS):
        for action in taulinor.load_bot("random" if turn == planted else "search", seed).plan_turn(
            game
        ):
            game.play(action)
    return taulinor.Record(game)


def main() -> None:
    begin("Review")
    PLAY_GAMES.load()
    found = blamed = 0
    for seed in range(100, 100 + GAMES):
        planted = 4 + seed % 4
        line = duel(seed, planted).main_line()
        start = [node for node in line if node.opens_turn][planted]
        marked = [mistake.played[0] for mistake in mistakes(line)]
        found += start in marked
        blamed += sum(node is not start for node in marked)
    figure(f"a random turn among {TURNS} is marked, of {GAMES} games", found)
    figure(f"turns of the Hard bot that are marked, of {GAMES * (TURNS - 1)}", blamed)


if __name__ == "__main__":
    main()
