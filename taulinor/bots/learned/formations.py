"""Planning several warriors together, although each decides alone.

A warrior that decides early is told what its friends could still do for it. One that decides late
is told what it would do for those that have settled.
"""

from dataclasses import dataclass
from typing import Annotated

from taulinor.bots.distances import Distances, open_steps, row_to
from taulinor.bots.learned.blows import Blows, best_target
from taulinor.bots.learned.ground import goal_size
from taulinor.bots.learned.inputs import GOLD_GOAL, DangerInputs, FormationInputs, OptionInputs
from taulinor.bots.learned.notes import Notes
from taulinor.bots.learned.scale import staying_power
from taulinor.bots.learned.threats import Threats, assess_danger
from taulinor.engine.armies import are_allies, is_open_to
from taulinor.engine.combat import count_auras, damage_dealt, shield_with, strength_with
from taulinor.engine.jit.dual import jitable
from taulinor.engine.records import NOBODY, NOWHERE, Table, Warrior
from taulinor.engine.victory import power_needed
from taulinor.rules.parts import MAX_ARMY


@dataclass(slots=True)
class Friend:
    """A friend that will not move again this turn, as it stands without the actor."""

    field: int
    card: int
    life: int
    shield_givers: int
    might: float
    danger: float  # as `DangerInputs.damage_despite_taunt`
    more_damage: float  # that it would deal with the actor's strength, as a share of a life
    makes_kill: bool


@dataclass(slots=True)
class Follower:
    """A friend that has yet to move. `powers` has a bit for each power field in its reach."""

    card: int
    row: int  # see `row_to`
    reach: int  # the steps to the furthest field that it could end beside
    powers: int
    best_field: int  # the free objective in its reach, or its own, that is worth most
    best: float  # what that is worth, and what the next one is
    second: float


@dataclass(slots=True)
class Formation:
    """The actor's card, and those of its friends that its choice could matter to."""

    card: int
    held: int  # power fields, by friends that have settled
    friend_count: int
    follower_count: int
    friends: Annotated[list[Friend], 2 * MAX_ARMY]
    followers: Annotated[list[Follower], MAX_ARMY]
    danger: DangerInputs  # scratch


@jitable
def danger_to(
    table: Table,
    distances: Distances,
    notes: Notes,
    threats: Threats,
    formation: Formation,
    card: int,
    field: int,
    life: int,
    shield_givers: int,
) -> float:
    """The share of its life that a warrior of the player's side could lose on a field."""
    shield, danger = shield_with(table, card, shield_givers), formation.danger
    assess_danger(
        table, distances, notes, threats, table.state.turn, card, field, life, shield, danger
    )
    return danger.damage_despite_taunt


@jitable
def gain_of_rally(
    table: Table, blows: Blows, card: int, field: int, strength: int, counted: bool
) -> tuple[float, bool]:
    """What one more strength would add to a warrior's blow, as a share of the victim's life, and
    whether that makes the kill. Its blow may be `counted` among those lined up already."""
    target, kind = best_target(table, blows, card, field, strength + 1)[0], table.kinds[card]
    if target == NOWHERE:
        return 0.0, False
    enemy = blows.enemies[target]
    plain = kind.attacks * damage_dealt(kind, strength, enemy.shield)
    gain = kind.attacks * damage_dealt(kind, strength + 1, enemy.shield) - plain
    dealt = max(enemy.lined_up, plain) if counted else enemy.lined_up + plain
    return min(gain / enemy.life, 1.0), dealt < enemy.life <= dealt + gain


@jitable
def worth_of(table: Table, notes: Notes, field: int) -> float:
    """Roughly what it is worth to hold a field."""
    here = table.hexes[field]
    return goal_size(notes.scale, here, GOLD_GOAL) + 0.7 * here.house + 0.5 * here.power


