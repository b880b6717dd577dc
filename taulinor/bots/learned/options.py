"""One decision of a turn, as inputs for the policy: who acts, and what each option would do."""

from dataclasses import dataclass

from taulinor.bots.distances import Distances, card_steps, open_steps
from taulinor.bots.learned.blows import (
    Blows,
    add_possible_blows,
    best_target,
    describe_target,
    line_up_blow,
    list_enemies,
)
from taulinor.bots.learned.formations import (
    Formation,
    describe_help_given,
    describe_help_to_come,
    describe_power_in_reach,
    loss_to_followers,
    study_formation,
)
from taulinor.bots.learned.goals import Goals, describe_goals, list_goals
from taulinor.bots.learned.ground import describe_field, describe_healing, goal_size, list_crowd
from taulinor.bots.learned.inputs import GOLD_GOAL, POWER_GOAL, ActorInputs, OptionInputs
from taulinor.bots.learned.layers import clear, mix
from taulinor.bots.learned.notes import Notes
from taulinor.bots.learned.scale import full_life, life_left
from taulinor.bots.learned.survey import describe_purse
from taulinor.bots.learned.threats import assess_danger, list_guards
from taulinor.bots.learned.views import Survey
from taulinor.engine.armies import are_allies, houses_held, power_held, warrior_at, whole_income
from taulinor.engine.codes import ATTACK, CAST, MOVE, RECRUIT
from taulinor.engine.combat import (
    damage_dealt,
    shield_at,
    strength_at,
    wounds_in_return,
)
from taulinor.engine.jit.dual import jitable
from taulinor.engine.records import NO_CARD, NOBODY, NOWHERE, Table
from taulinor.engine.refusals import ALLOWED
from taulinor.engine.spells import spell_refusal
from taulinor.engine.victory import gold_needed, power_needed


@dataclass(slots=True)
class Decision:
    """The decision in hand. `settled` has a bit for each warrior that has moved or is to stay."""

    settled: int
    verb: int
    card: int
    origin: int  # NOWHERE for a recruit
    life: int
    attacks: int
    extra_strength: int
    extra_shield: int
    spell_strength: int  # the most that one spell could still add
    actor: ActorInputs
    option: OptionInputs
    survey: Survey  # as the turn began
    blows: Blows
    goals: Goals
    formation: Formation


@jitable
def describe_actor(
    table: Table,
    distances: Distances,
    notes: Notes,
    decision: Decision,
    verb: int,
    subject: int,
    aim: int,
) -> None:
    """Get ready for the options of one recruit's card, or of the warrior on one field. The actor
    of a spell is the warrior that it is cast on."""
    seat, inputs = table.state.turn, decision.actor
    owner, played = seat, subject if verb == RECRUIT or verb == CAST else NO_CARD  # noqa: SIM109
    decision.verb = verb
    clear(inputs)
    if verb == RECRUIT:
        decision.card, decision.origin = subject, NOWHERE
        decision.life = full_life(notes.scale, table.kinds[subject])
        decision.attacks = table.kinds[subject].attacks
        decision.extra_strength = decision.extra_shield = 0
    else:
        decision.origin = aim if verb == CAST else subject
        warrior, owner = warrior_at(table, decision.origin), table.owner_at[decision.origin]
        decision.card = warrior.card
        decision.life = life_left(table, notes.scale, warrior)
        decision.attacks = table.kinds[warrior.card].attacks - warrior.attacks_made
        decision.attacks *= owner == seat
        decision.extra_strength = warrior.extra_strength
        decision.extra_shield = warrior.extra_shield
    describe_spending(table, notes, decision, played)
    mix(inputs.card, notes.seats[owner].cards[decision.card], 1.0)
    inputs.casts = verb == CAST
    inputs.recruits = verb == RECRUIT
    inputs.moves = verb == MOVE
    inputs.attacks = verb == ATTACK
    inputs.life_left = min(decision.life * notes.scale.blow / 3, 3.0)
    inputs.last_life = decision.life * notes.scale.blow < 1.5
    describe_posts(table, distances, notes, decision)
    list_crowd(table, notes, decision.survey.crowd, seat, decision.origin)
    lifted = decision.origin if verb == MOVE else NOWHERE
    table.owner_at[lifted] = NOBODY  # its friends cannot count on it staying
    describe_support(table, distances, notes, decision)
    if verb != ATTACK:
        list_guards(table, decision.survey.threats, seat, decision.origin)
    if verb == MOVE or verb == RECRUIT:  # noqa: SIM109
        study_formation(
            table,
            distances,
            notes,
            decision.survey.threats,
            decision.blows,
            decision.formation,
            decision.card,
            decision.origin,
            decision.settled,
        )
        inputs.relief_gain = loss_to_followers(decision.formation, lifted)
    table.owner_at[lifted] = seat if verb == MOVE else NOBODY
    if verb != ATTACK:
        list_goals(
            table,
            distances,
            notes,
            decision.survey,
            decision.goals,
            decision.card,
            decision.origin,
            decision.settled,
        )


