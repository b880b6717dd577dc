"""How near the brush's preview comes to long studies: python -m benchmarks.preview [BOARDS]"""

import random
import sys
import time
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from benchmarks import report
from benchmarks.designs import unseen_plans
from taulinor.board.field import Field
from taulinor.experiments.preview.strokes import BrushTrials, strokes_of
from taulinor.experiments.preview.trials import TimeIsUp
from taulinor.stats.intervals import Z95, Numbers
from taulinor.studies.plan import Plan
from taulinor.studies.runner import run_quietly

# Each with the correlation that it should reach.
BRUSHES: dict[str, tuple[dict[str, Any], float]] = {
    "1 gold": ({"gold": 1}, 0.95),
    "house": ({"house": True}, 0.95),
    "forest": ({"terrain": "forest"}, 0.8),
    "mountain": ({"terrain": "mountain"}, 0.8),
}
PROCESSOR_SECONDS = 20  # ten of two cores
# Judged for each brush on each board, twice over: so many bare fields, and so many objectives.
BARE, HELD, GAMES = 8, 3, 864
_LARGE = 0.05
_HEADINGS = (
    *("brush", "on", "typical effect", "typical error", "correlation", "target"),
    *("right sign above 5 points (95%)", "the ± holds"),
)


def previewed(plan: Plan, marks: dict[str, Any]) -> tuple[BrushTrials, float]:
    """The trials when the time is up, and the processor's seconds for the first picture."""
    spent = time.process_time()

    def check_time(progress: object) -> None:
        if time.process_time() - spent > PROCESSOR_SECONDS:
            raise TimeIsUp

    hexes = plan.board.hexes
    brush = BrushTrials(plan, strokes_of(plan.board, lambda n: {n: hexes[n].painted(**marks)}))
    brush.trials.play(1)
    brush.effects()
    first = time.process_time() - spent
    with suppress(TimeIsUp):
        brush.trials.play(99, report=check_time)
    return brush, first


def scores(plan: Plan, games: int, chance: random.Random) -> Numbers:
    """The corners' scores in two studies with seeds of their own."""
    studies = (run_quietly(replace(plan, seed=chance.getrandbits(48)), games) for _ in range(2))
    return np.array([each.corners["score"] for each in studies])


def sampled(brush: BrushTrials, chance: random.Random) -> list[tuple[str, str]]:
    """The fields to judge, each with its kind."""
    board = brush.trials.plan.board
    bare = [("bare fields", name) for name in brush.fields if board[name] == Field()]
    held = [("objectives", name) for name in brush.fields if board[name].is_objective]
    return chance.sample(bare, BARE) + chance.sample(held, min(HELD, len(held)))


def compare(name: str, where: str, cases: Numbers) -> None:
    """`cases` has the preview's changes, their errors, and the two judges' changes. The judges'
    luck is their own, so what they agree on is the truth."""
    change, error, one, other = cases
    judged, truth = (one + other) / 2, (one * other).mean()
    luck, is_large = ((one - other) ** 2).mean() / 4, abs(judged) > _LARGE
    correlation = (change * judged).mean() / np.sqrt((change**2).mean() * truth)
    miss = np.sqrt(max(((change - judged) ** 2).mean() - luck, 0))
    report.row(
        *(
            name,
            where,
            f"{100 * truth**0.5:.1f}",
            f"{100 * miss:.1f}",
            f"{min(correlation, 1):.2f}",
        ),
        str(BRUSHES[name][1]),
        f"{((change * judged > 0) & is_large).sum()} of {is_large.sum()}",
        f"{(abs(change - judged) <= Z95 * np.sqrt(error**2 + luck)).mean():.0%}",
    )


def main(count: int = 12) -> None:
    report.begin("The brush's preview")
    cases: dict[tuple[str, str], list[Numbers]] = defaultdict(list)
    firsts, chance = [], random.Random("preview")
    for plan in unseen_plans()[:count]:
        unpainted = scores(plan, 8 * GAMES, chance)
        for name, (marks, _) in BRUSHES.items():
            brush, first = previewed(plan, marks)
            change, error = brush.effects()
            firsts.append(first)
            for where, field in sampled(brush, chance):
                painted = replace(plan, board=plan.board.paint(field, **marks))
                row = brush.fields.index(field)
                judged = scores(painted, GAMES, chance) - unpainted
                cases[name, where].append(np.array([change[row], error[row], *judged]))
    with report.table("benchmarks.preview", *_HEADINGS):
        for (name, where), found in cases.items():
            compare(name, where, np.hstack(found))
    with report.table("benchmarks.preview first"):
        name = f"the first picture in processor time, slowest of {len(firsts)}"
        report.figure(name, max(firsts), "s", at_most=1)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
