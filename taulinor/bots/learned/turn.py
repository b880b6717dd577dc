"""A whole turn as a row of decisions: recruit until stopping, move each warrior, cast, then attack.

A turn can be drawn afresh from the policy, or varied at one decision.
"""

from dataclasses import dataclass
from typing import Annotated

from taulinor.bots.distances import Distances, open_steps
from taulinor.bots.learned.networks import Networks
from taulinor.bots.learned.notes import Notes
from taulinor.bots.learned.opening import Script, keep_to_script
from taulinor.bots.learned.policy import (
    NO_ACTOR,
    STOP_ATTACKING,
    STOP_CASTING,
    STOP_RECRUITING,
    Policy,
    is_stop,
    score_option,
    study_turn,
)
from taulinor.engine.armies import warrior_at
from taulinor.engine.attack import find_attacks, find_in_range
from taulinor.engine.chance import Stream, fraction
from taulinor.engine.codes import ATTACK, CAST, END, MOVE, RECRUIT, decode, encode
from taulinor.engine.combat import (
    damage_dealt,
    shield_of,
    strength_of,
    wounds_in_return,
    wounds_to_kill,
)
from taulinor.engine.jit.dual import jitable
from taulinor.engine.move import find_destinations
from taulinor.engine.records import ATTACKING, MAX_TURN_LENGTH, State, Table
from taulinor.engine.recruit import find_recruits
from taulinor.engine.setup import copy_state, restore_state
from taulinor.engine.spells import find_casts
from taulinor.engine.turn import perform
from taulinor.rules.parts import MAX_ARMY

KEPT = 4  # options of each decision
AFRESH = -1
STEADY = 0.3, 0.2  # the policy's usual noise, and how far its order of moving is shuffled
_NEARBY = 2  # fields beyond a warrior's move; a friend's change within them makes it think again


@dataclass(slots=True)
class Choice:
    """One decision: its best options, best first. `tried` has a bit for each that has been."""

    taken: int
    count: int
    tried: int
    options: Annotated[list[int], KEPT]
    scores: Annotated[list[float], KEPT]


@dataclass(slots=True)
class Turn:
    """A turn without its "end". `eagerness` brings a warrior forward in the order of moving."""

    length: int
    eagerness: Annotated[list[float], MAX_ARMY]
    choices: Annotated[list[Choice], MAX_TURN_LENGTH]


@dataclass(slots=True)
class Planner:
    """What it takes to plan turns from one position. `noise` is how far a score may be shaken."""

    noise: float
    stage: int  # the first of RECRUIT, CAST and ATTACK that is still open, or END
    scripted: int  # the seat that follows the script
    script: Script
    start: State
    policy: Policy


@jitable
def start_planning(
    table: Table, distances: Distances, networks: Networks, notes: Notes, planner: Planner
) -> None:
    """Plan from the table as it stands, which may be in the middle of a turn."""
    copy_state(table.state, planner.start, table.player_count)
    study_turn(table, distances, networks, notes, planner.policy)


@jitable
def rewind(table: Table, planner: Planner) -> None:
    """Put the table back to where planning started."""
    restore_state(table, planner.start)
    player, decision = table.state.players[table.state.turn], planner.policy.decision
    planner.stage = RECRUIT
    decision.settled = 0
    for slot in range(player.army_size):
        decision.settled |= (player.army[slot].has_moved or table.state.phase == ATTACKING) << slot


@jitable
def is_action(option: int) -> bool:
    """Whether an option does something: it is neither to stop nor to stay."""
    verb, subject, aim = decode(option)
    return not is_stop(option) and (verb != MOVE or subject != aim)


@jitable
def take(table: Table, planner: Planner, option: int) -> None:
    """Carry out an option."""
    verb, subject, _ = decode(option)
    planner.stage = CAST if verb == MOVE else verb
    if is_stop(option):
        planner.stage = CAST if verb == RECRUIT else ATTACK if verb == CAST else END
    if verb == MOVE:
        planner.policy.decision.settled |= 1 << table.slot_at[subject]
    if is_action(option):
        perform(table, option)


@jitable
def next_mover(table: Table, notes: Notes, planner: Planner, turn: Turn) -> int:
    """The slot of the foremost warrior that has yet to move, or -1. It makes room for the rest."""
    player, own = table.state.players[table.state.turn], notes.seats[table.state.turn]
    mover, foremost = -1, -1e9
    for slot in range(player.army_size):
        field = player.army[slot].field
        lead = own.from_home[field] - 0.25 * own.to_rival_corner[field] + turn.eagerness[slot]
        if planner.policy.decision.settled >> slot & 1 == 0 and lead > foremost:
            mover, foremost = slot, lead
    return mover


