"""What a brush would change, field by field."""

from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import suppress

import numpy as np

from taulinor.board.field import Field
from taulinor.board.model import Board
from taulinor.errors import TaulinorError
from taulinor.experiments.preview.trials import Changes, Effects, Trials
from taulinor.geometry.problems import check, unplayable_problems
from taulinor.language import cached_by_language
from taulinor.rules.model import RuleSet
from taulinor.studies.plan import Plan


def is_playable(plan: Plan, changes: Changes) -> bool:
    """Whether the plan's games can still be played after a stroke."""
    if not any(plan.board.hexes[name].corner or new.corner for name, new in changes.items()):
        return True
    board = plan.board.with_fields(changes)
    problems = unplayable_problems(board, plan.rules, plan.players)
    return board.corners.keys() == plan.board.corners.keys() and not any(problems)


def is_sound(plan: Plan, changes: Changes) -> bool:
    """Whether the board gains no problem by a stroke, and no problem spreads to another field."""
    old, new = (
        _problems(board, plan.rules, plan.players, plan.teams)
        for board in (plan.board, plan.board.with_fields(changes))
    )
    return new <= old


@cached_by_language(64)
def _problems(board: Board, rules: RuleSet, players: int, teams: bool) -> Counter[tuple[str, str]]:
    return Counter(
        (problem.name, name)
        for problem in check(board, rules, players, teams=teams)
        for name in ("", *problem.fields * (problem.name != "too-few-power-fields"))
    )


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

    def is_advisable(self, name: str) -> bool:
        """Whether a click may be recommended: it is sound, and drains no water in passing."""
        plan, stroke = self.trials.plan, self.trials.strokes[self._numbers[self.fields.index(name)]]
        drains = any(not plan.board.hexes[at].is_land and stroke[at] != Field() for at in stroke)
        return not drains and is_sound(plan, stroke)

    def effects(self) -> Effects:
        """With a row for each of the `fields`."""
        return Effects(*(each[self._numbers] for each in self.trials.effects()))
