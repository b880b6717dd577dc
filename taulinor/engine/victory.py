"""Phase A, the victory check, and the other ways in which a game ends."""

from taulinor.engine.armies import are_allies, power_held
from taulinor.engine.events import (
    GAME_ENDED,
    HELPLESS,
    NO_LONGER_RICH,
    POWER_COUNTED,
    RICH,
    TOKEN_LOST,
    TOKEN_TAKEN,
    note,
    note_about,
)
from taulinor.engine.jit.dual import jitable
from taulinor.engine.records import (
    GOLD,
    LAST_STANDING,
    NO_CARD,
    NOBODY,
    NOWHERE,
    PLAYING,
    POWER,
    Table,
)
from taulinor.engine.recruit import find_recruits

_OUT_OF_REACH = 10**12


@jitable
def may_win_by(table: Table, seat: int, ending: int) -> bool:
    """Whether an ending counts for a seat. A study may leave it just one."""
    return table.seats[seat].wins_by == PLAYING or table.seats[seat].wins_by == ending


@jitable
def gold_needed(table: Table, seat: int) -> int:
    """The hoard with which a seat wins."""
    return table.rulings.gold_needed if may_win_by(table, seat, GOLD) else _OUT_OF_REACH


@jitable
def power_needed(table: Table, seat: int) -> int:
    """The power fields that earn a seat the token."""
    return power_for_token(table) if may_win_by(table, seat, POWER) else _OUT_OF_REACH


@jitable
def power_for_token(table: Table) -> int:
    """The power fields that the rules ask for, by how many sides began the game."""
    if table.player_count == 2 or table.teams:
        return table.rulings.power_needed_duel
    return table.rulings.power_needed


@jitable
def check_victory(table: Table) -> None:
    """Phase A: the power token first, then the hoard of gold."""
    state = table.state
    seat = state.turn
    held = power_held(table, seat)
    note(table, POWER_COUNTED, held)
    side_has_token = state.token != NOBODY and are_allies(table, seat, state.token)
    if held >= power_needed(table, seat):
        if state.token == seat:
            end_game(table, POWER, seat)
            return
        if not side_has_token:
            note(table, TOKEN_TAKEN, state.token)
            state.token = seat
    elif side_has_token:
        note(table, TOKEN_LOST, state.token)
        state.token = NOBODY

    player = state.players[seat]
    rich = held >= 1 and player.gold >= gold_needed(table, seat)
    if rich and player.was_rich:
        end_game(table, GOLD, seat)
    elif rich != player.was_rich:
        note(table, RICH if rich else NO_LONGER_RICH, player.gold)
    player.was_rich = rich


@jitable
def check_last_standing(table: Table) -> None:
    """The end of phase B: is this player helpless, and is only one side left standing?"""
    state = table.state
    player = state.players[state.turn]
    player.helpless = player.army_size == 0 and find_recruits(table, 0) == 0
    if player.helpless:
        note(table, HELPLESS, 0)
    for seat in range(table.player_count):
        may_win = state.players[seat].army_size > 0 and may_win_by(table, seat, LAST_STANDING)
        if may_win and all_rivals_helpless(table, seat):
            end_game(table, LAST_STANDING, seat)
            return


@jitable
def all_rivals_helpless(table: Table, seat: int) -> bool:
    """Whether every player outside the seat's side is helpless."""
    for other in range(table.player_count):
        if not are_allies(table, seat, other) and not table.state.players[other].helpless:
            return False
    return True


@jitable
def end_game(table: Table, ending: int, winner: int) -> None:
    """End the game for the winner's whole side, or for NOBODY."""
    table.state.ending = ending
    table.state.winning_side = NOBODY if winner == NOBODY else table.seats[winner].side
    note_about(table, GAME_ENDED, winner, NO_CARD, NOWHERE, ending)
