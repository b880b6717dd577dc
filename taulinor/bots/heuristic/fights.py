"""The features of a field in a fight: the blows that a warrior could give and take there."""

from taulinor.bots.distances import Distances, open_steps, steps_between
from taulinor.bots.heuristic import features as f
from taulinor.bots.heuristic.goals import weapon_range
from taulinor.bots.heuristic.outlook import field_worth, warrior_worth
from taulinor.bots.heuristic.state import BotState, Enemy, whim
from taulinor.engine.armies import holds_friend, may_enter, warrior_at
from taulinor.engine.attack import attacker_refusal, find_targets
from taulinor.engine.combat import count_auras, damage_dealt, shield_at, strength_at, wounds_to_kill
from taulinor.engine.jit.dual import jitable
from taulinor.engine.records import NOBODY, Table, Warrior
from taulinor.engine.refusals import ALLOWED


@jitable
def blow_within_a_move(
    table: Table, distances: Distances, card: int, field: int, enemy: Enemy
) -> int:
    """The damage that the card could deal to the enemy after one move over an empty board."""
    kind = table.kinds[card]
    gap = steps_between(table, distances, table.state.turn, field, enemy.field) - weapon_range(kind)
    return (gap <= kind.steps) * kind.attacks * damage_dealt(kind, kind.strength, enemy.shield)


@jitable
def blow_worth(bot: BotState, enemy: Enemy, damage: int) -> float:
    """What this damage adds to the blows already lined up, so that fire is focused."""
    life = enemy.life - enemy.planned
    if life <= 0:
        return 0.0
    if damage >= life:
        return bot.weights.kill * enemy.worth
    teamwork = 1.0 + bot.weights.teamwork * (damage + enemy.awaited >= life)
    return teamwork * bot.weights.wound * enemy.worth * damage / life


@jitable
def best_blow(table: Table, bot: BotState, warrior: Warrior, field: int) -> tuple[float, int, int]:
    """The warrior's best attack from the field: its worth, the enemy (or -1) and the damage."""
    seat, kind = table.state.turn, table.kinds[warrior.card]
    best, best_enemy, best_damage = 0.0, -1, 0
    if attacker_refusal(table, warrior) == ALLOWED:
        for index in range(find_targets(table, seat, warrior.card, field)):
            number = bot.enemy_at[table.targets[index]]
            enemy = bot.enemies[number]
            strength = strength_at(table, seat, warrior.card, field)
            damage = kind.attacks * damage_dealt(kind, strength, enemy.shield)
            worth = blow_worth(bot, enemy, damage) * (1.0 + 0.1 * whim(bot))
            if worth > best:
                best, best_enemy, best_damage = worth, number, damage
    return best, best_enemy, best_damage


@jitable
def could_go_to(table: Table, distances: Distances, enemy: Enemy, post: int) -> bool:
    """Whether the post is free for the enemy, and within its steps."""
    near = steps_between(table, distances, enemy.seat, enemy.field, post) <= enemy.steps
    return near & (table.owner_at[post] == NOBODY) & may_enter(table, enemy.seat, post)


@jitable
def threat_from(table: Table, distances: Distances, enemy: Enemy, field: int) -> float:
    """How likely the enemy is to strike the field: 1 if it need not move, 0 if it cannot."""
    kind, here = table.kinds[enemy.card], table.hexes[field]
    distance = open_steps(table, distances, enemy.field, field)
    if distance == 1 or distance > enemy.steps + weapon_range(kind):
        return 1.0 * (distance == 1)
    in_place = after_a_move = False
    for direction in range(6):
        after_a_move |= could_go_to(table, distances, enemy, here.beside[direction])
    for direction in range(6 * kind.ranged):
        in_place |= here.beyond[direction] == enemy.field
        after_a_move |= could_go_to(table, distances, enemy, here.beyond[direction])
    return 1.0 if in_place else enemy.readiness * after_a_move


@jitable
def exposure_of(table: Table, distances: Distances, bot: BotState, warrior: Warrior) -> float:
    """The share of the warrior's life that a shield would save where it stands."""
    blows = 0.0
    for index in range(bot.near_count):
        blows += threat_from(table, distances, bot.enemies[bot.near[index]], warrior.field)
    return min(blows / wounds_to_kill(table, warrior), 1.0)


