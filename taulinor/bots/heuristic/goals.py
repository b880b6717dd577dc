"""The heuristic's orders: which warrior goes for which field or enemy."""

from taulinor.bots.distances import FAR, Distances, steps_between
from taulinor.bots.heuristic.outlook import field_worth
from taulinor.bots.heuristic.state import BotState, whim
from taulinor.engine.armies import are_allies, holds_enemy, may_enter
from taulinor.engine.combat import damage_dealt
from taulinor.engine.jit.dual import jitable
from taulinor.engine.records import NOBODY, NOWHERE, Kind, Table


@jitable
def weapon_range(kind: Kind) -> int:
    """How many fields away the card strikes."""
    return 2 if kind.ranged else 1


@jitable
def list_goals(table: Table, distances: Distances, bot: BotState) -> None:
    """The enemies, and then every objective that is free or already the player's."""
    seat = table.state.turn
    for index in range(bot.enemy_count):
        bot.goals[index] = bot.enemies[index].field
        bot.goal_worth[index] = bot.weights.hunt * bot.enemies[index].worth + whim(bot)
    count = bot.enemy_count
    for index in range(distances.objective_count):
        field = distances.objectives[index]
        owner = table.owner_at[field]
        if (owner == NOBODY or owner == seat) and may_enter(table, seat, field):  # noqa: SIM109
            bot.goals[count] = field
            bot.goal_worth[count] = field_worth(table, bot, field) + whim(bot)
            bot.goal_worth[count] += table.hexes[field].power * bot.outlook.foothold
            count += 1
    for rival in range(table.player_count if bot.weights.siege > 0.0 else 0):
        corner = table.corners[table.seats[rival].corner]
        for index in range(0 if are_allies(table, seat, rival) else corner.count):
            field = corner.fields[index]
            if may_enter(table, seat, field) and not holds_enemy(table, seat, field):
                bot.goals[count] = field
                bot.goal_worth[count] = bot.weights.siege + whim(bot)
                count += 1
    bot.goal_count = count


@jitable
def pull_of(
    table: Table, distances: Distances, bot: BotState, card: int, field: int, goal: int
) -> float:
    """The share of a goal's worth that this card could get from this field."""
    kind = table.kinds[card]
    steps = steps_between(table, distances, table.state.turn, field, bot.goals[goal])
    if steps == FAR:
        return 0.0
    share = 1.0
    if goal < bot.enemy_count:
        enemy = bot.enemies[goal]
        damage = kind.attacks * damage_dealt(kind, kind.strength, enemy.shield)
        if damage == 0 or table.seats[table.state.turn].never_attacks:
            return 0.0
        share = min(0.3 + 0.7 * damage / enemy.life, 1.0)
        steps -= weapon_range(kind)
    elif steps == 0:
        return bot.weights.stay
    delay = 1.0 + bot.weights.distance * max(steps / kind.steps - 1.0, 0.0)
    return share / (delay * delay)


@jitable
def give_orders(table: Table, distances: Distances, bot: BotState) -> None:
    """Match warriors to goals, the most rewarding pair first."""
    player = table.state.players[table.state.turn]
    goals = bot.goal_count
    for slot in range(player.army_size):
        warrior, order = player.army[slot], bot.orders[slot]
        order.goal, order.urge, order.worth = NOWHERE, 0.0, 0.0
        order.given = order.carried_out = False
        order.target, order.exposure = -1, 0.0
        keenness = 1.0 + 0.1 * whim(bot)
        for goal in range(goals):
            pull = pull_of(table, distances, bot, warrior.card, warrior.field, goal)
            bot.pull[slot * goals + goal] = pull * keenness

    has_foothold = False
    house_worth = bot.outlook.house
    for _ in range(player.army_size):
        best, best_slot, best_goal = 0.0, -1, -1
        for slot in range(player.army_size):
            if not bot.orders[slot].given:
                for goal in range(goals):
                    urge = bot.pull[slot * goals + goal] * bot.goal_worth[goal]
                    if urge > best:
                        best, best_slot, best_goal = urge, slot, goal
        if best_slot < 0:
            return
        order = bot.orders[best_slot]
        order.given = True
        order.goal = bot.goals[best_goal]
        order.worth = bot.goal_worth[best_goal]
        order.urge = best
        if best_goal < bot.enemy_count:
            order.stop_at = weapon_range(table.kinds[player.army[best_slot].card])
            bot.goal_worth[best_goal] *= bot.weights.gang_up
            continue
        order.stop_at = 0
        bot.goal_worth[best_goal] = 0.0
        # One power field is enough for the gold victory, and a hand holds only so many cards.
        taken = table.hexes[order.goal]
        less_power = 0.7 * bot.outlook.foothold if taken.power and not has_foothold else 0.0
        less_house = house_worth * (1.0 - bot.weights.further_house) if taken.house else 0.0
        has_foothold = has_foothold or taken.power
        house_worth -= less_house
        for goal in range(bot.enemy_count, goals):
            other = table.hexes[bot.goals[goal]]
            if bot.goal_worth[goal] > 0.0:
                bot.goal_worth[goal] -= other.power * less_power + other.house * less_house


@jitable
def make_way(table: Table, distances: Distances, bot: BotState) -> None:
    """A warrior leaves a field to a comrade who can take it now, and goes on to the comrade's
    farther goal, if it is the nearer to that."""
    seat = table.state.turn
    player = table.state.players[seat]
    for front in range(player.army_size):
        leader, post = player.army[front], bot.orders[front]
        for rear in range(player.army_size):
            comrade, errand = player.army[rear], bot.orders[rear]
            if not (post.given and errand.given) or post.stop_at > 0 or errand.stop_at > 0:
                continue
            pace = table.kinds[comrade.card].steps
            to_post = steps_between(table, distances, seat, comrade.field, post.goal)
            onward = steps_between(table, distances, seat, leader.field, errand.goal)
            direct = steps_between(table, distances, seat, comrade.field, errand.goal)
            if to_post <= pace < direct and onward < direct:
                post.goal, errand.goal = errand.goal, post.goal
                post.worth, errand.worth = errand.worth, post.worth
                post.urge, errand.urge = errand.urge, post.urge
