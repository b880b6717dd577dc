"""Warriors on the board: who stands where, and what they control."""

from taulinor.engine.events import HEALED, note_about
from taulinor.engine.jit.dual import jitable
from taulinor.engine.records import NOBODY, TERRAIN, Table, Warrior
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
def barred_ground(table: Table, seat: int, card: int) -> int:
    """What is barred to the seat's warrior: as to its nation, unless it crosses any terrain."""
    return table.seats[seat].barred & ~(TERRAIN * table.kinds[card].any_terrain)


@jitable
def is_open_to(table: Table, seat: int, card: int, field: int) -> bool:
    """Whether the field's ground is open to the seat's warrior."""
    return table.hexes[field].ground & barred_ground(table, seat, card) == 0


@jitable
def entry_refusal(table: Table, seat: int, card: int, field: int) -> int:
    """A warrior steps only onto a free field that it may enter."""
    if not is_open_to(table, seat, card, field):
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
def warrior_income(table: Table, seat: int) -> int:
    """The gold that the seat's warriors bring in by their abilities."""
    player = table.state.players[seat]
    gold = 0
    for slot in range(player.army_size):
        gold += table.kinds[player.army[slot].card].income
    return gold


@jitable
def whole_income(table: Table, seat: int) -> int:
    """The gold from fields and from warriors."""
    return gold_income(table, seat) + warrior_income(table, seat)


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
    warrior.attacks_made = warrior.extra_strength = warrior.extra_shield = 0
    table.owner_at[field] = seat
    table.slot_at[field] = player.army_size
    player.army_size += 1


@jitable
def heal(table: Table, field: int, most: int) -> None:
    """Take up to so many wounds off a warrior."""
    warrior = warrior_at(table, field)
    healed = min(warrior.wounds, most)
    if healed > 0:
        warrior.wounds -= healed
        note_about(table, HEALED, table.owner_at[field], warrior.card, field, healed)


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
    copy.extra_strength = source.extra_strength
    copy.extra_shield = source.extra_shield
