"""The objectives that one warrior might head for, and how near each of its options gets it."""

from dataclasses import dataclass
from typing import Annotated

from taulinor.bots.distances import FAR, Distances, card_steps, row_to, steps_between
from taulinor.bots.learned.ground import goal_size
from taulinor.bots.learned.inputs import (
    ENEMY_HELD,
    FREE,
    GOAL_KINDS,
    GOAL_STATES,
    LEFT_TO_A_FRIEND,
    OptionInputs,
)
from taulinor.bots.learned.notes import HORIZON, Notes, steps_from_home
from taulinor.bots.learned.views import Survey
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
    row: int  # see `row_to`
    group: int  # by kind and state
    size: float
    steps: int  # from where the warrior is
    following: int  # the next goal of its group, or -1
    rival_moves: int  # of the nearest rival


@dataclass(slots=True)
class Goals:
    """One warrior's goals."""

    first: Annotated[list[int], GROUPS]  # goal of each group, or -1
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
        goals.nearest[group], goals.first[group] = FAR, -1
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
            goal, size = goals.goals[count], goal_size(notes.scale, table.hexes[field], kind)
            group = kind * GOAL_STATES + state
            goal.field, goal.group, goal.size, goal.steps = field, group, size, steps
            goals.nearest[group] = min(goals.nearest[group], steps if size > 0 else FAR)
            count += size > 0
    for index in range(count):
        goal = goals.goals[index]
        if goal.steps <= goals.nearest[goal.group] + table.kinds[card].steps + _DETOUR:
            goal.following, goals.first[goal.group] = goals.first[goal.group], index
            goal.row, goal.rival_moves = row_to(table, seat, card, goal.field), HORIZON
            for rival in range(table.player_count):
                if not are_allies(table, seat, rival):
                    moves = survey.seats[rival].moves_to[goal.field]
                    goal.rival_moves = min(goal.rival_moves, moves)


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
    pace, stride = notes.paces[speed], 1.0 / speed
    for group in range(GROUPS):
        least, nearness, first_there, next_move = FAR, 0.0, 0.0, 0.0
        index = goals.first[group]
        while index >= 0:
            goal = goals.goals[index]
            steps = int(distances.steps[goal.row + field])
            least, steps = min(least, steps), min(steps, HORIZON)
            pull, moves = goal.size * pace.nearness[steps] * (steps > 0), pace.moves[steps]
            nearness = max(nearness, pull)
            first_there += pull if moves < goal.rival_moves else 0.0
            next_move += goal.size if moves == 1 else 0.0
            index = goal.following
        if goals.first[group] >= 0:
            seen, kind, state = inputs.goals[group], group // GOAL_STATES, group % GOAL_STATES
            seen.nearness = nearness
            seen.progress = max(min((goals.nearest[group] - least) * stride, 2.0), -1.0)
            if state == FREE:
                inputs.first_there[kind] = min(0.5 * first_there, 3.0)
            if state != ENEMY_HELD:
                inputs.next_move[kind] += 0.5 * next_move
