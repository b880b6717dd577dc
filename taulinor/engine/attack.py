"""Phase E: attacking."""

from taulinor.engine.armies import command_refusal, holds_enemy, remove_warrior, warrior_at
from taulinor.engine.codes import ATTACK, encode
from taulinor.engine.combat import (
    damage_dealt,
    shield_of,
    strength_of,
    wounds_in_return,
    wounds_to_kill,
)
from taulinor.engine.events import (
    DAMAGED,
    DIED,
    MULTIPLIED,
    PIERCED,
    SHIELD_IGNORED,
    SHIELD_SPENT,
    SHIELDED,
    STRENGTH_SPENT,
    STRUCK,
    STRUCK_BACK,
    SURVIVED,
    TAUNTED,
    note_about,
)
from taulinor.engine.jit.dual import jitable
from taulinor.engine.records import ATTACKING, NOBODY, Table, Warrior
from taulinor.engine.refusals import (
    ALLOWED,
    ALREADY_ATTACKED,
    FRIENDLY_TARGET,
    NO_TARGET,
    OUT_OF_RANGE,
    RESTRICTED,
    SHOT_BLOCKED,
    TAUNT,
    TOO_CLOSE,
)


@jitable
def find_in_range(table: Table, seat: int, card: int, field: int) -> int:
    """Fill `table.targets` with the enemies that the card could hit from the field."""
    here = table.hexes[field]
    ranged = table.kinds[card].ranged
    count = 0
    if not ranged or table.rulings.ranged_adjacent:
        for direction in range(6):
            table.targets[count] = here.beside[direction]
            count += holds_enemy(table, seat, here.beside[direction])
    if ranged:
        for direction in range(6):
            if not table.rulings.ranged_blocked or table.owner_at[here.beside[direction]] == NOBODY:
                table.targets[count] = here.beyond[direction]
                count += holds_enemy(table, seat, here.beyond[direction])
    return count


@jitable
def find_targets(table: Table, seat: int, card: int, field: int) -> int:
    """As `find_in_range`, under Taunt: if any of those enemies taunts, only such ones count."""
    in_range = find_in_range(table, seat, card, field)
    taunting = 0
    for index in range(in_range):
        if table.kinds[warrior_at(table, table.targets[index]).card].taunts:
            table.targets[taunting] = table.targets[index]
            taunting += 1
    return taunting if taunting > 0 else in_range


@jitable
def attacker_refusal(table: Table, warrior: Warrior) -> int:
    """Whether this warrior of the player may still attack this turn."""
    if warrior.attacks_made >= table.kinds[warrior.card].attacks:
        return ALREADY_ATTACKED
    return RESTRICTED if table.seats[table.state.turn].never_attacks else ALLOWED


@jitable
def attack_refusal(table: Table, origin: int, target: int) -> int:
    """Each warrior attacks one enemy in its range."""
    refusal = command_refusal(table, origin)
    if refusal == ALLOWED:
        refusal = attacker_refusal(table, warrior_at(table, origin))
    if refusal != ALLOWED:
        return refusal
    seat, card = table.state.turn, warrior_at(table, origin).card
    if not holds_enemy(table, seat, target):
        return NO_TARGET if table.owner_at[target] == NOBODY else FRIENDLY_TARGET
    for index in range(find_targets(table, seat, card, origin)):
        if table.targets[index] == target:
            return ALLOWED
    for index in range(find_in_range(table, seat, card, origin)):
        if table.targets[index] == target:
            return TAUNT
    for direction in range(6):
        if table.hexes[origin].beside[direction] == target:
            return TOO_CLOSE
        if table.hexes[origin].beyond[direction] == target and table.kinds[card].ranged:
            return SHOT_BLOCKED
    return OUT_OF_RANGE


@jitable
def find_attacks(table: Table, count: int) -> int:
    """Add each legal attack to `table.options`, after the first `count`. Returns the new count."""
    seat = table.state.turn
    player = table.state.players[seat]
    for slot in range(player.army_size):
        warrior = player.army[slot]
        if attacker_refusal(table, warrior) == ALLOWED:
            for index in range(find_targets(table, seat, warrior.card, warrior.field)):
                table.options[count] = encode(ATTACK, warrior.field, table.targets[index])
                count += 1
    return count


@jitable
def attack(table: Table, origin: int, target: int) -> None:
    """Strike, wound and perhaps kill. This ends recruiting and moving for the turn."""
    attacker, victim = warrior_at(table, origin), warrior_at(table, target)
    strength, shield = strength_of(table, origin), shield_of(table, target)
    damage = damage_dealt(table.kinds[attacker.card], strength, shield)
    if table.log.enabled:
        note_blow(table, attacker, victim, strength, shield, damage)
    table.state.phase = ATTACKING
    attacker.attacks_made += 1
    attacker.extra_strength = victim.extra_shield = 0
    answer = wounds_in_return(table, origin, target)
    if survives(table, target, damage) and answer > 0:
        note_about(table, STRUCK_BACK, table.owner_at[target], victim.card, target, answer)
        survives(table, origin, answer)


@jitable
def survives(table: Table, field: int, wounds: int) -> bool:
    """Wound a warrior, and take it off the board if it dies."""
    warrior, seat = warrior_at(table, field), table.owner_at[field]
    warrior.wounds += wounds
    dies = wounds_to_kill(table, warrior) <= 0
    note_about(table, DIED if dies else SURVIVED, seat, warrior.card, field, warrior.wounds)
    if dies:
        remove_warrior(table, field)
    return not dies


@jitable
def note_blow(
    table: Table, attacker: Warrior, victim: Warrior, strength: int, shield: int, damage: int
) -> None:
    """Log a blow, with each ability and spell that made a difference."""
    seat, card, field = table.state.turn, attacker.card, attacker.field
    kind, victim_seat = table.kinds[card], table.owner_at[victim.field]
    note_about(table, STRUCK, seat, card, field, strength)
    if attacker.extra_strength > 0:
        note_about(table, STRENGTH_SPENT, seat, card, field, attacker.extra_strength)
    if find_targets(table, seat, card, field) < find_in_range(table, seat, card, field):
        note_about(table, TAUNTED, seat, card, field, 0)
    if kind.ignores_shield and shield > 0:
        note_about(table, SHIELD_IGNORED, seat, card, field, shield)
        shield = 0
    if damage > max((strength - shield) * kind.damage_multiplier, 0):
        note_about(table, PIERCED, seat, card, field, damage)
    elif damage > 0 and kind.damage_multiplier > 1:
        note_about(table, MULTIPLIED, seat, card, field, kind.damage_multiplier)
    note_about(table, DAMAGED, seat, card, field, damage)
    note_about(table, SHIELDED, victim_seat, victim.card, victim.field, shield)
    if victim.extra_shield > 0:
        note_about(table, SHIELD_SPENT, victim_seat, victim.card, victim.field, victim.extra_shield)
