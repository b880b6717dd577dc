"""What a bot works out once a game: what each card is worth here, and how far each field lies."""

import math
from dataclasses import dataclass
from typing import Annotated

from taulinor.bots.distances import FAR, Distances, open_steps, steps_between
from taulinor.bots.learned.inputs import CardInputs, SpellInputs, TableInputs
from taulinor.bots.learned.layers import clear, mix
from taulinor.bots.learned.scale import Scale, full_life, measure_scale
from taulinor.engine.armies import are_allies, may_enter
from taulinor.engine.combat import damage_dealt
from taulinor.engine.jit.dual import jitable
from taulinor.engine.records import (
    FIELD_SLOTS,
    MAX_SEATS,
    RELIEF_OFF,
    TERRAIN,
    Kind,
    Table,
)
from taulinor.engine.victory import gold_needed, power_needed
from taulinor.rules.parts import MAX_CARDS, MAX_NUMBER, MAX_STEPS

HORIZON = 63  # steps; anything further off is out of sight
_POWER_BITS = 62  # on a board with more power fields, some share a bit


@dataclass(slots=True)
class Pace:
    """For one speed, by the steps to go: the moves that they take, and how near that is."""

    moves: Annotated[list[int], HORIZON + 1]
    nearness: Annotated[list[float], HORIZON + 1]  # 2 when there, about 1 a move away, then to 0


@dataclass(slots=True)
class SeatNotes:
    """What stays the same for one seat."""

    inputs: TableInputs
    to_power: int  # the moves from its corner to the nearest power field
    # Of a warrior drawn from its deck:
    cheapest: int
    steps: int  # at most
    cost: float  # this and the rest are means
    strength: float
    least_damage: float
    ranged: float
    rated: Annotated[list[int], MAX_CARDS]
    cards: Annotated[list[CardInputs], MAX_CARDS]
    from_home: Annotated[list[int], FIELD_SLOTS]
    to_rival_corner: Annotated[list[int], FIELD_SLOTS]


@dataclass(slots=True)
class Notes:
    """What stays the same all game."""

    scale: Scale
    power_bits: Annotated[list[int], FIELD_SLOTS]  # of each power field, for sets of them
    paces: Annotated[list[Pace], MAX_STEPS + 1]
    spells: Annotated[list[SpellInputs], MAX_CARDS]
    seats: Annotated[list[SeatNotes], MAX_SEATS]


@jitable
def steps_from_home(
    table: Table, distances: Distances, notes: SeatNotes, seat: int, card: int, field: int
) -> int:
    """The steps that a recruit needs from its corner to a field."""
    steps, corner = notes.from_home[field], table.corners[table.seats[seat].corner]
    for index in range(corner.count * table.kinds[card].any_terrain):
        steps = min(steps, open_steps(table, distances, corner.fields[index], field))
    return steps


