"""A field as inputs: what it holds, where it lies, and who stands around it."""

from dataclasses import dataclass
from typing import Annotated

from taulinor.bots.distances import Distances, open_steps
from taulinor.bots.learned.inputs import (
    GOLD_GOAL,
    HOUSE_GOAL,
    FieldInputs,
)
from taulinor.bots.learned.notes import HORIZON, Notes
from taulinor.bots.learned.scale import Scale, full_life
from taulinor.engine.armies import (
    are_allies,
    holds_friend,
    warrior_at,
)
from taulinor.engine.jit.dual import jitable
from taulinor.engine.records import MAX_SEATS, Hex, Kind, Table
from taulinor.rules.parts import MAX_ARMY

_MIGHT_REACH = 5  # steps, at which a warrior no longer counts as near


@dataclass(slots=True)
class Body:
    """Where a warrior stands, and its card's might."""

    field: int
    might: float


@dataclass(slots=True)
class Crowd:
    """All the warriors, from one seat's point of view. Flat lists are quick to go through."""

    enemy_count: int
    friend_count: int
    enemies: Annotated[list[Body], (MAX_SEATS - 1) * MAX_ARMY]
    friends: Annotated[list[Body], 2 * MAX_ARMY]


@jitable
def goal_size(scale: Scale, here: Hex, kind: int) -> float:
    """How much of one kind of objective a field holds."""
    if kind == GOLD_GOAL:
        gold = here.gold * scale.coin
        return min(0.5 * gold, 1.5 + 0.125 * gold, 3.0)
    return 1.0 * (here.house if kind == HOUSE_GOAL else here.power)


@jitable
def list_crowd(table: Table, notes: Notes, crowd: Crowd, seat: int, without: int) -> None:
    """List every warrior as the seat sees it, but for the one on the field `without`."""
    enemies = friends = 0
    for other in range(table.player_count):
        player, allied = table.state.players[other], are_allies(table, seat, other)
        for slot in range(player.army_size):
            warrior = player.army[slot]
            body = crowd.friends[friends] if allied else crowd.enemies[enemies]
            body.field, body.might = warrior.field, notes.seats[other].cards[warrior.card].might
            friends += allied & (warrior.field != without)
            enemies += not allied
    crowd.enemy_count, crowd.friend_count = enemies, friends


@jitable
def describe_field(
    table: Table,
    distances: Distances,
    all_notes: Notes,
    crowd: Crowd,
    seat: int,
    field: int,
    inputs: FieldInputs,
) -> None:
    """A field, for a warrior of the seat that is not in the crowd or stands on that very field.
    Cooperation is left out."""
    here, notes = table.hexes[field], all_notes.seats[seat]
    enemy = friend = HORIZON
    enemy_might = friendly_might = 0.0
    enemies_close = friends_beside = friends_close = 0
    for index in range(crowd.enemy_count):
        steps = open_steps(table, distances, crowd.enemies[index].field, field)
        enemy = min(enemy, steps)
        enemies_close += steps <= 3
        enemy_might += crowd.enemies[index].might * max(_MIGHT_REACH - steps, 0)
    for index in range(crowd.friend_count):
        steps = open_steps(table, distances, crowd.friends[index].field, field)
        steps = steps if steps > 0 else HORIZON
        friend = min(friend, steps)
        friends_beside += steps == 1
        friends_close += steps <= 2
        friendly_might += crowd.friends[index].might * max(_MIGHT_REACH - steps, 0)
    inputs.gold = goal_size(all_notes.scale, here, GOLD_GOAL)
    inputs.any_gold = here.gold > 0
    inputs.house = here.house
    inputs.power = here.power
    inputs.own_corner = here.corner == table.seats[seat].corner
    inputs.rival_corner = notes.to_rival_corner[field] == 0
    inputs.from_home = min(notes.from_home[field], 12) * 0.2
    inputs.near_rival_corner = 3.0 / (2 + notes.to_rival_corner[field])
    inputs.near_enemy = 4.0 / (2 + enemy)
    inputs.enemies_close = min(enemies_close, 6) * 0.5
    inputs.near_friend = 3.0 / (2 + friend)
    inputs.friends_beside = friends_beside * 0.5
    inputs.friends_close = min(friends_close, 6) * 0.5
    inputs.enemy_might = min(enemy_might * 0.15, 3.0)
    inputs.friendly_might = min(friendly_might * 0.15, 3.0)


@jitable
def describe_healing(
    table: Table, scale: Scale, seat: int, kind: Kind, field: int, life: int, inputs: FieldInputs
) -> None:
    """The healing that a warrior with so much life left would get and give on a field."""
    if not table.seats[seat].has_healers:
        return
    gets = gives = 0
    for direction in range(6):
        beside = table.hexes[field].beside[direction]
        if holds_friend(table, seat, beside):
            friend = warrior_at(table, beside)
            gets += table.kinds[friend.card].heals
            gives += min(kind.heals, friend.wounds)
    inputs.healers_beside = min(gets * scale.blow, 2.0)
    inputs.healed = min(min(gets, max(full_life(scale, kind) - life, 0)) / life, 2.0)
    inputs.healing = min(gives * scale.blow, 3.0)