@jitable
def list_casts(table: Table) -> int:
    """The casts that change something or make room in a crowded hand, and then stopping."""
    crowded = table.state.players[table.state.turn].hand_size >= table.rulings.hand_limit
    count = 0
    for index in range(find_casts(table, 0)):
        table.options[count] = table.options[index]
        _, card, field = decode(table.options[index])
        spell = table.kinds[card].spell
        change = min(spell.heal, warrior_at(table, field).wounds) + spell.strength + spell.shield
        count += change > 0 or crowded
    table.options[count] = STOP_CASTING
    return count + (count > 0)


@jitable
def list_attacks(table: Table) -> int:
    """The attacks that do harm or use up a one-off shield; or just one, if nothing could be gained
    by putting it off. Once none that is left is plainly a gain, stopping is an option."""
    seat, count, any_safe = table.state.turn, 0, False
    for index in range(find_attacks(table, 0)):
        option = table.options[index]
        _, origin, target = decode(option)
        card, victim = warrior_at(table, origin).card, warrior_at(table, target)
        shield, is_safe = shield_of(table, target), wounds_in_return(table, origin, target) == 0
        damage = damage_dealt(table.kinds[card], strength_of(table, origin), shield)
        if damage > 0 or victim.extra_shield > 0:
            is_plain = is_safe and shield == table.kinds[victim.card].shield
            if is_plain and find_in_range(table, seat, card, origin) == 1:
                table.options[0] = option
                return 1
            table.options[count] = option
            count += 1
            any_safe |= (is_safe and damage > 0) or damage >= wounds_to_kill(table, victim)
    table.options[count] = STOP_ATTACKING
    return count + (count > 0 and not any_safe)


@jitable
def keep_allowed(
    table: Table, distances: Distances, notes: Notes, planner: Planner, count: int
) -> int:
    """Drop those of so many options that would leave the planner's script. Returns how many are
    left."""
    if planner.scripted != table.state.turn or table.state.round > planner.script.until:
        return count
    settled = planner.policy.decision.settled
    return keep_to_script(table, distances, notes, planner.script, settled, count)


@jitable
def list_options(
    table: Table, distances: Distances, notes: Notes, planner: Planner, turn: Turn
) -> int:
    """Fill `table.options` for the next decision. Returns how many; 0 when the turn is done."""
    count = find_recruits(table, 0) if planner.stage == RECRUIT else 0
    if count > 0:
        table.options[count] = STOP_RECRUITING
        return keep_allowed(table, distances, notes, planner, count + 1)
    slot = next_mover(table, notes, planner, turn)
    if slot < 0:
        count = list_casts(table) if planner.stage == RECRUIT or planner.stage == CAST else 0
        return count if count > 0 or planner.stage == END else list_attacks(table)
    warrior = table.state.players[table.state.turn].army[slot]
    count = find_destinations(table, table.state.turn, warrior)
    for index in range(count):
        table.options[index] = encode(MOVE, warrior.field, table.destinations[index])
    table.options[count] = encode(MOVE, warrior.field, warrior.field)
    return keep_allowed(table, distances, notes, planner, count + 1)


@jitable
def rank_options(
    table: Table,
    distances: Distances,
    networks: Networks,
    notes: Notes,
    planner: Planner,
    stream: Stream,
    count: int,
    choice: Choice,
) -> None:
    """Keep the best of `table.options`, and take the first. Noise also settles ties, which the
    order of the fields must not: that would tilt a symmetric board."""
    planner.policy.actor = NO_ACTOR
    choice.count, choice.tried = 0, 1
    for index in range(count):
        option, score = table.options[index], 0.0
        if count > 1:
            luck = fraction(stream)
            score = score_option(table, distances, networks, notes, planner.policy, option)
            score += planner.noise * luck * luck * luck
        place = choice.count
        choice.count = min(place + 1, KEPT)
        while place > 0 and choice.scores[place - 1] < score:
            if place < KEPT:
                choice.options[place] = choice.options[place - 1]
                choice.scores[place] = choice.scores[place - 1]
            place -= 1
        if place < KEPT:
            choice.options[place], choice.scores[place] = option, score
    choice.taken = 0


@jitable
def copy_choice(source: Choice, copy: Choice) -> None:
    """Assignment would share the record when interpreted, so copy each value."""
    copy.taken, copy.count, copy.tried = source.taken, source.count, source.tried
    for place in range(source.count):
        copy.options[place], copy.scores[place] = source.options[place], source.scores[place]


