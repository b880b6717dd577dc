"""The heuristic's recruiting."""

from taulinor.bots.distances import Distances
from taulinor.bots.heuristic import features as f
from taulinor.bots.heuristic.features import appeal_of
from taulinor.bots.heuristic.goals import pull_of
from taulinor.bots.heuristic.state import BotState, act, whim
from taulinor.engine.armies import entry_refusal
from taulinor.engine.codes import RECRUIT, encode
from taulinor.engine.combat import damage_dealt
from taulinor.engine.jit.dual import jitable
from taulinor.engine.records import NO_CARD, NOBODY, NOWHERE, Table
from taulinor.engine.recruit import card_refusal, place_in_hand
from taulinor.engine.refusals import ALLOWED


@jitable
def card_appeal(table: Table, bot: BotState, card: int) -> float:
    """How well the card would do against the enemies now on the board, less its price. Keeping
    the gold has an appeal of 0."""
    weights, kind, features = bot.weights, table.kinds[card], bot.scoring.features
    player = table.state.players[table.state.turn]
    # One imagined enemy, without a shield, stands in for those still to come.
    dealt, taken = damage_dealt(kind, kind.strength, 0), max(2 - kind.shield, 0)
    for index in range(bot.enemy_count):
        enemy = bot.enemies[index]
        dealt += min(damage_dealt(kind, kind.strength, enemy.shield), enemy.life)
        taken += damage_dealt(table.kinds[enemy.card], enemy.strength, kind.shield)
    foes = bot.enemy_count + 1.0
    supports = kind.gives_shield or kind.gives_strength or kind.taunts
    features[f.RECRUIT] = 1.0
    features[f.BLOW] = weights.offence * kind.attacks * dealt / foes
    features[f.STURDY] = weights.toughness * (kind.health + 1) / (0.5 + taken / foes)
    features[f.SHOOTER] = weights.ranged * kind.ranged
    features[f.SUPPORTER] = weights.support * (supports and player.army_size > 0)
    # Price matters when the gold left over could buy another card.
    scarcity = min(2.0 * (player.hand_size - 1) / (player.gold + 1.0), 1.0)
    features[f.THRIFT] = -weights.thrift * scarcity * kind.cost
    features[f.PRICE] = -min(kind.cost, 6)
    features[f.BREAKS_HOARD] = -(1.0 * (kind.cost > max(player.gold - bot.outlook.reserve, 0)))
    return appeal_of(bot.scoring, f.RECRUIT, f.FEATURES) + whim(bot)


@jitable
def choose_card(table: Table, bot: BotState) -> int:
    """The best card to recruit, or NO_CARD if the gold is better kept."""
    player = table.state.players[table.state.turn]
    best, best_card = 0.0, NO_CARD
    for place in range(player.hand_size):
        card = player.hand[place]
        if card_refusal(table, card) == ALLOWED and place_in_hand(player, card) == place:
            appeal = card_appeal(table, bot, card)
            if appeal > best:
                best, best_card = appeal, card
    return best_card


@jitable
def choose_start(table: Table, distances: Distances, bot: BotState, card: int) -> int:
    """The free corner field with the best prospects, or NOWHERE."""
    seat = table.state.turn
    corner = table.corners[table.seats[seat].corner]
    best, best_field = -1.0, NOWHERE
    for index in range(corner.count):
        field = corner.fields[index]
        if entry_refusal(table, seat, card, field) != ALLOWED:
            continue
        prospect = 0.0
        for goal in range(bot.goal_count):
            if goal < bot.enemy_count or table.owner_at[bot.goals[goal]] == NOBODY:
                pull = pull_of(table, distances, bot, card, field, goal)
                prospect = max(prospect, pull * bot.goal_worth[goal])
        prospect += whim(bot)
        if prospect > best:
            best, best_field = prospect, field
    return best_field


@jitable
def muster(table: Table, distances: Distances, bot: BotState) -> None:
    """Recruit for as long as cards, gold and room last."""
    while True:
        card = choose_card(table, bot)
        field = NOWHERE if card == NO_CARD else choose_start(table, distances, bot, card)
        if field == NOWHERE:
            return
        act(table, bot, encode(RECRUIT, card, field))
