"""Who could strike whom in their next turn. A set of one seat's warriors is a bit for each slot."""

from dataclasses import dataclass
from typing import Annotated

from taulinor.bots.distances import Distances, open_steps
from taulinor.bots.learned.inputs import DangerInputs
from taulinor.bots.learned.notes import Notes
from taulinor.bots.learned.scale import Scale, staying_power
from taulinor.engine.armies import are_allies, barred_ground, holds_friend, seat_bit
from taulinor.engine.combat import damage_dealt, strength_of
from taulinor.engine.jit.dual import jitable
from taulinor.engine.records import FIELD_SLOTS, MAX_DESTINATIONS, MAX_SEATS, NOBODY, Table
from taulinor.rules.parts import MAX_ARMY


@dataclass(slots=True)
class Force:
    """What one seat could bring to bear."""

    close_fighters: int  # the warriors that can hit a neighbour
    shooters: int
    may_rally: int  # those that a friend nearby could give strength to, and does not yet
    doomed: int  # those that this turn's attacks are lined up to kill
    recruits: float
    attackers: int  # those that threaten the field last assessed
    strength: Annotated[list[int], MAX_ARMY]
    life: Annotated[list[int], MAX_ARMY]
    freedom: Annotated[list[int], MAX_ARMY]  # the fields that it can move to
    reach: Annotated[list[int], FIELD_SLOTS]  # the warriors that could end their move there


@dataclass(slots=True)
class Threats:
    """Every seat's force."""

    forces: Annotated[list[Force], MAX_SEATS]
    guard_count: int
    guards: Annotated[list[int], 2 * MAX_ARMY]  # the fields of the threatened side's taunters
    queue: Annotated[list[int], MAX_DESTINATIONS + 2]


@jitable
def map_force(table: Table, scale: Scale, threats: Threats, seat: int, blockers: int) -> None:
    """Find where the seat's warriors can go, if only the seats in `blockers` stand in their way."""
    force, player, queue = threats.forces[seat], table.state.players[seat], threats.queue
    reach = force.reach
    for field in range(table.field_count):
        reach[field] = 0
    force.close_fighters = force.shooters = force.doomed = 0
    for slot in range(player.army_size):
        warrior, bit = player.army[slot], 1 << slot
        kind, barred = table.kinds[warrior.card], barred_ground(table, seat, warrior.card)
        force.strength[slot] = strength_of(table, warrior.field)
        force.life[slot] = staying_power(table, scale, warrior)
        if not table.seats[seat].never_attacks:
            force.shooters |= bit * kind.ranged
            force.close_fighters |= bit * (table.rulings.ranged_adjacent or not kind.ranged)
        queue[0] = warrior.field
        reach[warrior.field] |= bit
        explored, count = 0, 1
        for _ in range(kind.steps):
            reached = count
            for index in range(explored, reached):
                beside = table.hexes[queue[index]].beside
                for direction in range(6):
                    step = beside[direction]
                    is_new = (reach[step] & bit == 0) & (table.hexes[step].ground & barred == 0)
                    is_new &= blockers & seat_bit(table.owner_at[step]) == 0
                    reach[step] |= bit * is_new
                    queue[count] = step
                    count += is_new
            explored = reached
        force.freedom[slot] = count - 1


@jitable
def find_rallies(table: Table, distances: Distances, force: Force, seat: int) -> None:
    """Fill in `force.may_rally`."""
    player = table.state.players[seat]
    force.may_rally = 0
    for giver in range(player.army_size * table.seats[seat].has_auras):
        for slot in range(player.army_size * table.kinds[player.army[giver].card].gives_strength):
            warrior = player.army[slot]
            steps = open_steps(table, distances, warrior.field, player.army[giver].field)
            is_plain = force.strength[slot] == table.kinds[warrior.card].strength
            force.may_rally |= (is_plain and 0 < steps <= 3) << slot


@jitable
def list_guards(table: Table, threats: Threats, seat: int, without: int) -> None:
    """Note where the taunters of the seat's side stand, but for one on the field `without`. Call
    it before assessing that side's warriors."""
    threats.guard_count = 0
    for ally in range(table.player_count):
        player = table.state.players[ally]
        for slot in range(player.army_size if are_allies(table, seat, ally) else 0):
            if table.kinds[player.army[slot].card].taunts:
                threats.guards[threats.guard_count] = player.army[slot].field
                threats.guard_count += player.army[slot].field != without


