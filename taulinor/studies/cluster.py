"""Playing a plan's games on a Dask cluster. A game depends only on its number, so any worker may
play it, and the games of a lost or silent worker are handed to another.

A worker is silent after five seconds. If the scheduler is lost, or no worker answers for 30 seconds
(15 minutes while it may be compiling), the study ends with what it has.
"""

import importlib
import json
import logging
import platform
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from taulinor.bots.fixtures import Result
from taulinor.bots.practice.model import practice_bytes, read_practice
from taulinor.engine.jit.compiler import source_hash
from taulinor.engine.jit.packing import Packed, dtype_of
from taulinor.errors import TaulinorError, quoted, warn
from taulinor.language import Message, tr
from taulinor.studies.batch_player import BatchPlayer
from taulinor.studies.plan import Plan
from taulinor.studies.plan_data import plan_data, practices_in, read_plan
from taulinor.studies.simulation import Progress, Simulation
from taulinor.studies.versions import has_own_bot, version_of
from taulinor.words import listed

_CONNECT_SECONDS = 5.0
_OVERDUE_SECONDS = 5.0
_SECONDS_WITHOUT_WORKERS = 30.0
_COMPILE_SECONDS = 900.0
_PIECE_SECONDS = 1.0
_POLL_SECONDS = 0.05
_COUNT_SECONDS = 1.0
_PREPARING_SECONDS = 3.0  # a longer wait for the first game is put down to the compile
_TALKATIVE = ("distributed.client", "distributed.core", "distributed.batched", "distributed.comm")
_EXAMPLE = "tcp://127.0.0.1:8786"
_OTHER_VERSION = Message(
    "A computer in the cluster has another version of Taulinor, so its games would not match. "
    "Install this version on the scheduler and every worker, and start them again."
)


class ClusterError(TaulinorError):
    """The cluster cannot go on. The games that it has played are sound."""


@dataclass(eq=False)
class _Order:
    """A piece that one worker was asked for. Its result is not fetched before `retry`."""

    piece: range
    worker: str
    future: Any
    due: float
    retry: float = 0.0


class ClusterSimulation(Simulation):
    """A simulation whose games are played by the workers of the scheduler at `address`."""

    def __init__(self, plan: Plan, games: int, address: str, earlier: Packed | None = None) -> None:
        super().__init__(plan, games, earlier=earlier)
        if has_own_bot(plan):
            raise TaulinorError(
                tr("Your own bot plays only on this computer. Leave out the scheduler.")
            )
        if not isinstance(address, str) or not address.strip():
            raise TaulinorError(
                tr(
                    'scheduler: must be an address like "{example}", not {address}.',
                    example=_EXAMPLE,
                    address=quoted(address),
                )
            )
        self._address = address.strip()
        self._orders: list[_Order] = []
        self._open: dict[int, range] = {}
        self._sizes: dict[str, int] = {}  # for each worker that has finished a piece
        self._slowest, self._heard = 0.0, 0.0

    def run(self, report: Callable[[Progress], None] = lambda progress: None) -> Packed:
        """Play until done or cancelled, calling `report` on this thread as it goes."""
        if self.played < self.games:
            with _connected(self._address) as (client, mismatch), self._explained(mismatch):
                for progress in self._steps(client, mismatch):
                    report(progress)
        return self.results()

    def _steps(self, client: Any, mismatch: str) -> Iterator[Progress]:
        # Text, not objects, so that a worker of any version gets as far as comparing versions.
        task = (json.dumps(plan_data(self.plan)), source_hash(), version_of(self.plan))
        practices = [practice_bytes(each) for each in practices_in(self.plan)]
        roster, began = _Roster(client, mismatch), time.monotonic()
        self._heard = began

        def submit(piece: range, worker: str) -> Any:
            games = piece.start, len(piece)
            return client.submit(
                play_piece, *task, *games, *practices, workers=[worker], pure=False
            )

        while self.played < self.games and not self._stop.is_set():
            self._hand_out(roster.threads(), submit)
            self._stop.wait(_POLL_SECONDS)
            for order in [order for order in self._orders if order.future.done()]:
                self._fetch(order)
            slow = not self._sizes and time.monotonic() - began > _PREPARING_SECONDS
            yield Progress(self.played, self.games, preparing=slow)

    def _hand_out(self, threads: dict[str, int], submit: Callable[[range, str], Any]) -> None:
        """A late worker gets nothing new, and its pieces go to others too. Only the games before
        the first gap count, so these go first."""
        now = time.monotonic()
        self._orders = [order for order in self._orders if order.worker in threads]
        late = {order.worker for order in self._orders if now > order.due}
        if late and late == threads.keys():
            may_compile = late - self._sizes.keys()
            patience = _COMPILE_SECONDS if may_compile else _SECONDS_WITHOUT_WORKERS
            if now - self._heard > patience + 10 * self._slowest:
                raise ClusterError(_silent(late))
        covered = {order.piece.start for order in self._orders if order.worker not in late}
        again = [piece for start, piece in self._open.items() if start not in covered]
        due = now + _OVERDUE_SECONDS + 3 * self._slowest
        for worker in threads.keys() - late:
            for _ in range(2 * threads[worker] - sum(o.worker == worker for o in self._orders)):
                if piece := again.pop(0) if again else self._take(self._sizes.get(worker, 1)):
                    self._open[piece.start] = piece
                    self._orders.append(_Order(piece, worker, submit(piece, worker), due))

    def _fetch(self, order: _Order) -> None:
        if time.monotonic() < order.retry:
            return
        try:
            results, took = order.future.result(_CONNECT_SECONDS)
        except OSError:  # a time-out too
            if not order.retry:
                warn(_silent({order.worker}))
            self._sizes.setdefault(order.worker, 1)
            for each in self._orders:
                if each.worker == order.worker:
                    each.due, each.retry = 0.0, time.monotonic() + _SECONDS_WITHOUT_WORKERS
            return
        self._orders.remove(order)
        self._sizes[order.worker] = self._next_size(len(results), took, _PIECE_SECONDS)
        self._slowest, self._heard = max(took, 0.9 * self._slowest), time.monotonic()
        if piece := self._open.pop(order.piece.start, None):
            self._results[piece.start : piece.stop] = results
            self._finish(piece.start)

    @contextmanager
    def _explained(self, mismatch: str) -> Iterator[None]:
        try:
            yield
        except TaulinorError as error:
            raise ClusterError(str(error)) from None
        except Exception as error:  # Dask has no common class for its failures
            advice = tr("Check that it is running, and that every computer in it has Taulinor.")
            raise ClusterError(
                tr(
                    "The cluster at {address} stopped working ({name}). {mismatch}",
                    address=quoted(self._address),
                    name=type(error).__name__,
                    mismatch=mismatch or advice,
                )
            ) from None


