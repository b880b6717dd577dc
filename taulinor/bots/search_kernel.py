"""The compiled entry point for games with a search bot. It is apart from `kernel`, so that the
first study does not wait for it."""

from collections.abc import Sequence

from taulinor.bots.distances import Atlas
from taulinor.bots.kernel import Fixture, Result, record_result, start_game
from taulinor.bots.search import think_and_take_turn
from taulinor.bots.state import Mind
from taulinor.engine.chance import game_seed
from taulinor.engine.jit.compiler import Kernel
from taulinor.engine.records import PLAYING, State, Table


def search_games(
    tables: Sequence[Table],
    atlases: Sequence[Atlas],
    minds: Sequence[Mind],
    fixtures: Sequence[Fixture],
    openings: Sequence[State],
    results: Sequence[Result],
    study_seed: int,
    first_number: int,
) -> None:
    """As `play_games`; the last mind plays the imagined turns. Given no fixtures, the first mind
    takes one turn on the table as it stands, which saves compiling an entry point for that."""
    table, atlas, dreamer = tables[0], atlases[0], minds[len(minds) - 1]
    if len(fixtures) == 0:
        think_and_take_turn(table, atlas, minds[0], dreamer)
    for index in range(len(results)):
        number = first_number + index
        fixture = fixtures[number % len(fixtures)]
        seed = game_seed(minds[0].stream, study_seed, number)
        start_game(table, minds, fixture, openings, seed)
        while table.state.ending == PLAYING:
            think_and_take_turn(
                table, atlas, minds[fixture.entries[table.state.turn].mind], dreamer
            )
        record_result(table, seed, results[index])


SEARCH_GAMES = Kernel(search_games, (Table, Atlas, Mind, Fixture, State, Result, int, int))
