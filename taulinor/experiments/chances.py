"""Each side's chance of winning as a game goes on, from playouts."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from taulinor.bots.kernel import PLAY_GAMES, Entry, Fixture, Result
from taulinor.bots.observer import Tally
from taulinor.bots.players import packed_distances
from taulinor.bots.styles import STYLES
from taulinor.engine.jit.packing import dtype_of, none_of, pack
from taulinor.play.game import working_table
from taulinor.records.tree import Node
from taulinor.stats.intervals import wilson

PLAYOUTS = 300
BOT = "heuristic"
_LEAST_SWING = 0.15
_MAX_TURNING_POINTS = 3


class Chance(NamedTuple):
    """At one node: for each side, its share of the playouts and the 95% interval."""

    node: Node
    share: tuple[float, ...]
    low: tuple[float, ...]
    high: tuple[float, ...]


def turn_starts(line: Sequence[Node]) -> list[Node]:
    """The nodes of a line at which a turn begins, or the game is over."""
    return [node for node in line if not node.action or node.action.verb == "end"]


def chance_at(node: Node, waiting: Callable[[], None] = lambda: None) -> Chance:
    """Bots play the game out from here, with the hands as they are and the decks reshuffled."""
    start = node.record.start
    sides = 2 if start.teams else len(start.seats)
    if node.ending:
        won = (float(corner in node.winners) for corner in list(start.seats)[:sides])
        exact = tuple(won) if node.winners else (1 / sides,) * sides
        return Chance(node, exact, exact, exact)
    layout, table = working_table(node.record.game_from(node.position))
    seats = [table.seats[number] for number in range(table.player_count)]
    entries = [
        Entry(
            seat.corner, seat.nation, bot, seat.never_attacks, seat.avoids_houses, seat.banned_card
        )
        for bot, seat in enumerate(seats)
    ]
    results = np.zeros(PLAYOUTS, dtype_of(Result))
    PLAY_GAMES.load(waiting)(
        pack(table),
        packed_distances(layout),
        pack(*(STYLES[BOT].new_state() for _ in seats)),
        pack(Fixture(table.state.first, entries)),
        pack(table.state),
        results,
        none_of(Tally),
        1,
        0,
    )
    unfinished, *wins = np.bincount(results["winning_side"] + 1, minlength=sides + 1) / PLAYOUTS
    share = np.array(wins) + unfinished / sides
    low, high = wilson(share, PLAYOUTS)
    return Chance(node, tuple(share.tolist()), tuple(low.tolist()), tuple(high.tolist()))


def turning_points(chances: Sequence[Chance]) -> list[int]:
    """The places in `chances` that a turn's largest swings start from, in the order of play.
    A swing counts only if the intervals before and after it do not overlap."""
    swings: dict[int, float] = {}
    for place, (old, new) in enumerate(pairwise(chances)):
        for side in range(len(old.share)):
            swing = abs(new.share[side] - old.share[side])
            clear = new.low[side] > old.high[side] or new.high[side] < old.low[side]
            if clear and swing >= max(_LEAST_SWING, swings.get(place, 0.0)):
                swings[place] = swing
    return sorted(sorted(swings, key=swings.__getitem__)[-_MAX_TURNING_POINTS:])