@jitable
def describe_spending(table: Table, notes: Notes, decision: Decision, card: int) -> None:
    """What playing the card, or NO_CARD, would leave."""
    seat, inputs, plays = table.state.turn, decision.actor, card != NO_CARD
    player, cost = table.state.players[seat], table.kinds[card].cost if plays else 0
    left = player.gold - cost
    recruits = 1 * (decision.verb == RECRUIT)
    describe_purse(table, notes.scale, inputs.purse, seat, cost, 1 * plays, recruits)
    inputs.breaks_hoard = left < gold_needed(table, seat) <= player.gold
    inputs.hand_full = player.hand_size >= table.rulings.hand_limit
    decision.spell_strength = 0
    for place in range(player.hand_size):
        held = player.hand[place]
        kind = table.kinds[held]
        if held == card:
            card = NO_CARD  # any further copy stays in the hand
        elif not kind.is_spell and decision.verb == RECRUIT:
            inputs.can_recruit_again = max(inputs.can_recruit_again, 1.0 * (kind.cost <= left))
            might = notes.seats[seat].cards[held].might
            if kind.cost <= left:
                inputs.next_might = max(inputs.next_might, might)
            elif kind.cost <= player.gold:
                inputs.forgone_might = max(inputs.forgone_might, might)
            dearer = (kind.cost - cost) * notes.scale.coin
            inputs.dearest_in_hand = max(inputs.dearest_in_hand, min(dearer / 2, 2.0))
        elif decision.verb != ATTACK and spell_refusal(table, held) == ALLOWED:
            if kind.cost > left:
                inputs.spell_lost = 1.0
            else:
                mix(inputs.castable, notes.spells[held], 1.0 / max(player.hand_size / 2, 2.0))
                decision.spell_strength = max(decision.spell_strength, kind.spell.strength)


@jitable
def describe_posts(table: Table, distances: Distances, notes: Notes, decision: Decision) -> None:
    """What the actor holds, and what its side would hold without it."""
    seat, inputs, origin = table.state.turn, decision.actor, decision.origin
    player, here = table.state.players[seat], table.hexes[origin]
    to_move = approaching = 0
    for slot in range(player.army_size):
        friend = player.army[slot]
        if decision.settled >> slot & 1 == 0 and friend.field != origin:
            steps = table.kinds[friend.card].steps
            to_move += 1
            if card_steps(table, distances, seat, friend.card, friend.field, origin) <= steps:
                inputs.can_be_relieved = 1.0
            warrior = decision.survey.seats[seat].warriors[slot].inputs
            approaching += warrior.field.power == 0 and warrior.near_free[POWER_GOAL] >= 1
    held, needed = power_held(table, seat) - here.power, power_needed(table, seat)
    inputs.on_gold = goal_size(notes.scale, here, GOLD_GOAL)
    inputs.on_house = here.house
    inputs.on_power = here.power
    inputs.friends_to_move = min(to_move / 3, 2.0)
    inputs.others_income = min((whole_income(table, seat) - here.gold) * notes.scale.coin / 3, 2.0)
    inputs.others_houses = min(houses_held(table, seat) - here.house, 2)
    inputs.no_other_foothold = held == 0
    inputs.completes_token = held + 1 == needed
    inputs.completes_token_with_friends = held + 1 + approaching >= needed
    inputs.enough_power_without_it = held >= needed


@jitable
def describe_support(table: Table, distances: Distances, notes: Notes, decision: Decision) -> None:
    """What the actor's friends could do to the enemy this turn."""
    seat, blows, survey = table.state.turn, decision.blows, decision.survey
    player = table.state.players[seat]
    list_enemies(table, notes, survey, blows)
    for slot in range(player.army_size):
        friend = player.army[slot]
        blows.is_striking[friend.field] = False
        if friend.field != decision.origin:
            add_possible_blows(table, distances, blows, friend, decision.settled >> slot & 1 == 1)
    for slot in range(player.army_size if decision.verb != ATTACK else 0):
        if decision.settled >> slot & 1:
            line_up_blow(table, survey, blows, player.army[slot])
    decision.actor.enemies_doomed = min(blows.doomed, 2)
    for rival in range(table.player_count):
        held, claims = blows.power_left[rival], survey.seats[rival].inputs
        if not are_allies(table, seat, rival) and (
            held >= power_needed(table, rival) or (held > 0 and claims.purse.rich > 0)
        ):
            urgency = 1.0 + max(claims.token, claims.was_rich)
            decision.actor.rival_about_to_win = max(decision.actor.rival_about_to_win, urgency)


