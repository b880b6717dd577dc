"""How many moves a lone warrior needs to get anywhere."""

from __future__ import annotations

import math
from collections.abc import Iterable

import networkx as nx

from taulinor.board.model import Board
from taulinor.rules.model import RuleSet


def pace(rules: RuleSet, nation: str) -> int:
    """The steps in one move for all of a nation's warriors; a single card may be faster."""
    return max((rules.abilities[key].steps for key in rules.nation(nation).abilities), default=1)


def open_ground(board: Board, rules: RuleSet, nation: str) -> nx.Graph[str]:
    """The part of the board's graph that the nation may enter."""
    barred = rules.nation(nation).may_not_enter
    # A subgraph view would filter again on every visit, and lose the reading order.
    ground: nx.Graph[str] = nx.Graph()
    ground.add_nodes_from(name for name, f in board.fields.items() if f.terrain not in barred)
    ground.add_edges_from((a, b) for a, b in board.graph.edges if a in ground and b in ground)
    return ground


def steps_from(ground: nx.Graph[str], sources: Iterable[str]) -> dict[str, int]:
    """Steps from the nearest source to each field that can be reached."""
    layers = nx.bfs_layers(ground, [name for name in sources if name in ground])
    return {name: steps for steps, layer in enumerate(layers) for name in layer}


def moves_table(board: Board, rules: RuleSet) -> dict[str, dict[str, dict[str, int]]]:
    """Moves by corner, nation and field. Fields that cannot be reached are absent."""
    table: dict[str, dict[str, dict[str, int]]] = {corner: {} for corner in board.corners}
    for nation in rules.nation_names:
        ground, speed = open_ground(board, rules, nation), pace(rules, nation)
        for corner, fields in board.corners.items():
            steps = steps_from(ground, fields)
            table[corner][nation] = {name: math.ceil(n / speed) for name, n in steps.items()}
    return table