@jitable
def untaunted(table: Table, distances: Distances, threats: Threats, force: Force, spot: int) -> int:
    """The warriors that Taunt would leave free to choose their target from this spot."""
    free = -1
    for index in range(threats.guard_count):
        steps = open_steps(table, distances, spot, threats.guards[index])
        free &= ~(force.close_fighters * (steps == 1) | force.shooters * (steps == 2))
    return free


@jitable
def find_attackers(
    table: Table, distances: Distances, threats: Threats, force: Force, seat: int, field: int
) -> tuple[int, int]:
    """Set `force.attackers` for a warrior of the seat on the field. Returns those of them that
    Taunt cannot stop, and the number of neighbouring fields that they could strike from."""
    here = table.hexes[field]
    attackers = despite_taunt = spots = 0
    for direction in range(6):
        beside, beyond = here.beside[direction], here.beyond[direction]
        close = force.reach[beside] & force.close_fighters
        far = force.reach[beyond] & force.shooters
        if close | far != 0:
            close *= not holds_friend(table, seat, beside)
            far *= not holds_friend(table, seat, beyond)
            far *= not table.rulings.ranged_blocked or table.owner_at[beside] == NOBODY
            attackers |= close | far
            spots += close != 0
            despite_taunt |= close & untaunted(table, distances, threats, force, beside)
            despite_taunt |= far & untaunted(table, distances, threats, force, beyond)
    force.attackers = attackers & ~force.doomed
    return despite_taunt, spots


@jitable
def assess_danger(
    table: Table,
    distances: Distances,
    notes: Notes,
    threats: Threats,
    seat: int,
    card: int,
    field: int,
    life: int,
    shield: int,
    inputs: DangerInputs,
) -> None:
    """Describe the danger to a warrior of the seat, and leave its `attackers` in each force."""
    own = table.kinds[card]
    attackers = damage = despite_taunt = hardest = sides = if_rallied = 0
    by_recruits = weakest = 0.0
    for rival in range(table.player_count):
        force = threats.forces[rival]
        force.attackers = 0
        if are_allies(table, seat, rival):
            continue
        free, spots = find_attackers(table, distances, threats, force, seat, field)
        sides = max(sides, spots)
        army = table.state.players[rival].army
        slot = 0
        while force.attackers >> slot != 0:
            if force.attackers >> slot & 1:
                kind = table.kinds[army[slot].card]
                spots -= not kind.ranged
                if kind.ranged or spots >= 0:
                    blow = kind.attacks * damage_dealt(kind, force.strength[slot], shield)
                    attackers += blow > 0
                    damage += blow
                    despite_taunt += blow * (own.taunts | (free >> slot & 1))
                    rallied = force.strength[slot] + (force.may_rally >> slot & 1)
                    if_rallied += kind.attacks * damage_dealt(kind, rallied, shield)
                    hardest = max(hardest, blow)
                    answer = damage_dealt(own, own.strength, kind.shield)
                    weakest = max(weakest, answer / force.life[slot])
            slot += 1
        deck = notes.seats[rival]
        gap = deck.from_home[field] - deck.steps
        if gap <= 2:
            in_range = force.recruits * (1.0 if gap <= 1 else deck.ranged)
            by_recruits += min(in_range, 2.0) * max(deck.strength - shield, deck.least_damage)
    inputs.attackers = min(attackers, 4) / 2
    inputs.damage = min(damage / life, 2.0)
    inputs.dies = damage >= life
    inputs.dies_of_one_blow = hardest >= life
    inputs.damage_despite_taunt = min(despite_taunt / life, 2.0)
    inputs.dies_despite_taunt = despite_taunt >= life
    inputs.damage_by_recruits = min(by_recruits / life, 2.0)
    inputs.dies_with_recruits = damage + by_recruits >= life
    inputs.dies_if_rallied = damage < life <= if_rallied
    inputs.open_sides = sides / 3
    inputs.weakest_attacker = min(weakest, 1.0)
