"""How a game between bots begins and what is kept of it, whichever bots play it."""

from dataclasses import dataclass
from typing import Annotated

from taulinor.engine.chance import Stream
from taulinor.engine.jit.dual import jitable
from taulinor.engine.records import MAX_SEATS, Table
from taulinor.engine.setup import clear_table, deal_hands, prepare_seats, shuffle_decks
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
    never_casts: bool
    wins_by: int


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
def start_game(table: Table, fixture: Fixture, stream: Stream, seed: int) -> None:
    """Seat the players, shuffle and deal. Uses `stream` as scratch."""
    for number in range(table.player_count):
        seat, entry = table.seats[number], fixture.entries[number]
        seat.corner = entry.corner
        seat.nation = entry.nation
        seat.never_attacks = entry.never_attacks
        seat.avoids_houses = entry.avoids_houses
        seat.banned_card = entry.banned_card
        seat.never_casts = entry.never_casts
        seat.wins_by = entry.wins_by
    prepare_seats(table)
    clear_table(table, fixture.first)
    shuffle_decks(table, stream, seed)
    deal_hands(table)
    begin_turn(table)


@jitable
def record_result(table: Table, seed: int, result: Result) -> None:
    """Write down how the finished game went."""
    result.seed = seed
    result.ending = table.state.ending
    result.winning_side = table.state.winning_side
    result.rounds = table.state.round
    result.actions = table.state.actions_taken