def _silent(workers: set[str]) -> str:
    return tr(
        "No answer comes from {workers}. A worker must be awake, and no firewall may stand "
        "between it and the scheduler.",
        workers=listed(sorted(workers)),
    )


def _other_dask(client: Any) -> str:
    """Advice, if a computer in the cluster has another Dask or Python than this one."""
    found = []
    with suppress(Exception):  # whatever can still be learnt
        found.append(client.sync(client.scheduler.versions, callback_timeout=_CONNECT_SECONDS))
        everyone = {"msg": {"op": "versions"}, "callback_timeout": _CONNECT_SECONDS}
        found += client.sync(client.scheduler.broadcast, **everyone).values()

    def versions(dask: str, python: str) -> str:
        return tr(
            "Dask {dask} on Python {python}", dask=dask, python=".".join(python.split(".")[:2])
        )

    own = versions(importlib.import_module("distributed").__version__, platform.python_version())
    theirs = {versions(each["packages"]["distributed"], each["host"]["python"]) for each in found}
    if others := sorted(theirs - {own}):
        return tr(
            "Part of it has {others}; this computer has {own}. Make them the same.",
            others=listed(others),
            own=own,
        )
    return ""


class _Roster:
    """The workers, which may come and go."""

    def __init__(self, client: Any, mismatch: str) -> None:
        self._client, self._due = client, 0.0
        self._advice = mismatch or tr("Start one with: dask worker ADDRESS")
        self._threads: dict[str, int] = {}
        self._last_seen: float | None = None

    def threads(self) -> dict[str, int]:
        """How many games each can play at once, by its address."""
        now = time.monotonic()
        if now >= self._due:
            self._threads = self._client.nthreads(callback_timeout=_SECONDS_WITHOUT_WORKERS)
            self._due = now + _COUNT_SECONDS
        if self._threads:
            self._last_seen = now
        elif self._last_seen is None or now - self._last_seen > _SECONDS_WITHOUT_WORKERS:
            raise ClusterError(tr("The cluster has no workers. {advice}", advice=self._advice))
        return self._threads


@contextmanager
def _connected(address: str) -> Iterator[tuple[Any, str]]:
    """A client, and advice for any failure. Versions that differ may work, or crash a worker."""
    try:
        distributed = importlib.import_module("distributed")
    except ImportError:
        raise TaulinorError(
            tr(
                "Running on a cluster needs Dask. In Taulinor's folder, install it with: pip "
                'install ".[cluster]"'
            )
        ) from None
    with _without_tracebacks():
        client = object.__new__(distributed.Client)
        try:
            with warnings.catch_warnings(action="always", record=True) as doubts:
                client.__init__(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except Exception as error:
            client.status = "closed"  # or collecting it would wait, and print a traceback
            if isinstance(error, OSError | ValueError):
                raise TaulinorError(
                    tr(
                        "No Dask scheduler answers at {address}. Check that it is running, and "
                        "give the address that it printed, such as {example}.",
                        address=quoted(address),
                        example=_EXAMPLE,
                    )
                ) from None
            raise TaulinorError(
                tr(
                    "The scheduler at {address} does not understand this computer's Dask. Install "
                    "Dask {version} on every computer.",
                    address=quoted(address),
                    version=distributed.__version__,
                )
            ) from None
        try:
            yield client, _other_dask(client) if doubts else ""
        finally:
            with suppress(Exception):  # the scheduler may be gone
                client.close(_CONNECT_SECONDS)


@contextmanager
def _without_tracebacks() -> Iterator[None]:
    """Dask logs one for every broken connection, which we put into words instead."""
    levels = {logger: logger.level for logger in map(logging.getLogger, _TALKATIVE)}
    for logger in levels:
        logger.setLevel(logging.CRITICAL + 1)
    try:
        yield
    finally:
        for logger, level in levels.items():
            logger.setLevel(level)


def play_piece(
    plan: str, engine: str, version: str, start: int, games: int, *practices: bytes
) -> tuple[Packed, float]:
    """On a worker: some games, and the seconds that they took."""
    if engine != source_hash():
        raise ClusterError(_OTHER_VERSION)
    player, results = _batch_player(plan, version, practices), np.zeros(games, dtype_of(Result))
    began = time.perf_counter()
    player.play(start, results)
    return results, time.perf_counter() - began


@lru_cache(maxsize=4)
def _batch_player(text: str, version: str, practices: tuple[bytes, ...]) -> BatchPlayer:
    plan = read_plan(json.loads(text), [read_practice(each) for each in practices])
    if version_of(plan) != version:
        raise ClusterError(_OTHER_VERSION)
    return BatchPlayer(plan)
