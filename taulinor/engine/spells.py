"""Casting spells, at any point of phases C to E."""

from taulinor.engine.armies import are_allies, heal, holds_friend, warrior_at
from taulinor.engine.codes import CAST, encode
from taulinor.engine.events import SPELL_CAST, STRENGTHENED, WARDED, note_about
from taulinor.engine.jit.dual import jitable
from taulinor.engine.records import Table
from taulinor.engine.recruit import place_in_hand, play_card
from taulinor.engine.refusals import (
    ALLOWED,
    NO_FRIEND,
    NOT_A_SPELL,
    NOT_IN_HAND,
    RESTRICTED,
    TOO_DEAR,
)


@jitable
def spell_refusal(table: Table, card: int) -> int:
    """Whether the player may cast this card of their hand now."""
    seat = table.seats[table.state.turn]
    if not table.kinds[card].is_spell:
        return NOT_A_SPELL
    if table.kinds[card].cost > table.state.players[table.state.turn].gold:
        return TOO_DEAR
    return RESTRICTED if seat.never_casts or card == seat.banned_card else ALLOWED


@jitable
def cast_refusal(table: Table, card: int, field: int) -> int:
    """A cast needs a spell in hand, its cost, and a warrior of one's own side."""
    if place_in_hand(table.state.players[table.state.turn], card) < 0:
        return NOT_IN_HAND
    refusal = spell_refusal(table, card)
    if refusal != ALLOWED:
        return refusal
    return ALLOWED if holds_friend(table, table.state.turn, field) else NO_FRIEND


@jitable
def find_casts(table: Table, count: int) -> int:
    """Add each legal cast to `table.options`, after the first `count`. Returns the new count."""
    seat = table.state.turn
    player = table.state.players[seat]
    for place in range(player.hand_size):
        card = player.hand[place]
        if spell_refusal(table, card) == ALLOWED and place_in_hand(player, card) == place:
            for ally in range(table.player_count):
                friend = table.state.players[ally]
                for slot in range(friend.army_size if are_allies(table, seat, ally) else 0):
                    table.options[count] = encode(CAST, card, friend.army[slot].field)
                    count += 1
    return count


@jitable
def cast(table: Table, card: int, field: int) -> None:
    """Play the spell on a warrior. This ends no phase."""
    spell, owner = table.kinds[card].spell, table.owner_at[field]
    warrior = warrior_at(table, field)
    play_card(table, card)
    note_about(table, SPELL_CAST, table.state.turn, card, field, table.kinds[card].cost)
    heal(table, field, spell.heal)
    warrior.extra_strength += spell.strength
    warrior.extra_shield += spell.shield
    if spell.strength > 0:
        note_about(table, STRENGTHENED, owner, warrior.card, field, spell.strength)
    if spell.shield > 0:
        note_about(table, WARDED, owner, warrior.card, field, spell.shield)
