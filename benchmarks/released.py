"""The release's bots as a yardstick, from a checkout of it: `git worktree add FOLDER 4fa0f13`."""

import importlib
import os
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import astuple
from pathlib import Path
from typing import Any
from unittest.mock import patch

from taulinor.engine.chance import Stream
from taulinor.engine.jit.packing import Packed
from taulinor.studies.plan import Plan

_modules: dict[str, Any] = {}


@contextmanager
def _imported_from(folder: str) -> Iterator[Callable[[str], Any]]:
    """Meanwhile, `taulinor` is the one in the folder."""

    def take_out() -> dict[str, Any]:
        names = [name for name in sys.modules if name.partition(".")[0] == "taulinor"]
        return {name: sys.modules.pop(name) for name in names}

    today = take_out()
    sys.modules.update(_modules)
    sys.path.insert(0, folder)
    try:
        with patch.dict(os.environ, PYTHONPATH=folder):  # for the process that compiles it
            yield lambda name: importlib.import_module(f"taulinor{name}")
    finally:
        sys.path.remove(folder)
        _modules.update(take_out())
        sys.modules.update(today)


def _board_and_rules(folder: str, plan: Plan) -> tuple[Any, Any]:
    """The plan's, as the release reads them."""
    with tempfile.TemporaryDirectory() as scratch:
        board = plan.board.save(Path(scratch, "board.toml"))
        rules = plan.rules.save(Path(scratch, "rules.toml"))
        with _imported_from(folder) as released:
            return released("").load_board(board), released("").load_rules(rules)


class ReleasedBot:
    """Takes turns on one of today's packed tables, like `CompiledBots`."""

    def __init__(self, folder: str, name: str, plan: Plan, table: Packed) -> None:
        board, rules = _board_and_rules(folder, plan)
        with _imported_from(folder) as released:
            players = released(".bots.players")
            layout, self._kernel = players.Layout(board, rules), players.SEARCH_GAMES.load()
        self._table = players.pack(layout.new_table())
        self._atlas = players.packed_atlas(layout)
        self._minds = players.pack(*(players.STYLES[n].new_mind() for n in (name, "heuristic")))
        self._no_games = [*map(players.none_of, (players.Fixture, players.State, players.Result))]
        changing = ("player_count", "teams", "seats", "state", "owner_at", "slot_at")
        self._pairs = list(_leaves(self._table, table, changing))

    def set_stream(self, stream: Stream) -> None:
        self._minds["stream"][0] = astuple(stream)

    def take_turn(self, table: Packed) -> None:
        for theirs, ours in self._pairs:
            theirs[...] = ours
        self._kernel(self._table, self._atlas, self._minds, *self._no_games, 0, 0)
        for theirs, ours in self._pairs:
            ours[...] = theirs


def _leaves(theirs: Any, ours: Any, names: Iterable[str]) -> Iterator[tuple[Any, Any]]:
    """Views of each number that the release knows, in its record and in today's."""
    for name in names:
        if inner := theirs[name].dtype.names:
            yield from _leaves(theirs[name], ours[name], inner)
        else:  # a hand has more room today
            yield theirs[name], ours[name][tuple(map(slice, theirs[name].shape))]


def released_study(folder: str, plan: Plan, bot: str, games: int) -> Callable[[], int]:
    """A function that plays duels of the release on one core, and returns how many."""
    board, rules = _board_and_rules(folder, plan)
    options = {"seating": plan.seating, "games": games, "jobs": 1, "progress": False}

    def play() -> Any:
        with _imported_from(folder) as released:
            return released("").fairness(board, rules, bot=bot, **options).games

    return play
