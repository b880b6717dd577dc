"""Batches of whole games between bots: the compiled entry point for studies."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from taulinor.bots.distances import Distances
from taulinor.bots.observer import Tally, watch_actions, watch_start, watch_turn
from taulinor.bots.state import BotState
from taulinor.bots.turns import take_turn
from taulinor.engine.chance import BOT_STREAM, game_seed, seed_stream
from taulinor.engine.jit.compiler import Kernel
from taulinor.engine.jit.dual import jitable
from taulinor.engine.records import MAX_SEATS, PLAYING, State, Table
from taulinor.engine.setup import (
    clear_table,
    deal_hands,
    prepare_seats,
    restore_state,
    shuffle_decks,
)
from taulinor.engine.turn import begin_turn


@dataclass(slots=True)
class Entry:
    """One seat of a fixture. `bot` is the number of the bot that plays it."""

    corner: int
    nation: int
    bot: int
    never_attacks: bool
    avoids_houses: bool
    banned_card: int


@dataclass(slots=True)
class Fixture:
    """One line of a schedule: who sits where, and who starts."""

    first: int
    entries: Annotated[list[Entry], MAX_SEATS]


@dataclass(slots=True)
class Result:
    """How one game went."""

    seed: int
    ending: int
    winning_side: int
    rounds: int
    actions: int


@jitable
def start_game(
    table: Table, bots: Sequence[BotState], fixture: Fixture, openings: Sequence[State], seed: int
) -> None:
    """Seat the players and shuffle; then deal, unless there is an opening to go on from."""
    for number in range(table.player_count):
        seat, entry = table.seats[number], fixture.entries[number]
        seat.corner = entry.corner
        seat.nation = entry.nation
        seat.never_attacks = entry.never_attacks
        seat.avoids_houses = entry.avoids_houses
        seat.banned_card = entry.banned_card
    prepare_seats(table)
    if len(openings) > 0:
        restore_state(table, openings[0])
        shuffle_decks(table, bots[0].stream, seed)
    else:
        clear_table(table, fixture.first)
        shuffle_decks(table, bots[0].stream, seed)
        deal_hands(table)
        begin_turn(table)
    for number in range(table.player_count):
        entry = fixture.entries[number]
        seed_stream(bots[entry.bot].stream, seed, BOT_STREAM + entry.corner)


@jitable
def record_result(table: Table, seed: int, result: Result) -> None:
    """Write down how the finished game went."""
    result.seed = seed
    result.ending = table.state.ending
    result.winning_side = table.state.winning_side
    result.rounds = table.state.round
    result.actions = table.state.actions_taken


def play_games(
    tables: Sequence[Table],
    all_distances: Sequence[Distances],
    bots: Sequence[BotState],
    fixtures: Sequence[Fixture],
    openings: Sequence[State],
    results: Sequence[Result],
    tallies: Sequence[Tally],
    study_seed: int,
    first_number: int,
) -> None:
    """Play one game for each result, numbered from `first_number` round the fixtures.
    `openings` holds one position that they all go on from, or none. `tallies` holds one to
    count in, or none."""
    table, distances = tables[0], all_distances[0]
    for index in range(len(results)):
        number = first_number + index
        fixture = fixtures[number % len(fixtures)]
        seed = game_seed(bots[0].stream, study_seed, number)
        start_game(table, bots, fixture, openings, seed)
        if len(tallies) > 0:
            watch_start(table, tallies[0])
        while table.state.ending == PLAYING:
            if len(tallies) > 0:
                watch_turn(table, distances, tallies[0])
            take_turn(table, distances, bots[fixture.entries[table.state.turn].bot])
            if len(tallies) > 0:
                watch_actions(table, tallies[0])
        record_result(table, seed, results[index])


PLAY_GAMES = Kernel(
    play_games, (Table, Distances, BotState, Fixture, State, Result, Tally, int, int)
)
