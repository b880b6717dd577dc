"""A position at the start of a turn, as inputs for each warrior and each seat."""

from dataclasses import dataclass
from typing import Annotated

from taulinor.bots.distances import Distances, card_steps, open_steps
from taulinor.bots.learned.inputs import (
    GOAL_KINDS,
    GOLD_GOAL,
    HOUSE_GOAL,
    POWER_GOAL,
    FieldInputs,
    PurseInputs,
    SeatInputs,
    WarriorInputs,
)
from taulinor.bots.learned.layers import clear, mix
from taulinor.bots.learned.notes import HORIZON, Notes, SeatNotes, full_life
from taulinor.bots.learned.threats import Threats, assess_danger, list_guards, map_force
from taulinor.engine.armies import (
    are_allies,
    gold_income,
    holds_friend,
    houses_held,
    is_open_to,
    may_enter,
    power_held,
    seat_bit,
    warrior_at,
    whole_income,
)
from taulinor.engine.combat import damage_dealt, shield_at
from taulinor.engine.jit.dual import jitable
from taulinor.engine.records import FIELD_SLOTS, MAX_SEATS, NOBODY, Hex, Kind, Table
from taulinor.engine.victory import power_needed
from taulinor.rules.parts import MAX_ARMY


@dataclass(slots=True)
class WarriorView:
    """One warrior. `attackers` holds, for each seat, the warriors that could strike it."""

    inputs: WarriorInputs
    shield: int
    victims: int
    attackers: Annotated[list[int], MAX_SEATS]


@dataclass(slots=True)
class SeatView:
    """One seat. `wait` is the number of turns before its own."""

    inputs: SeatInputs
    wait: int
    warriors: Annotated[list[WarriorView], MAX_ARMY]
    moves_to: Annotated[list[int], FIELD_SLOTS]  # each objective, for its nearest warrior


@dataclass(slots=True)
class Survey:
    """A whole position."""

    threats: Threats
    seats: Annotated[list[SeatView], MAX_SEATS]


@jitable
def goal_size(here: Hex, kind: int) -> float:
    """How much of one kind of objective a field holds."""
    if kind == GOLD_GOAL:
        return 0.5 * min(here.gold, 4)
    return 1.0 * (here.house if kind == HOUSE_GOAL else here.power)


@jitable
def describe_purse(
    table: Table, inputs: PurseInputs, seat: int, cost: int, played: int, recruits: int
) -> None:
    """A player's gold, cards and army, after so many cards, some of them recruits, at this cost."""
    player, needed = table.state.players[seat], table.rulings.gold_needed
    gold, income, army = player.gold - cost, whole_income(table, seat), player.army_size + recruits
    inputs.gold = min(gold / 5, 2.0)
    inputs.any_gold = min(gold / 2, 1.0)
    inputs.hoard_share = min((gold + 0.1) / (needed + 0.1), 1.0)
    inputs.near_hoard = 1.0 / (1.0 + 0.3 * max(needed - gold, 0) / (income + 0.3))
    inputs.rich = gold >= needed
    inputs.rich_after_income = gold + income >= needed
    inputs.rich_after_two_incomes = gold + 2 * income >= needed
    inputs.spare_gold = min(max(gold - needed, 0) / 4, 1.5)
    inputs.hand = min((player.hand_size - played) / 3, 2.0)
    inputs.no_hand = player.hand_size == played
    inputs.army = min(army / 4, 3.0)
    inputs.army_full = army >= table.rulings.army_limit
    inputs.few_warriors = army <= 2


@jitable
def describe_field(
    table: Table,
    distances: Distances,
    notes: SeatNotes,
    seat: int,
    field: int,
    origin: int,
    inputs: FieldInputs,
) -> None:
    """A field, for the seat's warrior that now stands on `origin`. Cooperation is left out."""
    here = table.hexes[field]
    enemy = friend = HORIZON
    enemies_close = friends_beside = friends_close = 0
    for other in range(table.player_count):
        player, allied = table.state.players[other], are_allies(table, seat, other)
        for slot in range(player.army_size):
            steps = open_steps(table, distances, field, player.army[slot].field)
            to_enemy = HORIZON if allied else steps
            to_friend = steps if allied & (player.army[slot].field != origin) else HORIZON
            enemy, friend = min(enemy, to_enemy), min(friend, to_friend)
            enemies_close += to_enemy <= 3
            friends_beside += to_friend == 1
            friends_close += to_friend <= 2
    inputs.gold = goal_size(here, GOLD_GOAL)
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


