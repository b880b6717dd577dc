"""What the heuristic notes about one warrior before it weighs that warrior's moves."""

from taulinor.bots.distances import Atlas, open_steps
from taulinor.bots.heuristic import features as m
from taulinor.bots.heuristic.features import settle_warriors_tastes
from taulinor.bots.heuristic.fights import blow_within_a_move
from taulinor.bots.heuristic.goals import weapon_range
from taulinor.bots.state import Mind
from taulinor.engine.combat import count_auras, wounds_to_kill
from taulinor.engine.jit.dual import jitable
from taulinor.engine.records import NOBODY, Table, Warrior


@jitable
def look_around(table: Table, atlas: Atlas, mind: Mind, warrior: Warrior) -> None:
    """Note the power fields and rival corners that are near enough to bear on this move."""
    seat, pace = table.state.turn, table.kinds[warrior.card].steps
    mind.prize_count = 0
    for index in range(atlas.power_count):
        prize = mind.prizes[mind.prize_count] = atlas.powers[index]
        near = open_steps(table, atlas, warrior.field, prize) <= 2 * pace
        mind.prize_count += near & ((table.owner_at[prize] != seat) | (prize == warrior.field))
    mind.near_a_camp = False
    for index in range(mind.camp_count):
        distance = open_steps(table, atlas, mind.camps[index], warrior.field)
        mind.near_a_camp |= distance <= pace + max(mind.camp_reach[index], 0)


@jitable
def look_at_comrades(table: Table, mind: Mind, warrior: Warrior) -> None:
    """Note what the others would lack without this warrior: a power field, strength, a shield."""
    seat, kind = table.state.turn, table.kinds[warrior.card]
    player, on_power = table.state.players[seat], 0
    table.owner_at[warrior.field] = NOBODY
    for slot in range(player.army_size):
        comrade, order = player.army[slot], mind.orders[slot]
        on_power += table.hexes[comrade.field].power
        if kind.gives_strength or kind.gives_shield:
            strength_givers, shield_givers = count_auras(table, seat, comrade.field)
            order.lacks_strength = strength_givers == 0
            order.lacks_shield = shield_givers + table.kinds[comrade.card].shield == 0
    table.owner_at[warrior.field] = seat
    mind.lacks_foothold = on_power == table.hexes[warrior.field].power


@jitable
def list_near_enemies(table: Table, atlas: Atlas, mind: Mind, warrior: Warrior) -> None:
    """The living enemies that could trade blows with the warrior after one move each."""
    kind = table.kinds[warrior.card]
    mind.near_count = 0
    for index in range(mind.enemy_count):
        enemy = mind.enemies[index]
        enemy.awaited -= blow_within_a_move(table, atlas, warrior.card, warrior.field, enemy)
        its_reach = enemy.steps + weapon_range(table.kinds[enemy.card])
        enemy.concern = max(kind.steps + weapon_range(kind), its_reach)
        close = open_steps(table, atlas, warrior.field, enemy.field) <= kind.steps + enemy.steps + 2
        mind.near[mind.near_count] = index
        mind.near_count += close & (enemy.planned < enemy.life)


@jitable
def take_in_hand(table: Table, atlas: Atlas, mind: Mind, warrior: Warrior) -> None:
    """Settle the warrior's tastes, and note all that is the same wherever it goes."""
    kind, situation = table.kinds[warrior.card], mind.palate.situation
    situation[m.QUICK] = kind.steps > 1
    situation[m.RANGED] = kind.ranged
    situation[m.QUICK_AND_RANGED] = kind.steps > 1 and kind.ranged
    situation[m.FRAIL] = 1.0 / wounds_to_kill(table, warrior)
    situation[m.SHIELDED] = kind.shield > 0
    settle_warriors_tastes(mind.palate)
    look_around(table, atlas, mind, warrior)
    look_at_comrades(table, mind, warrior)
    list_near_enemies(table, atlas, mind, warrior)
