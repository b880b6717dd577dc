"""Rough counts of the turns that each seat needs for each victory, if nobody hindered it."""

from taulinor.bots.distances import Distances
from taulinor.bots.learned.notes import HORIZON, Notes
from taulinor.bots.learned.scale import Scale
from taulinor.bots.learned.views import Survey
from taulinor.engine.armies import are_allies, holds_enemy, houses_held, power_held, whole_income
from taulinor.engine.jit.dual import jitable
from taulinor.engine.records import Table
from taulinor.engine.victory import gold_needed, power_needed

_NEVER = 1.0 * HORIZON


@jitable
def turns_to_save(scale: Scale, gold: float, income: int) -> float:
    """The turns in which an income brings so much gold. Even without one, some is bound to come."""
    return max(gold, 0.0) * scale.coin / (income * scale.coin + 0.3)


@jitable
def moves_for(survey: Survey, wanted: int, longest: int) -> int:
    """The moves within which so many of `survey.arrivals` come, none of which takes longer than
    `longest`. It leaves them all 0."""
    found = HORIZON if wanted > 0 else 0
    for moves in range(longest + 1):
        wanted -= survey.arrivals[moves]
        survey.arrivals[moves] = 0
        found = min(found, moves if wanted <= 0 else HORIZON)
    return found


@jitable
def moves_to_fields(
    table: Table, distances: Distances, survey: Survey, seat: int, wanted: int
) -> int:
    """The moves until the seat's side has got to so many more power fields."""
    longest = 0
    for index in range(distances.power_count):
        field = distances.powers[index]
        moves = min(
            survey.seats[seat].moves_to[field],
            survey.seats[seat ^ 2 * table.teams].moves_to[field],
        )
        moves += holds_enemy(table, seat, field)
        if moves < HORIZON:
            survey.arrivals[moves] += 1
            longest = max(longest, moves)
    return moves_for(survey, wanted, longest)


@jitable
def turns_to_recruit(table: Table, notes: Notes, survey: Survey, seat: int, wanted: int) -> float:
    """The turns that the seat must wait, beyond its next, until it has recruited so many more."""
    player, view = table.state.players[seat], survey.seats[seat]
    wanted = (wanted + 1) // 2 if table.teams else wanted
    if wanted > min(
        table.rulings.army_limit - player.army_size, player.hand_size + player.deck_size
    ):
        return _NEVER
    price = 0.5 * (notes.seats[seat].cost + notes.seats[seat].cheapest)
    saving = turns_to_save(notes.scale, wanted * price - view.gold, whole_income(table, seat))
    return max(saving, (wanted - view.cards) / max(1.0 * houses_held(table, seat), 0.5))


@jitable
def spare_checks(table: Table, seat: int, wait: int, turns: float) -> float:
    """The victory checks that a seat has left, beyond the two that it needs after so many turns."""
    state = table.state
    place = seat - state.first + (table.player_count if seat < state.first else 0)
    left = table.rulings.round_limit - state.round + (0 < wait <= place)
    return left - 2 - (turns if wait > 0 else max(turns - 1.0, 0.0))


@jitable
def describe_clock(
    table: Table, distances: Distances, notes: Notes, survey: Survey, seat: int
) -> None:
    """How soon the seat could hold enough power fields, or a hoard and one of them."""
    view, held = survey.seats[seat], power_held(table, seat)
    missing, inputs = max(power_needed(table, seat) - held, 0), view.inputs.clock
    marching = longest = 0
    for ally in range(table.player_count):
        player = table.state.players[ally]
        for slot in range(player.army_size * are_allies(table, seat, ally)):
            moves = survey.seats[ally].warriors[slot].to_power
            if moves < HORIZON and not table.hexes[player.army[slot].field].power:
                survey.arrivals[moves] += 1
                marching, longest = marching + 1, max(longest, moves)
    to_token = 1.0 * moves_for(survey, min(missing, marching), longest)
    to_token = max(to_token, 1.0 * moves_to_fields(table, distances, survey, seat, missing))
    to_army = 0.0
    if missing > marching:
        to_army = turns_to_recruit(table, notes, survey, seat, missing - marching)
        to_token = max(to_token, to_army + notes.seats[seat].to_power)
    short = gold_needed(table, seat) - table.state.players[seat].gold
    to_hoard = turns_to_save(notes.scale, 1.0 * short, whole_income(table, seat))
    if held == 0:
        to_hoard = max(to_hoard, 1.0 * moves_to_fields(table, distances, survey, seat, 1))
    view.turns_to_win = min(to_token, to_hoard, 30.0) + view.wait / table.player_count
    inputs.near_token = 2.0 / (1.0 + 0.5 * to_token)
    inputs.token_in_two = to_token <= 2
    inputs.near_full_army = 1.0 / (1.0 + 0.4 * to_army)
    inputs.near_hoard = 2.0 / (1.0 + 0.5 * to_hoard)
    inputs.turns = view.turns_to_win / 12
    spare = spare_checks(table, seat, view.wait, min(to_token, to_hoard))
    spare += max(view.inputs.wins_by_power, view.inputs.wins_by_gold)
    inputs.out_of_time = spare < 0
    inputs.just_in_time = max(1.0 - 0.25 * spare, 0.0) * (spare >= 0)


@jitable
def compare_clocks(table: Table, survey: Survey) -> None:
    """Set each seat's clock against that of its soonest rival."""
    for seat in range(table.player_count):
        view, soonest = survey.seats[seat], _NEVER
        for rival in range(table.player_count):
            if not are_allies(table, seat, rival):
                soonest = min(soonest, survey.seats[rival].turns_to_win)
        lead = (soonest - view.turns_to_win) / (1.0 + soonest + view.turns_to_win)
        view.inputs.clock.lead = 2.0 * lead
        view.inputs.clock.is_first = lead > 0
