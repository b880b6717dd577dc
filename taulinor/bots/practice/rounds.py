"""The loop of learning: each round's games are played while the last round's are learned from."""

from collections import deque
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from taulinor.bots.learned.networks import Arrays, networks_of
from taulinor.bots.practice.batches import deal
from taulinor.bots.practice.experience import Experience, joined
from taulinor.bots.practice.gradients import policy_gradients, value_gradients
from taulinor.bots.practice.optimiser import Optimiser
from taulinor.engine.jit.packing import Packed, pack

# Plays one lot of games by the networks, given the round's number and the lot's.
Source = Callable[[Packed, int, int], Experience]

_Gradients = Callable[[Arrays, Any], tuple[float, Arrays]]
_NETWORKS: tuple[_Gradients, ...] = value_gradients, policy_gradients  # they share no weight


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
) -> Generator[Round, None, None]:
    """Take the optimiser through the rest of the course. `jobs` does not change the result."""
    memory: deque[Experience] = deque(maxlen=course.memory * course.lots)
    pool = ThreadPoolExecutor(jobs, "taulinor-practice")

    def play(networks: Packed, number: int, lots: range) -> list[Future[Experience]]:
        return [
            pool.submit(source, networks, number, lot) for lot in lots if number < course.rounds
        ]

    try:
        lots = range(course.lots)
        playing = play(pack(networks_of(optimiser.average)), optimiser.rounds, lots)
        while (number := optimiser.rounds) < course.rounds:
            fresh = [lot.result() for lot in playing]
            networks = pack(networks_of(optimiser.average))
            playing = play(networks, number + 1, lots[: jobs - 1])  # while the batches are dealt
            random = np.random.default_rng([seed, number])
            replayed = [memory[n] for n in random.permutation(len(memory))[: course.replayed]]
            batches = zip(*deal(joined(fresh + replayed), course.batch, random), strict=True)
            # The cores are full, and NumPy's own threads would only fight for them.
            with threadpool_limits(1, "blas"):
                fitting = [
                    pool.submit(_fit, optimiser, gradients_of, each, course.rate_at(number))
                    for gradients_of, each in zip(_NETWORKS, batches, strict=True)
                ]
                playing += play(networks, number + 1, lots[jobs - 1 :])
                value_loss, policy_loss = (each.result() for each in fitting)
            del batches  # or they would take room while the next are dealt
            memory += fresh
            optimiser.rounds += 1
            optimiser.positions += sum(len(lot.turns) for lot in fresh)
            yield Round(value_loss, policy_loss, np.concatenate([lot.endings for lot in fresh]))
    finally:
        pool.shutdown(cancel_futures=True)


def _fit(
    optimiser: Optimiser, gradients_of: _Gradients, batches: Sequence[Any], rate: float
) -> float:
    """One network's pass over its batches. Returns the mean loss."""
    losses = []
    for batch in batches:
        loss, gradients = gradients_of(optimiser.weights, batch)
        optimiser.step(gradients, rate)
        losses.append(loss)
    return float(np.mean(losses))