@jitable
def add_follower(
    table: Table,
    distances: Distances,
    notes: Notes,
    formation: Formation,
    warrior: Warrior,
    settled: int,
) -> None:
    """Note a friend that has yet to move, and the objectives that it could end on."""
    seat, follower = table.state.turn, formation.followers[formation.follower_count]
    formation.follower_count += 1
    row, reach = row_to(table, seat, warrior.card, warrior.field), table.kinds[warrior.card].steps
    follower.card, follower.row, follower.reach = warrior.card, row, reach + 1
    follower.powers, follower.best_field, follower.best, follower.second = 0, NOWHERE, 0.0, 0.0
    for index in range(distances.objective_count):
        field = distances.objectives[index]
        if distances.steps[row + field] <= reach and is_open_to(table, seat, warrior.card, field):
            owner = table.owner_at[field]
            if owner == NOBODY or (owner == seat and not settled >> table.slot_at[field] & 1):
                follower.powers |= notes.power_bits[field] * table.hexes[field].power
                worth = worth_of(table, notes, field) * (owner == NOBODY or field == warrior.field)
                follower.second = max(follower.second, min(follower.best, worth))
                if worth > follower.best:
                    follower.best_field, follower.best = field, worth


@jitable
def loss_to_followers(formation: Formation, field: int) -> float:
    """The most that a follower would lose if it could not have this field."""
    loss = 0.0
    for index in range(formation.follower_count):
        follower = formation.followers[index]
        loss = max(loss, (follower.best - follower.second) * (follower.best_field == field))
    return loss


@jitable
def study_formation(
    table: Table,
    distances: Distances,
    notes: Notes,
    threats: Threats,
    blows: Blows,
    formation: Formation,
    card: int,
    origin: int,
    settled: int,
) -> None:
    """Get ready for the options of a warrior that has been lifted off `origin`, or of a recruit."""
    seat, kind = table.state.turn, table.kinds[card]
    formation.card = card
    formation.held = formation.friend_count = formation.follower_count = 0
    for ally in range(table.player_count):
        player = table.state.players[ally]
        for slot in range(player.army_size * are_allies(table, seat, ally)):
            warrior = player.army[slot]
            field = warrior.field
            if field == origin:
                continue
            if ally == seat and not settled >> slot & 1:
                add_follower(table, distances, notes, formation, warrior, settled)
                continue
            formation.held += table.hexes[field].power
            if origin == NOWHERE or open_steps(table, distances, origin, field) > kind.steps + 3:
                continue
            friend = formation.friends[formation.friend_count]
            strength_givers, givers = count_auras(table, seat, field)
            friend.field, friend.card, friend.shield_givers = field, warrior.card, givers
            friend.life = life = staying_power(table, notes.scale, warrior)
            friend.might = notes.seats[ally].cards[warrior.card].might
            friend.danger = danger_to(
                table, distances, notes, threats, formation, warrior.card, field, life, givers
            )
            friend.more_damage, friend.makes_kill = 0.0, False
            strength = strength_with(table, warrior.card, strength_givers)
            gains = strength_with(table, warrior.card, strength_givers + 1) > strength
            if kind.gives_strength and gains and ally == seat:
                friend.more_damage, friend.makes_kill = gain_of_rally(
                    table, blows, warrior.card, field, strength + warrior.extra_strength, True
                )
            formation.friend_count += friend.danger + friend.more_damage > 0


