"""A position at the start of a turn, as inputs for each warrior and each seat."""

from taulinor.bots.distances import Distances
from taulinor.bots.learned.clocks import compare_clocks, describe_clock, turns_to_save
from taulinor.bots.learned.ground import describe_field, describe_healing, list_crowd
from taulinor.bots.learned.inputs import (
    PurseInputs,
)
from taulinor.bots.learned.layers import clear, mix
from taulinor.bots.learned.notes import Notes
from taulinor.bots.learned.races import describe_approaches, describe_claims, describe_races
from taulinor.bots.learned.scale import Scale, full_life
from taulinor.bots.learned.threats import assess_danger, find_rallies, list_guards, map_force
from taulinor.bots.learned.views import Survey
from taulinor.engine.armies import (
    gold_income,
    houses_held,
    seat_bit,
    whole_income,
)
from taulinor.engine.combat import damage_dealt, shield_at
from taulinor.engine.jit.dual import jitable
from taulinor.engine.records import NOWHERE, Table
from taulinor.engine.victory import gold_needed


@jitable
def describe_purse(
    table: Table,
    scale: Scale,
    inputs: PurseInputs,
    seat: int,
    cost: int,
    played: int,
    recruits: int,
) -> None:
    """A player's gold, cards and army, after so many cards, some of them recruits, at this cost."""
    player, needed, coin = table.state.players[seat], gold_needed(table, seat), scale.coin
    gold, income, army = player.gold - cost, whole_income(table, seat), player.army_size + recruits
    inputs.gold = min(gold * coin / 5, 2.0)
    inputs.any_gold = min(gold * coin / 2, 1.0)
    inputs.hoard_share = min((gold * coin + 0.1) / (needed * coin + 0.1), 1.0)
    inputs.near_hoard = 1.0 / (1.0 + 0.3 * turns_to_save(scale, needed - gold, income))
    inputs.rich = gold >= needed
    inputs.rich_after_income = gold + income >= needed
    inputs.rich_after_two_incomes = gold + 2 * income >= needed
    inputs.spare_gold = min(max(gold - needed, 0) * coin / 4, 1.5)
    inputs.hand = min((player.hand_size - played) / 3, 2.0)
    inputs.no_hand = player.hand_size == played
    inputs.army = min(army / 4, 3.0)
    inputs.army_full = army >= table.rulings.army_limit
    inputs.few_warriors = army <= 2


@jitable
def describe_means(table: Table, all_notes: Notes, survey: Survey, seat: int, viewer: int) -> None:
    """What the seat has, apart from its warriors. Only the viewer's hand is read."""
    state, view, notes = table.state, survey.seats[seat], all_notes.seats[seat]
    player, inputs, coin = state.players[seat], view.inputs, all_notes.scale.coin
    income, houses = whole_income(table, seat), houses_held(table, seat)
    view.wait = seat - state.turn + (table.player_count if seat < state.turn else 0)
    clear(inputs)
    mix(inputs.table, notes.inputs, 1.0)
    describe_purse(table, all_notes.scale, inputs.purse, seat, 0, 0, 0)
    inputs.in_turn = view.wait == 0
    inputs.has_just_moved = view.wait == table.player_count - 1
    inputs.wait = view.wait / 2
    inputs.near_round_limit = max(12 - (table.rulings.round_limit - state.round), 0) / 8
    inputs.income = min(income * coin / 3, 3.0)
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
    view.gold, view.cards = gold, cards
    room = max(table.rulings.army_limit - player.army_size, 0)
    warriors = cards * (1.0 - notes.inputs.spell_share)
    affordable = (gold * coin + 0.1) / (notes.cost * coin + 0.1) if notes.cost > 0 else warriors
    recruits = min(warriors, 1.0 * room, affordable) * (gold >= notes.cheapest)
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
    threats, force, scale = survey.threats, survey.threats.forces[seat], notes.scale
    list_guards(table, threats, seat, NOWHERE)
    list_crowd(table, notes, survey.crowd, seat, NOWHERE)
    for slot in range(player.army_size):
        card, field, life = player.army[slot].card, player.army[slot].field, force.life[slot]
        kind, seen = table.kinds[card], view.warriors[slot]
        inputs = seen.inputs
        seen.shield = shield_at(table, seat, card, field)
        mix(inputs.card, own.cards[card], 1.0)
        describe_field(table, distances, notes, survey.crowd, seat, field, inputs.field)
        extra_strength, extra_shield = (
            player.army[slot].extra_strength,
            player.army[slot].extra_shield,
        )
        inputs.field.added_strength = (
            force.strength[slot] - extra_strength - kind.strength
        ) * scale.blow
        inputs.field.added_shield = min((seen.shield - kind.shield) * scale.blow, 4.0)
        inputs.extra_strength = min(extra_strength * scale.blow / 2, 2.0)
        inputs.extra_shield = min(extra_shield * scale.blow / 2, 2.0)
        describe_healing(table, scale, seat, kind, field, life - extra_shield, inputs.field)
        assess_danger(
            table, distances, notes, threats, seat, card, field, life, seen.shield, inputs.danger
        )
        for rival in range(table.player_count):
            seen.attackers[rival] = threats.forces[rival].attackers
            for index in range(table.state.players[rival].army_size):
                survey.seats[rival].warriors[index].victims += seen.attackers[rival] >> index & 1
        inputs.life_left = min(life * scale.blow / 3, 3.0)
        inputs.last_life = life * scale.blow < 1.5
        inputs.freedom = min(force.freedom[slot] / 6, 2.0)
        inputs.might_left = inputs.card.might * (
            0.4 + 0.6 * min(life / full_life(scale, kind), 2.0)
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
def survey_table(
    table: Table, distances: Distances, notes: Notes, survey: Survey, viewer: int, gives_way: int
) -> None:
    """Describe the position as the seat `viewer` sees it. The warriors of the seat `gives_way`, if
    it is not NOBODY, are about to move, and so do not count as standing in their enemies' way."""
    for seat in range(table.player_count):
        describe_means(table, notes, survey, seat, viewer)
        blockers = table.seats[seat].enemies & ~seat_bit(gives_way)
        map_force(table, notes.scale, survey.threats, seat, blockers)
        find_rallies(table, distances, survey.threats.forces[seat], seat)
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
        describe_clock(table, distances, notes, survey, seat)
    compare_clocks(table, survey)
