"""A plan laid out for compiled code, ready to play any stretch of its games."""

import dataclasses
import threading
from collections.abc import Callable
from typing import NamedTuple

from taulinor.board.field import CORNERS
from taulinor.board.model import Board
from taulinor.bots.compiled import NO_TALLY, NO_TRACES, CompiledBots, kernel_of, play_by_turns
from taulinor.bots.fixtures import Entry, Fixture, start_game
from taulinor.bots.players import bot_of
from taulinor.bots.styles import OWN
from taulinor.engine.chance import Stream, game_seed
from taulinor.engine.jit.dual import blank
from taulinor.engine.jit.packing import Packed, fill, pack
from taulinor.engine.layout import Layout, layout_of
from taulinor.engine.records import ENDINGS, NOBODY, Table
from taulinor.errors import TaulinorError, located
from taulinor.language import tr
from taulinor.play.game import Game
from taulinor.studies.plan import Plan

_OWN_BOTS_TURN = threading.Lock()  # a user's bot need not be safe for threads


class _Equipment(NamedTuple):
    """What each thread needs to itself. Bots that share no kernel are laid out one by one."""

    table: Table
    packed: Packed
    bots: list[CompiledBots]


class BatchPlayer:
    """Threads may share one. `waiting` is called during the one-time compile, and may raise."""

    def __init__(self, plan: Plan, waiting: Callable[[], None] = lambda: None) -> None:
        self._plan, self._layout = plan, layout_of(plan.board, plan.rules)
        contenders = filter(None, (plan.contender, plan.challenger))
        self._styles = [each.style for each in contenders for _ in range(plan.players)]
        self._is_compiled = all(style.kind != OWN for style in self._styles)
        self._kernels = set(map(kernel_of, self._styles)) if self._is_compiled else set()
        for kernel in self._kernels:
            kernel.build_in_background()
        for kernel in self._kernels:
            kernel.load(waiting)
        self._fixtures = fixtures_of(plan, self._layout)
        self._packed_fixtures = pack(*self._fixtures)
        self._own = threading.local()

    def play(
        self, start: int, results: Packed, tally: Packed = NO_TALLY, traces: Packed = NO_TRACES
    ) -> None:
        """Fill `results` with the games numbered from `start`. Bots with networks count what
        happens in a `tally`, and note their chances in `traces`, if those are given."""
        if not self._is_compiled:
            plan = getattr(self._own, "plan", self._plan)
            with _OWN_BOTS_TURN:
                for index in range(len(results)):
                    results[index] = _result_of(play_in_python(plan, start + index))
            return
        (table, packed, bots), seed = self._equipment(), self._plan.seed
        if len(bots) == 1:
            bots[0].play_games(packed, self._packed_fixtures, results, seed, start, tally, traces)
            return
        for index, number in enumerate(range(start, start + len(results))):
            fixture = self._fixtures[number % len(self._fixtures)]
            own_seed = game_seed(blank(Stream), seed, number)
            results[index] = play_by_turns(table, packed, fixture, own_seed, bots)

    def move_to(self, board: Board) -> None:
        """From now on this thread plays on another board, which has the same corners. That is
        several times quicker than making another player."""
        if not self._is_compiled:
            self._own.plan = dataclasses.replace(self._plan, board=board)
            return
        (table, packed, bots), layout = self._equipment(), Layout(board, self._plan.rules)
        for name, part in (parts := layout.board_parts()).items():
            setattr(table, name, part)
        fill(packed[0], table, parts)
        for each in bots:
            each.move_to(layout)

    def play_logged(self, number: int, result: Packed, trace: Packed = NO_TRACES) -> Packed | None:
        """As `play`, for one game. Returns this thread's table as the game left it, with its log,
        until the next is played; or None where the game is not played whole in compiled code."""
        if len(self._kernels) != 1:
            return None
        table: Packed = self._equipment().packed[0]
        table["log"]["enabled"], table["log"]["count"] = True, 0
        self.play(number, result, traces=trace)
        table["log"]["enabled"] = False
        return table

    def opening_hands(self, number: int) -> list[list[int]]:
        """Each seat's cards before anybody has moved, with any that the starter has drawn."""
        table, stream = self._equipment().table, blank(Stream)
        fixture = self._fixtures[number % len(self._fixtures)]
        start_game(table, fixture, stream, game_seed(stream, self._plan.seed, number))
        players = (table.state.players[seat] for seat in range(table.player_count))
        return [[each.hand[place] for place in range(each.hand_size)] for each in players]

    def _equipment(self) -> _Equipment:
        if not hasattr(self._own, "equipment"):
            table, styles = self._layout.new_table(), self._styles
            table.player_count, table.teams = self._plan.players, self._plan.teams
            groups = [styles] if len(self._kernels) == 1 else [[style] for style in styles]
            bots = [CompiledBots(group, self._layout) for group in groups]
            self._own.equipment = _Equipment(table, pack(table), bots)
        equipment: _Equipment = self._own.equipment
        return equipment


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
    bots = {corner: bot_of(each.style, seed) for corner, each in seats.items()}
    while not game.ending:
        style = seats[game.turn].style
        with located(tr("game {number}: the {style} bot", number=number, style=style.name)):
            actions = list(bots[game.turn].plan_turn(game.copy() if style.maker else game))
            if [n for n, action in enumerate(actions, 1) if str(action) == "end"] != [len(actions)]:
                raise TaulinorError(tr('a plan must finish with its one "end".'))
            for action in actions:
                game.play(action)
    return game


def _result_of(game: Game) -> tuple[int, ...]:
    side = list(game.seats).index(game.winners[0]) if game.winners else NOBODY
    return game.seed, ENDINGS.index(game.ending), side, game.snapshot()["round"], len(game.history)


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
                    never_casts=restriction.never_casts,
                    wins_by=restriction.ending_number,
                )
            )
        fixtures.append(Fixture(lineup.first, entries))
    return fixtures
