"""The heuristic's moves: each warrior weighs its goal against blows given and taken."""

from taulinor.bots.atlas import Atlas, steps_between
from taulinor.bots.goals import weapon_range
from taulinor.bots.mind import Enemy, Mind, Order, act, whim
from taulinor.bots.outlook import field_worth, warrior_worth
from taulinor.engine.armies import holds_friend, warrior_at
from taulinor.engine.attack import attacker_refusal, find_targets
from taulinor.engine.chance import below, fraction
from taulinor.engine.codes import MOVE, encode
from taulinor.engine.combat import damage_dealt, shield_at, strength_at, wounds_to_kill
from taulinor.engine.dual import jitable
from taulinor.engine.move import find_destinations
from taulinor.engine.records import NOBODY, Table, Warrior
from taulinor.engine.refusals import ALLOWED


@jitable
def blow_worth(mind: Mind, enemy: Enemy, damage: int) -> float:
    """What this damage adds to the blows already lined up, so that fire is focused."""
    life = enemy.life - enemy.planned
    if life <= 0:
        return 0.0
    if damage >= life:
        return mind.weights.kill * enemy.worth
    return mind.weights.wound * enemy.worth * damage / life


@jitable
def best_blow(table: Table, mind: Mind, warrior: Warrior, field: int) -> tuple[float, int, int]:
    """The warrior's best attack from the field: its worth, the enemy (or -1) and the damage."""
    seat, kind = table.state.turn, table.kinds[warrior.card]
    best, best_enemy, best_damage = 0.0, -1, 0
    if attacker_refusal(table, warrior) == ALLOWED:
        for index in range(find_targets(table, seat, warrior.card, field)):
            number = mind.enemy_at[table.targets[index]]
            enemy = mind.enemies[number]
            strength = strength_at(table, seat, warrior.card, field)
            damage = kind.attacks * damage_dealt(kind, strength, enemy.shield)
            worth = blow_worth(mind, enemy, damage) * (1.0 + 0.1 * whim(mind))
            if worth > best:
                best, best_enemy, best_damage = worth, number, damage
    return best, best_enemy, best_damage


@jitable
def danger_at(table: Table, atlas: Atlas, mind: Mind, warrior: Warrior, field: int) -> float:
    """What the warrior stands to lose on the field before its next turn."""
    weights = mind.weights
    shield = shield_at(table, table.state.turn, warrior.card, field)
    expected = 0.0
    for index in range(mind.near_count):
        enemy = mind.enemies[mind.near[index]]
        kind = table.kinds[enemy.card]
        gap = steps_between(table, atlas, enemy.seat, enemy.field, field) - weapon_range(kind)
        chance = (gap <= kind.steps) * max(enemy.readiness, 1.0 * (gap <= 0))
        expected += chance * kind.attacks * damage_dealt(kind, enemy.strength, shield)
    life = wounds_to_kill(table, warrior)
    loss = weights.death if expected >= life else weights.hurt * expected / life
    return loss * warrior_worth(table, mind, warrior.card)


@jitable
def company_at(table: Table, mind: Mind, card: int, field: int) -> float:
    """What standing beside friends is worth: Cooperation both ways, and cover by Taunt."""
    kind = table.kinds[card]
    worth = 0.0
    for direction in range(6):
        beside = table.hexes[field].beside[direction]
        if holds_friend(table, table.state.turn, beside):
            friend = table.kinds[warrior_at(table, beside).card]
            boosts = kind.gives_strength + friend.gives_strength
            boosts += kind.gives_shield and friend.shield == 0
            boosts += friend.gives_shield and kind.shield == 0
            worth += mind.weights.formation * boosts
            worth += mind.weights.guard * (kind.taunts != friend.taunts)
            if table.hexes[beside].power and (kind.gives_shield or kind.taunts):
                worth += mind.weights.cover * (mind.outlook.power + mind.outlook.foothold)
    return worth


