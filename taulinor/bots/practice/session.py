"""Training on one design, and the contest that says whether it did any good."""

import random
from collections.abc import Generator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import NamedTuple

import numpy as np

from taulinor.bots.compiled import NO_TALLY, NO_TRACES
from taulinor.bots.fixtures import Result
from taulinor.bots.kernel import PLAY_GAMES
from taulinor.bots.learned.networks import Arrays, networks_of
from taulinor.bots.learned.search import LearnedBot, Search
from taulinor.bots.practice.experience import Arena, Experience, gather
from taulinor.bots.practice.kernel import Method
from taulinor.bots.practice.optimiser import Optimiser
from taulinor.bots.practice.rounds import Course, Round, learn
from taulinor.engine.jit.dual import blank
from taulinor.engine.jit.packing import Packed, pack, zeros_of
from taulinor.engine.records import MAX_SEATS

ROUNDS = 56  # for one table, at an effort of 1
_LOTS, _SEATS_IN_A_LOT = 12, 750  # a position counts once for each player
METHOD = Method(0.1, 0.3, aimed=0.15, one_sided=0.3, played_out=0.3, taught=0.35)
_CONTEST_SEATS, _CONTEST_BUDGET, _CONTEST_PIECES = 2_000, 4, 8


def course_of(rounds: int) -> Course:
    """How a practice of so many rounds learns."""
    return Course(rounds, _LOTS, memory=6, replayed=2 * _LOTS, batch=256, rate=2e-3, cooling=0.8)


class Contest(NamedTuple):
    """How new networks did against old ones. `score` is a half if they are even, at any table."""

    score: float
    games: int
    is_better: bool


class Session:
    """`length` is 1 for the usual practice. `weights` are the best so far, also after Ctrl-C."""

    def __init__(
        self, arenas: Sequence[Arena], start: Arrays, seed: int, length: float, jobs: int
    ) -> None:
        self._arenas, self._start, self._seed, self._jobs = arenas, start, seed, jobs
        self._optimiser = Optimiser.starting_from({k: each.copy() for k, each in start.items()})
        rounds = ROUNDS * length * len(arenas)
        self.rounds = max(round(rounds), 2)
        self._size = min(rounds / 2, 1.0)  # a very short practice has smaller rounds
        self._contest_size = min(rounds / 8, 1.0)

    @property
    def weights(self) -> Arrays:
        """The networks as they play now."""
        return self._optimiser.average

    @property
    def positions(self) -> int:
        """How many have been played and learned from."""
        return self._optimiser.positions

    def run(self) -> Generator[Round, None, None]:
        """Yields after each round."""
        return learn(self._optimiser, self._play, course_of(self.rounds), self._seed, self._jobs)

    def contest(self, weights: Arrays) -> Contest:
        """These weights against those of the start, at every table. They are better if they are
        ahead on the whole, and clearly behind at no table."""
        networks = pack(networks_of(self._start), networks_of(weights))
        leads, games, is_behind = [], 0, False
        with ThreadPoolExecutor(self._jobs) as pool:
            for arena in self._arenas:
                deals = self._contest_size * _CONTEST_SEATS / (arena.players * arena.sides)
                play = partial(_deals, arena, networks, max(round(deals / _CONTEST_PIECES), 1))
                seeds = [self._luck("contest", piece) for piece in range(_CONTEST_PIECES)]
                lead = np.concatenate(list(pool.map(play, seeds))) - 1 / arena.sides
                is_behind |= lead.mean() < -2 * lead.std() / len(lead) ** 0.5
                leads.append(lead.mean() * arena.sides / (arena.sides - 1) / 2)
                games += len(lead) * arena.sides
        score = 0.5 + float(np.mean(leads))
        return Contest(score, games, score > 0.5 and not is_behind)

    def _play(self, networks: Packed, number: int, lot: int) -> Experience:
        arena = self._arenas[lot % len(self._arenas)]
        positions = max(round(self._size * _SEATS_IN_A_LOT / arena.players), 1)
        return gather(networks, arena, METHOD, self._luck(number, lot), positions)

    def _luck(self, *purpose: object) -> int:
        return random.Random(f"{self._seed} {purpose}").getrandbits(48)


def _deals(arena: Arena, networks: Packed, count: int, seed: int) -> np.ndarray:
    """For each of so many deals, the second networks' mean result over taking each side of it."""
    fixtures = np.random.default_rng(seed).choice(arena.fixtures, count)
    states = (blank(LearnedBot, budget=_CONTEST_BUDGET, networks=n) for n in (0, 1))
    bots = pack(*(state for state in states for _ in range(MAX_SEATS)))
    table, distances = arena.laid_out()
    results, search, points = zeros_of(Result, count), zeros_of(Search), np.zeros(count)
    seats = np.arange(MAX_SEATS)
    for side in range(arena.sides):
        fixtures["entries"]["bot"] = seats + MAX_SEATS * (seats % arena.sides == side)
        PLAY_GAMES.load()(
            *(table, distances, bots, fixtures, results, seed, 0),
            *(networks, search, NO_TALLY, NO_TRACES),
        )
        winners = results["winning_side"]
        points += np.where(winners < 0, 1 / arena.sides, winners == side)
    return points / arena.sides
