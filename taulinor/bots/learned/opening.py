"""Making a bot play an opening, by taking away the options after which it could not.

Any warrior may take any of the opening's posts, and by any way. So a bot that would have played the
opening anyway is hardly hindered.
"""

from dataclasses import dataclass
from typing import Annotated

from taulinor.bots.distances import Distances, card_steps
from taulinor.bots.learned.formations import count_bits
from taulinor.bots.learned.notes import Notes, steps_from_home
from taulinor.engine.armies import whole_income
from taulinor.engine.codes import MOVE, decode
from taulinor.engine.jit.dual import jitable
from taulinor.engine.records import NOWHERE, Table

MAX_POSTS = 4
_NEWCOMER = -1  # in place of a slot in the army


@dataclass(slots=True)
class Script:
    """Stand on the first `count` of the `posts` at the end of round `until`. With an `until` of 0
    there is no script."""

    until: int
    count: int
    posts: Annotated[list[int], MAX_POSTS]


@jitable
def copy_script(source: Script, copy: Script) -> None:
    """Assignment would share the record when interpreted, so copy each value."""
    copy.until, copy.count = source.until, source.count
    for post in range(source.count):
        copy.posts[post] = source.posts[post]


@jitable
def posts_in_reach(
    table: Table, distances: Distances, script: Script, card: int, field: int, moves: int
) -> int:
    """As bits, the posts that a warrior on a field can get to with so many moves."""
    found = 0
    for post in range(script.count):
        steps = card_steps(table, distances, table.state.turn, card, field, script.posts[post])
        found |= (steps <= moves * table.kinds[card].steps) << post
    return found


@jitable
def posts_for_a_later_recruit(
    table: Table, distances: Distances, notes: Notes, script: Script
) -> int:
    """As bits, the posts that a card in the hand can get to if it is recruited next turn."""
    seat, found = table.state.turn, 0
    player, moves = table.state.players[seat], script.until - table.state.round
    gold = max(player.gold + whole_income(table, seat), table.rulings.relief_gold)
    for place in range(player.hand_size * (player.army_size < table.rulings.army_limit)):
        card = player.hand[place]
        kind = table.kinds[card]
        for post in range(script.count * (kind.cost <= gold and not kind.is_spell)):
            goal = script.posts[post]
            steps = steps_from_home(table, distances, notes.seats[seat], seat, card, goal)
            found |= (moves > 0 and steps <= moves * kind.steps) << post
    return found


@jitable
def with_a_taker(sets: int, reach: int) -> int:
    """`sets` has a bit for each set of posts that can be manned at once. Returns those that can
    with one more warrior, who has these posts in `reach`."""
    more = sets
    for manned in range(1 << MAX_POSTS):
        for post in range(MAX_POSTS * (sets >> manned & 1)):
            more |= (reach >> post & 1) << (manned | 1 << post)
    return more


@jitable
def most_manned(sets: int) -> int:
    """The size of the largest of those sets."""
    most = 0
    for manned in range(1 << MAX_POSTS):
        most = max(most, count_bits(manned) * (sets >> manned & 1))
    return most


@jitable
def keep_to_script(
    table: Table, distances: Distances, notes: Notes, script: Script, settled: int, count: int
) -> int:
    """Of so many recruits, or moves of one warrior, in `table.options`, keep those after which the
    most posts can be manned in time. `settled` has a bit for each warrior that has had its move.
    Returns how many are left."""
    player, later = table.state.players[table.state.turn], script.until - table.state.round
    verb, origin, _ = decode(table.options[0])
    mover = table.slot_at[origin] if verb == MOVE else _NEWCOMER
    sets = with_a_taker(1, posts_for_a_later_recruit(table, distances, notes, script))
    for slot in range(player.army_size):
        warrior, moves = player.army[slot], later + 1 - (settled >> slot & 1)
        if slot != mover:
            reach = posts_in_reach(table, distances, script, warrior.card, warrior.field, moves)
            sets = with_a_taker(sets, reach)
    best, kept = -1, 0
    for index in range(count):
        _, card, field = decode(table.options[index])
        card, reach = player.army[mover].card if verb == MOVE else card, 0
        if field != NOWHERE:  # which is to stop recruiting
            reach = posts_in_reach(table, distances, script, card, field, later + (verb != MOVE))
        merit = most_manned(with_a_taker(sets, reach))
        if merit > best:
            best, kept = merit, 0
        if merit == best:
            table.options[kept] = table.options[index]
            kept += 1
    return kept
