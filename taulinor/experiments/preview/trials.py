"""Many strokes on one board, each tried in a few games, and their effects estimated together.

A game is cut into parts: the start, two early stretches, and the rest. A stroke's effect is the sum
of what it does to the value network's chances over each part. The early parts are cheap and have
little luck in them, so they give a picture at once. The last part makes the sum that of real games.

Every painted board plays the deals of the board itself. All fields are estimated together
(empirical Bayes), so that luck does not pick the best. After a stroke, the fields away from it keep
what was learned, with less weight.
"""

import threading
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from typing import NamedTuple

import numpy as np

from taulinor.board.field import Field
from taulinor.board.model import Board
from taulinor.experiments.preview.glimpses import END, Glimpses, sides_of
from taulinor.stats.intervals import Numbers
from taulinor.stats.pooling import Shared, pooled
from taulinor.studies.plan import Plan
from taulinor.studies.simulation import Progress, checked_jobs

# The fields that a stroke changes, and what they then hold.
Changes = Mapping[str, Field]

PARTS = 4  # so the fourth pass, and every later one, plays whole games
_COSTS = 0.04, 0.16, 0.2, 0.6  # of each part, as shares of a game
_REPORT_SECONDS = 0.1
_STROKES_A_DEAL, _MOST_DEALS = 16, 4
# Guesses at what each later part adds: how far the effects so far grow or shrink together, and a
# stroke's own addition where the effects so far are about `_USUAL`; both as shares of those.
_GROWTH, _OWN, _USUAL = (0.5, 0.14, 0.1), (0.45, 0.3, 0.35), 0.035
_LEAST_OWN, _UNFORESEEN = 0.006, 0.04  # the second, where no network foresees anything
# The network sees too little of what a stroke on an objective, or one that opens water, will do.
# So those grow by a share of their own, and their own additions have so many times the variance.
_WEIGHTY = 2.5
_DRIFT = 0.2  # how far a part may change with a stroke elsewhere, as a share of a usual effect


class Effects(NamedTuple):
    """Strokes × corners: the change in each score, and its standard error. NaN until known."""

    change: Numbers
    error: Numbers


class TimeIsUp(Exception):
    """For a `report` to raise, when the estimates so far will have to do."""


class _Stopped(Exception):
    """Ends the threads' games."""


