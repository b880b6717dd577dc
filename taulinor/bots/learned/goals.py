"""The objectives that one warrior might head for, and how near each of its options gets it."""

from dataclasses import dataclass
from typing import Annotated

from taulinor.bots.distances import FAR, Distances, steps_between
from taulinor.bots.learned.inputs import (
    ENEMY_HELD,
    FREE,
    GOAL_KINDS,
    GOAL_STATES,
    LEFT_TO_A_FRIEND,
    OptionInputs,
)
from taulinor.bots.learned.notes import HORIZON, Notes
from taulinor.bots.learned.survey import Survey, goal_size
from taulinor.engine.armies import are_allies, holds_enemy, may_enter
from taulinor.engine.jit.dual import jitable
from taulinor.engine.records import FIELD_SLOTS, NOBODY, NOWHERE, Table

GROUPS = GOAL_KINDS * GOAL_STATES
_DETOUR = 3  # steps; a goal that is further behind the nearest of its group is left out


@dataclass(slots=True)
class Goal:
    """One kind of objective on one field."""

    field: int
    kind: int
    group: int  # by kind and state
    size: float
    steps: int  # from where the warrior is
    rival_moves: int


@dataclass(slots=True)
class Goals:
    """One warrior's goals."""

    count: int
    nearest: Annotated[list[int], GROUPS]  # steps from where the warrior is
    nearest_after: Annotated[list[int], GROUPS]
    goals: Annotated[list[Goal], GOAL_KINDS * FIELD_SLOTS]


@jitable
def friend_is_nearer(
    table: Table, distances: Distances, origin: int, settled: int, goal: int, steps: int
) -> bool:
    """Whether another warrior of the player, which holds nothing, would get there sooner."""
    seat = table.state.turn
    player = table.state.players[seat]
    for slot in range(player.army_size):
        friend = player.army[slot]
        post = table.hexes[friend.field]
        if friend.field != origin and post.gold + post.house + post.power == 0:
            head_start = table.kinds[friend.card].steps * (settled >> slot & 1)
            if steps_between(table, distances, seat, friend.field, goal) + head_start < steps + (
                head_start > 0
            ):
                return True
    return False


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
    seat, count = table.state.turn, 0
    for group in range(GROUPS):
        goals.nearest[group] = FAR
    for index in range(distances.objective_count):
        field = distances.objectives[index]
        if origin == NOWHERE:
            steps = notes.seats[seat].from_home[field]
        else:
            steps = steps_between(table, distances, seat, origin, field)
        if steps == FAR:
            continue
        if holds_enemy(table, seat, field):
            state = ENEMY_HELD
        elif field == origin or (table.owner_at[field] == NOBODY and may_enter(table, seat, field)):
            taken = friend_is_nearer(table, distances, origin, settled, field, steps)
            state = LEFT_TO_A_FRIEND if taken else FREE
        else:
            continue
        rival_moves = HORIZON
        for rival in range(table.player_count):
            if not are_allies(table, seat, rival):
                rival_moves = min(rival_moves, survey.seats[rival].moves_to[field])
        for kind in range(GOAL_KINDS):
            size = goal_size(table.hexes[field], kind)
            if size > 0:
                goal = goals.goals[count]
                goal.field, goal.kind, goal.group = field, kind, kind * GOAL_STATES + state
                goal.size, goal.steps, goal.rival_moves = size, steps, rival_moves
                goals.nearest[goal.group] = min(goals.nearest[goal.group], steps)
                count += 1
    goals.count = 0
    for index in range(count):
        goal = goals.goals[index]
        if goal.steps <= goals.nearest[goal.group] + table.kinds[card].steps + _DETOUR:
            kept = goals.goals[goals.count]
            kept.field, kept.kind, kept.group = goal.field, goal.kind, goal.group
            kept.size, kept.rival_moves = goal.size, goal.rival_moves
            goals.count += 1


@jitable
def describe_goals(
    table: Table,
    distances: Distances,
    notes: Notes,
    goals: Goals,
    speed: int,
    field: int,
    inputs: OptionInputs,
) -> None:
    """How near the goals are from this field."""
    pace = notes.paces[speed]
    for group in range(GROUPS):
        goals.nearest_after[group] = goals.nearest[group] + speed
    for index in range(goals.count):
        goal = goals.goals[index]
        steps = steps_between(table, distances, table.state.turn, field, goal.field)
        goals.nearest_after[goal.group] = min(goals.nearest_after[goal.group], steps)
        steps = min(steps, HORIZON)
        pull, moves = goal.size * pace.nearness[steps] * (steps > 0), pace.moves[steps]
        state = goal.group - goal.kind * GOAL_STATES
        inputs.goals[goal.group].nearness = max(inputs.goals[goal.group].nearness, pull)
        is_first = (state == FREE) & (moves < goal.rival_moves)
        inputs.first_there[goal.kind] = min(
            inputs.first_there[goal.kind] + 0.5 * pull * is_first, 3.0
        )
        inputs.next_move[goal.kind] += 0.5 * goal.size * ((state != ENEMY_HELD) & (moves == 1))
    for group in range(GROUPS):
        gain = (goals.nearest[group] - goals.nearest_after[group]) / speed
        inputs.goals[group].progress = gain * (goals.nearest[group] < FAR)
