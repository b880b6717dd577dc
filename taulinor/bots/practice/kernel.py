"""Compiled self-play, which writes down what the networks are to learn from.

At each decision of a turn, a few options are each played to the end of the turn and judged by the
value network. The policy learns their ranking, and the best is kept. So the games, which the value
network learns from, are played better than the policy alone would play them. In some positions the
options are judged after the rival's reply as well, and in some games one seat is pushed towards one
ending for a while, so that plans which the networks would never try are tried.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from taulinor.bots.distances import Distances
from taulinor.bots.fixtures import Fixture, start_game
from taulinor.bots.learned.hidden import imagine_cards
from taulinor.bots.learned.inputs import ActorInputs, OptionInputs, SeatInputs, WarriorInputs
from taulinor.bots.learned.lowering import register_layers
from taulinor.bots.learned.networks import Networks
from taulinor.bots.learned.notes import Notes, take_notes
from taulinor.bots.learned.policy import is_stop, score_option
from taulinor.bots.learned.turn import (
    AFRESH,
    Choice,
    Planner,
    Turn,
    follow_policy,
    is_action,
    list_options,
    play_turn,
    rank_options,
    rewind,
    shuffle_order,
    start_planning,
    take,
    taken,
)
from taulinor.bots.learned.value import Valuation, evaluate, side_count
from taulinor.engine.chance import Stream, below, fraction, next_seed, seed_stream
from taulinor.engine.codes import END
from taulinor.engine.jit.compiler import Kernel
from taulinor.engine.jit.dual import jitable
from taulinor.engine.records import MAX_SEATS, MAX_TURN_LENGTH, NOBODY, PLAYING, POWER, State, Table
from taulinor.engine.setup import copy_state, restore_state
from taulinor.engine.turn import perform
from taulinor.rules.parts import MAX_ARMY

COMPARED = 3  # options of each decision
_STEADY, _CURIOUS, _WILD = 0.3, 2.5, 12.0  # noise
_WILD_DECISIONS, _WILD_TURNS = 0.1, 0.04
_DECIDED = 0.96  # a chance
_LONG_GAME, _CUT_SHORT = 24, 0.03  # rounds; and the chance of leaving such a game, at each turn
_SHARP = 2.0  # turns from a claim to victory
_ZEAL = 3.0, 12.0  # the least and the most
_ENDINGS_TO_AIM_AT = 3  # from POWER on


@dataclass(slots=True)
class Method:
    """How the games are played. Each is a share."""

    replied: float  # of the positions, in which options are also judged after the reply
    replied_if_sharp: float  # the same where somebody is about to claim a victory
    aimed: float  # of the games, in which one seat is pushed towards one ending
    one_sided: float  # of the deals that look like a rout, which are played all the same
    played_out: float  # of the games, which go on although they look decided
    taught: float  # of the positions, in which options are compared; the rest are played quickly


@dataclass(slots=True)
class PositionRow:
    """The start of one turn. `best` has the chances after the best turn found."""

    turn: int
    was_followed: bool  # that turn was played, and the next row is the position after it
    ending: int
    armies: Annotated[list[int], MAX_SEATS]
    wins_by: Annotated[list[int], MAX_SEATS]
    best: Annotated[list[float], MAX_SEATS]


@dataclass(slots=True)
class DecisionRow:
    """Options of one decision: each one's row, or -1 for stopping, and the chance it led to."""

    position: int
    count: int
    rows: Annotated[list[int], COMPARED]
    chances: Annotated[list[float], COMPARED]


@dataclass(slots=True)
class Learner:
    """The player of every seat, and the number of rows that it has written."""

    positions: int
    warriors: int
    decisions: int
    options: int
    best: int  # which of the turns
    merit: float  # of that turn
    sees_reply: bool
    luck: int  # the seed of the reply, which is the same after every option
    method: Method
    stream: Stream
    scratch: Stream
    actual: State
    probe: Choice
    chances: Annotated[list[float], MAX_SEATS]  # after the best turn
    trial: Annotated[list[float], MAX_SEATS]  # after the latest
    turns: Annotated[list[Turn], COMPARED]
    notes: Notes
    planner: Planner
    reply: Turn
    replier: Planner
    valuation: Valuation


@jitable
def try_turn(
    table: Table,
    distances: Distances,
    networks: Networks,
    learner: Learner,
    into: int,
    base: int,
    varied: int,
    place: int,
) -> float:
    """Play a turn into `learner.turns`, and keep it if it is the best. Returns its merit: the
    chance after it, or the mean of that and the chance after the reply."""
    side, turns, valuation = table.seats[learner.actual.turn].side, learner.turns, learner.valuation
    play_turn(
        table,
        distances,
        networks,
        learner.notes,
        learner.planner,
        learner.stream,
        turns[into],
        turns[base],
        varied,
        place,
    )
    perform(table, END)
    evaluate(table, distances, networks, learner.notes, valuation)
    merit = valuation.chances[side]
    for other in range(MAX_SEATS):
        learner.trial[other] = valuation.chances[other]
    if learner.sees_reply and table.state.ending == PLAYING:
        notes, luck = learner.notes, learner.scratch
        seed_stream(luck, learner.luck, 0)
        follow_policy(table, distances, networks, notes, learner.replier, learner.reply, luck)
        perform(table, END)
        evaluate(table, distances, networks, notes, valuation)
        merit = 0.5 * (merit + valuation.chances[side])
    if varied == AFRESH or merit > learner.merit:
        learner.best, learner.merit = into, merit
        for other in range(MAX_SEATS):
            learner.chances[other] = learner.trial[other]
    return merit