@jitable
def kills_a_turn(scale: Scale, attacker: Kind, victim: Kind) -> float:
    """How fast one card kills another, with neither helped."""
    damage = damage_dealt(attacker, attacker.strength, victim.shield)
    if damage == 0:
        return 0.0
    return min(attacker.attacks / ((full_life(scale, victim) + damage - 1) // damage), 1.5)


@jitable
def rate_spell(scale: Scale, kind: Kind, inputs: SpellInputs) -> None:
    """Fill in a spell's inputs."""
    inputs.cost = min(kind.cost * scale.coin / 2, 3.0)
    inputs.heal = min(kind.spell.heal * scale.blow / 2, 3.0)
    inputs.strength = min(kind.spell.strength * scale.blow / 2, 3.0)
    inputs.shield = min(kind.spell.shield * scale.blow / 2, 3.0)


@jitable
def rate_card(table: Table, all_notes: Notes, seat: int, card: int) -> None:
    """Fill in the card's inputs, unless that is done."""
    notes, scale = all_notes.seats[seat], all_notes.scale
    if notes.rated[card]:
        return
    notes.rated[card] = True
    kind, inputs = table.kinds[card], notes.cards[card]
    rate_spell(scale, kind, all_notes.spells[card])
    dealt, taken, enemies = 0.0, 0.0, 1e-9
    for rival in range(table.player_count):
        people = table.peoples[table.seats[rival].nation]
        for place in range(0 if are_allies(table, seat, rival) else people.deck_size):
            enemy = table.kinds[people.deck[place]]
            if not enemy.is_spell:
                dealt += kills_a_turn(scale, kind, enemy)
                taken += kills_a_turn(scale, enemy, kind)
                enemies += 1.0
    inputs.cost = min(kind.cost * scale.coin / 3, 3.0)
    inputs.strength = min(kind.strength * scale.blow / 2, 3.0)
    inputs.life = min(full_life(scale, kind) * scale.blow / 3, 3.0)
    inputs.shield = min(kind.shield * scale.blow, 3.0)
    inputs.ranged = kind.ranged
    inputs.extra_steps = kind.steps - 1
    inputs.extra_attacks = kind.attacks - 1
    inputs.extra_multiplier = min(kind.damage_multiplier - 1, 2)
    inputs.least_damage = min(kind.least_damage * scale.blow, 2.0)
    inputs.taunts = kind.taunts
    inputs.gives_shield = kind.gives_shield * min(scale.blow, 1.5)
    inputs.gives_strength = kind.gives_strength * min(scale.blow, 1.5)
    inputs.income = min(kind.income * scale.coin, 3.0)
    inputs.heals = min(kind.heals * scale.blow, 3.0)
    inputs.strikes_back = min(kind.strikes_back * scale.blow, 3.0)
    inputs.ignores_shield = kind.ignores_shield
    inputs.any_terrain = kind.any_terrain and table.seats[seat].barred & TERRAIN != 0
    inputs.punch = 2.0 * dealt / enemies
    inputs.toughness = 0.5 / (0.15 + taken / enemies)
    inputs.might = math.sqrt((inputs.punch + 0.1) * inputs.toughness)


@jitable
def note_deck(table: Table, all_notes: Notes, seat: int) -> None:
    """Rate every card that the seat may field, and describe the mean one of its printed deck."""
    notes, spells = all_notes.seats[seat], 0
    player, people = table.state.players[seat], table.peoples[table.seats[seat].nation]
    for card in range(MAX_CARDS):
        notes.rated[card] = False
    for slot in range(player.army_size):  # a set position may hold cards that the deck lacks
        rate_card(table, all_notes, seat, player.army[slot].card)
    for place in range(player.hand_size):
        rate_card(table, all_notes, seat, player.hand[place])
    notes.cheapest, notes.steps = MAX_NUMBER, 1
    notes.cost = notes.strength = notes.least_damage = notes.ranged = 0.0
    for place in range(people.deck_size):
        spells += table.kinds[people.deck[place]].is_spell
    notes.inputs.spell_share = spells / people.deck_size
    for place in range(people.deck_size):
        card, part = people.deck[place], 1.0 / (people.deck_size - spells)
        kind = table.kinds[card]
        rate_card(table, all_notes, seat, card)
        if kind.is_spell:
            may_cast = not table.seats[seat].never_casts
            mix(notes.inputs.spells, all_notes.spells[card], may_cast / spells)
            continue
        mix(notes.inputs.deck, notes.cards[card], part)
        notes.cheapest = min(notes.cheapest, kind.cost)
        notes.steps = max(notes.steps, kind.steps)
        notes.cost += part * kind.cost
        notes.strength += part * kind.strength
        notes.least_damage += part * kind.least_damage
        notes.ranged += part * kind.ranged


@jitable
def note_distances(table: Table, distances: Distances, notes: SeatNotes, seat: int) -> None:
    """The steps from the seat's corner to each field, and from there to a rival's corner."""
    for field in range(table.field_count):
        notes.from_home[field] = notes.to_rival_corner[field] = FAR
    for other in range(table.player_count):
        corner, rival = table.corners[table.seats[other].corner], not are_allies(table, seat, other)
        for index in range(corner.count):
            start = corner.fields[index]
            for field in range(1, table.field_count):
                if other == seat:
                    steps = steps_between(table, distances, seat, start, field)
                    notes.from_home[field] = min(notes.from_home[field], steps)
                elif rival:
                    steps = steps_between(table, distances, seat, field, start)
                    notes.to_rival_corner[field] = min(notes.to_rival_corner[field], steps)


@jitable
def note_table(table: Table, distances: Distances, all_notes: Notes, seat: int) -> None:
    """Describe the rulings, and what the board offers the seat."""
    notes, coin = all_notes.seats[seat], all_notes.scale.coin
    inputs, rulings, needed = notes.inputs, table.rulings, power_needed(table, seat)
    partner = seat ^ 2 if table.teams else seat
    gold = houses = power = room = 0
    to_power = to_rival = HORIZON
    corner = table.corners[table.seats[seat].corner]
    for index in range(corner.count):
        room += may_enter(table, seat, corner.fields[index])
        to_rival = min(to_rival, notes.to_rival_corner[corner.fields[index]])
    for index in range(distances.objective_count):
        field = distances.objectives[index]
        is_open = may_enter(table, seat, field) and notes.from_home[field] < FAR
        gold += is_open * table.hexes[field].gold
        houses += is_open * table.hexes[field].house
        if is_open and table.hexes[field].power:
            to_power = min(to_power, notes.from_home[field])
        is_open |= table.teams and may_enter(table, partner, field)
        power += is_open * table.hexes[field].power
    notes.to_power = all_notes.paces[notes.steps].moves[to_power]
    inputs.duel = table.player_count == 2
    inputs.teams = table.teams
    inputs.four_sides = table.player_count == 4 and not table.teams
    inputs.never_attacks = table.seats[seat].never_attacks
    inputs.hoard_size = min(gold_needed(table, seat) * coin / 18, 3.0)
    inputs.power_needed = min(needed / 4, 2.0)
    inputs.spare_power = min(max(power - needed, 0) / 2, 2.0)
    inputs.token_possible = min(power, rulings.army_limit * (1 + table.teams)) >= needed
    inputs.army_limit = min(rulings.army_limit / 6, 2.0)
    inputs.relief_gold = min(rulings.relief_gold * coin / (notes.cheapest * coin + 0.5), 2.0)
    inputs.relief_card = rulings.relief_card != RELIEF_OFF
    inputs.open_gold = min(gold * coin / 8, 2.0)
    inputs.open_houses = min(houses / 6, 2.0)
    inputs.cheapest = min(notes.cheapest * coin / 2, 3.0)
    inputs.small_hoard = max(1.5 - gold_needed(table, seat) * coin / 8, 0.0)
    inputs.small_army = max(4 - rulings.army_limit, 0) / 2
    inputs.hand_limit = min(rulings.hand_limit / 5, 2.0)
    inputs.corner_size = min(room / 4, 2.0)
    inputs.to_power = min(notes.to_power / 5, 3.0)
    inputs.to_rival = min(to_rival / 8, 3.0)


@jitable
def take_notes(table: Table, distances: Distances, notes: Notes) -> None:
    """Fill in the notes for the game on the table."""
    measure_scale(table, notes.scale)
    for index in range(distances.power_count):
        notes.power_bits[distances.powers[index]] = 1 << index % _POWER_BITS
    for speed in range(1, MAX_STEPS + 1):
        pace = notes.paces[speed]
        for steps in range(HORIZON + 1):
            pace.moves[steps] = (steps + speed - 1) // speed
            pace.nearness[steps] = 2.0 / (1.0 + 0.75 * pace.moves[steps] + 0.25 * steps / speed)
        pace.moves[HORIZON], pace.nearness[HORIZON] = HORIZON, 0.0
    for seat in range(table.player_count):
        clear(notes.seats[seat].inputs)
        note_deck(table, notes, seat)
        note_distances(table, distances, notes.seats[seat], seat)
        note_table(table, distances, notes, seat)