@jitable
def describe_option(
    table: Table, distances: Distances, notes: Notes, decision: Decision, aim: int
) -> None:
    """The actor's option of going to the field `aim`, or of attacking the enemy on it."""
    seat, card, origin, inputs = table.state.turn, decision.card, decision.origin, decision.option
    kind, survey, own = table.kinds[card], decision.survey, notes.seats[seat]
    field = origin if decision.verb == ATTACK else aim
    clear(inputs)
    owner, table.owner_at[origin] = table.owner_at[origin], NOBODY  # it is no help to itself
    strength, shield = strength_at(table, seat, card, field), shield_at(table, seat, card, field)
    describe_field(table, distances, notes, survey.crowd, seat, field, inputs.field)
    inputs.field.added_strength = (strength - kind.strength) * notes.scale.blow
    inputs.field.added_shield = min((shield - kind.shield) * notes.scale.blow, 4.0)
    describe_healing(table, notes.scale, seat, kind, field, decision.life, inputs.field)
    strength += decision.extra_strength

    target, choices = best_target(table, decision.blows, card, field, strength)
    if target == NOWHERE and decision.spell_strength > 0:
        helped = strength + decision.spell_strength
        target = best_target(table, decision.blows, card, field, helped)[0]
    if decision.verb == ATTACK:
        target = aim
    elif decision.attacks == 0:
        target = NOWHERE
    rival = seat if target == NOWHERE else table.owner_at[target]
    force = survey.threats.forces[rival]
    doomed = force.doomed
    if target != NOWHERE:
        damage = decision.attacks * damage_dealt(
            kind, strength, decision.blows.enemies[target].shield
        )
        describe_target(table, notes, survey, decision.blows, target, damage, inputs.target)
        enemy = table.kinds[warrior_at(table, target).card]
        its_blow = enemy.attacks * damage_dealt(enemy, enemy.strength, shield)
        inputs.target.its_blow = min(its_blow / decision.life, 1.0)
        inputs.target.choices = min(choices, 3) / 2
        if inputs.target.completes_kill == 0:
            aimed = decision.blows.enemies[target]
            helped = damage_dealt(kind, strength + decision.spell_strength, aimed.shield)
            inputs.target.kill_with_spell = aimed.lined_up + helped >= aimed.life
        if inputs.target.kills_alone == 0:
            answer = wounds_in_return(table, field, target)
            inputs.target.answer = min(answer / decision.life, 1.0)
            inputs.target.answer_kills = answer >= decision.life
        force.doomed |= (inputs.target.completes_kill > 0) << table.slot_at[target]
    if decision.verb != ATTACK:
        assess_danger(
            table,
            distances,
            notes,
            survey.threats,
            seat,
            card,
            field,
            decision.life + decision.extra_shield,
            shield,
            inputs.danger,
        )
        describe_goals(table, distances, notes, decision.goals, card, field, inputs)
        describe_neighbours(table, distances, decision, field, strength)
        if decision.verb == MOVE:
            inputs.stays = field == origin
            gain = own.to_rival_corner[origin] - own.to_rival_corner[field]
            inputs.advance = max(min(gain / kind.steps, 1.0), -1.0)
    if decision.verb == MOVE or decision.verb == RECRUIT:
        formation, life = decision.formation, decision.life + decision.extra_shield
        threats, blows, kills = survey.threats, decision.blows, force.doomed != doomed
        describe_help_to_come(
            table, distances, notes, threats, blows, formation, field, life, inputs
        )
        victim = target if kills else NOWHERE
        describe_help_given(table, distances, notes, threats, formation, field, victim, inputs)
        describe_power_in_reach(table, notes, formation, field, inputs.formation)
    force.doomed = doomed
    table.owner_at[origin] = owner


@jitable
def describe_neighbours(
    table: Table, distances: Distances, decision: Decision, field: int, strength: int
) -> None:
    """The enemies that the actor could get at from the field, and the friends it would affect."""
    seat, inputs, kind = table.state.turn, decision.option, table.kinds[decision.card]
    reach, blows = kind.steps + 1 + kind.ranged, decision.blows
    in_reach = holders = strikers = unmoved = 0
    best_blow = 0.0
    crowd = decision.survey.crowd
    for index in range(crowd.friend_count * (inputs.field.friends_beside > 0)):
        there = crowd.friends[index].field
        is_beside = open_steps(table, distances, there, field) == 1
        holders += is_beside & table.hexes[there].power
        is_beside &= table.owner_at[there] == seat
        strikers += is_beside * blows.is_striking[there]
        unmoved += is_beside & (decision.settled >> table.slot_at[there] & 1 == 0)
    for index in range(crowd.enemy_count):
        there = crowd.enemies[index].field
        if open_steps(table, distances, there, field) <= reach:
            life = blows.enemies[there].life - blows.enemies[there].lined_up
            damage = damage_dealt(kind, strength, blows.enemies[there].shield) * (life > 0)
            in_reach += damage > 0
            best_blow = max(best_blow, damage / max(life, 1))
    inputs.enemies_in_reach = min(in_reach / 2, 2.0)
    inputs.best_blow_in_reach = min(best_blow, 1.0)
    inputs.holders_beside = holders
    inputs.strikers_beside = strikers
    inputs.unmoved_beside = unmoved / 2
