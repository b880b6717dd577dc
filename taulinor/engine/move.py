"""Phase D: moving."""

from taulinor.engine.armies import barred_ground, command_refusal, entry_refusal, warrior_at
from taulinor.engine.codes import MOVE, encode
from taulinor.engine.events import MOVED, note_about
from taulinor.engine.jit.dual import jitable
from taulinor.engine.records import ATTACKING, MOVING, NOBODY, Table, Warrior
from taulinor.engine.refusals import (
    ALLOWED,
    ALREADY_MOVED,
    OUT_OF_REACH,
    SAME_FIELD,
    TOO_LATE_TO_MOVE,
)


@jitable
def find_destinations(table: Table, seat: int, warrior: Warrior) -> int:
    """Fill `table.destinations` with the fields within the warrior's steps. Returns how many."""
    barred = barred_ground(table, seat, warrior.card)
    count = step_from(table, barred, warrior.field, 0)
    explored = 0
    for _ in range(table.kinds[warrior.card].steps - 1):
        reached = count
        for index in range(explored, reached):
            count = step_from(table, barred, table.destinations[index], count)
        explored = reached
    for index in range(count):
        table.owner_at[table.destinations[index]] = NOBODY
    return count


@jitable
def step_from(table: Table, barred: int, field: int, count: int) -> int:
    """Add the free fields beside this one, marking each as taken so that it is found once."""
    beside = table.hexes[field].beside
    for direction in range(6):
        step = beside[direction]
        free = (table.owner_at[step] == NOBODY) & (table.hexes[step].ground & barred == 0)
        table.owner_at[step] += free  # from NOBODY to a seat
        table.destinations[count] = step
        count += free
    return count


@jitable
def move_refusal(table: Table, origin: int, destination: int) -> int:
    """Each warrior moves once, before any attack, along free fields that are open to it."""
    refusal = command_refusal(table, origin)
    if refusal != ALLOWED:
        return refusal
    if table.state.phase == ATTACKING:
        return TOO_LATE_TO_MOVE
    warrior = warrior_at(table, origin)
    if warrior.has_moved:
        return ALREADY_MOVED
    if destination == origin:
        return SAME_FIELD
    for index in range(find_destinations(table, table.state.turn, warrior)):
        if table.destinations[index] == destination:
            return ALLOWED
    refusal = entry_refusal(table, table.state.turn, warrior.card, destination)
    return OUT_OF_REACH if refusal == ALLOWED else refusal


@jitable
def find_moves(table: Table, count: int) -> int:
    """Add each legal move to `table.options`, after the first `count`. Returns the new count."""
    if table.state.phase == ATTACKING:
        return count
    seat = table.state.turn
    player = table.state.players[seat]
    for slot in range(player.army_size):
        warrior = player.army[slot]
        if not warrior.has_moved:
            for index in range(find_destinations(table, seat, warrior)):
                table.options[count] = encode(MOVE, warrior.field, table.destinations[index])
                count += 1
    return count


@jitable
def move(table: Table, origin: int, destination: int) -> None:
    """Move a warrior, which ends recruiting for this turn."""
    warrior = warrior_at(table, origin)
    warrior.field = destination
    warrior.has_moved = True
    table.owner_at[destination] = table.owner_at[origin]
    table.slot_at[destination] = table.slot_at[origin]
    table.owner_at[origin] = NOBODY
    table.state.phase = MOVING
    note_about(table, MOVED, table.state.turn, warrior.card, destination, origin)