class Trials:
    """The `strokes` must leave the board playable, with the same corners. `passes` counts the
    blocks of games that each has had. The board itself plays the same deals, for comparison.
    `by_lineup` is a rough effect in each line-up, from the early part of one game."""

    def __init__(self, plan: Plan, strokes: Sequence[Changes], jobs: int | None = None) -> None:
        self.plan, self.strokes, self._jobs = plan.sampled(), strokes, checked_jobs(jobs)
        self._parts = PARTS if plan.contender.style.has_networks else 1
        self._seated = (sides_of(self.plan) >= 0).sum(axis=0)  # games of each corner in a block
        self._is_weighty = np.array([_is_weighty(plan.board, each) for each in strokes], bool)
        self.passes = np.full(len(strokes), PARTS - self._parts)
        self._sums = np.zeros((self._parts, len(strokes), len(self._seated)))
        self._squares, self._blocks = np.zeros((2, self._parts, len(strokes)))
        # With one deal for all, the board's own luck would be in every effect.
        self._deals = min(len(strokes) // _STROKES_A_DEAL + 1, _MOST_DEALS)
        self._stops: tuple[int, ...] = () if self._parts > 1 else (END,)
        self.by_lineup = np.zeros((len(strokes), len(self.plan.lineups), len(self._seated)), "f4")
        self._unpainted: dict[int, Numbers] = {}  # by block
        self._carried = np.zeros_like(self._sums), np.zeros_like(self._blocks)
        self._stale = Effects(*np.full((2, *self._sums.shape[1:]), np.nan))
        self._glimpses: Glimpses | None = None
        self._lock = threading.Lock()

    @property
    def games(self) -> int:
        """Those begun on painted boards, however short."""
        return int(self._blocks[0].sum()) * len(self.plan.lineups)

    @property
    def work(self) -> int:
        """The whole games that would have taken about as long."""
        shares = _COSTS if self._parts > 1 else (1.0,)
        return round(float(self._blocks.sum(axis=1) @ shares) * len(self.plan.lineups))

    @property
    def tried(self) -> int:
        """The strokes that have had any games."""
        return int(np.count_nonzero(self._blocks[0]))

    def carry_over(self, old: "Trials") -> None:
        """Begin with what was learned on a board much like this, of the strokes that lie away from
        the differences. That knowledge counts for less, and new games soon outweigh it."""
        before, board = old.plan.board, self.plan.board
        if old._sums.shape[::2] != self._sums.shape[::2] or before.corners != board.corners:
            return
        changed = {name for name, _ in before.hexes.items() ^ board.hexes.items()}
        near = changed.union(*(board.graph[name] for name in changed if name in board))
        numbers = {frozenset(each.items()): n for n, each in enumerate(old.strokes)}
        effects, (means, weights) = old.effects(), old._evidence()
        drift = (_DRIFT * _usual(effects.change)) ** 2
        for new, stroke in enumerate(self.strokes):
            if (was := numbers.get(frozenset(stroke.items()))) is not None:
                self._stale.change[new] = effects.change[was]
                self._stale.error[new] = np.sqrt(effects.error[was] ** 2 + PARTS * drift)
                if near.isdisjoint(stroke):
                    self._carried[0][1:, new] = means[1:, was]
                    self._carried[1][1:, new] = weights[1:, was] / (1 + drift * weights[1:, was])
        self._stops = old._stops

    def play(
        self,
        passes: int,
        among: Iterable[int] | None = None,
        report: Callable[[Progress], None] = lambda progress: None,
    ) -> None:
        """Bring all strokes, or those `among`, up to so many passes. `report` is called on this
        thread as it goes, and may raise; the games so far are kept."""
        chosen = range(len(self.strokes)) if among is None else list(among)
        passes = max(passes, PARTS - self._parts + 1)  # a bot without networks plays whole games
        work = [(n, at) for at in range(passes) for n in chosen if self.passes[n] <= at]
        if not work:
            return
        report(Progress(0, len(work)))
        if not self._glimpses:
            self._glimpses = Glimpses(self.plan, lambda: report(Progress(0, 1, preparing=True)))
        if not self._stops and passes > 1:
            self._stops = self._glimpses.stops()
        stop, before = threading.Event(), self.passes.sum()

        def check() -> None:
            if stop.is_set():
                raise _Stopped

        def run(jobs: Iterable[tuple[Callable[..., None], int, int]]) -> None:
            waiting = {pool.submit(job, *arguments, check) for job, *arguments in jobs}
            while waiting:
                done, waiting = wait(waiting, _REPORT_SECONDS, FIRST_EXCEPTION)
                for each in done:
                    each.result()
                report(Progress(int(self.passes.sum() - before), len(work)))

        pool = ThreadPoolExecutor(self._jobs, "taulinor-games")
        try:
            for at in sorted({at for _, at in work}):
                due = [n for n, each in work if each == at]
                run((self._play_unpainted, n, at) for n in {n % self._deals for n in due})
                run((self._play_painted, n, at) for n in due)
        finally:
            stop.set()
            pool.shutdown(cancel_futures=True)

    def effects(self) -> Effects:
        """The best estimates so far."""
        (means, weights), effects = self._evidence(), Effects(*map(np.copy, self._stale))
        if not (known := weights[0] > 0).any():
            return effects
        change = means[0, known] * (self._parts > 1)
        variance = np.zeros_like(change)
        deals = np.eye(self._deals)[np.flatnonzero(known) % self._deals]
        for part in range(self._parts > 1, self._parts):
            seen = means[part, known], weights[part, known]
            more = _added(change, *seen, deals, self._is_weighty[known], part)
            change, variance = change + more[0], variance + more[1]
        # The scores add up to the same on any board.
        effects.change[known] = change - np.average(change, 1, self._seated)[:, None]
        effects.error[known] = np.sqrt(variance)
        return effects

    def _evidence(self) -> tuple[Numbers, Numbers]:
        """For each part and stroke: the mean change by corner, and 1 over its variance."""
        with self._lock:
            games = self._blocks * self._seated.mean()
            means = self._sums / np.maximum(self._blocks[..., None] * self._seated, 1)
            # One game is imagined to have swung, so that few games claim no certainty.
            swing = 1.0 / self._parts**2
            weights = games**2 / (self._squares / len(self._seated) + swing)
        carried, weight = self._carried
        total = weights + weight
        share = np.divide(weight, total, out=np.zeros_like(total), where=total > 0)[..., None]
        return means + share * (carried - means), total

    def _block(self, board: Board, stroke: int, at: int, check: Callable[[], None]) -> Numbers:
        assert self._glimpses
        stops = self._stops[: at + 1] or (1,)
        return self._glimpses.block(board, self._number(stroke, at), stops, check)

    def _number(self, stroke: int, at: int) -> int:
        return at * self._deals + stroke % self._deals

    def _play_unpainted(self, stroke: int, at: int, check: Callable[[], None]) -> None:
        if (number := self._number(stroke, at)) not in self._unpainted:
            self._unpainted[number] = self._block(self.plan.board, stroke, at, check)

    def _play_painted(self, stroke: int, at: int, check: Callable[[], None]) -> None:
        check()
        painted = self._block(self.plan.board.with_fields(self.strokes[stroke]), stroke, at, check)
        gains = np.diff(painted - self._unpainted[self._number(stroke, at)], axis=0, prepend=0)
        with self._lock:
            self._sums[: len(gains), stroke] += gains.sum(axis=1)
            self._squares[: len(gains), stroke] += (gains**2).sum(axis=(1, 2))
            self._blocks[: len(gains), stroke] += 1
            self.passes[stroke] = at + 1
            self.by_lineup[stroke] = gains[:2].sum(axis=0)


def _is_weighty(board: Board, stroke: Changes) -> bool:
    return any(old.is_objective or not old.is_land for old in map(board.hexes.__getitem__, stroke))


def _usual(change: Numbers) -> float:
    known = change[~np.isnan(change)]
    return float(np.sqrt((known**2).sum() / max(known.size, 1)))


def _added(
    so_far: Numbers,
    seen: Numbers,
    weights: Numbers,
    deals: Numbers,
    is_weighty: np.ndarray,
    part: int,
) -> tuple[Numbers, Numbers]:
    """What one part adds to the effects so far, and its variance. A stroke that has done much, or
    that changes many games, may well add more."""
    corners, is_seen = so_far.shape[1], weights > 0
    noise = np.divide(1, weights, out=np.full_like(weights, np.inf), where=is_seen)
    luck, sizes = np.sqrt(np.where(is_seen, noise, 0)), (so_far**2).mean(axis=1)
    stirred = np.where(is_seen, luck**2 / max((luck**2).sum(), 1e-12) * is_seen.sum(), 1)
    least = _LEAST_OWN if part else _UNFORESEEN
    own = _OWN[part - 1] ** 2 * _USUAL * _usual(so_far) + least**2
    shape = 0.3 + 0.35 * stirred + 0.35 * (sizes + 1e-9) / (sizes.mean() + 1e-9)
    shape *= np.where(is_weighty, _WEIGHTY, 1)
    shared = (
        Shared(np.reshape(so_far * is_weighty[:, None], (-1, 1)), _GROWTH[part - 1]),
        Shared(np.reshape(so_far, (-1, 1)), _GROWTH[part - 1]),
        Shared(np.tile(np.eye(corners), (len(so_far), 1)), 0.4 * own**0.5),
        Shared(np.kron(luck[:, None] * deals, np.eye(corners)).astype(float), 0.6, is_luck=True),
    )
    found = pooled(seen.ravel(), noise.repeat(corners), shared, (own * shape).repeat(corners))
    return found[0].reshape(so_far.shape), found[1].reshape(so_far.shape)
