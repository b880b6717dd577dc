"""The objectives that one warrior might head for, and how near each of its options gets it."""

from dataclasses import dataclass
from typing import Annotated

from taulinor.bots.distances import FAR, Distances, card_steps, steps_between
from taulinor.bots.learned.inputs import (
    ENEMY_HELD,
    FREE,
    GOAL_KINDS,
    GOAL_STATES,
    LEFT_TO_A_FRIEND,
    OptionInputs,
)
from taulinor.bots.learned.notes import HORIZON, Notes, steps_from_home
from taulinor.bots.learned.survey import Survey, goal_size
from taulinor.engine.armies import are_allies, holds_enemy, is_open_to
from taulinor.engine.jit.dual import jitable
from taulinor.engine.records import FIELD_SLOTS, NOBODY, NOWHERE, Table
from taulinor.rules.parts import MAX_ARMY

GROUPS = GOAL_KINDS * GOAL_STATES
_DETOUR = 2  # steps; a goal that is further behind the nearest of its group is left out


@dataclass(slots=True)
class Goal:
    """One kind of objective on one field."""

    field: int
    kind: int
    group: int  # by kind and state
    size: float
    steps: int  # from where the warrior is
    state: int
    rival_moves: int  # of the nearest rival


@dataclass(slots=True)
class Goals:
    """One warrior's goals."""

    count: int
    nearest: Annotated[list[int], GROUPS]  # steps from where the warrior is
    idle: Annotated[list[int], MAX_ARMY]  # the fields of friends who might take a goal instead
    handicaps: Annotated[list[int], MAX_ARMY]  # steps, for one that has had its move
    goals: Annotated[list[Goal], GOAL_KINDS * FIELD_SLOTS]


@jitable
def list_idle_friends(table: Table, goals: Goals, origin: int, settled: int) -> int:
    """Note the player's other warriors that hold nothing. Returns how many."""
    player, count = table.state.players[table.state.turn], 0
    for slot in range(player.army_size):
        friend = player.army[slot]
        post = table.hexes[friend.field]
        goals.idle[count] = friend.field
        goals.handicaps[count] = (table.kinds[friend.card].steps - 1) * (settled >> slot & 1)
        count += (friend.field != origin) & (post.gold + post.house + post.power == 0)
    return count


@jitable
def list_goals(
    table: Table,
    distances: Distances,
    notes: Notes,
    survey: Survey,
    goals: Goals,
    card: int,
    origin: int,
    settled: int,
) -> None:
    """List the goals of the player's warrior on `origin`; or of a recruit, if that is NOWHERE."""
    seat, count, idle = table.state.turn, 0, list_idle_friends(table, goals, origin, settled)
    for group in range(GROUPS):
        goals.nearest[group] = FAR
    for index in range(distances.objective_count):
        field = distances.objectives[index]
        if origin == NOWHERE:
            steps = steps_from_home(table, distances, notes.seats[seat], seat, card, field)
        else:
            steps = card_steps(table, distances, seat, card, origin, field)
        is_held = holds_enemy(table, seat, field)
        is_open = (table.owner_at[field] == NOBODY) & is_open_to(table, seat, card, field)
        if (steps == FAR) | (not (is_held | is_open | (field == origin))):
            continue
        is_left = False
        for friend in range(idle):
            away = steps_between(table, distances, seat, goals.idle[friend], field)
            is_left |= away + goals.handicaps[friend] < steps
        state = ENEMY_HELD if is_held else LEFT_TO_A_FRIEND if is_left else FREE
        for kind in range(GOAL_KINDS):
            goal, size = goals.goals[count], goal_size(table.hexes[field], kind)
            group = kind * GOAL_STATES + state
            goal.field, goal.kind, goal.state, goal.group = field, kind, state, group
            goal.size, goal.steps = size, steps
            goals.nearest[group] = min(goals.nearest[group], steps if size > 0 else FAR)
            count += size > 0
    goals.count = 0
    for index in range(count):
        goal, kept = goals.goals[index], goals.goals[goals.count]
        goals.count += goal.steps <= goals.nearest[goal.group] + table.kinds[card].steps + _DETOUR
        kept.field, kept.kind, kept.state = goal.field, goal.kind, goal.state
        kept.group, kept.size, kept.rival_moves = goal.group, goal.size, HORIZON
        for rival in range(table.player_count):
            if not are_allies(table, seat, rival):
                kept.rival_moves = min(kept.rival_moves, survey.seats[rival].moves_to[kept.field])


@jitable
def describe_goals(
    table: Table,
    distances: Distances,
    notes: Notes,
    goals: Goals,
    card: int,
    field: int,
    inputs: OptionInputs,
) -> None:
    """How near the goals are from this field."""
    speed = table.kinds[card].steps
    pace, seat, stride = notes.paces[speed], table.state.turn, 1.0 / speed
    for group in range(GROUPS):
        inputs.goals[group].progress = -1.0 * (goals.nearest[group] < FAR)
    for index in range(goals.count):
        goal = goals.goals[index]
        seen = inputs.goals[goal.group]
        steps = card_steps(table, distances, seat, card, field, goal.field)
        seen.progress = max(seen.progress, min((goals.nearest[goal.group] - steps) * stride, 2.0))
        steps = min(steps, HORIZON)
        pull, moves = goal.size * pace.nearness[steps] * (steps > 0), pace.moves[steps]
        seen.nearness = max(seen.nearness, pull)
        is_first = (goal.state == FREE) & (moves < goal.rival_moves)
        inputs.first_there[goal.kind] += 0.5 * pull * is_first
        inputs.next_move[goal.kind] += 0.5 * goal.size * ((goal.state != ENEMY_HELD) & (moves == 1))
    for kind in range(GOAL_KINDS):
        inputs.first_there[kind] = min(inputs.first_there[kind], 3.0)
