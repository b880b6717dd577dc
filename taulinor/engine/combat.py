"""The numbers of a fight: strength, shield, damage and death."""

from taulinor.engine.armies import holds_friend, warrior_at
from taulinor.engine.jit.dual import jitable
from taulinor.engine.records import SHIELD_ADD, SHIELD_GRANT, Kind, Table, Warrior


@jitable
def count_auras(table: Table, seat: int, field: int) -> tuple[int, int]:
    """Cooperation: the friends beside a field that give strength, and that give a shield."""
    strength_givers = shield_givers = 0
    if table.seats[seat].has_auras:
        for direction in range(6):
            beside = table.hexes[field].beside[direction]
            if holds_friend(table, seat, beside):
                friend = table.kinds[warrior_at(table, beside).card]
                strength_givers += friend.gives_strength
                shield_givers += friend.gives_shield
    return strength_givers, shield_givers


@jitable
def strength_at(table: Table, seat: int, card: int, field: int) -> int:
    """The strength of the seat's warrior when it stands on this field."""
    return strength_with(table, card, count_auras(table, seat, field)[0])


@jitable
def strength_with(table: Table, card: int, givers: int) -> int:
    """A warrior's strength beside so many friends that give strength."""
    return table.kinds[card].strength + (
        givers if table.rulings.strength_stacks else min(givers, 1)
    )


@jitable
def shield_at(table: Table, seat: int, card: int, field: int) -> int:
    """The shield of the seat's warrior when it stands on this field."""
    return shield_with(table, card, count_auras(table, seat, field)[1])


@jitable
def shield_with(table: Table, card: int, givers: int) -> int:
    """A warrior's shield beside so many friends that give a shield."""
    printed = table.kinds[card].shield
    if table.rulings.aura_shield == SHIELD_GRANT:
        return max(printed, min(givers, 1))
    if table.rulings.aura_shield == SHIELD_ADD:
        return printed + min(givers, 1)
    return printed + givers


@jitable
def strength_of(table: Table, field: int) -> int:
    """The strength of the next attack by the warrior on a field: spells after Cooperation."""
    warrior = warrior_at(table, field)
    return strength_at(table, table.owner_at[field], warrior.card, field) + warrior.extra_strength


@jitable
def shield_of(table: Table, field: int) -> int:
    """The shield of the warrior on a field against the next attack on it."""
    warrior = warrior_at(table, field)
    return shield_at(table, table.owner_at[field], warrior.card, field) + warrior.extra_shield


@jitable
def wounds_in_return(table: Table, origin: int, target: int) -> int:
    """What the warrior on `target` deals to an attacker on `origin`, if it survives."""
    wounds = table.kinds[warrior_at(table, target).card].strikes_back
    for direction in range(6 if wounds > 0 else 0):
        if table.hexes[target].beside[direction] == origin:
            return wounds
    return 0


@jitable
def damage_dealt(attacker: Kind, strength: int, shield: int) -> int:
    """Strength less shield, multiplied if the attacker can, and never below its Pierce."""
    counted = 0 if attacker.ignores_shield else shield
    return max((strength - counted) * attacker.damage_multiplier, attacker.least_damage)


@jitable
def wounds_to_kill(table: Table, warrior: Warrior) -> int:
    """The further wounds that this warrior would die of."""
    health_left = table.kinds[warrior.card].health - warrior.wounds
    return health_left + 1 if table.rulings.survives_equal_wounds else health_left
