"""The compiled entry point for games with a search bot. It is apart from `kernel`, so that the
first study does not wait for it."""

from collections.abc import Sequence

from taulinor.bots.distances import Distances
from taulinor.bots.kernel import Fixture, Result, record_result, start_game
from taulinor.bots.search import think_and_take_turn
from taulinor.bots.state import BotState
from taulinor.engine.chance import game_seed
from taulinor.engine.jit.compiler import Kernel
from taulinor.engine.records import PLAYING, State, Table


def search_games(
    tables: Sequence[Table],
    all_distances: Sequence[Distances],
    bots: Sequence[BotState],
    fixtures: Sequence[Fixture],
    openings: Sequence[State],
    results: Sequence[Result],
    study_seed: int,
    first_number: int,
) -> None:
    """As `play_games`; the last bot plays the imagined turns. Given no fixtures, the first bot
    takes one turn on the table as it stands, which saves compiling an entry point for that."""
    table, distances, dreamer = tables[0], all_distances[0], bots[len(bots) - 1]
    if len(fixtures) == 0:
        think_and_take_turn(table, distances, bots[0], dreamer)
    for index in range(len(results)):
        number = first_number + index
        fixture = fixtures[number % len(fixtures)]
        seed = game_seed(bots[0].stream, study_seed, number)
        start_game(table, bots, fixture, openings, seed)
        while table.state.ending == PLAYING:
            think_and_take_turn(
                table, distances, bots[fixture.entries[table.state.turn].bot], dreamer
            )
        record_result(table, seed, results[index])


SEARCH_GAMES = Kernel(search_games, (Table, Distances, BotState, Fixture, State, Result, int, int))
