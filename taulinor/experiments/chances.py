"""Each side's chance of winning as a game goes on, by the value network."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from taulinor.bots.distances import distances_of
from taulinor.bots.learned.notes import Notes, take_notes
from taulinor.bots.learned.value import Valuation, evaluate, side_count
from taulinor.bots.styles import FAST_BOT, style_named
from taulinor.engine.jit.dual import blank
from taulinor.language import numeral
from taulinor.play.game import game_at, working_table
from taulinor.records.tree import Node
from taulinor.studies.players import known_practice_of

# How far an even chance may lie from what playing the position out shows, about 2 times in 3. It
# narrows towards 0 and 1. `benchmarks.chances` measures it.
DOUBT = 0.33
_LEAST_SWING = 0.15
_MAX_TURNING_POINTS = 3


class Chance(NamedTuple):
    """At one node: for each side, its chance, and how far off that may be."""

    node: Node
    share: tuple[float, ...]
    low: tuple[float, ...]
    high: tuple[float, ...]


def turn_starts(line: Sequence[Node]) -> list[Node]:
    """The nodes of a line at which a turn begins, or the game is over."""
    return [node for node in line if node.opens_turn]


def chance_at(node: Node) -> Chance:
    """The chances at one of the `turn_starts`, as the player who has just moved sees them. The
    networks are those of the design's practice, if there is one."""
    start = node.record.start
    if node.ending:
        sides = 2 if start.teams else len(start.seats)
        won = (float(corner in node.winners) for corner in list(start.seats)[:sides])
        exact = tuple(won) if node.winners else (1 / sides,) * sides
        return Chance(node, exact, exact, exact)
    layout, table = working_table(game_at(start, node.position))
    distances, notes, valuation = distances_of(layout), blank(Notes), blank(Valuation)
    networks = style_named(known_practice_of(start) or FAST_BOT).networks()
    take_notes(table, distances, notes)
    evaluate(table, distances, networks, notes, valuation)
    share = tuple(valuation.chances[: side_count(table)])
    low = tuple(max(each - doubt_of(each), 0.0) for each in share)
    return Chance(node, share, low, tuple(min(each + doubt_of(each), 1.0) for each in share))


def percent(chance: float) -> str:
    """'62%'. Only a finished game is certain."""
    return numeral(chance if chance in (0, 1) else min(max(chance, 0.01), 0.99), ".0%")


def doubt_of(chance: float) -> float:
    """How far off a chance may be."""
    return float(2 * DOUBT * (chance * (1 - chance)) ** 0.5)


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
