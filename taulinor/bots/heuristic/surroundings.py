"""What the heuristic notes about one warrior before it weighs that warrior's moves."""

from taulinor.bots.distances import Distances, open_steps
from taulinor.bots.heuristic import features as f
from taulinor.bots.heuristic.features import settle_warriors_weights
from taulinor.bots.heuristic.fights import blow_within_a_move
from taulinor.bots.heuristic.goals import weapon_range
from taulinor.bots.heuristic.state import BotState
from taulinor.engine.combat import count_auras, wounds_to_kill
from taulinor.engine.jit.dual import jitable
from taulinor.engine.records import NOBODY, Table, Warrior


@jitable
def look_around(table: Table, distances: Distances, bot: BotState, warrior: Warrior) -> None:
    """Note the power fields and rival corners that are near enough to bear on this move."""
    seat, pace = table.state.turn, table.kinds[warrior.card].steps
    bot.prize_count = 0
    for index in range(distances.power_count):
        prize = bot.prizes[bot.prize_count] = distances.powers[index]
        near = open_steps(table, distances, warrior.field, prize) <= 2 * pace
        bot.prize_count += near & ((table.owner_at[prize] != seat) | (prize == warrior.field))
    bot.near_a_camp = False
    for index in range(bot.camp_count):
        distance = open_steps(table, distances, bot.camps[index], warrior.field)
        bot.near_a_camp |= distance <= pace + max(bot.camp_reach[index], 0)


@jitable
def look_at_comrades(table: Table, bot: BotState, warrior: Warrior) -> None:
    """Note what the others would lack without this warrior: a power field, strength, a shield."""
    seat, kind = table.state.turn, table.kinds[warrior.card]
    player, on_power = table.state.players[seat], 0
    table.owner_at[warrior.field] = NOBODY
    for slot in range(player.army_size):
        comrade, order = player.army[slot], bot.orders[slot]
        on_power += table.hexes[comrade.field].power
        if kind.gives_strength or kind.gives_shield:
            strength_givers, shield_givers = count_auras(table, seat, comrade.field)
            order.lacks_strength = strength_givers == 0
            order.lacks_shield = shield_givers + table.kinds[comrade.card].shield == 0
    table.owner_at[warrior.field] = seat
    bot.lacks_foothold = on_power == table.hexes[warrior.field].power


@jitable
def list_near_enemies(table: Table, distances: Distances, bot: BotState, warrior: Warrior) -> None:
    """The living enemies that could trade blows with the warrior after one move each."""
    kind = table.kinds[warrior.card]
    bot.near_count = 0
    for index in range(bot.enemy_count):
        enemy = bot.enemies[index]
        enemy.awaited -= blow_within_a_move(table, distances, warrior.card, warrior.field, enemy)
        its_reach = enemy.steps + weapon_range(table.kinds[enemy.card])
        enemy.concern = max(kind.steps + weapon_range(kind), its_reach)
        close = (
            open_steps(table, distances, warrior.field, enemy.field) <= kind.steps + enemy.steps + 2
        )
        bot.near[bot.near_count] = index
        bot.near_count += close & (enemy.planned < enemy.life)


@jitable
def take_in_hand(table: Table, distances: Distances, bot: BotState, warrior: Warrior) -> None:
    """Settle the warrior's feature weights, and note all that is the same wherever it goes."""
    kind, situation = table.kinds[warrior.card], bot.scoring.situation
    situation[f.QUICK] = kind.steps > 1
    situation[f.RANGED] = kind.ranged
    situation[f.QUICK_AND_RANGED] = kind.steps > 1 and kind.ranged
    situation[f.FRAIL] = 1.0 / wounds_to_kill(table, warrior)
    situation[f.SHIELDED] = kind.shield > 0
    settle_warriors_weights(bot.scoring)
    look_around(table, distances, bot, warrior)
    look_at_comrades(table, bot, warrior)
    list_near_enemies(table, distances, bot, warrior)
