"""Blocks of games that are broken off early, and scored by the value network."""

from collections.abc import Callable, Sequence

import numpy as np

from taulinor.board.model import Board
from taulinor.bots.fixtures import Result
from taulinor.bots.traces import TRACED_ROUNDS, Trace
from taulinor.engine.jit.packing import zeros_of
from taulinor.engine.records import MAX_SEATS, PLAYING
from taulinor.stats.intervals import Numbers
from taulinor.studies.batch_player import BatchPlayer
from taulinor.studies.plan import Plan

END = 0  # in place of a round: the game is played out
_SHARES_OF_A_GAME = 0.2, 0.45
_PIECE = 48  # games between two chances to stop


class Glimpses:
    """Plays a plan's line-ups on any board that has its corners. Threads may share one."""

    def __init__(self, plan: Plan, waiting: Callable[[], None]) -> None:
        self._plan, self._player = plan, BatchPlayer(plan, waiting)
        self._sides = sides_of(plan)

    def stops(self) -> tuple[int, ...]:
        """The rounds at whose start it pays to take stock: the first, two early ones, and `END`."""
        self._player.move_to(self._plan.board)
        self._player.play(0, results := zeros_of(Result, _PIECE))
        length = min(np.median(results["rounds"]), 2 * TRACED_ROUNDS)
        early, later = (max(round(share * length), 1) for share in _SHARES_OF_A_GAME)
        return 1, 1 + early, 1 + max(later, early + 1), END

    def block(
        self, board: Board, number: int, stops: Sequence[int], check: Callable[[], None]
    ) -> Numbers:
        """Stops × games × corners: each corner's chance at each stop, and 0 where it does not play.
        The games go no further than the last stop. `check` is called often, and may raise."""
        size, share = len(self._sides), 1 / self._plan.sides
        results, traces = zeros_of(Result, size), zeros_of(Trace, size)
        traces["stop"] = stops[-1]
        self._player.move_to(board)
        for first in range(0, size, _PIECE):
            check()
            piece = slice(first, first + _PIECE)
            self._player.play(number * size + first, results[piece], traces=traces[piece])
        winners = results["winning_side"][:, None]
        points = np.where(winners < 0, share, winners == self._sides)
        chances, found = traces["chances"].reshape(size, TRACED_ROUNDS, MAX_SEATS), []
        for stop in stops:
            seen = np.take_along_axis(chances[:, stop - 1], self._sides.clip(0), axis=1)
            # A round that never began has no chances.
            is_over = (results["ending"] != PLAYING) & ~chances[:, stop - 1].any(axis=1)
            found.append(points if stop == END else np.where(is_over[:, None], points, seen))
        return np.asarray(np.stack(found) * (self._sides >= 0))


def sides_of(plan: Plan) -> np.ndarray:
    """Line-ups × corners: the side that each corner is on, or -1."""
    return np.array(
        [
            [
                each.corners.index(corner) % plan.sides if corner in each.corners else -1
                for corner in plan.board.corners
            ]
            for each in plan.lineups
        ]
    )
