"""Choosing which edits get real races, by the trials behind the brush's preview."""

from collections.abc import Iterable

import numpy as np

from taulinor.board.model import Board
from taulinor.experiments.preview.race import race
from taulinor.experiments.preview.strokes import is_playable
from taulinor.experiments.preview.trials import PARTS, TimeIsUp, Trials
from taulinor.optimise.boards.clock import Clock
from taulinor.optimise.boards.pool import Candidate
from taulinor.optimise.boards.reading import SETUPS_WEIGHT, Reading, share_of_luck, unevenness
from taulinor.stats.intervals import Numbers
from taulinor.studies.doubt import evened
from taulinor.studies.plan import Plan
from taulinor.studies.simulation import Progress

HEATS = (999, 1), (40, 2), (16, PARTS - 1), (6, PARTS)
FINE_HEATS = (999, 2), (32, PARTS - 1), (8, PARTS + 1)  # only games show what a small edit does


def screened(
    candidates: list[Candidate],
    board: Board,
    near: Candidate,
    plan: Plan,
    heats: Iterable[tuple[int, int]],
    clock: Clock,
    until: float,
) -> list[Candidate]:
    """The best few edits of the `board`, the best first. Each is tried as a stroke on a candidate
    that has been played and is `near` to fair, whose `plan` is given."""
    strokes = {}
    for each in candidates:
        fields = {name: board.fields[name] for name in near.changes} | dict(each.changes)
        stroke = {name: new for name, new in fields.items() if new != plan.board.fields[name]}
        if is_playable(plan, stroke):
            strokes[each] = stroke
    if not (reading := near.reading) or not strokes:
        return []
    trials, (boards, games) = (
        Trials(plan, list(strokes.values()), clock.jobs),
        (clock.boards, clock.games),
    )
    # Row by row, it makes each corner the mean of its mirror images on that candidate's board.
    corners = np.eye(len(board.corners))
    mirrors = np.array(
        [evened(board.with_fields(c.changes), plan.players, corners) for c in strokes]
    )

    def faults(change: Numbers, error: Numbers) -> Numbers:
        tilts = np.einsum("sc,scd->sd", reading.tilts + 100 * change, mirrors)
        is_tried = trials.passes >= PARTS - 1  # until then, doubt is a reason to go on
        doubt = 100 * error * (is_tried * share_of_luck(mirrors))[:, None]
        known = unevenness(np.hypot(tilts, doubt)) + [each.penalty for each in strokes]
        return np.asarray(
            known + _setups_cost(reading, trials) if reading.aims_at_setups else known
        )

    def report(progress: Progress) -> None:
        clock.boards, clock.games = boards + trials.tried, games + trials.work
        if clock.is_past(until) or clock.stopped:
            raise TimeIsUp

    return [list(strokes)[number] for number in race(trials, faults, heats, report)]


def _setups_cost(reading: Reading, trials: Trials) -> Numbers:
    """By the score of the first corner of each line-up."""
    plan, setups = trials.plan, reading.study.setups
    corners = list(plan.board.corners)
    scores = dict(
        zip(map(tuple, setups[corners].fillna("").to_numpy()), setups["score"], strict=True)
    )
    seated = (dict(zip(each.corners, each.nations, strict=True)) for each in plan.lineups)
    even = 1 / plan.sides
    gaps = (
        np.array([scores.get(tuple(each.get(c, "") for c in corners), even) for each in seated])
        - even
    )
    first = [corners.index(each.corners[0]) for each in plan.lineups]
    moved = gaps + trials.by_lineup[:, np.arange(len(first)), first]
    return np.asarray(SETUPS_WEIGHT * 100 * np.sqrt((moved**2).mean(axis=1)))
