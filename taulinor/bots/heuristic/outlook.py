"""The heuristic's first step: who is close to winning, and what each thing is worth now.

It reads the player's own hand and otherwise only what lies open on the table.
"""

from taulinor.bots.distances import Distances, steps_between
from taulinor.bots.heuristic.state import BotState
from taulinor.engine.armies import are_allies, gold_income, may_enter, power_held
from taulinor.engine.combat import shield_at, strength_at, wounds_to_kill
from taulinor.engine.jit.dual import jitable
from taulinor.engine.records import NOBODY, Table
from taulinor.engine.victory import gold_needed, power_needed


@jitable
def turns_to_hoard(table: Table, seat: int) -> float:
    """Turns until the seat has the gold to win, if it spends nothing."""
    missing = gold_needed(table, seat) - table.state.players[seat].gold
    return max(missing, 0) / (gold_income(table, seat) + 0.1)


@jitable
def alarm_about(table: Table, bot: BotState, rival: int) -> float:
    """How much it matters to drive one of this rival's warriors off a power field."""
    weights, state = bot.weights, table.state
    held, needed = power_held(table, rival), power_needed(table, rival)
    alarm = 0.0
    if held >= needed:
        has_token = state.token >= 0 and are_allies(table, rival, state.token)
        alarm = weights.alarm_now * (2.0 if has_token else 1.0)
    elif held == needed - 1:
        alarm = weights.alarm_soon
    for ally in range(table.player_count):
        if are_allies(table, rival, ally):
            turns = turns_to_hoard(table, ally)
            if turns == 0.0:
                urgency = weights.alarm_now * (2.0 if state.players[ally].was_rich else 1.0)
            else:
                urgency = 3.0 * weights.alarm_soon / (1.0 + 0.25 * turns * turns)
            alarm = max(alarm, urgency / max(held, 1))  # every one of them has to go
    return alarm


@jitable
def power_within_a_move(table: Table, distances: Distances) -> int:
    """About how many more power fields the player could take this turn."""
    seat = table.state.turn
    player = table.state.players[seat]
    fields = 0
    for index in range(distances.power_count):
        field = distances.powers[index]
        if table.owner_at[field] == NOBODY and may_enter(table, seat, field):
            for slot in range(player.army_size):
                warrior = player.army[slot]
                steps = steps_between(table, distances, seat, warrior.field, field)
                if steps <= table.kinds[warrior.card].steps and not warrior.has_moved:
                    fields += 1
                    break
    spare_warriors = 0
    for slot in range(player.army_size):
        spare_warriors += not table.hexes[player.army[slot].field].power
    return min(fields, spare_warriors)


@jitable
def survey(table: Table, distances: Distances, bot: BotState) -> None:
    """Fill in the outlook and the list of enemies."""
    seat, weights, outlook = table.state.turn, bot.weights, bot.outlook
    player = table.state.players[seat]
    friends = strongest_rival = 0
    greatest_alarm = 0.0
    turns = turns_to_hoard(table, seat)
    side_turns = turns
    for other in range(table.player_count):
        army_size = table.state.players[other].army_size
        if are_allies(table, seat, other):
            friends += army_size
            side_turns = min(side_turns, turns_to_hoard(table, other))
        else:
            strongest_rival = max(strongest_rival, army_size)
            outlook.alarm[other] = alarm_about(table, bot, other)
            greatest_alarm = max(greatest_alarm, outlook.alarm[other])

    # Cards are wanted when there is gold to spare, and gold when the hand cannot be paid for.
    hand_cost = 0
    for place in range(player.hand_size):
        hand_cost += table.kinds[player.hand[place]].cost
    means = player.gold + 2 * gold_income(table, seat)
    wealth = (means + 1.0) / (means + hand_cost + 2.0)
    outlook.house = weights.house * (0.3 + wealth) if player.deck_size > 0 else 0.0
    hoard = min(player.gold / (gold_needed(table, seat) + 0.1), 1.0)
    outlook.gold = weights.gold * (1.5 - wealth + weights.hoard_greed * hoard)

    held, needed = power_held(table, seat), power_needed(table, seat)
    outlook.power = weights.power + weights.denial * greatest_alarm
    outlook.token_in_reach = held + power_within_a_move(table, distances) >= needed
    if outlook.token_in_reach:
        outlook.power += weights.winning
    elif distances.power_count >= needed:
        readiness = min(friends / needed, 1.0)
        outlook.power += weights.power_push * readiness * readiness * (0.5 + held / needed)
    outlook.foothold = weights.winning if side_turns == 0.0 else weights.foothold / (1 + side_turns)

    outlook.reserve = 0
    if player.army_size > 0 and distances.power_count > 0:
        safe = player.army_size >= weights.safe_army * strongest_rival
        calm = greatest_alarm < weights.alarm_now
        if (turns == 0.0 and held > 0) or (turns <= weights.patience and safe and calm):
            outlook.reserve = gold_needed(table, seat)
    list_enemies(table, bot)


@jitable
def field_worth(table: Table, bot: BotState, field: int) -> float:
    """What holding the field is worth."""
    here, outlook = table.hexes[field], bot.outlook
    return here.house * outlook.house + here.gold * outlook.gold + here.power * outlook.power


@jitable
def warrior_worth(table: Table, bot: BotState, card: int) -> float:
    """What a warrior's life is worth, wherever it stands."""
    return bot.weights.body + bot.weights.per_cost * table.kinds[card].cost


@jitable
def list_enemies(table: Table, bot: BotState) -> None:
    """Note each enemy's present numbers, and what its death would be worth."""
    bot.enemy_count = 0
    for seat in range(table.player_count):
        if are_allies(table, table.state.turn, seat):
            continue
        rival = table.state.players[seat]
        for slot in range(rival.army_size):
            warrior, enemy = rival.army[slot], bot.enemies[bot.enemy_count]
            enemy.seat = seat
            enemy.field = warrior.field
            enemy.card = warrior.card
            enemy.strength = strength_at(table, seat, warrior.card, warrior.field)
            enemy.shield = shield_at(table, seat, warrior.card, warrior.field)
            enemy.steps = table.kinds[warrior.card].steps
            enemy.life = wounds_to_kill(table, warrior)
            enemy.planned = 0
            enemy.worth = warrior_worth(table, bot, warrior.card)
            enemy.worth += bot.weights.evict * field_worth(table, bot, warrior.field)
            post = table.hexes[warrior.field]
            anchored = post.power or post.house or post.gold > 0
            enemy.readiness = bot.weights.anchored if anchored else 1.0
            if post.power:
                enemy.worth += bot.outlook.alarm[seat]
            bot.enemy_at[warrior.field] = bot.enemy_count
            bot.enemy_count += 1
