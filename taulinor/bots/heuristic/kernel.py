"""Games between the random, basic and heuristic bots. It is compiled only when one is asked for."""

from collections.abc import Sequence

from taulinor.bots.distances import Distances
from taulinor.bots.fixtures import Fixture, Result, record_result, start_game
from taulinor.bots.heuristic.state import BotState
from taulinor.bots.heuristic.turns import take_turn
from taulinor.engine.chance import BOT_STREAM, game_seed, seed_stream
from taulinor.engine.jit.compiler import Kernel
from taulinor.engine.records import PLAYING, Table


def heuristic_games(
    tables: Sequence[Table],
    all_distances: Sequence[Distances],
    bots: Sequence[BotState],
    fixtures: Sequence[Fixture],
    results: Sequence[Result],
    study_seed: int,
    first_number: int,
) -> None:
    """Play whole games by the rule-of-thumb bots, and write a result for each."""
    table, distances = tables[0], all_distances[0]
    if len(fixtures) == 0:
        take_turn(table, distances, bots[0])
    for index in range(len(results)):
        number = first_number + index
        fixture = fixtures[number % len(fixtures)]
        seed = game_seed(bots[0].stream, study_seed, number)
        start_game(table, fixture, bots[0].stream, seed)
        for seat in range(table.player_count):
            entry = fixture.entries[seat]
            seed_stream(bots[entry.bot].stream, seed, BOT_STREAM + entry.corner)
        while table.state.ending == PLAYING:
            take_turn(table, distances, bots[fixture.entries[table.state.turn].bot])
        record_result(table, seed, results[index])


HEURISTIC_GAMES = Kernel(heuristic_games, (Table, Distances, BotState, Fixture, Result, int, int))
