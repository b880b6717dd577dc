"""The training command. Each round plays on new boards while the last ones are learned from."""

import argparse
import time
from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

import numpy as np

from taulinor.bots.learned.networks import WEIGHTS_FILE, labelled, networks_of, read_weights
from taulinor.engine.jit.packing import pack
from taulinor.engine.records import ENDINGS
from taulinor.studies.simulation import usable_cores
from training.batches import deal
from training.experience import Experience, gather, joined
from training.gradients import policy_gradients, value_gradients
from training.optimiser import Optimiser, random_weights, save_arrays

SEED, ROUNDS = 1, 1200  # of the shipped weights
_BOARDS, _POSITIONS = 16, 480  # boards in a round, and positions on each
_MEMORY, _REPLAYED = 40, 1  # rounds that are kept, and rounds' worth of them learned from again
_BATCH = 512  # positions
_RATE, _LAST_RATE, _COOLING = 3e-3, 5e-5, 0.8  # the rate falls over this last share of the rounds
_CHECKPOINT_ROUNDS = 20


def train(optimiser: Optimiser, seed: int, rounds: int, checkpoint: Path, jobs: int) -> None:
    """Go on until so many rounds are done. The number of jobs does not change the result."""
    memory: deque[Experience] = deque(maxlen=_MEMORY * _BOARDS)
    began = time.process_time()

    def start_playing(number: int) -> list[Future[Experience]]:
        networks = pack(networks_of(optimiser.average))
        seeds = [f"training {seed} {number} {board}" for board in range(_BOARDS)]
        return [pool.submit(gather, networks, each, _POSITIONS) for each in seeds]

    with ThreadPoolExecutor(jobs) as pool:
        playing = start_playing(optimiser.rounds)
        while optimiser.rounds < rounds:
            fresh = [lot.result() for lot in playing]
            playing = start_playing(optimiser.rounds + 1) if optimiser.rounds + 1 < rounds else []
            random = np.random.default_rng([seed, optimiser.rounds])
            replayed = [memory[n] for n in random.permutation(len(memory))[: _REPLAYED * _BOARDS]]
            warmth = min((1 - optimiser.rounds / rounds) / _COOLING, 1)
            rate = _LAST_RATE + (_RATE - _LAST_RATE) * warmth
            losses = learn(optimiser, joined(fresh + replayed), rate, random)
            memory += fresh
            optimiser.rounds += 1
            optimiser.positions += sum(len(lot.turns) for lot in fresh)
            if optimiser.rounds % _CHECKPOINT_ROUNDS == 0 or optimiser.rounds == rounds:
                optimiser.save(checkpoint)
                minutes = (time.process_time() - began) / 60
                print(
                    f"round {optimiser.rounds}, {optimiser.positions:,} positions, "
                    f"{minutes:.1f} min of one core: value loss {losses[0]:.3f}, "
                    f"policy loss {losses[1]:.3f}; {_endings(memory)}",
                    flush=True,
                )


def learn(
    optimiser: Optimiser, experience: Experience, rate: float, random: np.random.Generator
) -> list[float]:
    """One pass over the experience. Returns the mean losses of the value and the policy."""
    losses = []
    for positions, decisions in deal(experience, _BATCH, random):
        value_loss, for_value = value_gradients(optimiser.weights, positions)
        policy_loss, for_policy = policy_gradients(optimiser.weights, decisions)
        optimiser.step(for_value | for_policy, rate)
        losses.append((value_loss, policy_loss))
    return list(np.mean(losses, axis=0))


def _endings(memory: deque[Experience]) -> str:
    endings = np.concatenate([lot.endings for lot in memory])
    counts = np.bincount(endings, minlength=len(ENDINGS))[1:]
    return ", ".join(
        f"{ending} {count / max(counts.sum(), 1):.0%}"
        for ending, count in zip(ENDINGS[1:], counts, strict=True)
    )


def main(arguments: list[str] | None = None) -> None:
    """Train, and write the weights with how they were made."""
    parser = argparse.ArgumentParser("python -m training", description=__doc__)
    add = parser.add_argument
    add("--seed", type=int, default=SEED)
    add("--rounds", type=int, default=ROUNDS, help="in all, with those of the checkpoint")
    add("--checkpoint", type=Path, default=Path("training.npz"), help="resumed if it exists")
    add("--start", type=Path, help="weights to begin with, in place of random ones")
    add("--out", type=Path, default=WEIGHTS_FILE)
    add("--jobs", type=int, default=usable_cores())
    options = parser.parse_args(arguments)
    if options.checkpoint.exists():
        optimiser = Optimiser.load(options.checkpoint)
    elif options.start:
        optimiser = Optimiser.starting_from(read_weights(options.start))
    else:
        optimiser = Optimiser.starting_from(random_weights(np.random.default_rng(options.seed)))
    train(optimiser, options.seed, options.rounds, options.checkpoint, options.jobs)
    made = {"seed": options.seed, "rounds": optimiser.rounds, "positions": optimiser.positions}
    save_arrays(options.out, format=1, **made, **labelled(optimiser.average))


if __name__ == "__main__":
    main()
