"""Distances between all fields, worked out once for each board."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from taulinor.engine.armies import barred_ground
from taulinor.engine.jit.dual import jitable
from taulinor.engine.layout import Layout
from taulinor.engine.records import FIELD_SLOTS, GAP, TERRAIN, Table

FAR = 9_999  # there is no way


@dataclass(slots=True)
class Distances:
    """What every bot may know about the empty board. Threads share one."""

    objective_count: int
    power_count: int
    objectives: Annotated[list[int], FIELD_SLOTS]
    powers: Annotated[list[int], FIELD_SLOTS]
    steps: Annotated[list[int], (TERRAIN + 1) * FIELD_SLOTS**2, "i2"]


@jitable
def steps_between(table: Table, distances: Distances, seat: int, origin: int, goal: int) -> int:
    """Steps for the seat's nation on the empty board. The goal itself may be barred to it,
    since an enemy standing there can still be attacked."""
    size = table.field_count
    return int(
        distances.steps[((table.seats[seat].barred & TERRAIN) * size + goal) * size + origin]
    )


@jitable
def card_steps(
    table: Table, distances: Distances, seat: int, card: int, origin: int, goal: int
) -> int:
    """As `steps_between`, for one warrior, which may cross terrain that its nation may not."""
    return int(distances.steps[row_to(table, seat, card, goal) + origin])


@jitable
def row_to(table: Table, seat: int, card: int, goal: int) -> int:
    """Where in `Distances.steps` a warrior's steps to a goal begin, which then go by origin."""
    size, barred = table.field_count, barred_ground(table, seat, card) & TERRAIN
    return (barred * size + goal) * size


@jitable
def open_steps(table: Table, distances: Distances, origin: int, goal: int) -> int:
    """Steps whatever the terrain, as a shot flies."""
    return int(distances.steps[goal * table.field_count + origin])


@lru_cache(maxsize=2)
def distances_of(layout: Layout) -> Distances:
    """The distances on a board, for the nations of a rule set."""
    hexes = layout.hexes
    objectives = [n for n, field in enumerate(hexes) if field.house or field.gold or field.power]
    table = _all_steps(
        tuple(tuple(field.beside) for field in hexes),
        tuple(field.ground & (TERRAIN | GAP) for field in hexes),
        frozenset([0, *(people.barred for people in layout.peoples)]),
    )
    steps: Any = table.ravel().data  # a memoryview gives plain ints when interpreted
    powers = [number for number in objectives if hexes[number].power]
    return Distances(len(objectives), len(powers), objectives, powers, steps)


@lru_cache(maxsize=2)
def _all_steps(
    beside: tuple[tuple[int, ...], ...], ground: tuple[int, ...], barred_sets: frozenset[int]
) -> NDArray[np.int16]:
    """[barred terrain, goal, origin]. It floods from all goals at once, in NumPy and not networkx,
    so that a large board does not hold up painting."""
    size, neighbours = len(beside), np.array(beside)
    steps = np.zeros((TERRAIN + 1, size, size), np.int16)
    for barred in barred_sets:
        open_ground = np.array(ground) & (barred | GAP) == 0
        by_origin = np.full((size, size), FAR, np.int16)
        np.fill_diagonal(by_origin, 0)
        # One row for each origin, one bit for each goal.
        frontier = np.packbits(np.eye(size, dtype=bool), axis=1)
        frontier[0] = 0
        seen, distance = frontier.copy(), 0
        while frontier.any():
            distance += 1
            frontier = np.bitwise_or.reduce(frontier[neighbours], axis=1) & ~seen
            frontier[~open_ground] = 0
            seen |= frontier
            np.copyto(by_origin, distance, where=np.unpackbits(frontier, 1, size).view(bool))
        steps[barred] = by_origin.T
    return steps