@jitable
def describe_help_to_come(
    table: Table,
    distances: Distances,
    notes: Notes,
    threats: Threats,
    blows: Blows,
    formation: Formation,
    field: int,
    life: int,
    option: OptionInputs,
) -> None:
    """The actor on a field, if its followers left it alone and if they came to its side."""
    seat, card, inputs = table.state.turn, formation.card, option.formation
    followers = rivals = more_strength = more_shields = 0
    for index in range(formation.follower_count):
        follower = formation.followers[index]
        followers += distances.steps[follower.row + field] <= follower.reach
        rivals += distances.steps[follower.row + field] < follower.reach
    inputs.followers, inputs.rivals_for_field = min(followers, 4) * 0.5, min(rivals, 4) * 0.5
    inputs.denied = loss_to_followers(formation, field)
    if not table.seats[seat].has_auras:
        return
    sure_strength, sure_shields = count_auras(table, seat, field)
    for index in range(formation.follower_count):
        follower = formation.followers[index]
        kind = table.kinds[follower.card]
        steps = distances.steps[follower.row + field]
        is_beside, can_come = steps == 1, steps <= follower.reach
        sure_strength -= is_beside & kind.gives_strength
        sure_shields -= is_beside & kind.gives_shield
        more_strength += can_come & kind.gives_strength
        more_shields += can_come & kind.gives_shield
    strength, shield = (
        strength_with(table, card, sure_strength),
        shield_with(table, card, sure_shields),
    )
    all_shields, unit = sure_shields + more_shields, min(notes.scale.blow, 1.5)
    inputs.sure_strength = unit * (strength > table.kinds[card].strength)
    inputs.sure_shield = unit * (shield > table.kinds[card].shield)
    if strength_with(table, card, sure_strength + more_strength) > strength:
        inputs.strength_to_come = unit
        damage, kills = gain_of_rally(table, blows, card, field, strength, False)
        inputs.damage_if_rallied, inputs.kills_if_rallied = damage, kills
    if shield_with(table, card, all_shields) > shield:
        inputs.shield_to_come = unit
        if option.danger.open_sides + option.danger.attackers > 0:
            inputs.danger_if_left = danger_to(
                table, distances, notes, threats, formation, card, field, life, sure_shields
            )
            inputs.danger_if_covered = danger_to(
                table, distances, notes, threats, formation, card, field, life, all_shields
            )
            inputs.dies_if_left = inputs.danger_if_left >= 1
            inputs.dies_if_covered = inputs.danger_if_covered >= 1


@jitable
def describe_help_given(
    table: Table,
    distances: Distances,
    notes: Notes,
    threats: Threats,
    formation: Formation,
    field: int,
    victim: int,
    option: OptionInputs,
) -> None:
    """What the actor would do for its settled friends from a field, where it kills the enemy on
    `victim` unless that is NOWHERE."""
    kind, inputs = table.kinds[formation.card], option.formation
    threats.guards[threats.guard_count] = field
    threats.guard_count += kind.taunts
    table.owner_at[field] = table.state.turn
    for index in range(formation.friend_count):
        friend = formation.friends[index]
        steps = open_steps(table, distances, field, friend.field)
        if steps == 1:
            inputs.lends_damage += friend.more_damage
            inputs.lends_kills += friend.makes_kill
        if friend.danger > 0 and (steps <= 1 + kind.taunts or victim != NOWHERE):
            givers = friend.shield_givers + (kind.gives_shield and steps == 1)
            card, life = friend.card, friend.life
            danger = danger_to(
                table, distances, notes, threats, formation, card, friend.field, life, givers
            )
            is_saved = danger < 1 <= friend.danger
            inputs.spares_friends += min(friend.danger, 1.25) - min(danger, 1.25)
            inputs.saves_friends = min(inputs.saves_friends + is_saved * friend.might, 3.0)
            inputs.saves_holder += is_saved & table.hexes[friend.field].power
    table.owner_at[field] = NOBODY
    threats.guard_count -= kind.taunts


@jitable
def count_bits(bits: int) -> int:
    """The number of ones."""
    count = 0
    while bits != 0:
        bits &= bits - 1
        count += 1
    return count


@jitable
def describe_power_in_reach(
    table: Table, notes: Notes, formation: Formation, field: int, inputs: FormationInputs
) -> None:
    """The power fields that the side could hold once the followers have moved too. It is an upper
    bound, since any one assignment would depend on the order of the fields."""
    taken = notes.power_bits[field] if table.hexes[field].power else 0
    anywhere = forced = choosers = 0
    for index in range(formation.follower_count):
        powers = formation.followers[index].powers & ~taken
        has_choice = powers & (powers - 1) != 0
        anywhere |= powers
        forced |= 0 if has_choice else powers
        choosers += has_choice
    held = formation.held + table.hexes[field].power
    held += min(count_bits(anywhere), count_bits(forced) + choosers)
    inputs.power_in_reach = min(held / power_needed(table, table.state.turn), 1.25)
    inputs.token_in_reach = held >= power_needed(table, table.state.turn)
