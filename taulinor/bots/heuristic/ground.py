"""The features of where a field lies, and of what is on it."""

from taulinor.bots.distances import Distances, open_steps, steps_between
from taulinor.bots.heuristic import features as f
from taulinor.bots.heuristic.outlook import field_worth
from taulinor.bots.heuristic.state import BotState, Order
from taulinor.engine.jit.dual import jitable
from taulinor.engine.records import Table, Warrior


@jitable
def steps_left(table: Table, distances: Distances, order: Order, field: int) -> int:
    """From the field to where the order would be carried out."""
    return max(
        steps_between(table, distances, table.state.turn, field, order.goal) - order.stop_at, 0
    )


@jitable
def note_ground(
    table: Table, distances: Distances, bot: BotState, warrior: Warrior, order: Order, field: int
) -> None:
    """Fill in those features of the field that do not come from a fight."""
    seat, weights, features = table.state.turn, bot.weights, bot.scoring.features
    here, pace = table.hexes[field], table.kinds[warrior.card].steps
    moves_left = steps_left(table, distances, order, field) / pace if order.given else 0.0
    features[f.PROGRESS] = -weights.advance * order.urge * moves_left
    features[f.STEPS_SAVED] = -weights.restless * moves_left
    features[f.ARRIVAL] = weights.arrive * order.worth * (field == order.goal)
    features[f.LINGER] = weights.linger * field_worth(table, bot, field) * (field != order.goal)
    features[f.STAYING] = field == warrior.field
    features[f.OWN_CORNER] = -weights.corner_block * (here.corner == table.seats[seat].corner)
    features[f.GOLD_FIELD] = min(here.gold, 3)
    features[f.HOUSE_FIELD] = here.house * bot.outlook.house
    features[f.POWER_FIELD] = here.power
    features[f.ONLY_FOOTHOLD] = here.power * bot.lacks_foothold * bot.outlook.foothold
    power = 0
    for index in range(bot.prize_count):
        prize = bot.prizes[index]
        power += (steps_between(table, distances, seat, field, prize) <= pace) & (prize != field)
    features[f.POWER_IN_REACH] = min(power, 2)
    blocks = ambush = False
    for index in range(bot.camp_count * bot.near_a_camp):
        distance = open_steps(table, distances, bot.camps[index], field)
        blocks |= distance == 0
        ambush |= distance <= bot.camp_reach[index]
    player, nearest = table.state.players[seat], 4
    for slot in range(player.army_size):
        comrade = player.army[slot].field
        if comrade != warrior.field:
            nearest = min(nearest, open_steps(table, distances, comrade, field))
    features[f.STRAGGLING] = -nearest
    features[f.LEAVING_POST] = -(1.0 * (order.goal == warrior.field and field != warrior.field))
    features[f.RIVAL_CORNER] = blocks
    features[f.AMBUSH] = -weights.death * ambush
