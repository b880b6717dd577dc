"""For one seating: who gets where first, and which fields matter in a fight."""

from collections.abc import Sequence
from functools import cached_property

import networkx as nx

from taulinor.board.hexes import DIRECTIONS, Place
from taulinor.geometry.reach import Walker, steps_from

SAFE = 0.35  # after Liapis, Yannakakis and Togelius (2013)
CHOKING_DETOUR = 2  # steps; going round one warrior on open ground costs at most 1


class Race:
    """Walkers from different corners on one board. Each answer maps fields to corners."""

    def __init__(self, walkers: Sequence[Walker]) -> None:
        self.walkers = {walker.corner: walker for walker in walkers}
        self.board = walkers[0].board

    @cached_property
    def arrivals(self) -> dict[str, dict[str, int]]:
        """For each field, the moves of each corner that can reach it."""
        return {
            name: {
                c: walker.moves[name] for c, walker in self.walkers.items() if name in walker.moves
            }
            for name in self.board.fields
        }

    @cached_property
    def first(self) -> dict[str, tuple[str, ...]]:
        """Who gets there in the fewest moves; several corners if they tie."""
        return {name: _soonest(moves, 0) for name, moves in self.arrivals.items() if moves}

    @cached_property
    def contested(self) -> dict[str, tuple[str, ...]]:
        """Objectives that a rival reaches at most one move after the first to arrive."""
        objectives = (name for name in self.first if self.board.fields[name].is_objective)
        close = {name: _soonest(self.arrivals[name], 1) for name in objectives}
        return {name: corners for name, corners in close.items() if len(corners) > 1}

    def safety(self, name: str, corner: str) -> float:
        """From 0, where a rival is as near, to 1, where no rival can come."""
        moves = self.arrivals[name]
        if corner not in moves:
            return 0.0
        own = moves[corner]
        rivals = (theirs for other, theirs in moves.items() if other != corner)
        return min((max(0, theirs - own) / max(theirs + own, 1) for theirs in rivals), default=1.0)

    @cached_property
    def safe(self) -> dict[str, tuple[str, ...]]:
        """Fields that one corner reaches well before every rival."""
        return {name: c for name, c in self.first.items() if self.safety(name, c[0]) > SAFE}

    @cached_property
    def exclusive(self) -> dict[str, tuple[str, ...]]:
        """Fields that some of the players can hold and others never can."""
        everyone = len(self.walkers)
        return {name: tuple(m) for name, m in self.arrivals.items() if 0 < len(m) < everyone}

    @cached_property
    def chokepoints(self) -> dict[str, tuple[str, ...]]:
        """Fields where one blocker cuts these corners off from an objective, or forces a detour."""
        return self._by_field({c: _chokepoints(walker) for c, walker in self.walkers.items()})

    @cached_property
    def perches(self) -> dict[str, tuple[str, ...]]:
        """Fields from which these corners can shoot at a spot where a rival may stand, without
        that rival being able to come alongside in one move."""
        return self._by_field(
            {
                corner: [name for name in walker.moves if self._is_perch(name, corner)]
                for corner, walker in self.walkers.items()
                if walker.has_ranged
            }
        )

    def _is_perch(self, name: str, corner: str) -> bool:
        place, beside = Place.named(name), self.board.graph[name]
        for direction in DIRECTIONS:
            target, between = place.step(direction, 2).name, place.step(direction).name
            for rival in self.walkers.values():
                if rival.corner != corner and target in rival.moves and between not in rival.ground:
                    near = nx.single_source_shortest_path_length(rival.ground, target, rival.pace)
                    if not any(field in near for field in beside):
                        return True
        return False

    def _by_field(self, fields_by_corner: dict[str, list[str]]) -> dict[str, tuple[str, ...]]:
        found: dict[str, tuple[str, ...]] = {}
        for corner, names in fields_by_corner.items():
            for name in names:
                found[name] = (*found.get(name, ()), corner)
        return found


def _soonest(moves: dict[str, int], slack: int) -> tuple[str, ...]:
    return tuple(corner for corner, count in moves.items() if count <= min(moves.values()) + slack)


def _chokepoints(walker: Walker) -> list[str]:
    steps, ground, board = walker.steps, walker.ground, walker.board
    objectives = [name for name in steps if board.fields[name].is_objective]
    # Only a field that every shortest way to some objective crosses can force a detour.
    ways = nx.DiGraph([(a, b) for a in steps for b in ground[a] if steps[b] == steps[a] + 1])
    ways.add_node("start")
    ways.add_edges_from(("start", name) for name in steps if steps[name] == 0)
    before = nx.immediate_dominators(ways, "start")
    unavoidable = set()
    for name in objectives:
        while (name := before[name]) != "start":
            unavoidable.add(name)

    def chokes(blocked: str) -> bool:
        rest = nx.restricted_view(ground, [blocked], [])
        detour = steps_from(rest, board.corners[walker.corner])
        return any(
            name not in detour or detour[name] >= steps[name] + CHOKING_DETOUR
            for name in objectives
            if name != blocked
        )

    # Open ground all round a field always leaves a short way past it.
    return [n for n in steps if n in unavoidable and steps[n] and len(ground[n]) < 6 and chokes(n)]
