"""How often a tilted board is made fair: python -m benchmarks.suggestions [BOARDS] [SECONDS]"""

import random
import statistics
import sys
from collections.abc import Iterator
from functools import partial

import taulinor
from benchmarks import report
from benchmarks.boards import random_board, tilted
from taulinor.optimise.boards.calls import suggest

MARGIN = 3
CLEARLY_TILTED = 6
JUDGING_GAMES = 21_600  # a corner's standard error is half a point


def worst_corner(board: taulinor.Board, games: int, seed: int) -> float:
    study = taulinor.fairness(board, games=games, bot="learned", seed=seed, progress=False)
    return 100 * float((study.corners["score"] - study.equal_share).abs().max())


def tilted_boards(count: int) -> Iterator[tuple[taulinor.Board, float]]:
    """Half from the shipped boards, and half from random ones, which need not have been fair."""
    for number in range(count):
        chance = random.Random(f"tilted {number}")
        while True:
            shipped = taulinor.load_board(chance.choice(["standard", "symmetric"]))
            board = tilted(random_board(chance) if number % 2 else shipped, chance)
            if (
                not taulinor.check(board)
                and (tilt := worst_corner(board, 2_880, 7)) > CLEARLY_TILTED
            ):
                yield board, tilt
                break


def main(count: int = 20, seconds: int = 60) -> None:
    report.begin(f"Suggestions for {count} tilted boards, {seconds} s each")
    cured, times, sizes = 0, [], []
    for number, (board, tilt) in enumerate(tilted_boards(count), 1):
        took, found = report.timed(
            partial(suggest, board, seconds=seconds, bot="learned", progress=False)
        )
        best = found[0].board if found else board
        size = sum(field != best[name] for name, field in board.fields.items())
        left = worst_corner(best, JUDGING_GAMES, seed=1000 + number)
        cured += left <= MARGIN and size <= 6
        times.append(took)
        sizes.append(size)
        print(
            f"  board {number:>2}: worst corner {tilt:4.1f} → {left:4.1f} points from even, "
            f"{size} changed, {len(found)} offered, {took:.0f} s",
            flush=True,
        )
    report.figure(
        f"of {count} boards, those brought within {MARGIN} points",
        cured,
        at_least=-(-9 * count // 10),
    )
    report.figure("most fields changed", max(sizes), at_most=6)
    report.figure("median search", statistics.median(times), "s")
    report.figure("longest search", max(times), "s", at_most=seconds + 1)


if __name__ == "__main__":
    with report.table("benchmarks.suggestions"):
        main(*map(int, sys.argv[1:]))
