"""Taking a turn: the policy's own, or the best that a search finds.

A search draws a whole turn from the policy and varies it, one decision at a time, for as long as
the value network sees a gain. With a larger budget it draws several, and judges the best of them
again after the next player's reply.
"""

from dataclasses import dataclass
from typing import Annotated

from taulinor.bots.distances import Distances
from taulinor.bots.learned.hidden import imagine_cards
from taulinor.bots.learned.networks import Networks
from taulinor.bots.learned.notes import Notes
from taulinor.bots.learned.shortlist import (
    Candidate,
    Shortlist,
    consider,
    fingerprint_of,
    sort_shortlist,
    write_down,
)
from taulinor.bots.learned.turn import (
    AFRESH,
    Planner,
    Turn,
    next_variation,
    play_turn,
    shuffle_order,
    start_planning,
)
from taulinor.bots.learned.value import Valuation, evaluate
from taulinor.engine.armies import houses_held
from taulinor.engine.chance import Stream, next_seed, seed_stream
from taulinor.engine.codes import END
from taulinor.engine.jit.dual import jitable
from taulinor.engine.records import MAX_TURN_LENGTH, PLAYING, State, Table
from taulinor.engine.setup import copy_state, restore_state
from taulinor.engine.turn import perform

KN = [0.3, 6.0, 0.2, 6.0, 12, 0, 0, 1, 1.0, 0, 0, 0]


@dataclass(slots=True)
class LearnedBot:
    """One seat's bot. `budget` is the number of turns that it tries."""

    budget: int
    keenness: float
    stream: Stream
    plan_length: int
    plan: Annotated[list[int], MAX_TURN_LENGTH]  # the actions of its last turn
    k: Annotated[list[float], 12]


@dataclass(slots=True)
class Search:
    """Room to think in, which the bots at one table share."""

    actual: State
    imagined: State
    luck: Stream  # the same for the reply to each candidate
    turns: Annotated[list[Turn], 2]
    shortlist: Shortlist
    replies: Shortlist
    notes: Notes
    planner: Planner
    valuation: Valuation


@jitable
def try_turns(
    table: Table,
    distances: Distances,
    networks: Networks,
    search: Search,
    stream: Stream,
    shortlist: Shortlist,
    tries: int,
    side: int,
    k: list[float],
) -> float:
    """Fill the shortlist with the best turns found for the player in turn. Returns the chance that
    the best one leaves to `side`."""
    seat, notes, planner = table.state.turn, search.notes, search.planner
    start_planning(table, distances, networks, notes, planner)
    shortlist.count = current = failures = 0
    to_beat, best, outcome = -1.0, -1.0, 0.0
    for attempt in range(tries):
        base, trial = search.turns[current], search.turns[1 - current]
        varied, place = AFRESH, 0
        if attempt > 0 and failures < k[4]:
            varied, place = next_variation(base, k[9])
        planner.noise = k[0]
        if varied == AFRESH:
            planner.noise = k[1] if attempt > 0 else k[0]
            shuffle_order(table, stream, trial, k[3] if attempt > 0 else k[2])
            to_beat, failures = -1.0, 0
        failures += 1
        if not play_turn(
            table, distances, networks, notes, planner, stream, trial, base, varied, place
        ):
            continue
        fingerprint = fingerprint_of(table)
        merit = 0.01 * planner.policy.keenness * houses_held(table, seat)
        perform(table, END)
        evaluate(table, distances, networks, notes, search.valuation)
        merit += search.valuation.chances[table.seats[seat].side]
        consider(shortlist, trial, fingerprint, merit)
        if merit > to_beat:
            to_beat, current = merit, 1 - current
        if merit > best:
            best, outcome = merit, search.valuation.chances[side]
    return outcome


@jitable
def play_candidate(table: Table, candidate: Candidate) -> None:
    """Carry out a turn, through its "end"."""
    for index in range(candidate.length):
        perform(table, candidate.actions[index])


@jitable
def weigh_replies(
    table: Table, distances: Distances, networks: Networks, search: Search, bot: LearnedBot
) -> None:
    """Add to each candidate's merit its chance after a reply; drop the worse half, and repeat."""
    shortlist, seat = search.shortlist, search.actual.turn
    side = table.seats[seat].side
    search.replies.room, search.planner.policy.keenness = 1, 0.0
    for place in range(shortlist.count):
        shortlist.candidates[shortlist.order[place]].merit *= bot.k[8]
    while shortlist.count > 1:
        for _ in range(max(int(bot.k[6]) // shortlist.count, 1)):
            restore_state(table, search.actual)
            imagine_cards(table, bot.stream)
            copy_state(table.state, search.imagined, table.player_count)
            luck = next_seed(bot.stream)
            for place in range(shortlist.count):
                candidate = shortlist.candidates[shortlist.order[place]]
                restore_state(table, search.imagined)
                play_candidate(table, candidate)
                seed_stream(search.luck, luck, 0)
                if table.state.ending == PLAYING:
                    candidate.merit += try_turns(
                        table,
                        distances,
                        networks,
                        search,
                        search.luck,
                        search.replies,
                        int(bot.k[7]),
                        side,
                        bot.k,
                    )
                else:
                    evaluate(table, distances, networks, search.notes, search.valuation)
                    candidate.merit += search.valuation.chances[side]
        sort_shortlist(shortlist)
        shortlist.count = shortlist.count // 2


@jitable
def take_turn(
    table: Table, distances: Distances, networks: Networks, search: Search, bot: LearnedBot
) -> None:
    """Play the rest of this turn and end it. `search.notes` must be those of this game."""
    shortlist, planner, logging = search.shortlist, search.planner, table.log.enabled
    table.log.enabled = False
    planner.policy.keenness = bot.keenness
    copy_state(table.state, search.actual, table.player_count)
    if bot.budget <= 1:
        turn, planner.noise, shortlist.order[0] = search.turns[0], bot.k[0], 0
        start_planning(table, distances, networks, search.notes, planner)
        shuffle_order(table, bot.stream, turn, bot.k[2])
        play_turn(
            table, distances, networks, search.notes, planner, bot.stream, turn, turn, AFRESH, 0
        )
        write_down(turn, shortlist.candidates[0])
    else:
        side = table.seats[table.state.turn].side
        imagine_cards(table, bot.stream)
        shortlist.room = max(int(bot.k[5]), 1)
        try_turns(
            table, distances, networks, search, bot.stream, shortlist, bot.budget, side, bot.k
        )
        weigh_replies(table, distances, networks, search, bot)
    restore_state(table, search.actual)
    table.log.enabled = logging
    best = shortlist.candidates[shortlist.order[0]]
    play_candidate(table, best)
    bot.plan_length = best.length
    for index in range(best.length):
        bot.plan[index] = best.actions[index]
