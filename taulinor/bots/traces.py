"""Each side's chance of winning, round by round, as the value network sees it."""

from dataclasses import dataclass
from typing import Annotated

from taulinor.engine.jit.dual import jitable
from taulinor.engine.records import MAX_SEATS, Table

TRACED_ROUNDS = 32


@dataclass(slots=True)
class Trace:
    """One game, which is broken off as round `stop` begins, unless that is 0. `chances` has a row
    of sides for the start of each round."""

    stop: int
    chances: Annotated[list[float], TRACED_ROUNDS * MAX_SEATS]


@jitable
def note_chances(table: Table, trace: Trace, chances: list[float]) -> bool:
    """A round begins, with these chances. Returns whether the game is to be broken off."""
    played = table.state.round - 1
    for side in range(MAX_SEATS * (played < TRACED_ROUNDS)):
        trace.chances[played * MAX_SEATS + side] = chances[side]
    return table.state.round == trace.stop
