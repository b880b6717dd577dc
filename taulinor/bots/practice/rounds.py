"""The loop of learning: each round's games are played while the last round's are learned from."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from taulinor.bots.learned.networks import networks_of
from taulinor.bots.practice.batches import deal
from taulinor.bots.practice.experience import Experience, joined
from taulinor.bots.practice.gradients import policy_gradients, value_gradients
from taulinor.bots.practice.optimiser import Optimiser
from taulinor.engine.jit.packing import Packed, pack

# Plays one lot of games by the networks, given the round's number and the lot's.
Source = Callable[[Packed, int, int], Experience]


@dataclass(frozen=True)
class Course:
    """How long and how fast to learn."""

    rounds: int
    lots: int  # of games, in a round
    memory: int  # rounds that are kept, to be learned from again
    replayed: int  # lots of those, in each round
    batch: int  # positions
    rate: float
    cooling: float  # the last share of the rounds, over which the rate falls to nearly 0

    def rate_at(self, number: int) -> float:
        """The learning rate of a round."""
        return self.rate * max(min((1 - number / self.rounds) / self.cooling, 1), 0.02)


class Round(NamedTuple):
    """How a round went."""

    value_loss: float
    policy_loss: float
    endings: NDArray[np.int64]  # of each position, nearly all of which are PLAYING


def learn(
    optimiser: Optimiser, source: Source, course: Course, seed: int, jobs: int
) -> Iterator[Round]:
    """Take the optimiser through the rest of the course. `jobs` does not change the result."""
    memory: deque[Experience] = deque(maxlen=course.memory * course.lots)
    pool = ThreadPoolExecutor(jobs)

    def start_playing(number: int) -> list[Future[Experience]]:
        networks = pack(networks_of(optimiser.average))
        lots = range(course.lots if number < course.rounds else 0)
        return [pool.submit(source, networks, number, lot) for lot in lots]

    try:
        playing = start_playing(optimiser.rounds)
        while optimiser.rounds < course.rounds:
            fresh = [lot.result() for lot in playing]
            playing = start_playing(optimiser.rounds + 1)
            random = np.random.default_rng([seed, optimiser.rounds])
            replayed = [memory[n] for n in random.permutation(len(memory))[: course.replayed]]
            # Self-play fills the cores, and NumPy's own threads would only fight it for them.
            with threadpool_limits(1, "blas"):
                losses = _fit(optimiser, joined(fresh + replayed), course, random)
            memory += fresh
            optimiser.rounds += 1
            optimiser.positions += sum(len(lot.turns) for lot in fresh)
            yield Round(*losses, np.concatenate([lot.endings for lot in fresh]))
    finally:
        pool.shutdown(cancel_futures=True)


def _fit(
    optimiser: Optimiser, experience: Experience, course: Course, random: np.random.Generator
) -> tuple[float, float]:
    """One pass over the experience. Returns the mean losses of the value and the policy."""
    losses = []
    for positions, decisions in deal(experience, course.batch, random):
        value_loss, for_value = value_gradients(optimiser.weights, positions)
        policy_loss, for_policy = policy_gradients(optimiser.weights, decisions)
        optimiser.step(for_value | for_policy, course.rate_at(optimiser.rounds))
        losses.append((value_loss, policy_loss))
    value, policy = np.mean(losses, axis=0)
    return value, policy