@jitable
def describe_healing(
    table: Table, seat: int, kind: Kind, field: int, life: int, inputs: FieldInputs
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
    inputs.healers_beside = min(gets, 2)
    inputs.healed = min(min(gets, max(full_life(table, kind) - life, 0)) / life, 2.0)
    inputs.healing = min(gives, 3)


@jitable
def describe_means(table: Table, all_notes: Notes, survey: Survey, seat: int, viewer: int) -> None:
    """What the seat has, apart from its warriors. Only the viewer's hand is read."""
    state, view, notes = table.state, survey.seats[seat], all_notes.seats[seat]
    player, inputs = state.players[seat], view.inputs
    income, houses = whole_income(table, seat), houses_held(table, seat)
    view.wait = seat - state.turn + (table.player_count if seat < state.turn else 0)
    clear(inputs)
    mix(inputs.table, notes.inputs, 1.0)
    describe_purse(table, inputs.purse, seat, 0, 0, 0)
    inputs.in_turn = view.wait == 0
    inputs.has_just_moved = view.wait == table.player_count - 1
    inputs.wait = view.wait / 2
    inputs.near_round_limit = max(12 - (table.rulings.round_limit - state.round), 0) / 8
    inputs.income = min(income / 3, 3.0)
    inputs.any_income = income > 0
    inputs.houses = min(houses, player.deck_size, 3) / 2
    inputs.any_house = min(houses, player.deck_size, 1)
    inputs.deck = min(player.deck_size, 12) / 8
    inputs.no_cards_left = player.deck_size + player.hand_size == 0
    inputs.no_warriors = player.army_size == 0
    inputs.helpless = player.helpless

    gold, cards = player.gold, player.hand_size
    if view.wait > 0:
        relief = table.rulings.relief_gold * (
            player.army_size <= 2 and gold_income(table, seat) == 0
        )
        gold = max(gold + income, relief)
        cards += min(max(houses, 1 if player.army_size <= 2 else 0), player.deck_size)
    room = max(table.rulings.army_limit - player.army_size, 0)
    warriors = cards * (1.0 - notes.inputs.spell_share)
    recruits = min(warriors, 1.0 * room, gold / (notes.cost + 0.1)) * (gold >= notes.cheapest)
    survey.threats.forces[seat].recruits = recruits
    inputs.recruits = min(recruits / 2, 2.0)
    if seat == viewer:
        inputs.hand_seen = 1.0
        for place in range(player.hand_size):
            card = player.hand[place]
            if table.kinds[card].is_spell:
                inputs.spells_held = min(inputs.spells_held + 0.5, 2.0)
                if table.kinds[card].cost <= gold and not table.seats[seat].never_casts:
                    share = 1.0 / max(player.hand_size / 2, 2.0)
                    mix(inputs.castable, all_notes.spells[card], share)
                continue
            might = notes.cards[card].might
            inputs.hand_might = min(inputs.hand_might + might / 3, 2.0)
            if table.kinds[card].cost <= gold:
                inputs.playable = min(inputs.playable + 0.5, 1.5)
                inputs.playable_might = max(inputs.playable_might, might)


@jitable
def describe_warriors(
    table: Table, distances: Distances, notes: Notes, survey: Survey, seat: int
) -> None:
    """Each of the seat's warriors: what it is, where it stands, and what threatens it."""
    player, view, own = table.state.players[seat], survey.seats[seat], notes.seats[seat]
    threats, force = survey.threats, survey.threats.forces[seat]
    list_guards(table, threats, seat)
    for slot in range(player.army_size):
        card, field, life = player.army[slot].card, player.army[slot].field, force.life[slot]
        kind, seen = table.kinds[card], view.warriors[slot]
        inputs = seen.inputs
        seen.shield = shield_at(table, seat, card, field)
        mix(inputs.card, own.cards[card], 1.0)
        describe_field(table, distances, own, seat, field, field, inputs.field)
        extra_strength, extra_shield = (
            player.army[slot].extra_strength,
            player.army[slot].extra_shield,
        )
        inputs.field.added_strength = force.strength[slot] - extra_strength - kind.strength
        inputs.field.added_shield = seen.shield - kind.shield
        inputs.extra_strength = min(extra_strength / 2, 2.0)
        inputs.extra_shield = min(extra_shield / 2, 2.0)
        describe_healing(table, seat, kind, field, life - extra_shield, inputs.field)
        assess_danger(
            table, distances, notes, threats, seat, card, field, life, seen.shield, inputs.danger
        )
        for rival in range(table.player_count):
            seen.attackers[rival] = threats.forces[rival].attackers
            for index in range(table.state.players[rival].army_size):
                survey.seats[rival].warriors[index].victims += seen.attackers[rival] >> index & 1
        inputs.life_left = min(life / 3, 3.0)
        inputs.last_life = life == 1
        inputs.might_left = inputs.card.might * (
            0.4 + 0.6 * min(life / full_life(table, kind), 2.0)
        )
        inputs.in_turn = view.inputs.in_turn
        inputs.has_just_moved = view.inputs.has_just_moved
        inputs.near_hoard = view.inputs.purse.near_hoard


@jitable
def describe_fights(table: Table, survey: Survey, seat: int) -> None:
    """Credit each threat to one of the seat's warriors to the enemy that makes it."""
    for slot in range(table.state.players[seat].army_size):
        victim = survey.seats[seat].warriors[slot]
        life, dies = survey.threats.forces[seat].life[slot], victim.inputs.danger.dies
        shared = 0.0
        for rival in range(table.player_count):
            index = 0
            while victim.attackers[rival] >> index != 0:
                if victim.attackers[rival] >> index & 1:
                    attacker = survey.seats[rival].warriors[index]
                    kind = table.kinds[table.state.players[rival].army[index].card]
                    strength = survey.threats.forces[rival].strength[index]
                    blow = kind.attacks * damage_dealt(kind, strength, victim.shield) / life
                    shared += blow / attacker.victims
                    inputs, kills = attacker.inputs, dies * (blow > 0)
                    inputs.victims = min(attacker.victims, 4) / 2
                    inputs.best_blow = max(inputs.best_blow, min(blow, 1.0))
                    inputs.can_kill = max(inputs.can_kill, kills)
                    on_power = kills * victim.inputs.field.power
                    inputs.can_kill_on_power = max(inputs.can_kill_on_power, on_power)
                    inputs.best_victim = max(inputs.best_victim, kills * victim.inputs.might_left)
                index += 1
        victim.inputs.shared_damage = min(shared, 2.0)


@jitable
def describe_approaches(
    table: Table, distances: Distances, notes: Notes, survey: Survey, seat: int
) -> None:
    """How near the seat's warriors, and its next recruit, are to the objectives of others."""
    player, view, own = table.state.players[seat], survey.seats[seat], notes.seats[seat]
    delay = 0 if survey.threats.forces[seat].recruits > 0 else 3
    for index in range(distances.objective_count):
        field = distances.objectives[index]
        here, owner = table.hexes[field], table.owner_at[field]
        view.moves_to[field] = HORIZON
        if owner != NOBODY and are_allies(table, seat, owner):
            continue
        gold, house, power = goal_size(here, GOLD_GOAL), 1.0 * here.house, 1.0 * here.power
        moves = notes.paces[own.steps].moves[min(own.from_home[field], HORIZON)] + delay
        if owner == NOBODY and not may_enter(table, seat, field):
            moves = HORIZON
        for slot in range(player.army_size):
            warrior, inputs = player.army[slot], view.warriors[slot].inputs
            pace = notes.paces[table.kinds[warrior.card].steps]
            steps = card_steps(table, distances, seat, warrior.card, warrior.field, field)
            is_goal = (owner != NOBODY) | is_open_to(table, seat, warrior.card, field)
            steps = min(steps, HORIZON) if is_goal else HORIZON
            moves = min(moves, pace.moves[steps])
            near = inputs.near_free if owner == NOBODY else inputs.near_enemy_held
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
            race, size = view.inputs.races[kind], 0.5 * goal_size(table.hexes[field], kind)
            race.free = min(race.free + size * nearness * is_free, 4.0)
            race.first_there = min(race.first_there + size * nearness * (is_free & is_first), 4.0)
            race.next_move = min(race.next_move + size * (is_free & (moves == 1)), 4.0)
            race.enemy_held = min(race.enemy_held + size * nearness * (not is_free), 4.0)


@jitable
def describe_claims(table: Table, survey: Survey, seat: int) -> None:
    """What the seat's army holds, how safely, and how near that is to each victory."""
    player, view = table.state.players[seat], survey.seats[seat]
    inputs, held, needed = view.inputs, power_held(table, seat), power_needed(table)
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


@jitable
def survey_table(
    table: Table, distances: Distances, notes: Notes, survey: Survey, viewer: int, gives_way: int
) -> None:
    """Describe the position as the seat `viewer` sees it. The warriors of the seat `gives_way`, if
    it is not NOBODY, are about to move, and so do not count as standing in their enemies' way."""
    for seat in range(table.player_count):
        describe_means(table, notes, survey, seat, viewer)
        map_force(table, survey.threats, seat, table.seats[seat].enemies & ~seat_bit(gives_way))
        for slot in range(table.state.players[seat].army_size):
            clear(survey.seats[seat].warriors[slot].inputs)
            survey.seats[seat].warriors[slot].victims = 0
    for seat in range(table.player_count):
        describe_warriors(table, distances, notes, survey, seat)
        describe_approaches(table, distances, notes, survey, seat)
    for seat in range(table.player_count):
        describe_fights(table, survey, seat)
        describe_races(table, distances, notes, survey, seat)
        describe_claims(table, survey, seat)
