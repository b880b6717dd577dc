"""How soon a design has its first scores after a change: python -m benchmarks.design."""

import tempfile
import time
from pathlib import Path
from unittest.mock import patch

import taulinor
from benchmarks.report import begin, figure, table
from taulinor.design.design import Design
from taulinor.studies import practices

_SOLDIER = {"copies": 15, "cost": 2, "strength": 2, "health": 2}


def eight_nations() -> taulinor.RuleSet:
    added = [f"nation-{number}" for number in range(4)]
    cards = {name: {**_SOLDIER, "nation": name} for name in added}
    return taulinor.load_rules().changed(nations={name: {} for name in added}, cards=cards)


def waits(design: Design, key: str, pause: float) -> float:
    """The longest wait for a table's first scores, of three strokes with a pause before each."""
    longest = 0.0
    for field in ("c3", "d3", "c4"):
        time.sleep(pause)
        painted = design.board.paint(field, gold=design.board[field].gold + 1)
        began, design.board = time.perf_counter(), painted
        while key not in design.assessment.studies:
            time.sleep(0.005)
        longest = max(longest, time.perf_counter() - began)
    return longest


def main() -> None:
    begin("First scores")
    taulinor.practise("duel", effort=0.001, progress=False)  # the one-time compile is not timed
    with (
        tempfile.TemporaryDirectory() as folder,
        patch.object(practices, "folder", lambda: Path(folder, "practices")),
    ):
        design = Design.open(folder=folder)
        design.assess()
        figure("duels after a stroke, slowest of 3", waits(design, "duel", 1), "s", at_most=1)
        figure("… in the middle of a practice", waits(design, "duel", 30), "s", at_most=1)
        design.board, design.rules = "standard", eight_nations()
        figure("team games of eight nations", waits(design, "teams", 1), "s", at_most=2)
        design.close()


if __name__ == "__main__":
    with table("benchmarks.design"):
        main()
