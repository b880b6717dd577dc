"""Phase B: cards, gold and healing."""

from taulinor.engine.armies import (
    are_allies,
    gold_income,
    heal,
    houses_held,
    warrior_at,
    warrior_income,
)
from taulinor.engine.events import (
    DECK_EMPTY,
    DREW,
    FIELD_GOLD,
    HAND_FULL,
    HOUSE_CARDS,
    RELIEF_CARD,
    RELIEF_GOLD,
    WARRIOR_GOLD,
    note,
    note_about,
)
from taulinor.engine.jit.dual import jitable
from taulinor.engine.records import NOWHERE, RELIEF_ANY, RELIEF_NO_HOUSE, Player, Table


@jitable
def collect_income(table: Table) -> None:
    """Draw for houses and take gold, with relief for a player who has neither."""
    seat = table.state.turn
    player = table.state.players[seat]
    houses = houses_held(table, seat)
    gold = gold_income(table, seat)
    few_warriors = player.army_size <= 2
    few_cards = player.hand_size <= 1

    relief = False
    if table.rulings.relief_card == RELIEF_NO_HOUSE:
        relief = houses == 0 and (few_warriors or few_cards)
    elif table.rulings.relief_card == RELIEF_ANY:
        relief = (houses == 0 and few_warriors) or few_cards
    if houses > 0:
        note(table, HOUSE_CARDS, houses)
    if relief:
        note(table, RELIEF_CARD, 1)
    draw_cards(table, houses + 1 if relief else houses)

    if gold > 0:
        note(table, FIELD_GOLD, gold)
    earned = warrior_income(table, seat)
    if earned > 0:
        note(table, WARRIOR_GOLD, earned)
    player.gold += gold + earned
    if gold == 0 and few_warriors and player.gold < table.rulings.relief_gold:
        note(table, RELIEF_GOLD, table.rulings.relief_gold - player.gold)
        player.gold = table.rulings.relief_gold


@jitable
def healing_at(table: Table, seat: int, field: int) -> int:
    """The wounds that the seat's healers take off a friend on this field."""
    healing = 0
    for direction in range(6):
        beside = table.hexes[field].beside[direction]
        if table.owner_at[beside] == seat:
            healing += table.kinds[warrior_at(table, beside).card].heals
    return healing


@jitable
def heal_beside_healers(table: Table) -> None:
    """The player's healers tend the warriors of their side that stand beside them."""
    seat = table.state.turn
    for ally in range(table.player_count if table.seats[seat].has_healers else 0):
        friend = table.state.players[ally]
        for slot in range(friend.army_size if are_allies(table, seat, ally) else 0):
            field = friend.army[slot].field
            heal(table, field, healing_at(table, seat, field))


@jitable
def draw_cards(table: Table, due: int) -> None:
    """Draw until the hand limit or an empty deck stops it."""
    seat = table.state.turn
    player = table.state.players[seat]
    for drawn in range(due):
        if player.deck_size == 0:
            note(table, DECK_EMPTY, due - drawn)
            return
        if player.hand_size >= table.rulings.hand_limit:
            note(table, HAND_FULL, due - drawn)
            return
        note_about(table, DREW, seat, take_top_card(player), NOWHERE, 1)


@jitable
def take_top_card(player: Player) -> int:
    """Move the deck's top card into the hand."""
    player.deck_size -= 1
    card = player.deck[player.deck_size]
    player.hand[player.hand_size] = card
    player.hand_size += 1
    return card