@jitable
def taken(choice: Choice) -> int:
    """The option that was taken."""
    return choice.options[choice.taken]


@jitable
def is_listed(table: Table, count: int, option: int) -> bool:
    """Whether the option is among the first `count` of `table.options`."""
    found = False
    for index in range(count):
        found |= table.options[index] == option
    return found


@jitable
def unaffected_move(
    table: Table, distances: Distances, base: Turn, varied: int, option: int, count: int
) -> int:
    """Where `base` has the move of the warrior that is to decide, if that still stands although
    decision number `varied` became `option`; else -1."""
    verb, _, new_aim = decode(option)
    next_verb, origin, _ = decode(table.options[0])
    if verb != MOVE or next_verb != MOVE:
        return -1
    old_aim = decode(taken(base.choices[varied]))[2]
    gap = min(
        open_steps(table, distances, origin, old_aim), open_steps(table, distances, origin, new_aim)
    )
    if gap > table.kinds[warrior_at(table, origin).card].steps + _NEARBY:
        for index in range(varied + 1, base.length):
            if is_listed(table, count, taken(base.choices[index])):
                return index
    return -1


@jitable
def next_variation(turn: Turn) -> tuple[int, int]:
    """The decision and place of the untried option that the policy rates nearest to its first
    choice, which now counts as tried; or AFRESH."""
    varied, best_place, least = AFRESH, 0, 1e9
    for index in range(turn.length):
        choice = turn.choices[index]
        for place in range(1, choice.count):
            gap = choice.scores[0] - choice.scores[place]
            if choice.tried >> place & 1 == 0 and gap < least:
                varied, best_place, least = index, place, gap
    if varied != AFRESH:
        turn.choices[varied].tried |= 1 << best_place
    return varied, best_place


@jitable
def misgivings(turn: Turn) -> float:
    """How much worse the policy thinks the turn's options than its own first choices."""
    total = 0.0
    for index in range(turn.length):
        choice = turn.choices[index]
        total += choice.scores[0] - choice.scores[choice.taken]
    return total


@jitable
def shuffle_order(table: Table, stream: Stream, turn: Turn, spread: float) -> None:
    """Let each warrior move up to `spread` fields' worth earlier than its place would have it."""
    for slot in range(
        max(table.rulings.army_limit, table.state.players[table.state.turn].army_size)
    ):
        turn.eagerness[slot] = spread * fraction(stream)


@jitable
def play_turn(
    table: Table,
    distances: Distances,
    networks: Networks,
    notes: Notes,
    planner: Planner,
    stream: Stream,
    turn: Turn,
    base: Turn,
    varied: int,
    place: int,
) -> bool:
    """Rewind, play a turn short of its "end", and keep it in `turn`. Unless `varied` is AFRESH, it
    follows `base` up to that decision, and there takes the option in this `place`. Returns False
    if that option is no longer legal."""
    rewind(table, planner)
    option = STOP_RECRUITING
    turn.length = 0
    if varied != AFRESH:
        for slot in range(MAX_ARMY):
            turn.eagerness[slot] = base.eagerness[slot]
        for index in range(varied + 1):
            copy_choice(base.choices[index], turn.choices[index])
        for index in range(varied):
            take(table, planner, taken(turn.choices[index]))
        turn.choices[varied].taken, turn.length = place, varied + 1
        option = taken(turn.choices[varied])
        if not is_listed(table, list_options(table, distances, notes, planner, turn), option):
            return False
        take(table, planner, option)
    while True:
        count = list_options(table, distances, notes, planner, turn)
        if count == 0:
            return True
        choice = turn.choices[turn.length]
        earlier = unaffected_move(table, distances, base, varied, option, count)
        if earlier >= 0:
            copy_choice(base.choices[earlier], choice)
        else:
            rank_options(table, distances, networks, notes, planner, stream, count, choice)
        take(table, planner, taken(choice))
        turn.length += 1


@jitable
def follow_policy(
    table: Table,
    distances: Distances,
    networks: Networks,
    notes: Notes,
    planner: Planner,
    turn: Turn,
    stream: Stream,
) -> None:
    """Play the policy's own turn, short of its "end", and keep it in `turn`."""
    start_planning(table, distances, networks, notes, planner)
    planner.noise, spread = STEADY
    shuffle_order(table, stream, turn, spread)
    play_turn(table, distances, networks, notes, planner, stream, turn, turn, AFRESH, 0)
