"""The training command. Each lot of games is played on a random design."""

import argparse
import random
import time
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

import numpy as np

from taulinor.bots.learned.networks import WEIGHTS_FILE, labelled, read_weights
from taulinor.bots.practice.experience import Arena, Experience, gather
from taulinor.bots.practice.kernel import Method
from taulinor.bots.practice.optimiser import Optimiser, random_weights, save_arrays
from taulinor.bots.practice.rounds import Course, Round, learn
from taulinor.engine.jit.packing import Packed
from taulinor.engine.records import ENDINGS
from taulinor.studies.simulation import usable_cores
from training.designs import random_arena

COURSE = Course(rounds=1_000, lots=24, memory=24, replayed=24, batch=512, rate=2e-3, cooling=0.5)
METHOD = Method(0.15, 0.3, aimed=0.15, one_sided=0.05, played_out=0.3, taught=0.5)
_POSITIONS = 400  # on each design
_USES, _APART = 3, 8  # a design is slow to make, so it is played again, so many rounds later
_CHECKPOINT_ROUNDS = 20


@lru_cache(maxsize=(_APART + 1) * COURSE.lots)
def _arena(seed: str) -> Arena:
    return random_arena(random.Random(seed))


def train(optimiser: Optimiser, course: Course, seed: int, checkpoint: Path, jobs: int) -> None:
    """Go on to the end of the course, with a checkpoint and a line of news now and then."""

    def play(networks: Packed, number: int, lot: int) -> Experience:
        design = f"design {seed} {number // (_USES * _APART)} {number % _APART} {lot}"
        luck = random.Random(f"games {seed} {number} {lot}").getrandbits(48)
        return gather(networks, _arena(design), METHOD, luck, _POSITIONS)

    began, recent = time.process_time(), []
    for done in learn(optimiser, play, course, seed, jobs):
        recent.append(done)
        if optimiser.rounds % _CHECKPOINT_ROUNDS == 0 or optimiser.rounds == course.rounds:
            optimiser.save(checkpoint)
            print(
                f"round {optimiser.rounds}, {optimiser.positions:,} positions, "
                f"{(time.process_time() - began) / 60:.1f} min of one core: {_news(recent)}",
                flush=True,
            )
            recent.clear()


def _news(rounds: list[Round]) -> str:
    value, policy = np.mean([(each.value_loss, each.policy_loss) for each in rounds], axis=0)
    endings = np.concatenate([each.endings for each in rounds])
    counts = np.bincount(endings, minlength=len(ENDINGS))[1:]
    return f"value loss {value:.3f}, policy loss {policy:.3f}; " + ", ".join(
        f"{ending} {count / max(counts.sum(), 1):.0%}"
        for ending, count in zip(ENDINGS[1:], counts, strict=True)
    )


def main(arguments: list[str] | None = None) -> None:
    """Train, and write the weights with how they were made."""
    parser = argparse.ArgumentParser("python -m training", description=__doc__)
    add = parser.add_argument
    add("--seed", type=int, default=1)
    add("--rounds", type=int, default=COURSE.rounds, help="in all, with those of the checkpoint")
    add("--rate", type=float, default=COURSE.rate, help="of learning, until it cools")
    add("--cooling", type=float, default=COURSE.cooling, help="the last share of the rounds")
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
    course = replace(COURSE, rounds=options.rounds, rate=options.rate, cooling=options.cooling)
    train(optimiser, course, options.seed, options.checkpoint, options.jobs)
    made = {"seed": options.seed, "rounds": optimiser.rounds, "positions": optimiser.positions}
    save_arrays(options.out, format=1, **made, **labelled(optimiser.average))


if __name__ == "__main__":
    main()
