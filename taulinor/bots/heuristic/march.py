"""The heuristic's moves: each warrior weighs its goal against blows given and taken."""

from taulinor.bots.distances import Distances, steps_between
from taulinor.bots.heuristic import features as f
from taulinor.bots.heuristic.features import appeal_of
from taulinor.bots.heuristic.fights import best_blow, blow_within_a_move, exposure_of, note_fight
from taulinor.bots.heuristic.ground import note_ground, steps_left
from taulinor.bots.heuristic.state import BotState, Order, act, whim
from taulinor.bots.heuristic.surroundings import take_in_hand
from taulinor.engine.codes import MOVE, encode
from taulinor.engine.jit.dual import jitable
from taulinor.engine.move import find_destinations
from taulinor.engine.records import NOBODY, Table, Warrior


@jitable
def field_appeal(
    table: Table, distances: Distances, bot: BotState, warrior: Warrior, order: Order, field: int
) -> float:
    """How good it would be for the warrior to end its move on the field."""
    appeal = whim(bot)
    note_ground(table, distances, bot, warrior, order, field)
    if order.given:
        claims = bot.outlook.token_in_reach and table.hexes[order.goal].power
        duty = bot.weights.claim * (claims and bot.near_count == 0)
        appeal -= duty * steps_left(table, distances, order, field)
    if bot.near_count == 0:
        return appeal + appeal_of(bot.scoring, f.PROGRESS, f.KILL)
    note_fight(table, distances, bot, warrior, field)
    return appeal + appeal_of(bot.scoring, f.PROGRESS, f.RECRUIT)


@jitable
def best_field(
    table: Table, distances: Distances, bot: BotState, warrior: Warrior, order: Order
) -> int:
    """Where the warrior should end its move, which may be where it stands."""
    seat, origin = table.state.turn, warrior.field
    choices = 0 if warrior.has_moved else find_destinations(table, seat, warrior)
    table.owner_at[origin] = NOBODY  # lifted, so that it neither boosts nor blocks itself
    best, chosen = 0.0, origin
    for index in range(-1, choices):
        field = origin if index < 0 else table.destinations[index]
        appeal = field_appeal(table, distances, bot, warrior, order, field)
        if index < 0 or appeal > best:
            best, chosen = appeal, field
    table.owner_at[origin] = seat
    return chosen


@jitable
def go_to(
    table: Table, distances: Distances, bot: BotState, warrior: Warrior, order: Order, field: int
) -> None:
    """Move the warrior, unless it stands there already, and line up its blow."""
    if field != warrior.field:
        act(table, bot, encode(MOVE, warrior.field, field))
    if bot.near_count > 0:
        _, order.target, damage = best_blow(table, bot, warrior, field)
        order.exposure = exposure_of(table, distances, bot, warrior)
        if order.target >= 0:
            bot.enemies[order.target].planned += damage


@jitable
def count_awaited_blows(table: Table, distances: Distances, bot: BotState) -> None:
    """For each enemy, the damage that the whole army could bring against it."""
    player = table.state.players[table.state.turn]
    for index in range(bot.enemy_count):
        enemy = bot.enemies[index]
        enemy.awaited = 0
        for slot in range(player.army_size):
            warrior = player.army[slot]
            enemy.awaited += blow_within_a_move(
                table, distances, warrior.card, warrior.field, enemy
            )


@jitable
def next_to_move(table: Table, distances: Distances, bot: BotState) -> int:
    """Those nearest their goals move first, and those who wait for a field last."""
    seat = table.state.turn
    player = table.state.players[seat]
    soonest, next_slot = 0.0, -1
    for slot in range(player.army_size):
        warrior, order = player.army[slot], bot.orders[slot]
        if order.carried_out:
            continue
        wait = 100.0 + whim(bot)
        if order.given and (order.goal == warrior.field or table.owner_at[order.goal] != seat):
            wait += steps_between(table, distances, seat, warrior.field, order.goal) - 100.0
        if next_slot < 0 or wait < soonest:
            soonest, next_slot = wait, slot
    bot.orders[next_slot].carried_out = True
    return next_slot


@jitable
def march(table: Table, distances: Distances, bot: BotState) -> None:
    """Move everyone."""
    player = table.state.players[table.state.turn]
    count_awaited_blows(table, distances, bot)
    for _ in range(player.army_size):
        slot = next_to_move(table, distances, bot)
        warrior, order = player.army[slot], bot.orders[slot]
        take_in_hand(table, distances, bot, warrior)
        go_to(
            table, distances, bot, warrior, order, best_field(table, distances, bot, warrior, order)
        )
