"""The release's bots as a yardstick, from a checkout of it: `git worktree add FOLDER 49f39ef`."""

import importlib
import os
import sys
import tempfile
import tomllib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from unittest.mock import patch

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
        rules = plan.rules.save(Path(scratch, "rules.toml"))
        with _imported_from(folder) as released:
            board = released("").Board.from_map(tomllib.loads(plan.board.to_toml())["map"])
            return board, released("").load_rules(rules)


def released_bot(folder: str, name: str, plan: Plan) -> Any:
    """The release's `CompiledBots`. It takes turns on today's packed tables, which are alike."""
    board, rules = _board_and_rules(folder, plan)
    with _imported_from(folder) as released:
        compiled = released(".bots.compiled")
        style = released(".bots.styles").style_named(name)
        return compiled.CompiledBots([style], compiled.Layout(board, rules))


def released_study(folder: str, plan: Plan, bot: str, games: int) -> Callable[[], int]:
    """A function that plays duels of the release on one core, and returns how many."""
    board, rules = _board_and_rules(folder, plan)
    options = {"seating": plan.seating, "games": games, "jobs": 1, "progress": False}

    def play() -> Any:
        with _imported_from(folder) as released:
            return released("").fairness(board, rules, bot=bot, **options).games

    return play
