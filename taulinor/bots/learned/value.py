"""The value network: each side's chance of winning, at the start of a turn."""

from dataclasses import dataclass
from typing import Annotated

from taulinor.bots.distances import Distances
from taulinor.bots.learned.layers import add_inputs, add_units, pool, read_out
from taulinor.bots.learned.networks import Networks, Wide
from taulinor.bots.learned.notes import Notes
from taulinor.bots.learned.survey import survey_table
from taulinor.bots.learned.views import Survey
from taulinor.engine.armies import are_allies
from taulinor.engine.jit.dual import jitable
from taulinor.engine.records import MAX_SEATS, NOBODY, PLAYING, Table


@dataclass(slots=True)
class SeatUnits:
    """The layer that sums up one seat."""

    units: Wide


@dataclass(slots=True)
class Valuation:
    """The value network's answer, and its working."""

    chances: Annotated[list[float], MAX_SEATS]  # by side
    scores: Annotated[list[float], MAX_SEATS]  # by side
    zeros: Wide
    warrior: Wide
    pooled: Wide
    top: Wide
    seats: Annotated[list[SeatUnits], MAX_SEATS]
    survey: Survey


@jitable
def side_count(table: Table) -> int:
    """How many sides compete."""
    return 2 if table.teams else table.player_count


@jitable
def sum_up_seat(table: Table, networks: Networks, valuation: Valuation, seat: int) -> None:
    """Pass each warrior through one layer. Their sum goes through another, with the inputs of the
    seat and of its rivals."""
    view, units, army = valuation.survey.seats[seat], valuation.seats[seat].units, valuation.pooled
    pool(army, valuation.zeros, valuation.zeros, 0.0)
    size = table.state.players[seat].army_size
    for slot in range(size):
        inputs, warrior = view.warriors[slot].inputs, valuation.warrior
        add_inputs(warrior, networks.value_warrior_bias, inputs, networks.value_warrior, 1.0)
        pool(army, army, warrior, army_scale(size))
    add_inputs(units, networks.value_seat_bias, view.inputs, networks.value_seat, 1.0)
    for other in range(table.player_count):
        if not are_allies(table, seat, other):
            rival = valuation.survey.seats[other].inputs
            add_inputs(units, units, rival, networks.value_facing, rival_share(table))
    add_units(units, units, army, networks.value_army)


@jitable
def army_scale(size: int) -> float:
    """What a warrior's units count for. A horde's sum is kept within what training has seen."""
    return 4.0 / max(size, 10)


@jitable
def score_seat(table: Table, networks: Networks, valuation: Valuation, seat: int) -> float:
    """How well a seat stands beside the mean of its rivals, and with its partner."""
    top, rivals = valuation.top, valuation.pooled
    add_units(top, networks.value_bias, valuation.seats[seat].units, networks.value_own)
    pool(rivals, valuation.zeros, valuation.zeros, 0.0)
    for other in range(table.player_count):
        units = valuation.seats[other].units
        if not are_allies(table, seat, other):
            pool(rivals, rivals, units, rival_share(table))
        elif other != seat:
            add_units(top, top, units, networks.value_partner)
    add_units(top, top, rivals, networks.value_rivals)
    return read_out(top, networks.value_out)


@jitable
def rival_share(table: Table) -> float:
    """Each rival's part in the mean of a seat's rivals."""
    return 0.5 if table.teams else 1.0 / (table.player_count - 1)


@jitable
def exp(power: float) -> float:
    """Nearly e to this power, by arithmetic alone, which is the same on every machine."""
    growth = 1.0 + min(max(power, -30.0), 30.0) / 4096.0
    for _ in range(12):
        growth *= growth
    return growth


@jitable
def evaluate(
    table: Table, distances: Distances, networks: Networks, notes: Notes, valuation: Valuation
) -> None:
    """Fill `valuation.chances`, as the player who has just moved sees them. An unfinished game
    counts as an equal share."""
    state, sides, scores = table.state, side_count(table), valuation.scores
    if state.ending != PLAYING:
        for side in range(sides):
            won = 1.0 * (side == state.winning_side)
            valuation.chances[side] = 1.0 / sides if state.winning_side == NOBODY else won
        return
    viewer = (state.turn if state.turn > 0 else table.player_count) - 1
    survey_table(table, distances, notes, valuation.survey, viewer, NOBODY)
    for seat in range(table.player_count):
        scores[seat] = 0.0
        sum_up_seat(table, networks, valuation, seat)
    for seat in range(table.player_count):
        scores[table.seats[seat].side] += score_seat(table, networks, valuation, seat)
    for side in range(sides):
        odds = 0.0
        for other in range(sides):
            odds += exp(scores[other] - scores[side])
        valuation.chances[side] = 1.0 / odds
