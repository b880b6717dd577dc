"""The blows that this turn could deal: what is lined up on each enemy, and whom to strike."""

from dataclasses import dataclass
from typing import Annotated

from taulinor.bots.distances import Distances, card_steps, open_steps
from taulinor.bots.learned.ground import goal_size
from taulinor.bots.learned.inputs import GOLD_GOAL, TargetInputs
from taulinor.bots.learned.notes import Notes
from taulinor.bots.learned.scale import staying_power
from taulinor.bots.learned.views import Survey
from taulinor.engine.armies import are_allies, power_held, warrior_at
from taulinor.engine.attack import find_targets
from taulinor.engine.combat import damage_dealt, shield_at, strength_of
from taulinor.engine.jit.dual import jitable
from taulinor.engine.records import FIELD_SLOTS, MAX_SEATS, NOWHERE, Table, Warrior
from taulinor.engine.victory import power_needed


@dataclass(slots=True)
class Enemy:
    """An enemy warrior, and the damage that the actor's friends have in store for it."""

    life: int
    shield: int
    worth: float  # roughly; it only picks the target that the network is shown
    lined_up: int  # by those that have moved, and have no better target
    possible: int  # by any of them
    standing: int  # by those that need not move for it
    idle: int  # by those, and by any that hold no objective


@dataclass(slots=True)
class Blows:
    """What the rest of the army can do, while one warrior decides."""

    doomed: int
    power_left: Annotated[list[int], MAX_SEATS]  # to each rival, once the doomed are dead
    is_striking: Annotated[list[int], FIELD_SLOTS]  # by friend's field
    enemies: Annotated[list[Enemy], FIELD_SLOTS]  # by field


@jitable
def list_enemies(table: Table, notes: Notes, survey: Survey, blows: Blows) -> None:
    """Size up every enemy, with nothing lined up on it yet."""
    blows.doomed = 0
    for rival in range(table.player_count):
        if are_allies(table, table.state.turn, rival):
            continue
        player, view = table.state.players[rival], survey.seats[rival]
        held = blows.power_left[rival] = power_held(table, rival)
        alarm = 6.0 * (held >= power_needed(table, rival)) + view.inputs.one_from_token
        alarm += (6.0 * view.inputs.purse.rich + 2.0 * view.inputs.purse.near_hoard) / max(held, 1)
        survey.threats.forces[rival].doomed = 0
        for slot in range(player.army_size):
            warrior = player.army[slot]
            enemy, here = blows.enemies[warrior.field], table.hexes[warrior.field]
            enemy.life = staying_power(table, notes.scale, warrior)
            enemy.shield = shield_at(table, rival, warrior.card, warrior.field)
            enemy.lined_up = enemy.possible = enemy.standing = enemy.idle = 0
            enemy.worth = 1.0 + notes.seats[rival].cards[warrior.card].punch + alarm * here.power
            enemy.worth += 0.3 * (here.gold * notes.scale.coin + here.house)
            enemy.worth += 1e-4 * view.wait + 1e-6 * slot  # so that no direction wins a tie


@jitable
def best_target(
    table: Table, blows: Blows, card: int, field: int, strength: int
) -> tuple[int, int]:
    """The likeliest target from a field, or NOWHERE, and the number that are worth a blow."""
    kind, seat = table.kinds[card], table.state.turn
    best, best_appeal, choices = NOWHERE, 0.0, 0
    for index in range(
        0 if table.seats[seat].never_attacks else find_targets(table, seat, card, field)
    ):
        enemy = blows.enemies[table.targets[index]]
        damage = kind.attacks * damage_dealt(kind, strength, enemy.shield)
        if damage > 0 and enemy.lined_up < enemy.life:
            kills = 2.0 * (enemy.lined_up + damage >= enemy.life) + (
                enemy.possible + damage >= enemy.life
            )
            appeal = enemy.worth * (kills + min(damage / enemy.life, 1.0))
            choices += 1
            if appeal > best_appeal:
                best, best_appeal = table.targets[index], appeal
    return best, choices


@jitable
def could_strike(table: Table, distances: Distances, warrior: Warrior, target: int) -> bool:
    """Whether a warrior of the player could move to where it would have the target in range."""
    kind, seat, there = table.kinds[warrior.card], table.state.turn, table.hexes[target]
    if open_steps(table, distances, warrior.field, target) > kind.steps + 1 + kind.ranged:
        return False
    for index in range(12 if kind.ranged else 6):
        spot = there.beside[index] if index < 6 else there.beyond[index - 6]
        is_free = spot == warrior.field or table.owner_at[spot] < 0
        steps = card_steps(table, distances, seat, warrior.card, spot, warrior.field)
        if is_free and steps <= kind.steps:
            return True
    return False


