"""A guess at each side's chance of winning, from what lies open on the table.

Each seat's features are weighed and summed by side. `tuning/judgement.py` fits the weights.
"""

from dataclasses import dataclass
from typing import Annotated

from taulinor.bots.distances import FAR, Distances, steps_between
from taulinor.engine.armies import are_allies, gold_income, houses_held, may_enter, power_held
from taulinor.engine.combat import damage_dealt, wounds_to_kill
from taulinor.engine.jit.dual import jitable
from taulinor.engine.records import MAX_SEATS, PLAYING, UNFINISHED, Table
from taulinor.engine.victory import power_needed

FEATURE_NAMES = (
    *("warriors", "no_warriors", "army_cost", "life", "punch", "shooters", "speed"),
    *("gold", "hoard", "income", "has_income", "houses", "hand", "affordable", "cards_left"),
    *("power", "near_token", "enough_power", "token", "hoard_in_sight", "rich", "gold_claim"),
    *("gold_prospects", "house_prospects", "power_prospects"),
)
FEATURES = len(FEATURE_NAMES)
WARRIORS, NO_WARRIORS, ARMY_COST, LIFE, PUNCH, SHOOTERS, SPEED = range(7)
GOLD, HOARD, INCOME, HAS_INCOME, HOUSES, HAND, AFFORDABLE, CARDS_LEFT = range(7, 15)
POWER, NEAR_TOKEN, ENOUGH_POWER, TOKEN, HOARD_IN_SIGHT, RICH, GOLD_CLAIM = range(15, 22)
GOLD_PROSPECTS, HOUSE_PROSPECTS, POWER_PROSPECTS = range(22, FEATURES)


@dataclass(slots=True)
class Judge:
    """Weights for the player in turn, who has just had income, and for those who wait."""

    in_turn: Annotated[list[float], FEATURES]
    waiting: Annotated[list[float], FEATURES]
    features: Annotated[list[float], FEATURES]
    scores: Annotated[list[float], MAX_SEATS]  # by side


@jitable
def side_count(table: Table) -> int:
    """How many sides compete."""
    return 2 if table.teams else table.player_count


@jitable
def describe_army(table: Table, judge: Judge, seat: int) -> None:
    """The army's size, and how well it would fight the enemies that it faces."""
    features, player = judge.features, table.state.players[seat]
    features[WARRIORS] = player.army_size
    features[NO_WARRIORS] = player.army_size == 0
    for slot in range(player.army_size):
        warrior = player.army[slot]
        kind = table.kinds[warrior.card]
        features[ARMY_COST] += kind.cost
        features[LIFE] += min(wounds_to_kill(table, warrior), 6)
        features[SHOOTERS] += kind.ranged
        features[SPEED] += kind.steps - 1
        punch, enemies = 0.5, 1.0
        for other in range(table.player_count):
            rival = table.state.players[other]
            for index in range(0 if are_allies(table, seat, other) else rival.army_size):
                enemy = rival.army[index]
                damage = damage_dealt(kind, kind.strength, table.kinds[enemy.card].shield)
                punch += min(kind.attacks * damage / wounds_to_kill(table, enemy), 1.0)
                enemies += 1.0
        features[PUNCH] += punch / enemies


@jitable
def describe_means(table: Table, judge: Judge, seat: int) -> None:
    """Gold, cards, and progress towards the two victories."""
    features, player = judge.features, table.state.players[seat]
    goal, income = table.rulings.gold_needed, gold_income(table, seat)
    hoard = min((player.gold + 0.1) / (goal + 0.1), 1.0)
    features[GOLD] = min(player.gold, 10)
    features[HOARD] = hoard * hoard
    features[INCOME] = min(income, 10)
    features[HAS_INCOME] = income > 0
    features[HOUSES] = min(houses_held(table, seat), player.deck_size, 2)
    features[HAND] = min(player.hand_size, 5)
    features[AFFORDABLE] = min(player.hand_size, (player.gold + income) / 2.5, 4.0)
    features[CARDS_LEFT] = min(player.hand_size + player.deck_size, 6)

    held, needed = power_held(table, seat), power_needed(table)
    share = min(held / needed, 1.0)
    turns = max(goal - player.gold, 0) / (income + 0.1)
    features[POWER] = share
    features[NEAR_TOKEN] = share * share * share
    features[ENOUGH_POWER] = held >= needed
    features[TOKEN] = held >= needed and table.state.token == seat
    features[HOARD_IN_SIGHT] = min(held, 2) / (1.0 + 0.1 * turns * turns)
    features[RICH] = held > 0 and player.gold >= goal
    features[GOLD_CLAIM] = held > 0 and player.gold >= goal and player.was_rich


@jitable
def describe_prospects(table: Table, distances: Distances, judge: Judge, seat: int) -> None:
    """The objectives that the seat does not hold, weighed by how near its nearest warrior is."""
    features, player = judge.features, table.state.players[seat]
    for index in range(distances.objective_count):
        field = distances.objectives[index]
        if table.owner_at[field] == seat or not may_enter(table, seat, field):
            continue
        moves = float(FAR)
        for slot in range(player.army_size):
            warrior = player.army[slot]
            steps = steps_between(table, distances, seat, warrior.field, field)
            moves = min(moves, steps / table.kinds[warrior.card].steps)
        nearness = (1.0 if table.owner_at[field] < 0 else 0.4) / (1.0 + 0.5 * moves * moves)
        features[GOLD_PROSPECTS] += nearness * table.hexes[field].gold
        features[HOUSE_PROSPECTS] += nearness * table.hexes[field].house
        features[POWER_PROSPECTS] += nearness * table.hexes[field].power


@jitable
def describe(table: Table, distances: Distances, judge: Judge, seat: int) -> None:
    """Fill `judge.features` for one seat."""
    for feature in range(FEATURES):
        judge.features[feature] = 0.0
    describe_army(table, judge, seat)
    describe_means(table, judge, seat)
    describe_prospects(table, distances, judge, seat)


@jitable
def score_sides(table: Table, distances: Distances, judge: Judge) -> None:
    """Fill `judge.scores`, at the start of a turn."""
    for side in range(MAX_SEATS):
        judge.scores[side] = 0.0
    for seat in range(table.player_count):
        describe(table, distances, judge, seat)
        weights = judge.in_turn if seat == table.state.turn else judge.waiting
        for feature in range(FEATURES):
            judge.scores[table.seats[seat].side] += weights[feature] * judge.features[feature]


@jitable
def chance_of(table: Table, judge: Judge, side: int) -> float:
    """The side's chance by the latest scores."""
    odds = 0.0
    for other in range(side_count(table)):
        # Nearly exp(lead), by arithmetic alone, which is the same on every machine.
        growth = 1.0 + min(max(judge.scores[other] - judge.scores[side], -30.0), 30.0) / 64.0
        for _ in range(6):
            growth *= growth
        odds += growth
    return 1.0 / odds


@jitable
def prospects_of(table: Table, distances: Distances, judge: Judge, side: int) -> float:
    """The side's points if the game is over, and else its chance."""
    if table.state.ending == UNFINISHED:
        return 1.0 / side_count(table)
    if table.state.ending != PLAYING:
        # Sooner is better for the winner, and later for the loser.
        haste = 0.0001 * table.state.round
        return 1.1 - haste if table.state.winning_side == side else haste - 0.1
    score_sides(table, distances, judge)
    return chance_of(table, judge, side)
