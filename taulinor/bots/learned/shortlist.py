"""The best few turns that a search has found, no two of which leave the same table."""

from dataclasses import dataclass
from typing import Annotated

from taulinor.bots.learned.turn import Turn, is_action, taken
from taulinor.engine.codes import END
from taulinor.engine.jit.dual import jitable
from taulinor.engine.records import MAX_TURN_LENGTH, Table

MAX_ROOM = 32


@dataclass(slots=True)
class Candidate:
    """A turn's actions, through "end"."""

    fingerprint: int
    merit: float
    length: int
    actions: Annotated[list[int], MAX_TURN_LENGTH]


@dataclass(slots=True)
class Shortlist:
    """Up to `room` candidates. `order` has their numbers, the best first."""

    room: int
    count: int
    order: Annotated[list[int], MAX_ROOM]
    candidates: Annotated[list[Candidate], MAX_ROOM]


@jitable
def scrambled(number: int) -> int:
    """A number whose sums with others seldom come out the same by chance."""
    small = number % 1000003
    return small * small * small % 2147483647


@jitable
def fingerprint_of(table: Table) -> int:
    """A hash of what a turn has done to the table, which the order of its actions leaves alone."""
    mover = table.state.players[table.state.turn]
    total = mover.gold
    for place in range(mover.hand_size):
        total += scrambled(mover.hand[place] * 7919 + 524287)
    for seat in range(table.player_count):
        player = table.state.players[seat]
        for slot in range(player.army_size):
            warrior = player.army[slot]
            spells = warrior.extra_strength * 30011 + warrior.extra_shield * 70001
            total += scrambled(
                warrior.field * 40503 + warrior.card * 6151 + warrior.wounds * 193 + spells
            )
    return total


@jitable
def write_down(turn: Turn, candidate: Candidate) -> None:
    """Turn decisions into actions."""
    length = 0
    for index in range(turn.length):
        candidate.actions[length] = taken(turn.choices[index])
        length += is_action(candidate.actions[length])
    candidate.actions[length], candidate.length = END, length + 1


@jitable
def sort_shortlist(shortlist: Shortlist) -> None:
    """Put the best first; of equals, the one that was found first."""
    order, candidates = shortlist.order, shortlist.candidates
    for start in range(1, shortlist.count):
        place = start
        while place > 0 and candidates[order[place - 1]].merit < candidates[order[place]].merit:
            order[place - 1], order[place] = order[place], order[place - 1]
            place -= 1


@jitable
def consider(shortlist: Shortlist, turn: Turn, fingerprint: int, merit: float) -> None:
    """Add a turn that is new, if need be in place of a worse one."""
    for number in range(shortlist.count):
        if shortlist.candidates[number].fingerprint == fingerprint:
            return
    if shortlist.count < shortlist.room:
        shortlist.order[shortlist.count] = shortlist.count
        shortlist.count += 1
    elif merit <= shortlist.candidates[shortlist.order[shortlist.count - 1]].merit:
        return
    last = shortlist.candidates[shortlist.order[shortlist.count - 1]]
    last.fingerprint, last.merit = fingerprint, merit
    write_down(turn, last)
    sort_shortlist(shortlist)
