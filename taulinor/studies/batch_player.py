"""A plan laid out for compiled code, ready to play any stretch of its games."""

import threading
from collections.abc import Callable
from typing import Any

import numpy as np

from taulinor.board.field import CORNERS
from taulinor.bots.kernel import PLAY_GAMES, Entry, Fixture, Result
from taulinor.bots.observer import Tally
from taulinor.bots.players import load_bot, packed_distances
from taulinor.bots.search_kernel import SEARCH_GAMES
from taulinor.bots.state import SEARCH
from taulinor.bots.styles import OWN, STYLES, new_judge
from taulinor.engine.chance import Stream, game_seed
from taulinor.engine.jit.dual import blank
from taulinor.engine.jit.packing import Packed, dtype_of, none_of, pack
from taulinor.engine.layout import Layout, layout_of
from taulinor.engine.records import ENDINGS, NOBODY, State
from taulinor.errors import TaulinorError, located
from taulinor.play.game import Game
from taulinor.studies.plan import Plan

_OWN_BOTS_TURN = threading.Lock()  # a user's bot need not be safe for threads


class BatchPlayer:
    """Threads may share one. `waiting` is called during the one-time compile, and may raise."""

    def __init__(self, plan: Plan, waiting: Callable[[], None] = lambda: None) -> None:
        self._plan, self._layout = plan, layout_of(plan.board, plan.rules)
        self._kinds = {each.style.kind for each in (plan.contender, plan.challenger) if each}
        if OWN not in self._kinds:
            self._kernel = (SEARCH_GAMES if SEARCH in self._kinds else PLAY_GAMES).load(waiting)
            self._shared = packed_distances(self._layout), pack(*fixtures_of(plan, self._layout))
            self._own = threading.local()

    def play(self, start: int, results: Packed) -> None:
        """Fill `results` with the games numbered from `start`."""
        if OWN in self._kinds:
            with _OWN_BOTS_TURN:
                for index in range(len(results)):
                    results[index] = _result_of(play_in_python(self._plan, start + index))
        elif SEARCH in self._kinds:
            self._run(start, results)
        else:
            self._run(start, results, none_of(Tally))

    def watch(self, start: int, games: int) -> Packed:
        """Play games between bots that do not search, and return their `Tally`."""
        tally = pack(blank(Tally, judge=new_judge()))
        self._run(start, np.zeros(games, dtype_of(Result)), tally)
        return tally

    def play_logged(self, number: int, result: Packed) -> Packed | None:
        """As `play`, for one game. Returns this thread's table as the game left it, with its log,
        until the next is played; or None for a user's bot, whose games are not compiled."""
        if OWN in self._kinds:
            return None
        table: Packed = self._equipment()[0][0]
        table["log"]["enabled"], table["log"]["count"] = True, 0
        self.play(number, result)
        table["log"]["enabled"] = False
        return table

    def _equipment(self) -> list[Packed]:
        if not hasattr(self._own, "equipment"):
            self._own.equipment = [pack(*each) for each in equipment_of(self._plan, self._layout)]
        return list(self._own.equipment)

    def _run(self, start: int, *outputs: Packed) -> None:
        (table, bots), (distances, fixtures) = self._equipment(), self._shared
        self._kernel(
            table, distances, bots, fixtures, none_of(State), *outputs, self._plan.seed, start
        )


def play_in_python(plan: Plan, number: int) -> Game:
    """One of the plan's games as a `Game`, in which every action is checked."""
    lineup = plan.lineups[number % len(plan.lineups)]
    seed = game_seed(blank(Stream), plan.seed, number)
    seats = {corner: plan.contender_at(lineup, seat) for seat, corner in enumerate(lineup.corners)}
    game = Game(
        plan.board,
        plan.rules,
        dict(zip(lineup.corners, lineup.nations, strict=True)),
        lineup.corners[lineup.first],
        seed,
        teams=plan.teams,
        restrictions={corner: each.restriction for corner, each in seats.items()},
    )
    bots = {corner: load_bot(each.style, seed) for corner, each in seats.items()}
    while not game.ending:
        style = seats[game.turn].style
        with located(f"game {number}: the {style.name} bot"):
            actions = list(bots[game.turn].plan_turn(game.copy() if style.maker else game))
            if [n for n, action in enumerate(actions, 1) if str(action) == "end"] != [len(actions)]:
                raise TaulinorError('a plan must finish with its one "end".')
            for action in actions:
                game.play(action)
    return game


def _result_of(game: Game) -> tuple[int, ...]:
    side = list(game.seats).index(game.winners[0]) if game.winners else NOBODY
    return game.seed, ENDINGS.index(game.ending), side, game.snapshot()["round"], len(game.history)


def equipment_of(plan: Plan, layout: Layout) -> tuple[list[Any], list[Any]]:
    """What each thread needs to itself: a table, a bot for every seat of each contender, and a
    last bot for a search's imagined turns."""
    table = layout.new_table()
    table.player_count, table.teams = plan.players, plan.teams
    contenders = [contender for contender in (plan.contender, plan.challenger) if contender]
    bots = [each.style.new_state() for each in contenders for _ in range(plan.players)]
    return [table], [*bots, STYLES["heuristic"].new_state()]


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
                    bot=seat if contender is plan.contender else plan.players + seat,
                    never_attacks=restriction.never_attacks,
                    avoids_houses=restriction.avoids_houses,
                    banned_card=restriction.banned_number(layout),
                )
            )
        fixtures.append(Fixture(lineup.first, entries))
    return fixtures
