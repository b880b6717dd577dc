"""The policy network: what the next decision of a turn is, and how good each option looks."""

from dataclasses import dataclass

from taulinor.bots.distances import Distances
from taulinor.bots.learned.casts import describe_cast
from taulinor.bots.learned.inputs import (
    ENEMY_HELD,
    FREE,
    GOAL_STATES,
    GOLD_GOAL,
    HOUSE_GOAL,
    POWER_GOAL,
)
from taulinor.bots.learned.layers import add_inputs, add_units, clear, read_out
from taulinor.bots.learned.networks import Narrow, Networks, Wide
from taulinor.bots.learned.notes import Notes
from taulinor.bots.learned.options import Decision, describe_actor, describe_option
from taulinor.bots.learned.survey import survey_table
from taulinor.bots.learned.value import rival_share
from taulinor.engine.armies import are_allies
from taulinor.engine.codes import ATTACK, CAST, RECRUIT, decode, encode
from taulinor.engine.jit.dual import jitable
from taulinor.engine.records import GOLD, LAST_STANDING, NOWHERE, POWER, Table

# To stop scores 0, which the other options are set against.
STOP_RECRUITING, STOP_CASTING, STOP_ATTACKING = (
    encode(verb, 0, NOWHERE) for verb in (RECRUIT, CAST, ATTACK)
)
NO_ACTOR = -1
_FREE_GOLD, _FREE_HOUSE, _FREE_POWER = (
    kind * GOAL_STATES + FREE for kind in (GOLD_GOAL, HOUSE_GOAL, POWER_GOAL)
)
_HELD_POWER = POWER_GOAL * GOAL_STATES + ENEMY_HELD


@dataclass(slots=True)
class Policy:
    """The policy network's working. `actor` says whose inputs are in `actor_units`."""

    actor: int
    alarm: float
    keenness: float  # see `Style`
    aim: int  # the ending that it is pushed towards, or PLAYING
    zeal: float  # how hard it is pushed that way
    turn_units: Wide
    situation: Wide
    actor_units: Narrow
    stress: Narrow
    option_units: Narrow
    top: Narrow
    decision: Decision


@jitable
def is_stop(option: int) -> bool:
    """Whether the option is to stop recruiting, casting or attacking."""
    return decode(option)[2] == NOWHERE


@jitable
def study_turn(
    table: Table, distances: Distances, networks: Networks, notes: Notes, policy: Policy
) -> None:
    """Take in what holds for all the decisions of the turn that is about to be planned."""
    seat, survey, units = table.state.turn, policy.decision.survey, policy.turn_units
    survey_table(table, distances, notes, survey, seat, seat)
    add_inputs(units, networks.policy_bias, survey.seats[seat].inputs, networks.policy_own, 1.0)
    for other in range(table.player_count):
        inputs = survey.seats[other].inputs
        if not are_allies(table, seat, other):
            add_inputs(units, units, inputs, networks.policy_rivals, rival_share(table))
        elif other != seat:
            add_inputs(units, units, inputs, networks.policy_partner, 1.0)
    for slot in range(table.state.players[seat].army_size, table.rulings.army_limit):
        clear(survey.seats[seat].warriors[slot].inputs)  # for this turn's recruits


@jitable
def score_option(
    table: Table,
    distances: Distances,
    networks: Networks,
    notes: Notes,
    policy: Policy,
    option: int,
) -> float:
    """How good an option looks. Set `policy.actor` to NO_ACTOR whenever the table has changed."""
    if is_stop(option):
        return 0.0
    verb, subject, aim = decode(option)
    decision, units = policy.decision, policy.option_units
    actor = option if verb == CAST else encode(verb, subject, NOWHERE)
    if policy.actor != actor:
        policy.actor, situation = actor, policy.situation
        describe_actor(table, distances, notes, decision, verb, subject, aim)
        add_inputs(situation, policy.turn_units, decision.actor, networks.policy_actor, 1.0)
        add_units(
            policy.actor_units, networks.policy_option_bias, situation, networks.policy_situation
        )
        add_units(policy.stress, networks.policy_out, situation, networks.policy_stress)
    if verb == CAST:
        describe_cast(table, distances, notes, decision, subject)
    else:
        describe_option(table, distances, notes, decision, aim)
    add_inputs(units, policy.actor_units, decision.option, networks.policy_option, 1.0)
    add_units(policy.top, networks.policy_hidden_bias, units, networks.policy_hidden)
    return read_out(policy.top, policy.stress) + nudge(policy)


@jitable
def nudge(policy: Policy) -> float:
    """What play adds to the network's score, and training does not. The network is careless where
    every option looks lost, so a kill that stops the rival's victory is made to come first."""
    actor, option = policy.decision.actor, policy.decision.option
    stops = max(option.target.stops_token, option.target.stops_hoard) * option.target.kill_with_help
    stops *= 1.0 - actor.casts * (1.0 - option.cast.makes_kill)
    to_house = actor.moves * (option.field.house + option.goals[_FREE_HOUSE].nearness)
    urge = policy.alarm * (actor.rival_about_to_win > 1) * stops + policy.keenness * to_house
    return urge + policy.zeal * serves_aim(policy) if policy.zeal > 0 else urge


@jitable
def serves_aim(policy: Policy) -> float:
    """How directly the option in hand works towards the policy's `aim`."""
    actor, option = policy.decision.actor, policy.decision.option
    if policy.aim == POWER:
        approach = max(option.goals[_FREE_POWER].nearness, option.goals[_HELD_POWER].nearness)
        hold = max(1.5 * option.field.power, approach) + option.formation.power_in_reach
        return hold + option.target.on_power * option.target.damage + actor.recruits
    if policy.aim == GOLD:
        earn = max(1.5 * option.field.gold, option.goals[_FREE_GOLD].nearness)
        foothold = option.field.power * actor.no_other_foothold * 2.0 * actor.purse.hoard_share
        return actor.moves * (earn + foothold) - actor.recruits * 2.0 * actor.purse.army
    attack = option.target.damage + option.target.completes_kill + option.field.near_enemy
    return (attack + 0.5 * option.advance + actor.recruits) * (policy.aim == LAST_STANDING)