@jitable
def choose_rivals(
    table: Table, distances: Distances, networks: Networks, learner: Learner, index: int
) -> Choice:
    """Bring the table to a decision of the best turn, and pick options to set against its own."""
    planner, turn, probe = learner.planner, learner.turns[learner.best], learner.probe
    rewind(table, planner)
    for earlier in range(index):
        take(table, planner, taken(turn.choices[earlier]))
    count = list_options(table, distances, learner.notes, planner, turn)
    planner.noise = _WILD if fraction(learner.stream) < _WILD_DECISIONS else _CURIOUS
    rank_options(table, distances, networks, learner.notes, planner, learner.stream, count, probe)
    planner.noise = _STEADY
    choice = turn.choices[index]
    choice.options[0] = taken(choice)
    choice.taken, choice.count = 0, 1
    for place in range(probe.count):
        if probe.options[place] != choice.options[0] and choice.count < COMPARED:
            choice.options[choice.count] = probe.options[place]
            choice.count += 1
    return choice


@jitable
def start_close_game(
    table: Table,
    distances: Distances,
    networks: Networks,
    learner: Learner,
    fixtures: Sequence[Fixture],
) -> None:
    """Deal games until one looks close enough, since a rout teaches little."""
    sides = side_count(table)
    while True:
        fixture = fixtures[below(learner.stream, len(fixtures))]
        start_game(table, fixture, learner.scratch, next_seed(learner.stream))
        take_notes(table, distances, learner.notes)
        evaluate(table, distances, networks, learner.notes, learner.valuation)
        favourite = 0.0
        for side in range(sides):
            favourite = max(favourite, learner.valuation.chances[side])
        closeness = (1.0 - favourite) * sides / (sides - 1)
        if fraction(learner.stream) < learner.method.one_sided + closeness * closeness:
            return


@jitable
def write_position(
    table: Table,
    distances: Distances,
    networks: Networks,
    learner: Learner,
    position: PositionRow,
    seats: list[SeatInputs],
    warriors: list[WarriorInputs],
) -> None:
    """Write down the table as the value network sees it."""
    evaluate(table, distances, networks, learner.notes, learner.valuation)
    for seat in range(table.player_count):
        view = learner.valuation.survey.seats[seat]
        seats[learner.positions * table.player_count + seat] = view.inputs
        position.armies[seat] = table.state.players[seat].army_size
        position.wins_by[seat] = table.seats[seat].wins_by
        for slot in range(position.armies[seat]):
            warriors[learner.warriors] = view.warriors[slot].inputs
            learner.warriors += 1


@jitable
def teach_turn(
    table: Table,
    distances: Distances,
    networks: Networks,
    learner: Learner,
    seats: list[SeatInputs],
    decisions: Sequence[DecisionRow],
    actors: list[ActorInputs],
    options: list[OptionInputs],
) -> None:
    """Find a good turn, over imagined cards, and write down the options that were compared."""
    notes, planner, stream, method = learner.notes, learner.planner, learner.stream, learner.method
    copy_state(table.state, learner.actual, table.player_count)
    imagine_cards(table, stream)
    start_planning(table, distances, networks, notes, planner)
    replied = method.replied
    for seat in range(table.player_count):
        view = planner.policy.decision.survey.seats[seat]
        seats[learner.positions * table.player_count + seat] = view.inputs
        replied = method.replied_if_sharp if view.turns_to_win < _SHARP else replied
    is_taught = fraction(stream) < method.taught
    learner.sees_reply, learner.luck = is_taught and fraction(stream) < replied, next_seed(stream)
    planner.noise = _STEADY
    shuffle_order(
        table, stream, learner.turns[0], 6.0 if is_taught and fraction(stream) < 0.3 else 0.2
    )
    try_turn(table, distances, networks, learner, 0, 0, AFRESH, 0)
    index = 0
    while is_taught and index < learner.turns[learner.best].length:
        base = learner.best
        if learner.turns[base].choices[index].count > 1:
            choice = choose_rivals(table, distances, networks, learner, index)
            decision = decisions[learner.decisions]
            decision.position, decision.count = learner.positions, choice.count
            learner.decisions += 1
            for place in range(choice.count):
                option, decision.rows[place] = choice.options[place], -1
                if not is_stop(option):
                    score_option(table, distances, networks, notes, planner.policy, option)
                    actors[learner.options] = planner.policy.decision.actor
                    options[learner.options] = planner.policy.decision.option
                    decision.rows[place] = learner.options
                    learner.options += 1
            decision.chances[0] = learner.merit
            for place in range(1, choice.count):
                into = (base + place) % COMPARED
                decision.chances[place] = try_turn(
                    table, distances, networks, learner, into, base, index, place
                )
        index += 1


