"""Warriors on the board: who stands where, and what they control."""

from taulinor.engine.jit.dual import jitable
from taulinor.engine.records import NOBODY, Table, Warrior
from taulinor.engine.refusals import ALLOWED, BARRED_GROUND, NO_WARRIOR, NOT_OWN_WARRIOR, OCCUPIED


@jitable
def warrior_at(table: Table, field: int) -> Warrior:
    """The warrior on an occupied field."""
    return table.state.players[table.owner_at[field]].army[table.slot_at[field]]


@jitable
def are_allies(table: Table, seat: int, other: int) -> bool:
    """Whether two seats are the same player or partners."""
    return table.seats[seat].side == table.seats[other].side


@jitable
def seat_bit(seat: int) -> int:
    """A seat, or NOBODY, as one bit of a set."""
    return 1 << (seat + 1)


@jitable
def holds_enemy(table: Table, seat: int, field: int) -> bool:
    """Whether an enemy of the seat stands on the field."""
    return table.seats[seat].enemies & seat_bit(table.owner_at[field]) != 0


@jitable
def holds_friend(table: Table, seat: int, field: int) -> bool:
    """Whether the seat's own warrior, or its partner's, stands on the field."""
    return table.seats[seat].friends & seat_bit(table.owner_at[field]) != 0


@jitable
def may_enter(table: Table, seat: int, field: int) -> bool:
    """Whether the field's ground is open to the seat's nation."""
    return table.hexes[field].ground & table.seats[seat].barred == 0


@jitable
def entry_refusal(table: Table, seat: int, field: int) -> int:
    """A warrior steps only onto a free field that its nation may enter."""
    if not may_enter(table, seat, field):
        return BARRED_GROUND
    return ALLOWED if table.owner_at[field] == NOBODY else OCCUPIED


@jitable
def command_refusal(table: Table, field: int) -> int:
    """A player commands only their own warriors."""
    if table.owner_at[field] == NOBODY:
        return NO_WARRIOR
    return ALLOWED if table.owner_at[field] == table.state.turn else NOT_OWN_WARRIOR


@jitable
def power_held(table: Table, seat: int) -> int:
    """The power fields that the seat's side controls."""
    held = 0
    for ally in range(table.player_count):
        if are_allies(table, seat, ally):
            player = table.state.players[ally]
            for slot in range(player.army_size):
                held += table.hexes[player.army[slot].field].power
    return held


@jitable
def gold_income(table: Table, seat: int) -> int:
    """The gold shown on the fields that the seat controls."""
    player = table.state.players[seat]
    gold = 0
    for slot in range(player.army_size):
        gold += table.hexes[player.army[slot].field].gold
    return gold


@jitable
def houses_held(table: Table, seat: int) -> int:
    """The houses that the seat controls."""
    player = table.state.players[seat]
    houses = 0
    for slot in range(player.army_size):
        houses += table.hexes[player.army[slot].field].house
    return houses


@jitable
def add_warrior(table: Table, seat: int, card: int, field: int) -> None:
    """Put a new warrior on a free field, under the lowest free token."""
    player = table.state.players[seat]
    tokens_in_use = 0
    for slot in range(player.army_size):
        tokens_in_use |= 1 << player.army[slot].number
    number = 1
    while tokens_in_use >> number & 1:
        number += 1
    warrior = player.army[player.army_size]
    warrior.field = field
    warrior.card = card
    warrior.number = number
    warrior.wounds = 0
    warrior.has_moved = False
    warrior.attacks_made = 0
    table.owner_at[field] = seat
    table.slot_at[field] = player.army_size
    player.army_size += 1


@jitable
def remove_warrior(table: Table, field: int) -> None:
    """Take a warrior off the board. The last of its army fills its slot."""
    player = table.state.players[table.owner_at[field]]
    slot = table.slot_at[field]
    player.army_size -= 1
    copy_warrior(player.army[player.army_size], player.army[slot])
    table.slot_at[player.army[slot].field] = slot
    table.owner_at[field] = NOBODY


@jitable
def copy_warrior(source: Warrior, copy: Warrior) -> None:
    """Assignment would share the record when interpreted, so copy each value."""
    copy.field = source.field
    copy.card = source.card
    copy.number = source.number
    copy.wounds = source.wounds
    copy.has_moved = source.has_moved
    copy.attacks_made = source.attacks_made