@jitable
def add_possible_blows(
    table: Table, distances: Distances, blows: Blows, friend: Warrior, has_settled: bool
) -> None:
    """Count a friend's damage towards every enemy that it can, or could, get at."""
    seat, kind = table.state.turn, table.kinds[friend.card]
    strength, attacks = strength_of(table, friend.field), kind.attacks - friend.attacks_made
    here = table.hexes[friend.field]
    is_idle = not has_settled and here.gold + here.house + here.power == 0
    for index in range(find_targets(table, seat, friend.card, friend.field)):
        enemy = blows.enemies[table.targets[index]]
        damage = attacks * damage_dealt(kind, strength, enemy.shield)
        enemy.standing += damage
        enemy.possible += damage * has_settled
        enemy.idle += damage * (not is_idle)
    for rival in range(0 if has_settled else table.player_count):
        player = table.state.players[rival]
        for slot in range(0 if are_allies(table, seat, rival) else player.army_size):
            if could_strike(table, distances, friend, player.army[slot].field):
                enemy = blows.enemies[player.army[slot].field]
                damage = attacks * damage_dealt(kind, strength, enemy.shield)
                enemy.possible += damage
                enemy.idle += damage * is_idle


@jitable
def line_up_blow(table: Table, survey: Survey, blows: Blows, friend: Warrior) -> None:
    """Aim a friend that has settled at its likeliest target."""
    kind = table.kinds[friend.card]
    strength = strength_of(table, friend.field)
    target = best_target(table, blows, friend.card, friend.field, strength)[0]
    if target == NOWHERE:
        return
    enemy, owner = blows.enemies[target], table.owner_at[target]
    blows.is_striking[friend.field] = True
    enemy.lined_up += kind.attacks * damage_dealt(kind, strength, enemy.shield)
    if enemy.lined_up >= enemy.life:
        blows.doomed += 1
        survey.threats.forces[owner].doomed |= 1 << table.slot_at[target]
        for rival in range(table.player_count):
            blows.power_left[rival] -= table.hexes[target].power & are_allies(table, owner, rival)


@jitable
def describe_target(
    table: Table,
    notes: Notes,
    survey: Survey,
    blows: Blows,
    target: int,
    damage: int,
    inputs: TargetInputs,
) -> None:
    """The enemy on the field `target`, if it were dealt so much damage."""
    enemy, there, owner = blows.enemies[target], table.hexes[target], table.owner_at[target]
    card = warrior_at(table, target).card
    kind, purse = table.kinds[card], survey.seats[owner].inputs.purse
    held, needed = blows.power_left[owner], power_needed(table, owner)
    near_hoard, rich = purse.near_hoard, purse.rich
    if table.teams:
        partner = survey.seats[owner ^ 2].inputs.purse
        near_hoard, rich = max(near_hoard, partner.near_hoard), max(rich, partner.rich)
    inputs.damage = min(damage / enemy.life, 1.0)
    inputs.kills_alone = damage >= enemy.life
    inputs.completes_kill = enemy.lined_up + damage >= enemy.life
    inputs.kill_with_help = enemy.possible + damage >= enemy.life
    inputs.kill_with_standing_help = enemy.standing + damage >= enemy.life
    inputs.kill_with_idle_help = enemy.idle + damage >= enemy.life
    inputs.dies_anyway = enemy.possible >= enemy.life
    inputs.lined_up = enemy.lined_up / enemy.life
    inputs.might = notes.seats[owner].cards[card].might
    inputs.ranged = kind.ranged
    inputs.supports = kind.gives_shield or kind.gives_strength or kind.heals > 0
    inputs.earns = min(kind.income * notes.scale.coin, 2.0)
    inputs.extra_shield = min(warrior_at(table, target).extra_shield * notes.scale.blow / 2, 2.0)
    inputs.taunts = kind.taunts
    inputs.on_gold = goal_size(notes.scale, there, GOLD_GOAL)
    inputs.on_house = there.house
    inputs.on_power = there.power
    inputs.stops_token = there.power and held >= needed
    inputs.delays_token = there.power and held + 1 == needed
    inputs.stops_hoard = there.power * rich / max(held, 1)
    inputs.delays_hoard = there.power * near_hoard / max(held, 1)
