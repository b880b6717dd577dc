"""Games between the learned bots: the compiled entry point that studies use by default."""

from collections.abc import Sequence

from taulinor.bots.distances import Distances
from taulinor.bots.fixtures import Fixture, Result, record_result, start_game
from taulinor.bots.learned.lowering import register_layers
from taulinor.bots.learned.networks import Networks
from taulinor.bots.learned.notes import take_notes
from taulinor.bots.learned.search import LearnedBot, Search, take_turn
from taulinor.bots.learned.value import evaluate
from taulinor.bots.observer import Tally, watch_actions, watch_chances, watch_start, watch_turn
from taulinor.bots.traces import Trace, note_chances
from taulinor.engine.chance import BOT_STREAM, game_seed, seed_stream
from taulinor.engine.jit.compiler import Kernel
from taulinor.engine.records import PLAYING, Table


def play_games(
    tables: Sequence[Table],
    all_distances: Sequence[Distances],
    bots: Sequence[LearnedBot],
    fixtures: Sequence[Fixture],
    results: Sequence[Result],
    study_seed: int,
    first_number: int,
    all_networks: Sequence[Networks],
    searches: Sequence[Search],
    tallies: Sequence[Tally],
    traces: Sequence[Trace],
) -> None:
    """Play one game for each result, numbered from `first_number` round the fixtures. `tallies`
    holds one to count in, or none, and `traces` one for each result, or none. Given no fixtures,
    the first bot takes one turn on the table as it stands, which saves compiling an entry point
    for that."""
    table, distances, search = tables[0], all_distances[0], searches[0]
    if len(fixtures) == 0:
        take_notes(table, distances, search.notes)
        take_turn(table, distances, all_networks[bots[0].networks], search, bots[0])
    for index in range(len(results)):
        number = first_number + index
        fixture = fixtures[number % len(fixtures)]
        seed = game_seed(search.luck, study_seed, number)
        start_game(table, fixture, search.luck, seed)
        for seat in range(table.player_count):
            entry = fixture.entries[seat]
            seed_stream(bots[entry.bot].stream, seed, BOT_STREAM + entry.corner)
        take_notes(table, distances, search.notes)
        for tally in tallies:
            watch_start(table, tally)
        while table.state.ending == PLAYING:
            bot = bots[fixture.entries[table.state.turn].bot]
            networks = all_networks[bot.networks]
            is_new_round, chances = table.state.turn == table.state.first, search.valuation.chances
            if is_new_round and len(tallies) + len(traces) > 0:
                evaluate(table, distances, networks, search.notes, search.valuation)
                if len(traces) > 0 and note_chances(table, traces[index], chances):
                    break
            for tally in tallies:
                watch_turn(table, tally)
                if is_new_round and table.state.round > 1:
                    watch_chances(table, tally, chances)
            take_turn(table, distances, networks, search, bot)
            for tally in tallies:
                watch_actions(table, tally)
        record_result(table, seed, results[index])


PLAY_GAMES = Kernel(
    play_games,
    (Table, Distances, LearnedBot, Fixture, Result, int, int, Networks, Search, Tally, Trace),
    register_layers,
)
