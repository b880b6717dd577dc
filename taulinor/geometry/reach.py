"""How a lone warrior gets about an empty board."""

from __future__ import annotations

import math
from collections.abc import Iterable
from functools import cached_property, lru_cache

import networkx as nx

from taulinor.board.model import Board
from taulinor.errors import TaulinorError, quoted
from taulinor.language import tr
from taulinor.rules.model import RuleSet

OBJECTIVES = ("house", "gold", "power")


@lru_cache(maxsize=8)
def open_ground(board: Board, barred: tuple[str, ...]) -> nx.Graph[str]:
    """The board's graph without the barred terrain."""
    # A subgraph view would filter again on every visit.
    ground: nx.Graph[str] = nx.Graph()
    ground.add_nodes_from(name for name, f in board.fields.items() if f.terrain not in barred)
    ground.add_edges_from((a, b) for a, b in board.graph.edges if a in ground and b in ground)
    return ground


def steps_from(ground: nx.Graph[str], sources: Iterable[str]) -> dict[str, int]:
    """Steps from the nearest source to each field that can be reached, nearest first."""
    layers = nx.bfs_layers(ground, [name for name in sources if name in ground])
    return {name: steps for steps, layer in enumerate(layers) for name in sorted(layer)}


class Walker:
    """A lone warrior of one nation, recruited in one corner."""

    def __init__(self, board: Board, rules: RuleSet, corner: str, nation: str) -> None:
        if corner not in board.corners:
            raise TaulinorError(
                tr(
                    "The board {board} has no {corner} corner.",
                    board=quoted(board.name),
                    corner=corner,
                )
            )
        self.board, self.corner = board, corner
        people = rules.nation(nation)
        self.nation = people.name
        self.ground = open_ground(board, rules.barred_to(nation))
        # The pace of the whole nation; a single card may be faster.
        self.pace = max((rules.abilities[key].steps for key in people.abilities), default=1)
        self.has_ranged = any(rules.cards[card].ranged for card in rules.deck(nation))
        self.steps = steps_from(self.ground, board.corners[corner])

    @cached_property
    def moves(self) -> dict[str, int]:
        """Moves to each field that can be reached, nearest first."""
        return {name: math.ceil(steps / self.pace) for name, steps in self.steps.items()}

    def path_to(self, name: str) -> list[str]:
        """A shortest way from the corner to a field, step by step; empty if there is none."""
        path = [name] if name in self.steps else []
        while path and self.steps[path[-1]]:
            path.append(min(self.ground[path[-1]], key=self.steps.__getitem__))
        return path[::-1]

    def nearest(self, objective: str) -> list[str]:
        """The fields with a "house", "gold" or "power" that can be reached, nearest first."""
        return [name for name in self.steps if getattr(self.board.fields[name], objective)]

    def moves_to(self, objective: str, count: int = 1) -> int | None:
        """Moves within which there are so many fields of that kind, or None."""
        fields = self.nearest(objective)
        return self.moves[fields[count - 1]] if len(fields) >= count else None

    def within(self, objective: str, moves: int) -> int:
        """The houses, gold or power fields that lie within so many moves."""
        near = (name for name in self.nearest(objective) if self.moves[name] <= moves)
        return sum(getattr(self.board.fields[name], objective) for name in near)

    def contact(self, rival: Walker) -> tuple[int, str, str] | None:
        """If both hurry: the moves each needs to stand side by side, and where they then stand."""
        meetings = (
            (max(moves, rival.moves[other]), self.steps[name] + rival.steps[other], name, other)
            for name, moves in self.moves.items()
            for other in self.board.graph[name]
            if other in rival.moves
        )
        first = min(meetings, default=None)
        return first and (first[0], first[2], first[3])


def walkers(board: Board, rules: RuleSet) -> dict[str, dict[str, Walker]]:
    """A walker for each corner and nation."""
    return {
        corner: {nation: Walker(board, rules, corner, nation) for nation in rules.nation_names}
        for corner in board.corners
    }


def moves_table(board: Board, rules: RuleSet) -> dict[str, dict[str, dict[str, int]]]:
    """Moves by corner, nation and field. Fields that cannot be reached are absent."""
    return {
        corner: {nation: walker.moves for nation, walker in by_nation.items()}
        for corner, by_nation in walkers(board, rules).items()
    }
