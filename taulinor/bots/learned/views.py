"""The records that hold a surveyed position."""

from dataclasses import dataclass
from typing import Annotated

from taulinor.bots.learned.ground import Crowd
from taulinor.bots.learned.inputs import (
    SeatInputs,
    WarriorInputs,
)
from taulinor.bots.learned.notes import HORIZON
from taulinor.bots.learned.threats import (
    Threats,
)
from taulinor.engine.records import FIELD_SLOTS, MAX_SEATS
from taulinor.rules.parts import MAX_ARMY


@dataclass(slots=True)
class WarriorView:
    """One warrior. `attackers` holds, for each seat, the warriors that could strike it."""

    inputs: WarriorInputs
    shield: int
    victims: int
    to_power: int  # moves to the nearest power field that its side does not hold
    attackers: Annotated[list[int], MAX_SEATS]


@dataclass(slots=True)
class SeatView:
    """One seat. `wait` is the number of turns before its own."""

    inputs: SeatInputs
    wait: int
    gold: int  # this and the next are for its next recruiting
    cards: int
    turns_to_win: float
    warriors: Annotated[list[WarriorView], MAX_ARMY]
    moves_to: Annotated[list[int], FIELD_SLOTS]  # each objective, for its nearest warrior


@dataclass(slots=True)
class Survey:
    """A whole position."""

    threats: Threats
    crowd: Crowd  # scratch
    seats: Annotated[list[SeatView], MAX_SEATS]
    arrivals: Annotated[list[int], HORIZON + 1]  # scratch: a count for each number of moves
