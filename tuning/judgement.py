"""Fit the judge of positions to self-play: python -m tuning.judgement (about two minutes).

A multinomial logistic regression: from the features at the start of a turn to the side that won.
"""

import dataclasses
import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

import numpy as np

from taulinor.bots.distances import Distances
from taulinor.bots.judge import FEATURE_NAMES, FEATURES, describe
from taulinor.bots.kernel import Fixture, start_game
from taulinor.bots.players import packed_distances
from taulinor.bots.state import HEURISTIC, BotState
from taulinor.bots.styles import STYLES, Style
from taulinor.bots.turns import take_turn
from taulinor.engine.chance import below, game_seed
from taulinor.engine.jit.compiler import Kernel
from taulinor.engine.jit.packing import dtype_of, none_of, pack
from taulinor.engine.layout import layout_of
from taulinor.engine.records import MAX_SEATS, PLAYING, State, Table
from taulinor.studies.batch_player import equipment_of, fixtures_of
from taulinor.studies.plan import Contender
from tuning.arena import random_plan, training_boards
from tuning.store import store

PLANS = 700
RIDGE = 3.0


@dataclass(slots=True)
class Sample:
    """One turn of one game. By side: the features of the seat in turn, then of those who wait."""

    winner: int
    features: Annotated[list[float], MAX_SEATS * 2 * FEATURES]


def sample_games(
    tables: Sequence[Table],
    all_distances: Sequence[Distances],
    bots: Sequence[BotState],
    fixtures: Sequence[Fixture],
    openings: Sequence[State],
    samples: Sequence[Sample],
    seed: int,
) -> None:
    """Play each fixture, and keep one turn of it, chosen evenly."""
    table, distances, spare = tables[0], all_distances[0], bots[len(bots) - 1]
    for number in range(len(fixtures)):
        fixture, sample, turns = fixtures[number], samples[number], 0
        start_game(table, bots, fixture, openings, game_seed(spare.stream, seed, number))
        while table.state.ending == PLAYING:
            turns += 1
            if below(spare.stream, turns) == 0:
                for index in range(MAX_SEATS * 2 * FEATURES):
                    sample.features[index] = 0.0
                for seat in range(table.player_count):
                    describe(table, distances, spare.judge, seat)
                    start = (2 * table.seats[seat].side + (seat != table.state.turn)) * FEATURES
                    for feature in range(FEATURES):
                        sample.features[start + feature] += spare.judge.features[feature]
            take_turn(table, distances, bots[fixture.entries[table.state.turn].bot])
        sample.winner = table.state.winning_side


SAMPLE_GAMES = Kernel(sample_games, (Table, Distances, BotState, Fixture, State, Sample, int))


def collect() -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Features by game and side, which sides played, and who won."""
    from tuning.judgement import SAMPLE_GAMES as kernel  # the builder cannot import __main__

    chance, boards, play = random.Random(2), training_boards(), kernel.load()
    moods, batches, sides = STYLES["search"].new_state().moods, [], []
    for _ in range(PLANS):
        # Some games have a moody player, so that the judge also sees unusual positions.
        weights = chance.choice([chance.choice(moods), STYLES["heuristic"].weights])
        challenger = Contender(Style("moody", HEURISTIC, weights, learned=True))
        plan = dataclasses.replace(random_plan(chance, boards), challenger=challenger)
        layout = layout_of(plan.board, plan.rules)
        table, bots = (pack(*each) for each in equipment_of(plan, layout))
        samples = np.zeros(len(plan.lineups), dtype_of(Sample))
        fixtures = pack(*fixtures_of(plan, layout))
        play(table, packed_distances(layout), bots, fixtures, none_of(State), samples, plan.seed)
        batches.append(samples[samples["winner"] >= 0])
        sides += [plan.sides] * len(batches[-1])
    samples = np.concatenate(batches)
    playing = np.arange(MAX_SEATS) < np.array(sides)[:, None]
    return samples["features"].reshape(len(samples), MAX_SEATS, -1), playing, samples["winner"]


def main() -> None:
    features, playing, winners = collect()
    games, weights = np.arange(len(winners)), np.zeros(features.shape[2])
    for _ in range(8):  # Newton's method
        odds = np.exp(features @ weights) * playing
        chances = odds / odds.sum(axis=1, keepdims=True)
        centred = features - np.einsum("gs,gsf->gf", chances, features)[:, None]
        slope = centred[games, winners].sum(axis=0) - RIDGE * weights
        spread = (centred * np.sqrt(chances)[:, :, None])[playing]
        weights += np.linalg.solve(spread.T @ spread + RIDGE * np.eye(len(weights)), slope)
    print(
        f"{len(games):,} games; the favourite won {(chances.argmax(axis=1) == winners).mean():.1%}"
    )
    in_turn, waiting = (
        dict(zip(FEATURE_NAMES, half, strict=True)) for half in weights.reshape(2, -1)
    )
    store(in_turn=in_turn, waiting=waiting)


if __name__ == "__main__":
    main()
