"""The few strokes that close the gaps between a board's corners.

Taking a field away often overshoots, so smaller doses are tried too, and so is giving a weak corner
what it lacks.
"""

import dataclasses
import math
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from taulinor.board.field import Field
from taulinor.board.model import Board
from taulinor.experiments.preview.race import race
from taulinor.experiments.preview.strokes import is_playable, is_sound
from taulinor.experiments.preview.trials import PARTS, Trials
from taulinor.experiments.why.suspects import Suspect
from taulinor.geometry.reach import steps_from
from taulinor.stats.intervals import Numbers
from taulinor.studies.plan import Plan
from taulinor.studies.simulation import Progress
from taulinor.terrain import BARRIERS, PLAIN

MAX_STROKES = 4
_NEAR = 3  # steps from a corner, for an addition
_PLACES, _FOR_GAMES = (260, 48, 16, 5), 400  # in each heat, if a finalist gets so many games
# What is on the board explains more than what might be added. So such a stroke wins, by this share
# of the gaps, if it closes nearly half of them alone.
_HEAD_STARTS = {
    "held": 0.45,
    "rich": 0.45,
    "terrain": 0.3,
    "poor": 0.2,
    "moved": 0.2,
    "strokes": 0.0,
}
_A_CAUSE, _LEFT = 0.6, 0.3  # the shares of the gaps that a cause leaves at most, and that may stay
_LEAST_GAIN, _CLOSED = 0.008, 0.025


def closing_strokes(
    plan: Plan, gaps: Numbers, games: int, report: Callable[[Progress], None], jobs: int | None
) -> list[Suspect]:
    """A single cause, if there is one, and one suspect that holds any other strokes. `gaps` has
    each corner's distance from even, and each finalist is tried in about so many `games`."""
    causes: list[Suspect] = []
    others: list[Suspect] = []
    enough = max(_LEFT * np.abs(gaps).max(), _CLOSED)
    places = [math.ceil(each * min(games / _FOR_GAMES, 1) ** 0.5) for each in _PLACES]
    passes = *range(1, PARTS), PARTS - 1 + plan.whole_blocks(games) // len(plan.lineups)
    heats = list(zip(places, passes, strict=True))
    while len(chosen := causes + others) < MAX_STROKES and np.abs(gaps).max() > enough:
        done = {name for each in chosen for name in each.fields}
        every = (each for each in _strokes(plan.board, gaps) if done.isdisjoint(each.fields))
        tried = [each for each in every if is_playable(plan, each.fields)][: places[0]]
        trials = Trials(plan, [each.fields for each in tried], jobs)
        starts = np.array([_HEAD_STARTS[each.kind] * (not chosen) for each in tried])
        order = race(trials, partial(_faults, gaps, starts), heats, report)
        if (best := next((n for n in order if is_sound(plan, tried[n].fields)), None)) is None:
            break
        left = gaps + trials.effects().change[best]
        if left.std() > gaps.std() - _LEAST_GAIN:
            break
        is_cause = starts[best] and left.std() < _A_CAUSE * gaps.std()
        (causes if is_cause else others).append(tried[best])
        board, gaps = plan.board.with_fields(tried[best].fields), left
        plan = dataclasses.replace(plan, board=board)
    fields = {name: new for each in others for name, new in each.fields.items()}
    return causes + [Suspect("more strokes" if causes else "strokes", fields)] * bool(fields)


def _faults(gaps: Numbers, head_starts: Numbers, change: Numbers, error: Numbers) -> Numbers:
    left = (gaps + change).std(axis=1) / gaps.std()
    return np.asarray(left - head_starts * (left < _A_CAUSE))


def _strokes(board: Board, gaps: Numbers) -> Iterator[Suspect]:
    """Those that change what is there, then additions; each nearest to an uneven corner first."""
    steps = [steps_from(board.graph, fields) for fields in board.corners.values()]

    def weight(name: str) -> float:
        return -max(
            abs(float(gap)) / (1 + away.get(name, 99))
            for gap, away in zip(gaps, steps, strict=True)
        )

    names = sorted(board.fields, key=weight)
    for name in names:
        yield from _changes_to(board, name)
    for name in (each for each in names if board[each] == Field()):
        near = [gap for gap, away in zip(gaps, steps, strict=True) if away.get(name, 99) <= _NEAR]
        additions = [Field(gold=1), Field(gold=2), Field(house=True)] * any(gap < 0 for gap in near)
        additions += [Field(terrain) for terrain in BARRIERS] * any(gap > 0 for gap in near)
        yield from (Suspect("strokes", {name: each}) for each in additions)


def _changes_to(board: Board, name: str) -> Iterator[Suspect]:
    old = board[name]
    if old.terrain != PLAIN:
        yield Suspect("terrain", {name: old.painted(terrain=PLAIN)})
    if not old.is_objective:
        return
    bare = Field(old.terrain, corner=old.corner)
    yield Suspect("held", {name: bare})
    for gold in range(max(old.gold - 4, 0), min(old.gold + 3, 10)) if old.gold else ():
        if old.painted(gold=gold) not in (old, bare):
            yield Suspect("rich" if gold < old.gold else "poor", {name: old.painted(gold=gold)})
    moved = old.painted(terrain=PLAIN, corner=None)
    for beside in (each for each in board.graph[name] if board[each] == Field()):
        yield Suspect("moved", {name: bare, beside: moved})
