"""The heuristic's attacks."""

from taulinor.bots.heuristic.state import BotState, act, whim
from taulinor.engine.armies import warrior_at
from taulinor.engine.attack import find_attacks
from taulinor.engine.codes import END, decode
from taulinor.engine.combat import damage_dealt, shield_of, strength_of, wounds_to_kill
from taulinor.engine.jit.dual import jitable
from taulinor.engine.records import Table


@jitable
def damage_of(table: Table, origin: int, target: int) -> int:
    """The damage that the warrior on one field would deal to the warrior on another."""
    kind = table.kinds[warrior_at(table, origin).card]
    return damage_dealt(kind, strength_of(table, origin), shield_of(table, target))


@jitable
def choose_attack(table: Table, bot: BotState) -> int:
    """The best attack that does any harm, or END."""
    count = find_attacks(table, 0)
    for index in range(bot.enemy_count):
        bot.enemies[index].planned = 0
    for index in range(count):
        _, origin, target = decode(table.options[index])
        attacker = warrior_at(table, origin)
        blows = table.kinds[attacker.card].attacks - attacker.attacks_made
        bot.enemies[bot.enemy_at[target]].planned += blows * damage_of(table, origin, target)

    best, best_action = 0.0, END
    for index in range(count):
        _, origin, target = decode(table.options[index])
        damage = damage_of(table, origin, target)
        if damage == 0:
            continue
        enemy = bot.enemies[bot.enemy_at[target]]
        life = wounds_to_kill(table, warrior_at(table, target))
        if enemy.planned >= life:
            # It can be killed this turn: do so with the blow that wastes least.
            worth = enemy.worth * (2.0 + 0.1 * min(damage, life) / max(damage, life))
        else:
            worth = enemy.worth * bot.weights.wound * damage / life
        worth += whim(bot)
        if worth > best:
            best, best_action = worth, table.options[index]
    return best_action


@jitable
def strike(table: Table, bot: BotState) -> None:
    """Attack for as long as it does harm."""
    while True:
        action = choose_attack(table, bot)
        if action == END:
            return
        act(table, bot, action)