@jitable
def note_company(table: Table, bot: BotState, card: int, field: int) -> tuple[int, bool]:
    """What standing beside friends is worth: Cooperation both ways, and cover by Taunt.
    Returns how many they are, and whether one of them taunts."""
    kind = table.kinds[card]
    worth, friends, covered = 0.0, 0, False
    strength = shield = firm = cover = 0.0
    for direction in range(6):
        beside = table.hexes[field].beside[direction]
        if holds_friend(table, table.state.turn, beside):
            friend = table.kinds[warrior_at(table, beside).card]
            friends += 1
            covered |= friend.taunts
            if not (table.seats[table.state.turn].has_auras or kind.taunts or friend.taunts):
                continue
            boosts = kind.gives_strength + friend.gives_strength
            boosts += kind.gives_shield and friend.shield == 0
            boosts += friend.gives_shield and kind.shield == 0
            worth += bot.weights.formation * boosts
            worth += bot.weights.guard * (kind.taunts != friend.taunts)
            if table.owner_at[beside] == table.state.turn:
                order = bot.orders[table.slot_at[beside]]
                settled = order.carried_out or order.goal == beside
                firm += settled * boosts
                if kind.gives_strength and order.lacks_strength and order.target >= 0:
                    strength += blow_worth(bot, bot.enemies[order.target], 1)
                shield += order.exposure * (kind.gives_shield and order.lacks_shield)
                cover += order.exposure * (kind.taunts and not friend.taunts)
    features = bot.scoring.features
    features[f.COMPANY], features[f.FIRM_COMPANY] = worth, bot.weights.formation * firm
    features[f.LENDS_STRENGTH] = strength
    features[f.LENDS_SHIELD] = bot.weights.death * shield
    features[f.GIVES_COVER] = bot.weights.death * cover
    return friends, covered and not kind.taunts


@jitable
def boost_on_its_way(table: Table, distances: Distances, bot: BotState, field: int) -> bool:
    """Whether a comrade who gives strength could still come and stand beside the field."""
    seat = table.state.turn
    player, coming = table.state.players[seat], False
    for slot in range(player.army_size * table.seats[seat].has_auras):
        comrade = player.army[slot]
        kind = table.kinds[comrade.card]
        if kind.gives_strength and not bot.orders[slot].carried_out:
            coming |= steps_between(table, distances, seat, comrade.field, field) <= kind.steps + 1
    return coming and count_auras(table, seat, field)[0] == 0


@jitable
def note_fight(
    table: Table, distances: Distances, bot: BotState, warrior: Warrior, field: int
) -> None:
    """Fill in the features of blows given and taken on the field."""
    features, weights = bot.scoring.features, bot.weights
    blow, target, damage = best_blow(table, bot, warrior, field)
    shield = shield_at(table, table.state.turn, warrior.card, field)
    kills = kills_jointly = False
    attackers = 0
    rough = likely = possible = menace = 0.0  # `rough` goes by distance alone
    for index in range(bot.near_count):
        enemy = bot.enemies[bot.near[index]]
        kind = table.kinds[enemy.card]
        if open_steps(table, distances, enemy.field, field) > enemy.concern:
            continue
        harm = kind.attacks * damage_dealt(kind, enemy.strength, shield)
        gap = steps_between(table, distances, enemy.seat, enemy.field, field) - weapon_range(kind)
        rough += (gap <= kind.steps) * max(enemy.readiness, 1.0 * (gap <= 0)) * harm
        threat = threat_from(table, distances, enemy, field)
        attackers += threat > 0.0 and harm > 0
        life = enemy.life - enemy.planned
        if bot.near[index] == target:
            hoped = damage + enemy.awaited + boost_on_its_way(table, distances, bot, field)
            kills, kills_jointly = damage >= life, hoped >= life
            likely += threat * harm * (not kills_jointly)
            possible += harm * (threat > 0.0 and not kills)
        else:
            likely += threat * harm
            possible += harm * (threat > 0.0)
            menace += min(
                blow_within_a_move(table, distances, warrior.card, field, enemy) / life, 1.0
            )
    features[f.KILL] = blow * kills
    features[f.JOINT_KILL] = blow * (kills_jointly and not kills)
    features[f.WOUND] = blow * (not kills_jointly)
    features[f.MENACE] = weights.wound * min(menace, 1.5)

    life, worth = wounds_to_kill(table, warrior), warrior_worth(table, bot, warrior.card)
    peril = min(possible / life, 1.0)
    friends, covered = note_company(table, bot, warrior.card, field)
    features[f.ROUGH_DEATH] = -weights.death * worth * (rough >= life)
    features[f.ROUGH_HURT] = -weights.hurt * worth * rough / life * (rough < life)
    features[f.LIKELY_DEATH] = -weights.death * worth * (likely >= life)
    features[f.POSSIBLE_DEATH] = -weights.death * worth * (possible >= life)
    features[f.HURT] = -weights.hurt * worth * peril
    features[f.UNANSWERED] = features[f.HURT] * (target < 0)
    features[f.POST_AT_RISK] = -field_worth(table, bot, field) * (possible >= life)
    features[f.POWER_AT_RISK] = -peril * table.hexes[field].power
    features[f.OUTNUMBERED] = -max(attackers - 1 - friends, 0)
    features[f.BACKED_UP] = peril * min(friends, 2)
    features[f.TAUNT_COVER] = peril * covered
