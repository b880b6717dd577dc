"""Playing a plan's games on a Dask cluster. A game depends only on its number, so any worker may
play it, and Dask hands a lost worker's games to another."""

import importlib
import json
import logging
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from typing import Any

import numpy as np

from taulinor.bots.fixtures import Result
from taulinor.engine.jit.compiler import source_hash
from taulinor.engine.jit.packing import Packed, dtype_of
from taulinor.errors import TaulinorError, quoted
from taulinor.studies.batch_player import BatchPlayer
from taulinor.studies.plan import Plan
from taulinor.studies.plan_data import plan_data, read_plan
from taulinor.studies.simulation import Progress, Simulation
from taulinor.studies.versions import has_own_bot, version_of

_CONNECT_SECONDS = 5.0
_SECONDS_WITHOUT_WORKERS = 30.0
_PIECE_SECONDS = 1.0
_POLL_SECONDS = 0.05
_COUNT_SECONDS = 1.0
_PREPARING_SECONDS = 3.0  # a longer wait for the first game is put down to the compile
_TALKATIVE = ("distributed.client", "distributed.core", "distributed.batched", "distributed.comm")
_OTHER_VERSION = (
    "A computer in the cluster has another version of Taulinor, or none, so its games would not "
    "match. Install this version on the scheduler and every worker, and start them again."
)


class ClusterError(TaulinorError):
    """The cluster cannot go on. The games that it has played are sound."""


class ClusterSimulation(Simulation):
    """A simulation whose games are played by the workers of the scheduler at `address`."""

    def __init__(self, plan: Plan, games: int, address: str, earlier: Packed | None = None) -> None:
        super().__init__(plan, games, earlier=earlier)
        if has_own_bot(plan):
            raise TaulinorError(
                "Your own bot plays only on this computer. Leave out the scheduler."
            )
        if not isinstance(address, str) or not address.strip():
            raise TaulinorError(
                f'scheduler: must be an address like "tcp://127.0.0.1:8786", not {quoted(address)}.'
            )
        self._address = address.strip()

    def run(self, report: Callable[[Progress], None] = lambda progress: None) -> Packed:
        """Play until done or cancelled, calling `report` on this thread as it goes."""
        if self.played < self.games:
            with _connected(self._address) as client:
                for progress in self._steps(client):
                    report(progress)
        return self.results()

    def _steps(self, client: Any) -> Iterator[Progress]:
        # Text, not objects, so that a worker of any version gets as far as comparing versions.
        task = (json.dumps(plan_data(self.plan)), source_hash(), version_of(self.plan))
        pending: dict[int, Any] = {}
        size, threads, began, started = 1, _Threads(client), time.monotonic(), False
        with self._explained():
            answers = client.run(source_hash, on_error="return")
            if any(answer != source_hash() for answer in answers.values()):
                raise ClusterError(_OTHER_VERSION)
            while self.played < self.games and not self._stop.is_set():
                room = 2 * threads.count() - len(pending)
                for _ in range(room):
                    if piece := self._take(size):
                        pending[piece.start] = client.submit(
                            play_piece, *task, piece.start, len(piece), pure=False
                        )
                self._stop.wait(_POLL_SECONDS)
                for start in [start for start, future in pending.items() if future.done()]:
                    with suppress(TimeoutError):  # its worker has just gone; another will redo it
                        results, took = pending[start].result(_COUNT_SECONDS)
                        self._results[start : start + len(results)] = results
                        self._finish(start)
                        del pending[start]
                        size, started = self._next_size(len(results), took, _PIECE_SECONDS), True
                slow = not started and time.monotonic() - began > _PREPARING_SECONDS
                yield Progress(self.played, self.games, preparing=slow)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except TaulinorError as error:
            raise ClusterError(str(error)) from None
        except Exception as error:  # Dask has no common class for its failures
            raise ClusterError(
                f"The cluster at {quoted(self._address)} stopped working "
                f"({type(error).__name__}). Check that it is running and has Taulinor installed."
            ) from None


class _Threads:
    """How many games the cluster can play at once. Workers may come and go."""

    def __init__(self, client: Any) -> None:
        self._client = client
        self._count, self._due = 0, 0.0
        self._last_seen: float | None = None

    def count(self) -> int:
        now = time.monotonic()
        if now >= self._due:
            workers = self._client.nthreads(callback_timeout=_SECONDS_WITHOUT_WORKERS)
            self._count, self._due = sum(workers.values()), now + _COUNT_SECONDS
        if self._count:
            self._last_seen = now
        elif self._last_seen is None or now - self._last_seen > _SECONDS_WITHOUT_WORKERS:
            raise ClusterError("The cluster has no workers. Start one with: dask worker ADDRESS")
        return self._count


@contextmanager
def _connected(address: str) -> Iterator[Any]:
    try:
        distributed = importlib.import_module("distributed")
    except ImportError:
        raise TaulinorError(
            "Running on a cluster needs Dask. In Taulinor's folder, install it with: "
            'pip install ".[cluster]"'
        ) from None
    with _without_tracebacks():
        try:
            with warnings.catch_warnings(action="ignore"):  # about other packages' versions
                client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except Exception:
            raise TaulinorError(
                f"No Dask scheduler answers at {quoted(address)}. Check that it is running, and "
                "give the address that it printed, such as tcp://127.0.0.1:8786."
            ) from None
        try:
            yield client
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
    plan: str, engine: str, version: str, start: int, games: int
) -> tuple[Packed, float]:
    """On a worker: some games, and the seconds that they took. It may have joined unchecked."""
    if engine != source_hash():
        raise ClusterError(_OTHER_VERSION)
    player, results = _batch_player(plan, version), np.zeros(games, dtype_of(Result))
    began = time.perf_counter()
    player.play(start, results)
    return results, time.perf_counter() - began


@lru_cache(maxsize=4)
def _batch_player(text: str, version: str) -> BatchPlayer:
    plan = read_plan(json.loads(text))
    if version_of(plan) != version:
        raise ClusterError(_OTHER_VERSION)
    return BatchPlayer(plan)
