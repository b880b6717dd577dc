"""How near each seat is to the objectives and to each victory, as inputs."""

from taulinor.bots.distances import Distances, card_steps
from taulinor.bots.learned.ground import goal_size
from taulinor.bots.learned.inputs import (
    GOAL_KINDS,
    GOLD_GOAL,
    HOUSE_GOAL,
    POWER_GOAL,
)
from taulinor.bots.learned.notes import HORIZON, Notes
from taulinor.bots.learned.views import Survey
from taulinor.engine.armies import (
    are_allies,
    is_open_to,
    may_enter,
    power_held,
)
from taulinor.engine.jit.dual import jitable
from taulinor.engine.records import MAX_SEATS, NOBODY, Table
from taulinor.engine.victory import power_needed


@jitable
def describe_approaches(
    table: Table, distances: Distances, notes: Notes, survey: Survey, seat: int
) -> None:
    """How near the seat's warriors, and its next recruit, are to the objectives of others."""
    player, view, own = table.state.players[seat], survey.seats[seat], notes.seats[seat]
    delay = 0 if survey.threats.forces[seat].recruits > 0 else 3
    for slot in range(player.army_size):
        view.warriors[slot].to_power = HORIZON
    for index in range(distances.objective_count):
        field = distances.objectives[index]
        here, owner = table.hexes[field], table.owner_at[field]
        view.moves_to[field] = HORIZON
        if owner != NOBODY and are_allies(table, seat, owner):
            continue
        gold = goal_size(notes.scale, here, GOLD_GOAL)
        house, power = 1.0 * here.house, 1.0 * here.power
        moves = notes.paces[own.steps].moves[min(own.from_home[field], HORIZON)] + delay
        if owner == NOBODY and not may_enter(table, seat, field):
            moves = HORIZON
        for slot in range(player.army_size):
            warrior, seen = player.army[slot], view.warriors[slot]
            pace = notes.paces[table.kinds[warrior.card].steps]
            steps = card_steps(table, distances, seat, warrior.card, warrior.field, field)
            is_goal = (owner != NOBODY) | is_open_to(table, seat, warrior.card, field)
            steps = min(steps, HORIZON) if is_goal else HORIZON
            moves = min(moves, pace.moves[steps])
            seen.to_power = min(seen.to_power, pace.moves[steps] if here.power else HORIZON)
            near = seen.inputs.near_free if owner == NOBODY else seen.inputs.near_enemy_held
            near[GOLD_GOAL] = max(near[GOLD_GOAL], gold * pace.nearness[steps])
            near[HOUSE_GOAL] = max(near[HOUSE_GOAL], house * pace.nearness[steps])
            near[POWER_GOAL] = max(near[POWER_GOAL], power * pace.nearness[steps])
        view.moves_to[field] = min(max(moves, 1), HORIZON)


@jitable
def describe_races(
    table: Table, distances: Distances, notes: Notes, survey: Survey, seat: int
) -> None:
    """Which objectives the seat could get to, and which it would get to first."""
    view = survey.seats[seat]
    for index in range(distances.objective_count):
        field = distances.objectives[index]
        moves = view.moves_to[field]
        if moves == HORIZON:
            continue
        is_first = True
        for other in range(table.player_count):
            rival = survey.seats[other]
            is_first &= MAX_SEATS * (rival.moves_to[field] - moves) + rival.wait >= view.wait
        is_free, nearness = table.owner_at[field] == NOBODY, notes.paces[1].nearness[moves]
        for kind in range(GOAL_KINDS):
            race = view.inputs.races[kind]
            size = 0.5 * goal_size(notes.scale, table.hexes[field], kind)
            race.free = min(race.free + size * nearness * is_free, 4.0)
            race.first_there = min(race.first_there + size * nearness * (is_free & is_first), 4.0)
            race.next_move = min(race.next_move + size * (is_free & (moves == 1)), 4.0)
            race.enemy_held = min(race.enemy_held + size * nearness * (not is_free), 4.0)


@jitable
def describe_claims(table: Table, survey: Survey, seat: int) -> None:
    """What the seat's army holds, how safely, and how near that is to each victory."""
    player, view = table.state.players[seat], survey.seats[seat]
    inputs, held, needed = view.inputs, power_held(table, seat), power_needed(table, seat)
    safe = approaching = warriors = 0
    for ally in range(table.player_count):
        for slot in range(table.state.players[ally].army_size * are_allies(table, seat, ally)):
            warrior = survey.seats[ally].warriors[slot].inputs
            on_power = warrior.field.power > 0
            safe += on_power & (warrior.danger.dies_despite_taunt == 0)
            approaching += (not on_power) & (warrior.near_free[POWER_GOAL] >= 1)
            warriors += 1
    for slot in range(player.army_size):
        warrior = view.warriors[slot].inputs
        field, dies = warrior.field, warrior.danger.dies_despite_taunt
        warrior.near_token = min(held / needed, 1.25)
        warrior.only_foothold = field.power * (held == 1)
        inputs.safe_income = min(inputs.safe_income + field.gold * (1.0 - dies) / 1.5, 3.0)
        inputs.might = min(inputs.might + warrior.might_left / 3, 4.0)
        inputs.might_at_risk = min(inputs.might_at_risk + warrior.might_left * dies / 2, 3.0)
        idle = field.gold + field.house + field.power == 0
        inputs.idle_warriors = min(inputs.idle_warriors + idle / 3, 2.0)
    in_reach = held + min(1.0 * approaching, 2.0 * inputs.races[POWER_GOAL].next_move)
    inputs.power = min(held / needed, 1.0)
    inputs.foothold = held >= 1
    inputs.two_footholds = held >= 2
    inputs.safe_foothold = safe >= 1
    inputs.foothold_in_reach = in_reach >= 1
    inputs.two_from_token = held + 2 >= needed
    inputs.one_from_token = held + 1 >= needed
    inputs.enough_power = held >= needed
    inputs.spare_power = held > needed
    inputs.enough_safe_power = safe >= needed
    inputs.enough_power_in_reach = in_reach >= needed
    inputs.enough_warriors = warriors >= needed
    inputs.token = table.state.token == seat
    inputs.wins_by_power = inputs.token * inputs.enough_power
    inputs.was_rich = player.was_rich
    inputs.claims_gold = inputs.purse.rich * inputs.foothold
    inputs.wins_by_gold = inputs.claims_gold * inputs.was_rich
