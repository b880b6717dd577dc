"""The player's situation, which sets the heuristic's feature weights for the turn."""

from taulinor.bots.heuristic import features as f
from taulinor.bots.heuristic.features import settle_players_weights
from taulinor.bots.heuristic.outlook import turns_to_hoard
from taulinor.bots.heuristic.state import MAX_CAMPS, BotState
from taulinor.engine.armies import are_allies, gold_income
from taulinor.engine.jit.dual import jitable
from taulinor.engine.records import NOBODY, Table
from taulinor.engine.victory import gold_needed

_DEFAULT_PRICE = 2


@jitable
def pace_of(table: Table, seat: int) -> int:
    """The steps of the nation's first printed card, which stands for the rest."""
    return table.kinds[table.peoples[table.seats[seat].nation].deck[0]].steps


@jitable
def hoard_nearness(table: Table, seat: int) -> float:
    """1 with the gold to win, falling towards 0 with the turns that it would take."""
    turns = turns_to_hoard(table, seat)
    return 1.0 / (1.0 + 0.1 * turns * turns)


@jitable
def list_camps(table: Table, bot: BotState, rival: int) -> None:
    """Add the rival's free corner fields, and how far a recruit could strike from each."""
    player, corner = table.state.players[rival], table.corners[table.seats[rival].corner]
    has_means = player.gold + gold_income(table, rival) >= _DEFAULT_PRICE
    may_recruit = has_means and player.hand_size > 0
    for index in range(corner.count):
        if table.owner_at[corner.fields[index]] == NOBODY and bot.camp_count < MAX_CAMPS:
            bot.camps[bot.camp_count] = corner.fields[index]
            bot.camp_reach[bot.camp_count] = pace_of(table, rival) + 1 if may_recruit else -1
            bot.camp_count += 1


@jitable
def size_up(table: Table, bot: BotState) -> None:
    """Fill in the player's situation, after `survey`, and settle the feature weights."""
    seat, situation = table.state.turn, bot.scoring.situation
    player = table.state.players[seat]
    quick, army, income, hoard, alarm = False, 0, 0, 0.0, 0.0
    bot.camp_count = 0
    for rival in range(table.player_count):
        if not are_allies(table, seat, rival):
            quick |= pace_of(table, rival) > 1
            army = max(army, table.state.players[rival].army_size)
            income = max(income, gold_income(table, rival))
            hoard = max(hoard, hoard_nearness(table, rival))
            alarm = max(alarm, bot.outlook.alarm[rival])
            list_camps(table, bot, rival)
    situation[f.ALWAYS] = 1.0
    situation[f.QUICK_RIVALS] = quick
    situation[f.ARMY_LEAD] = min(max(player.army_size - army, -3), 3) / 3.0
    situation[f.INCOME_LEAD] = min(max(gold_income(table, seat) - income, -3), 3) / 3.0
    situation[f.OWN_HOARD] = hoard_nearness(table, seat)
    situation[f.RIVAL_HOARD] = hoard
    situation[f.ALARM] = min(alarm / bot.weights.alarm_now, 1.0)
    situation[f.TOKEN_IN_REACH] = bot.outlook.token_in_reach
    situation[f.CROWD] = table.player_count > 2
    situation[f.PURSE] = min(player.gold / (gold_needed(table, table.state.turn) + 0.1), 1.0)
    situation[f.FULL_HAND] = min(player.hand_size, 5) / 5.0
    situation[f.COOPERATIVE] = table.seats[seat].has_auras
    settle_players_weights(bot.scoring)
