"""What a brush would change, field by field."""

from collections.abc import Callable, Mapping
from contextlib import suppress

import numpy as np

from taulinor.board.model import Board
from taulinor.errors import TaulinorError
from taulinor.experiments.preview.trials import Changes, Effects, Trials
from taulinor.geometry.problems import unplayable_problems
from taulinor.studies.plan import Plan


def is_playable(plan: Plan, changes: Changes) -> bool:
    """Whether the plan's games can still be played after a stroke."""
    if not any(plan.board.hexes[name].corner or new.corner for name, new in changes.items()):
        return True
    board = plan.board.with_fields(changes)
    problems = unplayable_problems(board, plan.rules, plan.players)
    return board.corners.keys() == plan.board.corners.keys() and not any(problems)


def strokes_of(board: Board, paint: Callable[[str], Changes]) -> dict[str, Changes]:
    """By the field that is clicked, for each click that changes something."""
    found = {}
    for name in board.hexes:
        with suppress(TaulinorError):
            found[name] = {at: new for at, new in paint(name).items() if new != board.hexes[at]}
    return {name: changes for name, changes in found.items() if changes}


class BrushTrials:
    """`trials` of each different stroke that leaves the board playable. `fields` are those whose
    click makes such a stroke."""

    def __init__(self, plan: Plan, strokes: Mapping[str, Changes], jobs: int | None = None) -> None:
        keys = {n: frozenset(c.items()) for n, c in strokes.items() if is_playable(plan, c)}
        different = {key: number for number, key in enumerate(dict.fromkeys(keys.values()))}
        self.fields, self._numbers = list(keys), np.array([*map(different.get, keys.values())], int)
        self.trials = Trials(plan, list(map(dict, different)), jobs)

    def effects(self) -> Effects:
        """With a row for each of the `fields`."""
        return Effects(*(each[self._numbers] for each in self.trials.effects()))
