"""Taking a turn: the policy's own, or the best that a search finds.

A search draws whole turns from the policy, varies each one decision at a time, and keeps what the
value network likes. With a larger budget it judges the best few again a round later, after the
rivals' replies.
"""

from dataclasses import dataclass
from typing import Annotated

from taulinor.bots.distances import Distances
from taulinor.bots.learned.hidden import imagine_cards
from taulinor.bots.learned.networks import Networks
from taulinor.bots.learned.notes import Notes
from taulinor.bots.learned.opening import Script, copy_script
from taulinor.bots.learned.shortlist import (
    MAX_ROOM,
    Candidate,
    Shortlist,
    consider,
    fingerprint_of,
    sort_shortlist,
    write_down,
)
from taulinor.bots.learned.turn import (
    AFRESH,
    STEADY,
    Planner,
    Turn,
    follow_policy,
    misgivings,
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
from taulinor.engine.records import LAST_STANDING, MAX_TURN_LENGTH, PLAYING, State, Table
from taulinor.engine.setup import copy_state, restore_state
from taulinor.engine.turn import perform

_BOLD = 6.0, 6.0  # as `STEADY`
_VARIATIONS = 10  # tries spent on one drawn turn
_LOOKS_AHEAD = 16  # the least budget that does
_TRIES_A_CANDIDATE, _TRIES_A_PLAYOUT = 4, 8
# Log odds for each point that the policy has against a turn. It has learned from many such turns,
# so it evens out the value network's errors on this one.
_TRUST = 0.07
_ALARM = 12.0  # see `nudge`
_KEENNESS_FOR_A_HOUSE = 0.01  # in chance of winning
_HUNT, _PATIENCE, _RISE = 1.5, 8, 12  # zeal; the rounds before it begins, and until it is full


@dataclass(slots=True)
class LearnedBot:
    """One seat's bot. `budget` is the number of turns that it tries; 0 for the policy alone."""

    budget: int
    keenness: float  # see `Style`
    networks: int  # which of those at the table it plays by
    script: Script
    stream: Stream
    plan_length: int
    plan: Annotated[list[int], MAX_TURN_LENGTH]  # the actions of its last turn


@dataclass(slots=True)
class Search:
    """Scratch buffers for a search, shared by the bots of one game."""

    actual: State
    imagined: State
    luck: Stream  # the same in the playout of each candidate
    turns: Annotated[list[Turn], 2]
    shortlist: Shortlist
    notes: Notes
    planner: Planner
    valuation: Valuation


@jitable
def try_turns(
    table: Table, distances: Distances, networks: Networks, search: Search, bot: LearnedBot
) -> None:
    """Fill the shortlist. The first turn drawn is the policy's own, and later ones are bolder."""
    seat, notes, planner, stream = table.state.turn, search.notes, search.planner, bot.stream
    start_planning(table, distances, networks, notes, planner)
    search.shortlist.count, current, tries_left, to_beat = 0, 0, 0, 0.0
    for attempt in range(bot.budget):
        base, trial = search.turns[current], search.turns[1 - current]
        varied, place = next_variation(base) if tries_left > 0 else (AFRESH, 0)
        planner.noise, spread = _BOLD if varied == AFRESH and attempt > 0 else STEADY
        if varied == AFRESH:
            shuffle_order(table, stream, trial, spread)
            tries_left = _VARIATIONS
        tries_left -= 1
        if play_turn(
            table, distances, networks, notes, planner, stream, trial, base, varied, place
        ):
            fingerprint = fingerprint_of(table)
            merit = _KEENNESS_FOR_A_HOUSE * bot.keenness * houses_held(table, seat)
            perform(table, END)
            evaluate(table, distances, networks, notes, search.valuation)
            chance = search.valuation.chances[table.seats[seat].side]
            merit += chance - _TRUST * chance * (1.0 - chance) * misgivings(trial)
            consider(search.shortlist, trial, fingerprint, merit)
            if varied == AFRESH or merit > to_beat:
                to_beat, current = merit, 1 - current


@jitable
def play_candidate(table: Table, candidate: Candidate) -> None:
    """Carry out a turn, through its "end"."""
    for index in range(candidate.length):
        perform(table, candidate.actions[index])


@jitable
def look_ahead(
    table: Table, distances: Distances, networks: Networks, search: Search, bot: LearnedBot
) -> None:
    """Add to each candidate's merit its chance after the policy has played one more round, over the
    same imagined cards. Drop the worse half, and repeat until one is left."""
    shortlist, side = search.shortlist, table.seats[search.actual.turn].side
    notes, planner, turn = search.notes, search.planner, search.turns[0]
    planner.policy.keenness = planner.policy.zeal = 0.0
    while shortlist.count > 1:
        for _ in range(max(bot.budget // _TRIES_A_PLAYOUT // shortlist.count, 1)):
            restore_state(table, search.actual)
            imagine_cards(table, bot.stream)
            copy_state(table.state, search.imagined, table.player_count)
            luck = next_seed(bot.stream)
            for place in range(shortlist.count):
                candidate = shortlist.candidates[shortlist.order[place]]
                restore_state(table, search.imagined)
                seed_stream(search.luck, luck, 0)
                play_candidate(table, candidate)
                for _ in range(table.player_count):
                    if table.state.ending == PLAYING:
                        follow_policy(table, distances, networks, notes, planner, turn, search.luck)
                        perform(table, END)
                evaluate(table, distances, networks, search.notes, search.valuation)
                candidate.merit += search.valuation.chances[side]
        sort_shortlist(shortlist)
        shortlist.count //= 2


@jitable
def zeal_to_hunt(table: Table, notes: Notes) -> float:
    """How hard the mover is pushed to attack, if it can win only by being left standing. Where all
    turns look as good as won, some practices never learn to hunt down the last warriors."""
    seat = table.state.turn
    if table.seats[seat].wins_by != LAST_STANDING:
        return 0.0
    overdue = table.state.round - _PATIENCE - min(notes.seats[seat].to_power, 20)
    return _HUNT * min(max(overdue / _RISE, 0.0), 1.0)


@jitable
def take_turn(
    table: Table, distances: Distances, networks: Networks, search: Search, bot: LearnedBot
) -> None:
    """Play the rest of this turn and end it. `search.notes` must be those of this game."""
    shortlist, logging = search.shortlist, table.log.enabled
    table.log.enabled = False
    search.planner.policy.alarm, search.planner.policy.keenness = _ALARM, bot.keenness
    search.planner.policy.aim = LAST_STANDING
    search.planner.policy.zeal = zeal_to_hunt(table, search.notes)
    search.planner.scripted = table.state.turn
    copy_script(bot.script, search.planner.script)
    copy_state(table.state, search.actual, table.player_count)
    if bot.budget == 0:
        turn = search.turns[0]
        follow_policy(table, distances, networks, search.notes, search.planner, turn, bot.stream)
        write_down(turn, shortlist.candidates[shortlist.order[0]])
    else:
        room = min(bot.budget // _TRIES_A_CANDIDATE, MAX_ROOM)
        shortlist.room = room if bot.budget >= _LOOKS_AHEAD else 1
        imagine_cards(table, bot.stream)
        try_turns(table, distances, networks, search, bot)
        look_ahead(table, distances, networks, search, bot)
    restore_state(table, search.actual)
    table.log.enabled = logging
    best = shortlist.candidates[shortlist.order[0]]
    play_candidate(table, best)
    bot.plan_length = best.length
    for index in range(best.length):
        bot.plan[index] = best.actions[index]
