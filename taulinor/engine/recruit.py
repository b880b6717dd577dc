"""Phase C: recruiting."""

from taulinor.engine.armies import add_warrior, entry_refusal
from taulinor.engine.codes import RECRUIT, encode
from taulinor.engine.events import RECRUITED, note_about
from taulinor.engine.jit.dual import jitable
from taulinor.engine.records import RECRUITING, Player, Table
from taulinor.engine.refusals import (
    ALLOWED,
    ARMY_FULL,
    NOT_A_WARRIOR,
    NOT_IN_HAND,
    NOT_OWN_CORNER,
    RESTRICTED,
    TOO_DEAR,
    TOO_LATE_TO_RECRUIT,
)


@jitable
def place_in_hand(player: Player, card: int) -> int:
    """Where the first copy of a card lies in the hand, or -1."""
    for place in range(player.hand_size):
        if player.hand[place] == card:
            return place
    return -1


@jitable
def card_refusal(table: Table, card: int) -> int:
    """Whether the player may recruit this card of their hand now."""
    state = table.state
    player = state.players[state.turn]
    if table.kinds[card].is_spell:
        return NOT_A_WARRIOR
    if state.phase != RECRUITING:
        return TOO_LATE_TO_RECRUIT
    if player.army_size >= table.rulings.army_limit:
        return ARMY_FULL
    if table.kinds[card].cost > player.gold:
        return TOO_DEAR
    return RESTRICTED if card == table.seats[state.turn].banned_card else ALLOWED


@jitable
def recruit_refusal(table: Table, card: int, field: int) -> int:
    """A recruit needs a card in hand, its cost, and a free field of one's own corner."""
    seat = table.state.turn
    if place_in_hand(table.state.players[seat], card) < 0:
        return NOT_IN_HAND
    refusal = card_refusal(table, card)
    if refusal != ALLOWED:
        return refusal
    if table.hexes[field].corner != table.seats[seat].corner:
        return NOT_OWN_CORNER
    return entry_refusal(table, seat, card, field)


@jitable
def find_recruits(table: Table, count: int) -> int:
    """Add each legal recruit to `table.options`, after the first `count`. Returns the new count."""
    seat = table.state.turn
    player = table.state.players[seat]
    corner = table.corners[table.seats[seat].corner]
    for place in range(player.hand_size):
        card = player.hand[place]
        if card_refusal(table, card) == ALLOWED and place_in_hand(player, card) == place:
            for index in range(corner.count):
                if entry_refusal(table, seat, card, corner.fields[index]) == ALLOWED:
                    table.options[count] = encode(RECRUIT, card, corner.fields[index])
                    count += 1
    return count


@jitable
def play_card(table: Table, card: int) -> None:
    """Take a card out of the player's hand, and pay for it."""
    player = table.state.players[table.state.turn]
    for place in range(place_in_hand(player, card), player.hand_size - 1):
        player.hand[place] = player.hand[place + 1]
    player.hand_size -= 1
    player.gold -= table.kinds[card].cost


@jitable
def recruit(table: Table, card: int, field: int) -> None:
    """Play the card and place the warrior."""
    seat = table.state.turn
    play_card(table, card)
    add_warrior(table, seat, card, field)
    note_about(table, RECRUITED, seat, card, field, table.kinds[card].cost)
