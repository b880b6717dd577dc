"""A plan laid out for compiled code, ready to play any stretch of its games."""

import threading
from collections.abc import Callable
from typing import Any

import numpy as np

from taulinor.analysis.plan import Plan
from taulinor.board.field import CORNERS
from taulinor.bots.atlas import atlas_of
from taulinor.bots.kernel import PLAY_GAMES, Entry, Fixture
from taulinor.engine.layout import Layout, layout_of
from taulinor.engine.packing import Packed, dtype_of, pack
from taulinor.engine.records import State

_NO_OPENING = np.zeros(0, dtype_of(State))


class Workbench:
    """Threads may share one. `waiting` is called during the one-time compile, and may raise."""

    def __init__(self, plan: Plan, waiting: Callable[[], None] = lambda: None) -> None:
        self._plan, self._layout = plan, layout_of(plan.board, plan.rules)
        self._kernel = PLAY_GAMES.load(waiting)
        self._atlas = pack(atlas_of(self._layout))
        self._fixtures = pack(*fixtures_of(plan, self._layout))
        self._own = threading.local()

    def play(self, start: int, results: Packed) -> None:
        """Fill `results` with the games numbered from `start`."""
        if not hasattr(self._own, "equipment"):
            self._own.equipment = [pack(*each) for each in equipment_of(self._plan, self._layout)]
        table, minds = self._own.equipment
        seed = self._plan.seed
        self._kernel(table, self._atlas, minds, self._fixtures, _NO_OPENING, results, seed, start)


def equipment_of(plan: Plan, layout: Layout) -> tuple[list[Any], list[Any]]:
    """What each thread needs to itself: a table, and a mind for every seat of each contender."""
    table = layout.new_table()
    table.player_count, table.teams = plan.players, plan.teams
    contenders = [contender for contender in (plan.contender, plan.challenger) if contender]
    return [table], [each.style.new_mind() for each in contenders for _ in range(plan.players)]


def fixtures_of(plan: Plan, layout: Layout) -> list[Fixture]:
    """The plan's line-ups in the engine's numbers."""
    fixtures = []
    for lineup in plan.lineups:
        entries = []
        for seat, (corner, nation) in enumerate(zip(lineup.corners, lineup.nations, strict=True)):
            contender = plan.contender_at(lineup, seat)
            restriction = contender.restriction
            entries.append(
                Entry(
                    corner=CORNERS.index(corner),
                    nation=plan.rules.nation_names.index(nation),
                    mind=seat if contender is plan.contender else plan.players + seat,
                    never_attacks=restriction.never_attacks,
                    avoids_houses=restriction.avoids_houses,
                    banned_card=restriction.banned_number(layout),
                )
            )
        fixtures.append(Fixture(lineup.first, entries))
    return fixtures
