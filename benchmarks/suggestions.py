"""How often a tilted board is made fair."""

import argparse
import random
import statistics
from collections.abc import Iterator

import numpy as np

import taulinor
from benchmarks import report
from benchmarks.boards import random_board, tilted
from taulinor.optimise.boards.calls import suggest
from taulinor.studies.doubt import evened

MARGIN = 3
CLEARLY_TILTED = 6
JUDGING_GAMES = {"practised": 4_320, "learned": 21_600}  # a corner's standard error: 1 and 0.5


def worst_corner(board: taulinor.Board, bot: str, games: int, seed: int) -> float:
    """Mirrored corners are truly alike, so they share their games; if all are, none is needed."""
    if evened(board, 2, np.eye(len(board.corners))).all():
        return 0.0
    study = taulinor.fairness(board, games=games, bot=bot, seed=seed, progress=False)
    return 100 * float(abs(evened(board, 2, study.corners["score"].to_numpy()) - 0.5).max())


def tilted_boards(numbers: range) -> Iterator[tuple[int, taulinor.Board, float]]:
    """Half from the shipped boards, and half from random ones, which need not have been fair."""
    for number in numbers:
        chance = random.Random(f"tilted {number}")
        while True:
            shipped = taulinor.load_board(chance.choice(["standard", "symmetric"]))
            board = tilted(random_board(chance) if number % 2 else shipped, chance)
            if (
                not taulinor.check(board)
                and (tilt := worst_corner(board, "learned", 2_880, 7)) > CLEARLY_TILTED
            ):
                yield number, board, tilt
                break


def main(numbers: range, seconds: int, bot: str) -> None:
    report.begin(f"Suggestions for {len(numbers)} tilted boards, {seconds} s each")
    lefts, sizes, times = [], [], []
    for number, board, tilt in tilted_boards(numbers):
        found = suggest(board, seconds=seconds, bot=bot, progress=False)
        best = found[0].board if found else board
        lefts.append(worst_corner(best, bot, JUDGING_GAMES[bot], seed=1000 + number))
        sizes.append(len(found[0].changed) if found else 0)
        times.append(found.seconds)
        print(
            f"  board {number:>2}: worst corner {tilt:4.1f} → {lefts[-1]:4.1f} points from even, "
            f"{sizes[-1]} changed, {len(found)} offered",
            flush=True,
        )
    report.figure(
        f"of {len(lefts)} boards, those brought within {MARGIN} points in {seconds} s, by `{bot}`",
        sum(left <= MARGIN for left in lefts),
        at_least=-(-19 * len(lefts) // 20),
    )
    report.figure("… of which by making all corners mirror images", lefts.count(0))
    report.figure("the worst corner that is left, median", statistics.median(lefts), "pts")
    report.figure("… on the worst board", max(lefts), "pts")
    report.figure("most fields changed", max(sizes), at_most=6)
    report.figure("longest search", max(times), "s", at_most=seconds + 1)


if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m benchmarks.suggestions", description=__doc__)
    parser.add_argument("--boards", type=int, nargs=2, default=(0, 20), metavar=("FROM", "TO"))
    parser.add_argument("--seconds", type=int, default=30)
    parser.add_argument("--bot", choices=JUDGING_GAMES, default="practised")
    options = parser.parse_args()
    with report.table("benchmarks.suggestions"):
        main(range(*options.boards), options.seconds, options.bot)
