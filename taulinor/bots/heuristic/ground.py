"""The merits of where a field lies, and of what is on it."""

from taulinor.bots.distances import Atlas, open_steps, steps_between
from taulinor.bots.heuristic import features as m
from taulinor.bots.heuristic.outlook import field_worth
from taulinor.bots.state import Mind, Order
from taulinor.engine.jit.dual import jitable
from taulinor.engine.records import Table, Warrior


@jitable
def steps_left(table: Table, atlas: Atlas, order: Order, field: int) -> int:
    """From the field to where the order would be carried out."""
    return max(steps_between(table, atlas, table.state.turn, field, order.goal) - order.stop_at, 0)


@jitable
def note_ground(
    table: Table, atlas: Atlas, mind: Mind, warrior: Warrior, order: Order, field: int
) -> None:
    """Fill in those merits of the field that do not come from a fight."""
    seat, weights, merits = table.state.turn, mind.weights, mind.palate.merits
    here, pace = table.hexes[field], table.kinds[warrior.card].steps
    moves_left = steps_left(table, atlas, order, field) / pace if order.given else 0.0
    merits[m.PROGRESS] = -weights.advance * order.urge * moves_left
    merits[m.STEPS_SAVED] = -weights.restless * moves_left
    merits[m.ARRIVAL] = weights.arrive * order.worth * (field == order.goal)
    merits[m.LINGER] = weights.linger * field_worth(table, mind, field) * (field != order.goal)
    merits[m.STAYING] = field == warrior.field
    merits[m.OWN_CORNER] = -weights.corner_block * (here.corner == table.seats[seat].corner)
    merits[m.GOLD_FIELD] = min(here.gold, 3)
    merits[m.HOUSE_FIELD] = here.house * mind.outlook.house
    merits[m.POWER_FIELD] = here.power
    merits[m.ONLY_FOOTHOLD] = here.power * mind.lacks_foothold * mind.outlook.foothold
    power = 0
    for index in range(mind.prize_count):
        prize = mind.prizes[index]
        power += (steps_between(table, atlas, seat, field, prize) <= pace) & (prize != field)
    merits[m.POWER_IN_REACH] = min(power, 2)
    blocks = ambush = False
    for index in range(mind.camp_count * mind.near_a_camp):
        distance = open_steps(table, atlas, mind.camps[index], field)
        blocks |= distance == 0
        ambush |= distance <= mind.camp_reach[index]
    player, nearest = table.state.players[seat], 4
    for slot in range(player.army_size):
        comrade = player.army[slot].field
        if comrade != warrior.field:
            nearest = min(nearest, open_steps(table, atlas, comrade, field))
    merits[m.STRAGGLING] = -nearest
    merits[m.LEAVING_POST] = -(1.0 * (order.goal == warrior.field and field != warrior.field))
    merits[m.RIVAL_CORNER] = blocks
    merits[m.AMBUSH] = -weights.death * ambush
