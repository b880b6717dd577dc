"""Tune the heuristic by self-play: python -m tuning.weights (about three minutes).

Simultaneous perturbation (SPSA): nudge every weight up or down at random, let that bot play its
mirror image on a random board and card set, and step towards the winner. It goes on from
tuned.json.
"""

import dataclasses
import random

import numpy as np
from tqdm import trange

from taulinor.bots.state import HEURISTIC, Weights
from taulinor.bots.styles import STYLES, Style, scaled
from taulinor.studies.plan import Contender
from taulinor.studies.simulation import Simulation
from tuning.arena import random_plan, training_boards
from tuning.store import store

STEPS = 1200
NUDGE = 0.3  # of a weight's logarithm
RATE = 0.3
HASTE = 0.01  # of a win, for each round that it takes

START = STYLES["heuristic"].weights
_FIXED = ("whim", "siege", "duty", "cover", "stray")
NAMES = [field.name for field in dataclasses.fields(Weights) if field.name not in _FIXED]


def weights_at(logarithms: np.ndarray) -> Weights:
    return scaled(START, dict(zip(NAMES, np.exp(logarithms).tolist(), strict=True)))


def main() -> None:
    chance, boards = random.Random(1), training_boards()
    place, trail = np.zeros(len(NAMES)), []
    for step in trange(STEPS, mininterval=10):
        signs = np.array([chance.choice([-1, 1]) for _ in NAMES])
        up, down = (
            Contender(
                Style("trial", HEURISTIC, weights_at(place + way * NUDGE * signs), learned=True)
            )
            for way in (1, -1)
        )
        plan = dataclasses.replace(random_plan(chance, boards), challenger=up, contender=down)
        results = Simulation(plan, 1).run()
        winners = results["winning_side"]
        challengers = np.array([lineup.challenging_side for lineup in plan.lineups])
        points = np.where(winners < 0, 1 / plan.sides, winners == challengers)
        lead = np.mean((points - 1 / plan.sides) * (1.2 - HASTE * results["rounds"]))
        place = place + RATE * (1 - 0.7 * step / STEPS) * lead * signs
        trail.append(place)
    # The mean of the last stretch is steadier than its end.
    store(weights=dataclasses.asdict(weights_at(np.mean(trail[-STEPS // 5 :], axis=0))))


if __name__ == "__main__":
    main()
