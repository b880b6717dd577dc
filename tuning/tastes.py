"""Learn the heuristic's weights by self-play: python -m tuning.weights [STEPS].

A natural policy gradient. The bot draws each move and recruit by its appeal, and its weights shift
towards the choices after which the judge thought better of its game.
"""

import random
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from tqdm import trange

from taulinor.bots.heuristic.features import FEATURE_NAMES, FEATURES, SITUATION_NAMES, SITUATIONS
from taulinor.bots.players import packed_distances
from taulinor.bots.styles import STYLES, new_judge, new_scoring
from taulinor.engine.jit.packing import dtype_of, none_of, pack
from taulinor.engine.layout import layout_of
from taulinor.engine.records import MAX_SEATS, State
from taulinor.studies.batch_player import equipment_of, fixtures_of
from taulinor.studies.simulation import usable_cores
from tuning.arena import random_plan, training_boards
from tuning.lessons import LEARN_GAMES, Jotter, Lesson
from tuning.store import store

STEPS = 350
ARENAS = 240  # boards with card sets
ARENAS_A_STEP = 40
GAMES_AN_ARENA = 48
WARMTH = 0.004  # the gain in winning chance that makes a choice e times as likely
FIRST_PACE, LAST_PACE = 0.04, 0.006  # the share of each step's findings that is taken over
DOUBT = 0.0005  # a weight keeps near its first guess unless it counts in more choices than this
FIRST_GUESS = {
    "always": {
        "progress": 0.3,
        "steps_saved": 4,
        "arrival": 0.3,
        "linger": 0.3,
        "gold_field": 2,
        "kill": 0.15,
        "wound": 0.25,
        "joint_kill": 0.3,
        "lends_strength": 0.15,
        "company": 1,
        "lends_shield": 2,
        "firm_company": 1,
        "gives_cover": 1,
        "likely_death": 0.04,
        "possible_death": 0.06,
        "hurt": 0.5,
        "own_corner": 1,
        "recruit": 2,
        "blow": 2,
        "sturdy": 1,
        "shooter": 1,
        "thrift": 1,
        "breaks_hoard": 8,
    },
    "token_in_reach": {"power_field": 8},
}


def arenas(chance):
    boards = training_boards()
    for _ in range(ARENAS):
        plan = random_plan(chance, boards)
        layout = layout_of(plan.board, plan.rules)
        table = pack(*equipment_of(plan, layout)[0])
        yield table, packed_distances(layout), pack(*fixtures_of(plan, layout))


def lessons_of(play, bots, batch, seed):
    luck = np.random.default_rng(seed)
    jotter = np.zeros(1, dtype_of(Jotter))
    lessons = np.zeros(len(batch) * GAMES_AN_ARENA * 300, dtype_of(Lesson))
    for table, distances, fixtures in batch:
        some = fixtures[luck.permutation(len(fixtures))[:GAMES_AN_ARENA]]
        play(table, distances, bots, some, none_of(State), jotter, lessons, luck.integers(2**48))
    return lessons[: jotter["lessons"][0]]


def sensitivity(lessons):
    """Fisher's information about the weights, from a sample of the lessons."""
    some = lessons[:: max(len(lessons) // 12_000, 1)]
    slopes = (some["situation"][:, :, None] * some["surprise"][:, None, :]).reshape(len(some), -1)
    return (slopes.T @ slopes).astype(float) / len(some)


def usual_squares(lessons):
    """For each weight, the square of its feature's usual size where that feature counts at all."""
    squares = lessons["surprise"].astype(float) ** 2
    return np.tile((squares**2).sum(axis=0) / squares.sum(axis=0), SITUATIONS)


def main(steps):
    chance, play, cores = random.Random(3), LEARN_GAMES.load(), usable_cores()
    places, bot = list(arenas(chance)), STYLES["heuristic"].new_state()
    bot.judge = new_judge()
    feature_weights = guess = np.array(new_scoring(FIRST_GUESS).table, float)
    bots = [pack(*[bot] * MAX_SEATS) for _ in range(cores)]
    fisher, pull, trail = None, None, []
    with ThreadPoolExecutor(cores) as pool:
        for step in trange(steps, mininterval=20):
            batch, seed = chance.sample(places, ARENAS_A_STEP), chance.getrandbits(48)
            for each in bots:
                each["scoring"]["table"] = feature_weights
            shares = [(play, bots[n], batch[n::cores], [seed, n]) for n in range(cores)]
            parts = list(pool.map(lambda share: lessons_of(*share), shares))
            slope = sum(
                (part["situation"] * part["gain"][:, None].astype("f4")).T @ part["surprise"]
                for part in parts
            ).ravel() / sum(map(len, parts))
            fresh = sensitivity(parts[0])
            fisher = fresh if fisher is None else 0.85 * fisher + 0.15 * fresh
            pull = DOUBT * usual_squares(parts[0]) if pull is None else pull
            slope = slope / WARMTH - fresh @ feature_weights - pull * (feature_weights - guess)
            # Towards the weights whose appeal foretells the gain; averaging them drowns the noise.
            way = np.linalg.solve(fisher + np.diag(pull + 0.003 * fisher.diagonal()), slope)
            feature_weights = feature_weights + way * FIRST_PACE * (LAST_PACE / FIRST_PACE) ** (
                step / steps
            )
            trail.append(feature_weights)
    # The mean of the last stretch is steadier than its end.
    rows = np.mean(trail[-steps // 8 :], axis=0).reshape(SITUATIONS, FEATURES)
    named = (dict(zip(FEATURE_NAMES, row, strict=True)) for row in rows)
    store(feature_weights=dict(zip(SITUATION_NAMES, named, strict=True)))


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else STEPS)