@jitable
def appeal_of(
    table: Table, atlas: Atlas, mind: Mind, warrior: Warrior, order: Order, field: int
) -> float:
    """How good it would be for the warrior to end its move on the field."""
    seat, weights = table.state.turn, mind.weights
    appeal = whim(mind)
    if order.given:
        steps_left = max(steps_between(table, atlas, seat, field, order.goal) - order.stop_at, 0)
        haste = weights.restless + weights.advance * order.urge
        appeal -= haste * steps_left / table.kinds[warrior.card].steps
    if field == order.goal:
        appeal += weights.arrive * order.worth
    else:
        appeal += weights.linger * field_worth(table, mind, field)
    if table.hexes[field].corner == table.seats[seat].corner:
        appeal -= weights.corner_block
    if mind.near_count > 0:
        appeal += best_blow(table, mind, warrior, field)[0]
        appeal += company_at(table, mind, warrior.card, field)
        appeal -= danger_at(table, atlas, mind, warrior, field)
    return appeal


@jitable
def list_near_enemies(table: Table, atlas: Atlas, mind: Mind, warrior: Warrior) -> None:
    """The living enemies that could trade blows with the warrior after one move each."""
    kind = table.kinds[warrior.card]
    mind.near_count = 0
    for index in range(mind.enemy_count):
        enemy = mind.enemies[index]
        reach = kind.steps + table.kinds[enemy.card].steps + 2
        gap = min(
            steps_between(table, atlas, table.state.turn, warrior.field, enemy.field),
            steps_between(table, atlas, enemy.seat, enemy.field, warrior.field),
        )
        mind.near[mind.near_count] = index
        mind.near_count += (gap <= reach) & (enemy.planned < enemy.life)


@jitable
def move_warrior(table: Table, atlas: Atlas, mind: Mind, warrior: Warrior, order: Order) -> None:
    """Move the warrior to its best field, if that is not where it stands, and line up its blow."""
    seat, origin = table.state.turn, warrior.field
    list_near_enemies(table, atlas, mind, warrior)
    choices = 0 if warrior.has_moved else find_destinations(table, seat, warrior)
    table.owner_at[origin] = NOBODY  # lifted, so that it neither boosts nor blocks itself
    best, best_field = 0.0, origin
    for index in range(-1, choices):
        field = origin if index < 0 else table.destinations[index]
        appeal = appeal_of(table, atlas, mind, warrior, order, field)
        if index < 0 or appeal > best:
            best, best_field = appeal, field
    table.owner_at[origin] = seat
    if mind.weights.stray > 0.0 and fraction(mind.stream) < mind.weights.stray:
        index = below(mind.stream, choices + 1)
        best_field = origin if index == choices else table.destinations[index]
    if best_field != origin:
        act(table, mind, encode(MOVE, origin, best_field))
    if mind.near_count > 0:
        _, enemy, damage = best_blow(table, mind, warrior, best_field)
        if enemy >= 0:
            mind.enemies[enemy].planned += damage


@jitable
def march(table: Table, atlas: Atlas, mind: Mind) -> None:
    """Move everyone: those nearest their goals first, and those who wait for a field last."""
    seat = table.state.turn
    player = table.state.players[seat]
    for _ in range(player.army_size):
        soonest, next_slot = 0.0, -1
        for slot in range(player.army_size):
            warrior, order = player.army[slot], mind.orders[slot]
            if order.carried_out:
                continue
            wait = 100.0 + whim(mind)
            if order.given and (order.goal == warrior.field or table.owner_at[order.goal] != seat):
                wait += steps_between(table, atlas, seat, warrior.field, order.goal) - 100.0
            if next_slot < 0 or wait < soonest:
                soonest, next_slot = wait, slot
        mind.orders[next_slot].carried_out = True
        move_warrior(table, atlas, mind, player.army[next_slot], mind.orders[next_slot])