@jitable
def play_best(table: Table, learner: Learner) -> None:
    """Go back to the real cards, and play the best turn through its "end"."""
    restore_state(table, learner.actual)
    turn = learner.turns[learner.best]
    for index in range(turn.length):
        if is_action(taken(turn.choices[index])):
            perform(table, taken(turn.choices[index]))
    perform(table, END)


@jitable
def has_room(table: Table, learner: Learner, warriors: int, decisions: int, options: int) -> bool:
    """Whether so many rows of each kind can take one more position."""
    return (
        learner.warriors + table.player_count * MAX_ARMY < warriors
        and learner.decisions + MAX_TURN_LENGTH < decisions
        and learner.options + COMPARED * MAX_TURN_LENGTH < options
    )


def play_and_record(
    tables: Sequence[Table],
    all_distances: Sequence[Distances],
    all_networks: Sequence[Networks],
    learners: Sequence[Learner],
    fixtures: Sequence[Fixture],
    positions: Sequence[PositionRow],
    value_seats: list[SeatInputs],
    warriors: list[WarriorInputs],
    policy_seats: list[SeatInputs],
    decisions: Sequence[DecisionRow],
    actors: list[ActorInputs],
    options: list[OptionInputs],
    seed: int,
    wanted: int,
) -> None:
    """Play games until there are `wanted` positions, or the rows run out. There is a row of each
    kind of seat for every seat of every position."""
    table, distances, networks, learner = tables[0], all_distances[0], all_networks[0], learners[0]
    notes, planner, stream, method = learner.notes, learner.planner, learner.stream, learner.method
    seed_stream(stream, seed, 0)
    learner.positions = learner.warriors = learner.decisions = learner.options = 0
    is_over, plays_out, pushed, pushed_until, zeal = True, False, NOBODY, 0, 0.0
    while learner.positions < (wanted if is_over else len(positions)) and has_room(
        table, learner, len(warriors), len(decisions), len(options)
    ):
        if is_over:
            start_close_game(table, distances, networks, learner, fixtures)
            plays_out, seat = (
                fraction(stream) < method.played_out,
                below(stream, table.player_count),
            )
            pushed = seat if fraction(stream) < method.aimed else NOBODY
            planner.policy.aim = POWER + below(stream, _ENDINGS_TO_AIM_AT)
            if table.seats[seat].wins_by != PLAYING:
                planner.policy.aim = table.seats[seat].wins_by
            pushed_until = 2 + below(stream, 6 + notes.seats[seat].to_power)
            zeal = _ZEAL[0] + (_ZEAL[1] - _ZEAL[0]) * fraction(stream)
        position = positions[learner.positions]
        position.turn = table.state.turn
        write_position(table, distances, networks, learner, position, value_seats, warriors)
        teach_turn(table, distances, networks, learner, policy_seats, decisions, actors, options)
        favourite = 0.0
        for side in range(side_count(table)):
            position.best[side] = learner.chances[side]
            favourite = max(favourite, learner.chances[side])
        is_pushed = position.turn == pushed and learner.actual.round <= pushed_until
        is_wild = is_pushed or fraction(stream) < _WILD_TURNS
        if is_wild:
            planner.noise = _STEADY if is_pushed else _WILD * fraction(stream)
            planner.policy.zeal, learner.sees_reply = zeal * is_pushed, False
            try_turn(table, distances, networks, learner, 0, 0, AFRESH, 0)
            planner.policy.zeal = 0.0
        play_best(table, learner)
        is_over = table.state.ending != PLAYING or (favourite > _DECIDED and not plays_out)
        overtime = table.state.round - _LONG_GAME - 2 * min(notes.seats[0].to_power, 15)
        is_over |= overtime > 0 and fraction(stream) < _CUT_SHORT
        position.was_followed = not (is_over or is_wild)
        position.ending = table.state.ending
        learner.positions += 1


# The kernel's outputs: each kind of row, and how many there may be for a position.
ROWS = {
    "positions": (PositionRow, 1),
    "value_seats": (SeatInputs, MAX_SEATS),
    "warriors": (WarriorInputs, 24),
    "policy_seats": (SeatInputs, MAX_SEATS),
    "decisions": (DecisionRow, 24),
    "actors": (ActorInputs, 24),
    "options": (OptionInputs, 24),
}
SELF_PLAY = Kernel(
    play_and_record,
    (
        Table,
        Distances,
        Networks,
        Learner,
        Fixture,
        *(record for record, _ in ROWS.values()),
        int,
        int,
    ),
    register_layers,
)
