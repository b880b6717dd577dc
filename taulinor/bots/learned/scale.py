"""A design's own units, so that the same game in other units looks the same to the networks."""

import math
from dataclasses import dataclass

from taulinor.engine.jit.dual import jitable
from taulinor.engine.records import Kind, Table, Warrior

# The mean warrior, in the units that the inputs use: its cost, and its strength plus its life.
_USUAL_COST, _USUAL_BULK = 2.8, 4.8
_WARRIORS_IN_A_HOARD = 6


@dataclass(slots=True)
class Scale:
    """Factors that turn a design's numbers into the inputs' units."""

    coin: float  # for gold
    blow: float  # for strength, health and shield
    grain: int  # every wound at this table is a multiple of it
    last_wound: int  # the wounds beyond its health that kill a warrior


@jitable
def grain_of(kind: Kind, grain: int) -> int:
    """The greatest common divisor of `grain` and of a card's fighting numbers."""
    for number in (
        kind.strength,
        kind.health,
        kind.shield,
        kind.least_damage,
        kind.heals,
        kind.strikes_back,
        kind.spell.heal,
        kind.spell.strength,
        kind.spell.shield,
        1 * (kind.gives_shield or kind.gives_strength),
    ):
        grain = math.gcd(grain, number)
    return grain


@jitable
def measure_scale(table: Table, scale: Scale) -> None:
    """Take the units from the printed decks at the table."""
    grain = warriors = cost = bulk = 0
    for seat in range(table.player_count):
        people, player = table.peoples[table.seats[seat].nation], table.state.players[seat]
        for place in range(people.deck_size):
            kind = table.kinds[people.deck[place]]
            grain = grain if grain == 1 else grain_of(kind, grain)
            if not kind.is_spell:
                warriors += 1
                cost += kind.cost
                bulk += kind.strength + kind.health
        for slot in range(player.army_size):  # a set position may have any wounds
            grain = math.gcd(grain, player.army[slot].wounds)
    scale.grain = max(grain, 1)
    scale.last_wound = scale.grain * table.rulings.survives_equal_wounds
    scale.blow = _USUAL_BULK / max(bulk / warriors + scale.last_wound, 1.0 * scale.grain)
    price = cost / warriors if cost else max(table.rulings.gold_needed, 1) / _WARRIORS_IN_A_HOARD
    scale.coin = _USUAL_COST / price


@jitable
def full_life(scale: Scale, kind: Kind) -> int:
    """The damage that kills a fresh warrior."""
    return max(kind.health + scale.last_wound, scale.grain)


@jitable
def life_left(table: Table, scale: Scale, warrior: Warrior) -> int:
    """The further damage that kills a warrior."""
    return max(table.kinds[warrior.card].health - warrior.wounds + scale.last_wound, scale.grain)


@jitable
def staying_power(table: Table, scale: Scale, warrior: Warrior) -> int:
    """As `life_left`, with a one-off shield, which stops about as much as that many lives."""
    return life_left(table, scale, warrior) + warrior.extra_shield
